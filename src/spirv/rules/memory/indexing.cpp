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

/// A compiler that does not optimise leaves arithmetic on constants in the code. Deeper than `depth`, it is trusted.
bool is_dynamic(Operand value, int depth = 4) {
  if (!is_id_use(value.kind()) || value.is_constant() || depth == 0) return false;
  const Inst def = value.def();
  using enum InstructionClass;
  const bool computes = is_one_of(info_of(def.op()).instruction_class, Arithmetic, Bit, Conversion, Composite);
  return !computes || is_dynamic(def[0], depth - 1) || is_dynamic(def[1], depth - 1);
}

void check_indexing_variable(Checker& checker, const Variable& variable) {
  const std::optional<Capability> expected = indexing_capability(variable.storage, variable.type.element());
  if (!expected || checker.has(*expected) || is_heap(variable.inst)) return;
  bool is_reported = false;
  checker.module.for_each_use(variable.inst.id(), [&](const Use& use) {
    const Chain chain(checker.module.inst_at(use.inst_at));
    if (is_reported || !is_access_chain(chain.inst.op()) || chain.indexes().empty()) return;
    const Operand index = *chain.indexes().begin();
    is_reported = is_dynamic(index);
    if (is_reported)
      checker
          .report({kDynamicIndex, vuid_of(*expected)}, index, "index {} into the descriptors of {} is not constant",
                  index, variable.name())
          .note(variable.inst, "the array is declared here")
          .help("declare the capability {}", *expected);
  });
}

void check_variables(Checker& checker) {
  for (const Inst inst : checker.module.global_variables)
    if (const Variable variable(inst); variable.type.is_any_array()) check_indexing_variable(checker, variable);
}

}  // namespace

extern constexpr Topic kIndexingTopic{
    .rules = {&kDynamicIndex},
    .applies = [](const Checker& checker) { return checker.vulkan(); },
    .whole_module = check_variables,
};

}  // namespace irvet::spirv
