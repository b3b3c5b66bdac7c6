// Scope operands.
#include "spirv/rules/sync/scope.h"

#include "spirv/check/reach.h"
#include "spirv/check/topic.h"
#include "spirv/check/vulkan_rule.h"

namespace irvet::spirv {
namespace {

constexpr Rule kScopeType{"spirv.scope.type", "A scope must be a 32-bit integer scalar", "SPIR-V 3.2.26"};
constexpr Rule kScopeConstant{"spirv.scope.constant", "In a shader, a scope must come from OpConstant",
                              "SPIR-V 2.16.2"};
constexpr Rule kValue{"spirv.scope.value", "A scope must have one of the defined values", "SPIR-V 3.2.26"};
constexpr Rule kScopeCapability{"spirv.scope.capability",
                                "The capability that a memory scope requires must be declared",
                                "SPIR-V 3.2.26; SPV_KHR_vulkan_memory_model"};
constexpr Rule kScopeExecution =
    vulkan_rule("spirv.scope.execution", "In Vulkan, an execution scope must be Workgroup or Subgroup",
                "VUID-StandaloneSpirv-None-04636");
constexpr Rule kExecutionStage = vulkan_rule(
    "spirv.scope.execution-stage", "The Workgroup execution scope is allowed only in stages that have workgroups",
    "VUID-StandaloneSpirv-None-04637");
constexpr Rule kMemory = vulkan_rule("spirv.scope.memory", "In Vulkan, a memory scope must not be CrossDevice",
                                     "VUID-StandaloneSpirv-None-04638");
constexpr Rule kMemoryStage =
    vulkan_rule("spirv.scope.memory-stage", "The Workgroup memory scope is allowed only in stages that have workgroups",
                "VUID-StandaloneSpirv-None-07321");
constexpr Rule kTessellation =
    vulkan_rule("spirv.scope.tessellation",
                "Under the GLSL450 memory model, a tessellation control shader must not use the Workgroup memory scope",
                "VUID-StandaloneSpirv-ExecutionModel-07320");
constexpr Rule kShaderCall =
    vulkan_rule("spirv.scope.shader-call", "The ShaderCallKHR memory scope is allowed only in ray tracing stages",
                "VUID-StandaloneSpirv-None-04640");
constexpr Rule kSubgroup =
    vulkan_rule("spirv.scope.subgroup", "In Vulkan 1.0, the Subgroup memory scope requires a subgroup capability",
                "VUID-StandaloneSpirv-SubgroupVoteKHR-07951");

constexpr StageSet kTessellationControl{ExecutionModel::TessellationControl};

/// For a scope in a decoration, also shows the decoration's target.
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
      checker.report(kMemory, operand, "{} is CrossDevice, which Vulkan does not support", operand.role())
          .help("the widest scope in Vulkan is Device");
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
        checker
            .report(kSubgroup, operand, "{} is Subgroup, but the module declares no subgroup capability",
                    operand.role())
            .help("declare the capability SubgroupBallotKHR or SubgroupVoteKHR, or target Vulkan 1.1");
      break;
    default: break;
  }
}

}  // namespace

void require_constant_in_shader(Checker& checker, const Rule& rule, Operand operand) {
  if (!checker.has(Capability::Shader)) return;
  // CooperativeMatrixNV allows specialisation constants anywhere; a KHR matrix allows one only as its own scope.
  const bool may_specialise =
      checker.has(Capability::CooperativeMatrixNV) || operand.inst().op() == Op::TypeCooperativeMatrixKHR;
  if (may_specialise && operand.is_constant()) return;
  checker
      .report(rule, operand, "{} comes from {}, but must come from OpConstant in a shader", operand.role(),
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
  note_origin(checker.report(kValue, operand, "{} is {}, which is not a valid scope", operand.role(), *value), inst,
              operand);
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
