// Dynamic indexing of arrays of descriptors.
#include <algorithm>

#include "spirv/check/topic.h"
#include "spirv/rules/memory/pointers.h"
#include "spirv/rules/memory/variable.h"

namespace irvet::spirv {
namespace {

using enum Capability;

constexpr std::pair<Capability, Word> kVuidNumbers[] = {
    {UniformBufferArrayDynamicIndexing, 10127},      {SampledImageArrayDynamicIndexing, 10128},
    {StorageBufferArrayDynamicIndexing, 10129},      {StorageImageArrayDynamicIndexing, 10130},
    {InputAttachmentArrayDynamicIndexing, 10131},    {UniformTexelBufferArrayDynamicIndexing, 10132},
    {StorageTexelBufferArrayDynamicIndexing, 10133},
};

std::string vuid_of(Capability capability) {
  const auto* row = std::find_if(std::begin(kVuidNumbers), std::end(kVuidNumbers),
                                 [&](const auto& candidate) { return candidate.first == capability; });
  return formatv("VUID-StandaloneSpirv-{}-{}", capability, row->second);
}

std::vector<std::string> all_vuids() {
  std::vector<std::string> vuids;
  for (const auto& [capability, number] : kVuidNumbers) vuids.push_back(vuid_of(capability));
  return vuids;
}

constexpr Rule kDynamicIndex{
    "spirv.resource.dynamic-index",
    "A non-constant index into an array of descriptors requires the capability for that kind of descriptor",
    "Vulkan, Standalone SPIR-V Validation",
    RuleTier::Tolerated,
    {},
    all_vuids};

std::optional<Capability> indexing_capability(StorageClass storage, const Type& descriptor) {
  if (storage == StorageClass::StorageBuffer) return StorageBufferArrayDynamicIndexing;
  if (storage == StorageClass::Uniform)
    return is_decorated(descriptor, Decoration::BufferBlock) ? StorageBufferArrayDynamicIndexing
                                                             : UniformBufferArrayDynamicIndexing;
  if (storage != StorageClass::UniformConstant) return std::nullopt;
  if (descriptor.is(TypeKind::Sampler)) return SampledImageArrayDynamicIndexing;
  const Type& image = descriptor.is(TypeKind::SampledImage) ? descriptor.element() : descriptor;
  if (!image.is(TypeKind::Image)) return std::nullopt;
  const bool is_storage = image.declaration()[5].word() == 2;
  switch (image.declaration()[1].as<Dim>()) {
    case Dim::SubpassData: return InputAttachmentArrayDynamicIndexing;
    case Dim::Buffer:
      return is_storage ? StorageTexelBufferArrayDynamicIndexing : UniformTexelBufferArrayDynamicIndexing;
    default: return is_storage ? StorageImageArrayDynamicIndexing : SampledImageArrayDynamicIndexing;
  }
}

/// Whether a value is computed from constants alone, as a compiler that does not optimise leaves it.
class ConstantExpressions {
 public:
  void compute(Checker& checker) { states_.assign(checker.module.ids.slot_count(), State::Unknown); }

  bool contains(Operand value) {
    for (work_.push_back(value); !work_.empty();) {
      const Operand next = work_.back();
      if (state(next) != State::Unknown || decide(next)) work_.pop_back();
    }
    return state(value) == State::Constant;
  }

 private:
  enum class State : std::uint8_t { Unknown, Constant, Dynamic };

  State& state(Operand value) { return states_[value.module().ids.slot_of(value.id())]; }

  /// Returns false if some operands have to be decided first. They come before it, so that ends.
  bool decide(Operand value) {
    using enum InstructionClass;
    const Inst def = value.def();
    const bool computes =
        def && !def.is_faulty() &&
        (def.ext_set() == ExtSet::GlslStd450 ||
         is_one_of(info_of(def.op()).instruction_class, Arithmetic, Bit, Conversion, Composite, RelationalAndLogical));
    const std::size_t pending = work_.size();
    bool is_constant = computes || value.is_constant();
    for (const Operand operand : (computes ? def : Inst()).operands()) {
      if (!is_id_use(operand.kind()) || operand.definition().kind != IdKind::Value) continue;
      if (state(operand) == State::Unknown && operand.definition().at < def.at()) work_.push_back(operand);
      is_constant &= state(operand) == State::Constant;
    }
    if (work_.size() != pending) return false;
    state(value) = is_constant ? State::Constant : State::Dynamic;
    return true;
  }

  std::vector<State> states_;  // by slot
  std::vector<Operand> work_;
};

/// One array is one mistake, however often it is indexed.
struct ReportedArrays {
  void compute(Checker& checker) { by_slot.assign(checker.module.ids.slot_count(), 0); }
  std::vector<std::uint8_t> by_slot;
};

/// The capability that a dynamic index into `array` requires, if the module lacks it.
std::optional<Capability> missing_indexing_capability(const Checker& checker, StorageClass storage, const Type& array) {
  if (!array.is_any_array() || (storage != StorageClass::UniformConstant && !is_any_block(array.element())))
    return std::nullopt;
  const std::optional<Capability> capability = indexing_capability(storage, array.element());
  return capability && !checker.has(*capability) ? capability : std::nullopt;
}

void check_descriptor_index(Checker& checker, Inst inst) {
  const Chain chain(inst);
  if (chain.indexes().empty()) return;
  const Operand index = *chain.indexes().begin();
  if (index.is_constant()) return;
  const std::optional<Capability> missing =
      missing_indexing_capability(checker, inst.type().storage, chain.base_type());
  if (!missing) return;
  const Inst array = origin_of(checker, chain.base());
  std::uint8_t& is_reported = checker.analysis<ReportedArrays>().by_slot[checker.module.ids.slot_of(array.id())];
  if (is_reported != 0 || is_heap(array) || checker.analysis<ConstantExpressions>().contains(index)) return;
  is_reported = 1;
  checker
      .report_independent({kDynamicIndex, vuid_of(*missing)}, index,
                          "index {} into the descriptors of {} is not constant", index, array.result())
      .note(array, "the array is declared here")
      .help("declare the capability {}", *missing);
}

bool lacks_indexing_capability(const Checker& checker) {
  const auto lacks_it = [&](Inst inst) {
    const Variable variable(inst);
    return variable.type.is_any_array() && missing_indexing_capability(checker, variable.storage, variable.type);
  };
  return checker.vulkan() && std::ranges::any_of(checker.module.global_variables, lacks_it) &&
         checker.wants(kDynamicIndex);
}

constexpr InstructionCheck kIndexingChecks[] = {
    {{Op::AccessChain, Op::InBoundsAccessChain},
     check_descriptor_index,
     when::points_to(3, {TypeKind::Array, TypeKind::RuntimeArray})},
    {{Op::UntypedAccessChainKHR, Op::UntypedInBoundsAccessChainKHR}, check_descriptor_index},
};

}  // namespace

extern constexpr Topic kIndexingTopic{
    .rules = {&kDynamicIndex},
    .applies = lacks_indexing_capability,
    .looks_at_forms = true,
    .instructions = kIndexingChecks,
};

}  // namespace irvet::spirv
