// The built-ins and the decoration that select viewports.
#include <vector>

#include "spirv/check/access_check.h"
#include "spirv/rules/interface/builtin.h"
#include "spirv/rules/memory/origins.h"

namespace irvet::spirv {
namespace {

constexpr std::string_view kRelativeLayerVuid = "VUID-StandaloneSpirv-ViewportRelativeNV-04672";
constexpr std::string_view kRelativeViewportVuid = "VUID-StandaloneSpirv-ViewportRelativeNV-04673";

constexpr Rule kRelative{"spirv.builtin.viewport-relative",
                         "ViewportRelativeNV must decorate the Layer of a shader that also selects viewports",
                         kStandalone,
                         RuleTier::SpecOnly,
                         {},
                         vuid_list<kRelativeLayerVuid, kRelativeViewportVuid>};
constexpr Rule kTwoViewports{"spirv.builtin.viewport-mask",
                             "A shader must not use both ViewportIndex and ViewportMaskNV", kStandalone,
                             RuleTier::SpecOnly, "VUID-StandaloneSpirv-ViewportMaskNV-04674"};

/// Compilers declare members that they do not use, so this records which stages access each member of an output.
struct AccessedMembers {
  struct Stages {
    StageSet whole;
    StageSet index;
    StageSet mask;
  };

  void compute(Checker& checker) { by_slot.assign(checker.module.ids.slot_count(), {}); }
  Stages& of(Inst variable) { return by_slot[variable.module().ids.slot_of(variable.id())]; }

  std::vector<Stages> by_slot;
};

void note_accessed_member(Checker& checker, Inst /*inst*/, const PointerAccess& access) {
  const Derivation derivation = derivation_of(checker, access.pointer);
  if (!checker.function() || derivation.origin_at == 0) return;
  const Inst variable = checker.module.inst_at(derivation.origin_at);
  const Type& block = without_arrays(checker, variable.type().element());
  if (!block.is(TypeKind::Struct)) return;
  const Decorations decorations = checker.module.member_decorations(block.id(), derivation.member);
  AccessedMembers::Stages& stages = checker.analysis<AccessedMembers>().of(variable);
  const auto add = [&](StageSet& set) { set = set | checker.function()->stages; };
  if (derivation.member == kNone) add(stages.whole);
  if (is_built_in(decorations, BuiltIn::ViewportIndex)) add(stages.index);
  if (is_built_in(decorations, BuiltIn::ViewportMaskNV)) add(stages.mask);
}

void check_viewports(Checker& checker, const EntryPoint& entry) {
  const IoVariable* index = nullptr;
  const IoVariable* mask = nullptr;
  const IoVariable* relative = nullptr;
  for (const IoVariable& variable : interface_of(checker, entry).inputs_and_outputs) {
    const AccessedMembers::Stages stages = checker.analysis<AccessedMembers>().of(variable.inst);
    variable.for_each_part([&](DecorationTarget part) {
      const Decorations decorations = part.decorations();
      const auto is_used = [&](BuiltIn built_in, StageSet accessing) {
        return variable.use && is_built_in(decorations, built_in) &&
               (!part.is_member() || (accessing | stages.whole).contains(entry.stage));
      };
      if (is_used(BuiltIn::ViewportIndex, stages.index)) index = &variable;
      if (is_used(BuiltIn::ViewportMaskNV, stages.mask)) mask = &variable;
      if (!decorations.has(Decoration::ViewportRelativeNV)) return;
      if (is_built_in(decorations, BuiltIn::Layer) &&
          is_one_of(entry.stage, ExecutionModel::Vertex, ExecutionModel::TessellationEvaluation,
                    ExecutionModel::Geometry))
        relative = &variable;
      else if (variable.is_new)
        report_io(checker, {kRelative, kRelativeLayerVuid}, variable, entry,
                  "{} is ViewportRelativeNV, but is not the Layer of a vertex, evaluation or geometry shader", part);
    });
  }
  if (relative && !index && !mask)
    report_io(checker, {kRelative, kRelativeViewportVuid}, *relative, entry,
              "Layer is ViewportRelativeNV, but {} uses neither ViewportIndex nor ViewportMaskNV", entry);
  if (index && mask)
    report_io(checker, kTwoViewports, *mask, entry, "{} uses both ViewportIndex and ViewportMaskNV", entry)
        .note(*index, "ViewportIndex is declared here");
}

}  // namespace

extern constexpr Topic kViewportTopic{
    .rules = {&kRelative, &kTwoViewports},
    .applies = [](const Checker& checker) { return checker.vulkan() && checker.has(Capability::ShaderViewportMaskNV); },
    .accesses = on_access<note_accessed_member, when::points_into(0, {StorageClass::Output})>,
    .entry_point = check_viewports,
};

}  // namespace irvet::spirv
