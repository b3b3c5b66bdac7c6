// Values in a mesh shader that must be the same for all views, and so must not depend on ViewIndex.
#include <algorithm>
#include <vector>

#include "spirv/check/topic.h"
#include "spirv/check/vulkan_rule.h"

namespace irvet::spirv {
namespace {

constexpr Rule kMeshViewCount =
    vulkan_rule("spirv.mesh.view-dependent-count", "The counts of OpSetMeshOutputsEXT must not depend on ViewIndex",
                "VUID-StandaloneSpirv-MeshEXT-07108", RuleTier::SpecOnly);
constexpr Rule kPrimitive =
    vulkan_rule("spirv.mesh.view-dependent-primitive",
                "An index into a mesh shader's array of primitive indices must not depend on ViewIndex",
                "VUID-StandaloneSpirv-MeshEXT-07109", RuleTier::SpecOnly);
constexpr Rule kIndices = vulkan_rule("spirv.mesh.view-dependent-indices",
                                      "The primitive indices that a mesh shader stores must not depend on ViewIndex",
                                      "VUID-StandaloneSpirv-MeshEXT-07110", RuleTier::SpecOnly);
constexpr Rule kAccess =
    vulkan_rule("spirv.mesh.view-dependent-access",
                "In a mesh shader, an index into a Workgroup or Private variable must not depend on ViewIndex",
                "VUID-StandaloneSpirv-MeshEXT-07111", RuleTier::SpecOnly);

/// Follows ViewIndex through the values of a function, and through the local variables that are written once. It
/// follows neither calls nor branch conditions, so that what it finds is certain.
class ViewDependence {
 public:
  void compute(Checker& checker) {
    module_ = &checker.module;
    facts_.assign(module_->ids.slot_count(), {});
    for (const Inst variable : module_->global_variables) {
      const Decorated* decorated = module_->decorations(variable.id()).find(Decoration::BuiltIn);
      if (!decorated) continue;
      const auto built_in = decorated->parameter().as<BuiltIn>();
      if (built_in == BuiltIn::ViewIndex) of(variable.result()).depends = Depends::Wholly;
      of(variable.result()).points_to_indices =
          is_one_of(built_in, BuiltIn::PrimitivePointIndicesEXT, BuiltIn::PrimitiveLineIndicesEXT,
                    BuiltIn::PrimitiveTriangleIndicesEXT);
    }
    for (const Function& function : module_->functions) {
      if (!function.stages.contains(ExecutionModel::MeshEXT)) continue;
      for (Inst inst = function.inst; inst && inst.at() < function.end; inst = inst.next()) count_writes(inst);
      for (Inst inst = function.inst; inst && inst.at() < function.end; inst = inst.next())
        if (!inst.is_faulty()) follow(checker, inst);
    }
  }

 private:
  enum class Depends : std::uint8_t { No, Partly, Wholly };  // partly: some components do

  struct Facts {
    Depends depends = Depends::No;  // of a pointer: what is loaded through it
    bool points_to_indices = false;
    std::uint8_t writes = 0;  // of a variable: the uses that may write it, up to two
  };

  Facts& of(Operand id) { return facts_[module_->ids.slot_of(id.id())]; }

  Depends max_dependence(Operands operands) {
    Depends strongest = Depends::No;
    for (const Operand operand : operands)
      if (is_id_use(operand.kind())) strongest = std::max(strongest, of(operand).depends);
    return strongest;
  }

  void count_writes(Inst inst) {
    if (inst.op() == Op::Load || is_non_semantic(inst.ext_set())) return;
    for (const Operand operand : inst.operands())
      if (is_id_use(operand.kind()) && of(operand).writes < 2) ++of(operand).writes;
  }

  void forbid(Checker& checker, const Rule& rule, Operand operand, std::string_view what) {
    if (of(operand).depends != Depends::No)
      checker.report(rule, operand, "{} depends on ViewIndex, but {} must be the same for all views", operand, what)
          .note(operand.def(), "the value is computed here");
  }

  void follow_access_chain(Checker& checker, Inst inst) {
    const bool is_shared = is_one_of(inst.type().storage, StorageClass::Workgroup, StorageClass::Private);
    for (const Operand index : inst.operands(1)) {
      if (of(inst[0]).points_to_indices) forbid(checker, kPrimitive, index, "an index into the primitive indices");
      if (is_shared) forbid(checker, kAccess, index, "an index into a Workgroup or Private variable");
    }
    of(inst.result()).points_to_indices = of(inst[0]).points_to_indices;
    if (max_dependence(inst.operands()) == Depends::Wholly && !is_shared) of(inst.result()).depends = Depends::Wholly;
  }

  void follow_store(Checker& checker, Operand pointer, Operand value) {
    if (of(pointer).points_to_indices) forbid(checker, kIndices, value, "the primitive indices");
    if (pointer.op() == Op::Variable && pointer.definition().is_local && of(pointer).writes == 1)
      of(pointer).depends = of(value).depends;
  }

  void follow(Checker& checker, Inst inst) {
    if (inst.op() == Op::SetMeshOutputsEXT) {
      for (const Operand count : inst.operands()) forbid(checker, kMeshViewCount, count, "the size of the mesh");
    } else if (is_one_of(inst.op(), Op::Store, Op::CopyMemory)) {
      follow_store(checker, inst[0], inst[1]);
    } else if (is_typed_access_chain(inst.op()) || is_untyped_access_chain(inst.op()) ||
               (inst.op() == Op::CopyObject && inst.type().is_pointer())) {
      follow_access_chain(checker, inst);
    } else if (is_one_of(inst.op(), Op::CompositeConstruct, Op::CompositeInsert)) {
      of(inst.result()).depends = std::min(max_dependence(inst.operands()), Depends::Partly);
    } else if (is_one_of(inst.op(), Op::CompositeExtract, Op::VectorExtractDynamic)) {
      if (of(inst[0]).depends == Depends::Wholly) of(inst.result()).depends = Depends::Wholly;
    } else if (inst.result_type().exists() && !is_one_of(inst.op(), Op::FunctionCall, Op::VectorShuffle)) {
      of(inst.result()).depends = max_dependence(inst.operands());
    }
  }

  const Module* module_ = nullptr;
  std::vector<Facts> facts_;
};

bool has_views(const Checker& checker) {
  return checker.vulkan() && checker.has(Capability::MeshShadingEXT) &&
         checker.module.uses_enumerant(BuiltIn::ViewIndex);
}

}  // namespace

extern constexpr Topic kMeshViewTopic{
    .rules = {&kMeshViewCount, &kPrimitive, &kIndices, &kAccess},
    .applies = has_views,
    .whole_module = [](Checker& checker) { checker.analysis<ViewDependence>(); },
};

}  // namespace irvet::spirv
