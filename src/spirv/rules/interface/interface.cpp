// The interface of an entry point: what it lists, and each stage's requirements for its inputs and outputs.
#include <array>

#include "spirv/check/runtime.h"
#include "spirv/check/topic.h"
#include "spirv/rules/interface/io.h"

namespace irvet::spirv {
namespace {

using Stage = ExecutionModel;

constexpr std::string_view kFragmentOutputVuid = "VUID-StandaloneSpirv-Flat-06201";
constexpr std::string_view kVertexInputVuid = "VUID-StandaloneSpirv-Flat-06202";
constexpr std::string_view kFlatVuid = "VUID-StandaloneSpirv-Flat-04744";

std::vector<std::string> single_vuids();

constexpr Rule kInterfaceVariable{
    "spirv.interface.variable",
    "An entry point must list only global variables; before SPIR-V 1.4, only inputs and outputs",
    "SPIR-V OpEntryPoint"};
constexpr Rule kInterfaceRepeated{"spirv.interface.repeated",
                                  "From SPIR-V 1.4, an entry point must not list a variable twice",
                                  "SPIR-V OpEntryPoint"};
constexpr Rule kUnlisted{
    "spirv.interface.unlisted",
    "An entry point must list the inputs and outputs that it uses; from SPIR-V 1.4, all globals that it uses",
    "SPIR-V OpEntryPoint"};
constexpr Rule kSingle{"spirv.interface.single",
                       "An entry point must list at most one incoming payload, hit attribute or push constant block",
                       "Vulkan, Standalone SPIR-V Validation; SPV_EXT_mesh_shader",
                       RuleTier::Reference,
                       {},
                       single_vuids};
constexpr Rule kPointer{"spirv.interface.pointer", "An input or output must not contain a physical pointer",
                        kStandalone, RuleTier::Reference, "VUID-StandaloneSpirv-Input-09557"};
constexpr Rule kInterfaceBytes{"spirv.interface.8-bit", "In Vulkan, an input or output must not contain 8-bit integers",
                               kRuntimeSpec, RuleTier::SpecOnly, "VUID-RuntimeSpirv-None-10980"};
constexpr Rule kMeshArray{"spirv.interface.mesh-array", "The outputs of a mesh shader must be arrays",
                          "SPV_EXT_mesh_shader"};
constexpr Rule kInterfaceArrayed{
    "spirv.interface.arrayed", "The per-vertex inputs and outputs of a tessellation or geometry shader must be arrays",
    "Vulkan, Interface Matching", RuleTier::SpecOnly};
constexpr Rule kInterfacePerPrimitive{
    "spirv.interface.per-primitive",
    "PerPrimitiveEXT is allowed only on mesh shader outputs and fragment shader inputs", "SPV_EXT_mesh_shader"};
constexpr Rule kPerVertexStage{"spirv.interface.per-vertex-stage",
                               "PerVertexKHR is allowed only on fragment shader inputs", kStandalone,
                               RuleTier::Reference, "VUID-StandaloneSpirv-PerVertexKHR-06777"};
constexpr Rule kPerVertexArray{"spirv.interface.per-vertex-array", "A PerVertexKHR input must be an array", kStandalone,
                               RuleTier::Reference, "VUID-StandaloneSpirv-Input-06778"};
constexpr Rule kIndex{"spirv.interface.blend-index", "Index is allowed only on fragment shader outputs",
                      "SPIR-V 3.2.19"};
constexpr Rule kStageDecoration{"spirv.interface.stage-decoration",
                                "Patch is allowed only in tessellation shaders, and Stream only in geometry shaders",
                                "SPIR-V 3.2.19", RuleTier::SpecOnly};
constexpr Rule kInvariant{"spirv.interface.invariant", "A struct with Invariant members must be an input or output",
                          kStandalone, RuleTier::Reference, "VUID-StandaloneSpirv-Invariant-04677"};
constexpr Rule kInterpolated{"spirv.interpolation.stage",
                             "Vertex inputs and fragment outputs must not have interpolation decorations",
                             kStandalone,
                             RuleTier::Reference,
                             {},
                             vuid_list<kFragmentOutputVuid, kVertexInputVuid>};
constexpr Rule kFlat{"spirv.interpolation.flat", "An integer or double fragment input must be Flat", kStandalone,
                     RuleTier::Reference, kFlatVuid};
constexpr Rule kFlatParts{"spirv.interpolation.flat-composite",
                          "A fragment input, or a member of one, that contains integers or doubles must be Flat",
                          kStandalone, RuleTier::Tolerated, kFlatVuid};
constexpr Rule kNested{"spirv.interpolation.nested",
                       "Only the top-level members of an input or output may have interpolation decorations",
                       "SPIR-V 2.16.2", RuleTier::SpecOnly};

/// Storage classes of which an entry point lists at most one variable. Those with a VUID are limited by Vulkan alone.
constexpr std::pair<StorageClass, std::string_view> kSingles[] = {
    {StorageClass::PushConstant, "VUID-StandaloneSpirv-OpVariable-06673"},
    {StorageClass::IncomingRayPayloadKHR, "VUID-StandaloneSpirv-IncomingRayPayloadKHR-04700"},
    {StorageClass::HitAttributeKHR, "VUID-StandaloneSpirv-HitAttributeKHR-04702"},
    {StorageClass::IncomingCallableDataKHR, "VUID-StandaloneSpirv-IncomingCallableDataKHR-04706"},
    {StorageClass::TaskPayloadWorkgroupEXT, ""},
};

std::vector<std::string> single_vuids() {
  std::vector<std::string> vuids;
  for (const auto& [storage, vuid] : kSingles)
    if (!vuid.empty()) vuids.emplace_back(vuid);
  return vuids;
}

bool must_be_listed(const Checker& checker, StorageClass storage) {
  return checker.since({1, 4}) || kInputOrOutput.contains(storage);
}

void check_listed(Checker& checker, const EntryPoint& entry, std::span<const Operand> listed) {
  std::array<Inst, std::size(kSingles)> singles;
  for (const Operand operand : listed) {
    const Inst inst = operand.def();
    const auto storage = inst[0].as<StorageClass>();
    if (!is_variable(inst.op()) || operand.definition().is_local) {
      checker.report(kInterfaceVariable, operand, "{} lists {}, which is not a global variable", entry, operand)
          .note(inst, "{} is defined here", operand);
      continue;
    }
    if (!must_be_listed(checker, storage))
      checker.report(kInterfaceVariable, operand, "{} lists the {} variable {}", entry, storage, operand)
          .note(inst, "the variable is declared here")
          .help("before SPIR-V 1.4, an entry point may list only its inputs and outputs");
    for (std::size_t i = 0; i < singles.size(); ++i) {
      const auto& [single, vuid] = kSingles[i];
      if (storage != single || (!vuid.empty() && !checker.vulkan())) continue;
      const bool has_banks = storage == StorageClass::PushConstant && checker.has(Capability::PushConstantBanksNV);
      if (const Inst other = std::exchange(singles[i], inst); other && !has_banks)
        checker.report({kSingle, vuid}, operand, "{} lists a second {} variable, {}", entry, storage, operand)
            .note(inst, "the variable is declared here")
            .note(other, "the previous one is declared here");
    }
  }
}

void check_list(Checker& checker, const EntryPoint& entry, const Interface& interface) {
  check_listed(checker, entry, interface.listed);
  if (checker.since({1, 4}))
    for (const Operand operand : interface.repeated)
      checker.report(kInterfaceRepeated, operand, "{} lists {} twice", entry, operand)
          .note(operand.def(), "the variable is declared here");
  for (const Use& use : interface.unlisted) {
    const Operand variable = checker.module.operand_at(use.at);
    if (must_be_listed(checker, variable.def()[0].as<StorageClass>()))
      checker.report(kUnlisted, entry, "{} uses {}, but does not list it", entry, variable)
          .declared_at(variable.def())
          .note(variable.def(), "the variable is declared here")
          .note(variable, "it is used here")
          .help("add {} to the OpEntryPoint", variable);
  }
}

bool cannot_be_interpolated(const Type& type) {
  return type.contains(TypeKind::Int) || type.contains(Contains::Float64);
}

void require_flat(Checker& checker, const EntryPoint& entry, const IoVariable& variable) {
  const Type& type = *variable.type;
  const auto is_exempt = [](Decorations decorations) {
    return decorations.has(Decoration::Flat) || decorations.has(Decoration::PerVertexKHR) ||
           decorations.has(Decoration::ExplicitInterpAMD) || decorations.has(Decoration::PerPrimitiveEXT);
  };
  if (!cannot_be_interpolated(type) || variable.decorations.has(Decoration::Flat)) return;
  const bool is_scalar_or_vector =
      type.is_float(64) || (type.scalar().is(TypeKind::Int) && !type.is(TypeKind::CooperativeMatrix));
  if (is_scalar_or_vector) {
    report_io(checker, kFlat, variable, entry, "{} is {}, so it must be Flat", variable, type);
    return;
  }
  if (variable.is_built_in() || is_exempt(variable.decorations)) return;
  variable.for_each_part([&](DecorationTarget part) {
    if (part.is_member() == bool{*variable.structure} && cannot_be_interpolated(part.type()) &&
        !is_exempt(part.decorations()))
      report_io(checker, kFlatParts, variable, entry, "{} contains integers or doubles, so it must be Flat", part);
  });
}

/// Calls `visit(DecorationTarget, const Decorated&)` for the decorations of a variable and of its struct's members. The
/// reference looks only at the former.
template <typename Visit>
void for_each_decoration(Checker& checker, const IoVariable& variable, Visit visit) {
  for (const Decorated& decoration : variable.decorations) visit(DecorationTarget{variable.inst}, decoration);
  if (!*variable.structure) return;
  checker.beyond_reference_if(true, [&] {
    for (const Decorated& decoration : checker.module.all_decorations(variable.structure->id()))
      if (decoration.member < variable.structure->count && !variable.decorations.has(decoration.kind))
        visit(DecorationTarget{variable.structure->declaration(), decoration.member}, decoration);
  });
}

void check_interpolation(Checker& checker, const EntryPoint& entry, const IoVariable& variable) {
  using enum Decoration;
  if (entry.stage == Stage::Fragment && variable.is_input()) return require_flat(checker, entry, variable);
  if (entry.stage != (variable.is_input() ? Stage::Vertex : Stage::Fragment)) return;
  for_each_decoration(checker, variable, [&](DecorationTarget part, const Decorated& decoration) {
    if (is_one_of(decoration.kind, NoPerspective, Flat, Centroid, Sample))
      report_io(checker, {kInterpolated, variable.is_input() ? kVertexInputVuid : kFragmentOutputVuid}, variable, entry,
                "{} of a {} shader is not interpolated, so {} cannot be {}", variable, entry.stage,
                part.is_member() ? "its members" : "it", decoration.kind)
          .note(decoration, "the decoration is here");
  });
}

void check_nested_interpolation(Checker& checker, const EntryPoint& entry, const IoVariable& variable) {
  const Operands members = variable.structure->declaration().operands();
  bool is_nested = false;
  for (const Operand member : members) is_nested |= member.as_type().contains(TypeKind::Struct);
  if (!is_nested) return;
  for (const Operand member : members)
    if (const Decorated* nested = extent_of(checker, member.as_type()).member_interpolation) {
      report_io(checker, kNested, variable, entry, "{} has {} on a member of a nested struct", variable, nested->kind)
          .note(*nested, "{} is decorated here", DecoratedMember{*nested})
          .help("decorate the top-level member that contains it");
      return;
    }
}

void check_stage_decorations(Checker& checker, const EntryPoint& entry, const IoVariable& variable) {
  for_each_decoration(checker, variable, [&](DecorationTarget part, const Decorated& decoration) {
    const auto reject = [&](Citation cited) {
      report_io(checker, cited, variable, entry, "{}{} of a {} shader cannot have {}",
                part.is_member() ? "a member of " : "", variable, entry.stage, decoration.kind)
          .note(decoration, "the decoration is here");
    };
    const RuleTier tier_of_stage = kClassicStages.contains(entry.stage) ? RuleTier::Reference : RuleTier::SpecOnly;
    switch (decoration.kind) {
      case Decoration::Index:
        if (checker.vulkan() && !variable.is_input() && !variable.is_built_in() && entry.stage != Stage::Fragment)
          reject({kIndex, tier_of_stage});
        break;
      case Decoration::PerVertexKHR:
        if (!checker.vulkan() || !variable.is_input()) break;
        if (entry.stage != Stage::Fragment)
          reject({kPerVertexStage, tier_of_stage});
        else if (!variable.type->is_any_array() && !part.type().is_any_array())
          report_io(checker, kPerVertexArray, variable, entry, "{} is PerVertexKHR, so it must be an array, not {}",
                    part, part.type());
        break;
      case Decoration::PerPrimitiveEXT:
        if (entry.stage == (variable.is_input() ? Stage::MeshEXT : Stage::Fragment) &&
            checker.has(Capability::MeshShadingEXT))
          reject({kInterfacePerPrimitive, variable.is_input() ? "VUID-PrimitiveId-PrimitiveId-04336" : ""});
        else if (variable.is_input() ? entry.stage != Stage::Fragment : !kMeshStages.contains(entry.stage))
          reject({kInterfacePerPrimitive, RuleTier::SpecOnly});
        break;
      case Decoration::Patch:
        if (!kTessellationStages.contains(entry.stage)) reject(kStageDecoration);
        break;
      case Decoration::Stream:
        if (entry.stage != Stage::Geometry) reject(kStageDecoration);
        break;
      default: break;
    }
  });
}

void check_arrayedness(Checker& checker, const EntryPoint& entry, const IoVariable& variable) {
  if (variable.type->is_any_array() || variable.decorations.has(Decoration::BuiltIn)) return;
  if (entry.stage == Stage::MeshEXT && !variable.is_input())
    report_io(checker, kMeshArray, variable, entry, "{} must be an array of vertices or primitives, but is {}",
              variable, *variable.type);
  else if (checker.vulkan() && entry.stage != Stage::Fragment && !variable.has_built_in_members &&
           variable.is_arrayed_in(entry.stage))
    report_io(checker, kInterfaceArrayed, variable, entry, "{} of a {} shader must be an array of vertices, but is {}",
              variable, entry.stage, *variable.type);
}

void check_interface(Checker& checker, const EntryPoint& entry) {
  const Interface& interface = interface_of(checker, entry);
  check_list(checker, entry, interface);
  for (const IoVariable& variable : interface.inputs_and_outputs) {
    if (!variable.is_new) continue;
    check_stage_decorations(checker, entry, variable);
    check_arrayedness(checker, entry, variable);
    check_nested_interpolation(checker, entry, variable);
    if (!checker.vulkan()) continue;
    check_interpolation(checker, entry, variable);
    // Without Int8, the variable is reported where it is declared.
    if (variable.type->contains(Contains::Int8) && checker.has(Capability::Int8))
      report_io(checker, kInterfaceBytes, variable, entry, "{} is {}, but Vulkan has no 8-bit inputs or outputs",
                variable, *variable.type);
  }
}

void check_interface_variable(Checker& checker, Inst inst) {
  const Type& type = variable_data_type(inst);
  if (!checker.vulkan() || (!type.contains(TypeKind::Struct) && !type.contains(Contains::PhysicalPointer))) return;
  if (kInputOrOutput.contains(inst[0].as<StorageClass>())) {
    if (type.contains(Contains::PhysicalPointer))
      checker
          .report_independent(kPointer, inst, "{} is an {}, so it cannot contain a PhysicalStorageBuffer pointer",
                              inst.result(), inst[0])
          .help("pass the address as a vector of two 32-bit integers");
  } else if (checker.module.uses_enumerant(Decoration::Invariant)) {
    const Extent& extent = extent_of(checker, type);
    const RuleTier tier = type.is(TypeKind::Struct) && extent.own_invariant ? RuleTier::Reference : RuleTier::SpecOnly;
    if (const Decorated* invariant = extent.member_invariant)
      checker
          .report_independent({kInvariant, tier}, inst, "{} cannot be in the {} storage class, because {} is Invariant",
                              inst.result(), inst[0], DecoratedMember{*invariant})
          .note(*invariant, "the decoration is here");
  }
}

constexpr InstructionCheck kInterfaceChecks[] = {{{Op::Variable, Op::UntypedVariableKHR}, check_interface_variable}};

}  // namespace

extern constexpr Topic kInterfaceTopic{
    .rules = {&kInterfaceVariable, &kInterfaceRepeated, &kUnlisted, &kSingle, &kPointer, &kMeshArray,
              &kInterfaceArrayed, &kInterfacePerPrimitive, &kPerVertexStage, &kPerVertexArray, &kIndex,
              &kStageDecoration, &kInvariant, &kInterpolated, &kFlat, &kFlatParts, &kNested, &kInterfaceBytes,
              &kInterfaceLimit},
    .looks_at_forms = true,
    .instructions = kInterfaceChecks,
    .entry_point = check_interface,
};

}  // namespace irvet::spirv
