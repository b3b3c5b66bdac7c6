// Scope operands.
#include "spirv/rules/sync/scope.h"

#include "spirv/check/reach.h"
#include "spirv/check/topic.h"
#include "spirv/check/vulkan_rule.h"

namespace irvet::spirv {
namespace {

constexpr Rule kScopeType{"spirv.scope.type", "A scope is a 32-bit integer scalar", "SPIR-V 3.2.26"};
constexpr Rule kScopeConstant{"spirv.scope.constant", "In a shader, a scope comes from OpConstant", "SPIR-V 2.16.2"};
constexpr Rule kValue{"spirv.scope.value", "A scope has one of the defined values", "SPIR-V 3.2.26"};
constexpr Rule kScopeCapability{"spirv.scope.capability", "A memory scope has the capability that it needs",
                                "SPIR-V 3.2.26; SPV_KHR_vulkan_memory_model"};
constexpr Rule kScopeExecution = vulkan_rule(
    "spirv.scope.execution", "Vulkan's execution scopes are Workgroup and Subgroup", "VUID-StandaloneSpirv-None-04636");
constexpr Rule kExecutionStage =
    vulkan_rule("spirv.scope.execution-stage", "Only a stage that has workgroups uses the Workgroup execution scope",
                "VUID-StandaloneSpirv-None-04637");
constexpr Rule kMemory =
    vulkan_rule("spirv.scope.memory", "Vulkan has no CrossDevice memory scope", "VUID-StandaloneSpirv-None-04638");
constexpr Rule kMemoryStage =
    vulkan_rule("spirv.scope.memory-stage", "Only a stage that has workgroups uses the Workgroup memory scope",
                "VUID-StandaloneSpirv-None-07321");
constexpr Rule kTessellation =
    vulkan_rule("spirv.scope.tessellation",
                "Under the GLSL450 memory model, a tessellation control shader does not use the Workgroup memory scope",
                "VUID-StandaloneSpirv-ExecutionModel-07320");
constexpr Rule kShaderCall =
    vulkan_rule("spirv.scope.shader-call", "Only a ray tracing stage uses the ShaderCallKHR memory scope",
                "VUID-StandaloneSpirv-None-04640");
constexpr Rule kSubgroup =
    vulkan_rule("spirv.scope.subgroup", "In Vulkan 1.0, the Subgroup memory scope needs a subgroup capability",
                "VUID-StandaloneSpirv-SubgroupVoteKHR-07951");

constexpr StageSet kTessellationControl{ExecutionModel::TessellationControl};

/// A scope in a decoration is best understood beside what it decorates.
Finding note_origin(Finding finding, Inst inst, Operand operand) {
  if (inst.op() == Op::DecorateId) finding.note(inst[0].def(), "the decoration is on {}", inst[0]);
  return finding.note(operand.def(), "{} is defined here", operand);
}

void check_memory_scope_capability(Checker& checker, Operand operand, Scope scope) {
  const bool has_vulkan_model = checker.has(Capability::VulkanMemoryModel);
  if (scope == Scope::QueueFamily && !has_vulkan_model)
    checker.report(kScopeCapability, operand, "the QueueFamily scope needs the capability VulkanMemoryModel");
  if (scope == Scope::Device && has_vulkan_model && !checker.has(Capability::VulkanMemoryModelDeviceScope))
    checker
        .report(kScopeCapability, operand,
                "under the Vulkan memory model, the Device scope needs the capability VulkanMemoryModelDeviceScope")
        .help("declare it, or use the QueueFamily scope");
}

void check_vulkan_memory_scope(Checker& checker, Inst inst, Operand operand, Scope scope) {
  switch (scope) {
    case Scope::CrossDevice:
      checker.report(kMemory, operand, "{} is CrossDevice, which Vulkan does not have", operand.role())
          .help("its widest scope is Device");
      break;
    case Scope::Workgroup:
      limit_stages(checker, kMemoryStage, inst, kWorkgroupStages | kTessellationControl, "the Workgroup memory scope");
      if (checker.module.memory_model == MemoryModel::GLSL450)
        limit_stages(checker, kTessellation, inst, ~kTessellationControl, "under GLSL450, the Workgroup memory scope")
            .help("use the Vulkan memory model");
      break;
    case Scope::ShaderCallKHR:
      limit_stages(checker, kShaderCall, inst, kRayStages, "the ShaderCallKHR memory scope");
      break;
    case Scope::Subgroup:
      if (checker.target().api_version == Version{1, 0} &&
          !checker.has(Capability::SubgroupBallotKHR, Capability::SubgroupVoteKHR))
        checker.report(kSubgroup, operand, "{} is Subgroup, but the module has no subgroups", operand.role())
            .help("declare the capability SubgroupBallotKHR or SubgroupVoteKHR, or target Vulkan 1.1");
      break;
    default: break;
  }
}

}  // namespace

void require_constant_in_shader(Checker& checker, const Rule& rule, Operand operand) {
  if (!checker.has(Capability::Shader)) return;
  // An NV cooperative matrix lifts the rule for specialisation constants; a KHR one, for its own scope only.
  const bool may_specialise =
      checker.has(Capability::CooperativeMatrixNV) || operand.inst().op() == Op::TypeCooperativeMatrixKHR;
  if (may_specialise && operand.is_constant()) return;
  checker
      .report(rule, operand, "{} comes from {}, but in a shader must come from OpConstant", operand.role(),
              operand.def())
      .note(operand.def(), "{} is defined here", operand);
}

std::optional<Scope> check_scope(Checker& checker, Inst inst, Operand operand) {
  if (!operand.exists()) return std::nullopt;
  if (!operand.type().is_int(32) &&
      note_origin(checker.report(kScopeType, operand, "{} is {}, but must be a 32-bit integer scalar", operand.role(),
                                 operand.type()),
                  inst, operand)
          .is_error())
    return std::nullopt;
  const std::optional<std::uint64_t> value = operand.constant();
  if (!value) {
    require_constant_in_shader(checker, kScopeConstant, operand);
    return std::nullopt;
  }
  if (find_enumerant(OperandKind::Scope, static_cast<Word>(*value))) return static_cast<Scope>(*value);
  note_origin(checker.report(kValue, operand, "{} is {}, which names no scope", operand.role(), *value), inst, operand);
  return std::nullopt;
}

std::optional<Scope> check_execution_scope(Checker& checker, Inst inst, Operand operand) {
  const std::optional<Scope> scope = check_scope(checker, inst, operand);
  if (!scope || !checker.vulkan() || scope == Scope::Subgroup) return scope;
  if (scope == Scope::Workgroup)
    limit_stages(checker, kExecutionStage, inst, kWorkgroupStages | kTessellationControl,
                 "the Workgroup execution scope");
  else if (note_origin(checker.report(kScopeExecution, operand, "{} is {}, but must be Workgroup or Subgroup",
                                      operand.role(), *scope),
                       inst, operand)
               .is_error())
    return std::nullopt;
  return scope;
}

std::optional<Scope> check_memory_scope(Checker& checker, Inst inst, Operand operand) {
  const std::optional<Scope> scope = check_scope(checker, inst, operand);
  if (!scope) return scope;
  check_memory_scope_capability(checker, operand, *scope);
  if (checker.vulkan()) check_vulkan_memory_scope(checker, inst, operand, *scope);
  return scope;
}

extern constexpr Topic kScopeTopic{.rules = {&kScopeType, &kScopeConstant, &kValue, &kScopeCapability, &kScopeExecution,
                                             &kExecutionStage, &kMemory, &kMemoryStage, &kTessellation, &kShaderCall,
                                             &kSubgroup}};

}  // namespace irvet::spirv
