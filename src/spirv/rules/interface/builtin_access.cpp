// How code reaches built-ins: the capabilities, indexes and memory operands that an access needs.
#include "spirv/check/access_check.h"
#include "spirv/check/reach.h"
#include "spirv/check/topic.h"
#include "spirv/rules/interface/builtin.h"
#include "spirv/rules/memory/origins.h"
#include "spirv/rules/memory/pointers.h"

namespace irvet::spirv {
namespace {

constexpr std::string_view kPositionVuid = "VUID-PositionPerViewNV-PositionPerViewNV-04326";
constexpr std::string_view kMaskVuid = "VUID-ViewportMaskPerViewNV-ViewportMaskPerViewNV-04417";

constexpr Rule kBuiltInAccessCapability{"spirv.builtin.distance-capability",
                                        "Accessing ClipDistance or CullDistance requires the capability of that name",
                                        "SPIR-V 3.2.20", RuleTier::Tolerated};
constexpr Rule kViewIndexing{"spirv.builtin.view-indexing",
                             "Per-view built-ins must be indexed by constants",
                             kBuiltInChapter,
                             RuleTier::Tolerated,
                             {},
                             vuid_list<kPositionVuid, kMaskVuid>};
constexpr Rule kVolatileLoad{
    "spirv.builtin.volatile-load",
    "Under the Vulkan memory model, built-ins that may change while a ray is traced must be loaded as Volatile",
    kStandalone, RuleTier::Tolerated, "VUID-StandaloneSpirv-VulkanMemoryModel-04679"};

/// A block may declare these and not use them, so only an access needs the capability.
constexpr std::pair<BuiltIn, Capability> kDistances[] = {
    {BuiltIn::ClipDistance, Capability::ClipDistance},
    {BuiltIn::CullDistance, Capability::CullDistance},
};

/// A missing capability is one mistake, however many accesses need it.
struct ReportedDistances {
  void compute(Checker& /*checker*/) { bits = 0; }
  Word bits = 0;
};

void require_distance_capability(Checker& checker, Inst access, Decorations decorations) {
  for (const auto& [built_in, capability] : kDistances) {
    if (checker.has(capability) || !is_built_in(decorations, built_in)) continue;
    Word& reported = checker.analysis<ReportedDistances>().bits;
    const Word bit = Word{1} << static_cast<Word>(built_in);
    if ((std::exchange(reported, reported | bit) & bit) == 0)
      checker
          .report_independent(kBuiltInAccessCapability, access, "an access to {} requires the capability {}", built_in,
                              capability)
          .help("add OpCapability {}", capability);
  }
}

/// `index` chooses an element of the innermost array of something with these decorations.
void require_constant_view(Checker& checker, Operand index, Decorations decorations) {
  const bool is_position = is_built_in(decorations, BuiltIn::PositionPerViewNV);
  if (checker.vulkan() && !index.is_constant() &&
      (is_position || is_built_in(decorations, BuiltIn::ViewportMaskPerViewNV)))
    checker.report_independent({kViewIndexing, is_position ? kPositionVuid : kMaskVuid}, index,
                               "{} is indexed by {}, which is not a constant",
                               is_position ? BuiltIn::PositionPerViewNV : BuiltIn::ViewportMaskPerViewNV, index);
}

void check_chain(Checker& checker, Inst inst) {
  const Type* type = &inst[0].type().element();
  Decorations decorations = checker.module.decorations(inst[0].id());  // of the variable or member that contains `type`
  for (const Operand index : inst.operands(1)) {
    if (type->is(TypeKind::Struct)) {
      const auto member = static_cast<Word>(index.constant().value_or(type->count));
      decorations = checker.module.member_decorations(type->id(), member);
      type = &type->member(member);
      continue;
    }
    if (type->is(TypeKind::Array) && !type->element().is_any_array())
      require_constant_view(checker, index, decorations);
    type = &type->element();
  }
  require_distance_capability(checker, inst, decorations);
}

void check_whole_accesses(Checker& checker, const EntryPoint& entry) {
  for (const IoVariable& variable : interface_of(checker, entry).inputs_and_outputs)
    if (variable.use) require_distance_capability(checker, variable.use, variable.decorations);
}

bool has_distances_or_views(const Checker& checker) {
  for (const auto& [built_in, capability] : kDistances)
    if (!checker.has(capability) && checker.module.uses_enumerant(built_in)) return true;
  return checker.has(Capability::PerViewAttributesNV);
}

/// The built-in variable or member that `pointer` points into, if any.
const BuiltInRow* built_in_behind(Checker& checker, Operand pointer) {
  const Module& module = checker.module;
  const Inst variable = origin_of(checker, pointer);
  const Type& block = without_arrays(checker, variable.type().element());
  const Word member = derivation_of(checker, pointer).member;
  const Decorated* decoration =
      (member == kNone ? module.decorations(variable.id()) : module.member_decorations(block.id(), member))
          .find(Decoration::BuiltIn);
  return decoration ? find_built_in(decoration->parameter().as<BuiltIn>()) : nullptr;
}

void check_input_read(Checker& checker, Inst inst, const PointerAccess& access) {
  const Function* function = checker.function();
  if (!function || access.mask == kNone || has_flag(inst[access.mask].word(), MemoryAccess::Volatile)) return;
  const BuiltInRow* row = built_in_behind(checker, access.pointer);
  if (const EntryPoint* entry = row ? entry_reaching(checker, *function, row->volatile_stages()) : nullptr)
    note_reach(checker.report_independent(kVolatileLoad, inst,
                                          "in the {} stage a load of {} requires the memory operand Volatile",
                                          entry->stage, row->built_in),
               *function, *entry);
}

bool traces_under_vulkan_model(const Checker& checker) {
  return checker.vulkan() && checker.has(Capability::VulkanMemoryModel) &&
         checker.has(Capability::RayTracingKHR, Capability::RayTracingNV);
}

constexpr InstructionCheck kChainChecks[] = {{{Op::AccessChain, Op::InBoundsAccessChain},
                                              check_chain,
                                              when::points_into(3, {StorageClass::Input, StorageClass::Output})}};

}  // namespace

extern constexpr Topic kBuiltInAccessTopic{
    .rules = {&kBuiltInAccessCapability, &kViewIndexing},
    .applies = has_distances_or_views,
    .instructions = kChainChecks,
    .entry_point = check_whole_accesses,
};

extern constexpr Topic kVolatileBuiltInTopic{
    .rules = {&kVolatileLoad},
    .applies = traces_under_vulkan_model,
    .accesses = on_access<check_input_read, when::points_into(0, {StorageClass::Input})>,
};

}  // namespace irvet::spirv
