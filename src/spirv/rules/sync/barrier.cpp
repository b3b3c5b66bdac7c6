// Barrier instructions.
#include "spirv/check/reach.h"
#include "spirv/check/topic.h"
#include "spirv/check/vulkan_rule.h"
#include "spirv/rules/sync/scope.h"
#include "spirv/rules/sync/semantics.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr Rule kNamed{"spirv.barrier.named-type",
                      "A named barrier must be an OpTypeNamedBarrier, initialised with a 32-bit count",
                      "SPIR-V 3.3.20"};
constexpr Rule kStage{"spirv.barrier.stage",
                      "Before SPIR-V 1.3, OpControlBarrier is allowed only in stages that have workgroups",
                      "SPIR-V 3.3.20"};
constexpr Rule kSubgroupOnly =
    vulkan_rule("spirv.barrier.execution-scope",
                "In a stage without workgroups, OpControlBarrier must use the Subgroup execution scope",
                "VUID-StandaloneSpirv-OpControlBarrier-04682");
constexpr Rule kSplitStage =
    vulkan_rule("spirv.barrier.split-stage", "A split barrier is allowed only in compute shaders and kernels",
                "VUID-StandaloneSpirv-SplitBarrierEXT-13552");
constexpr Rule kSplitScope =
    vulkan_rule("spirv.barrier.split-scope", "A split barrier must use the Workgroup or Subgroup execution scope",
                "VUID-StandaloneSpirv-OpControlBarrierArriveEXT-13553");

constexpr StageSet kBarrierStages =
    kWorkgroupStages | StageSet{ExecutionModel::TessellationControl, ExecutionModel::Kernel};

void check_control_barrier(Checker& checker, Inst inst) {
  if (!checker.since({1, 3}) &&
      limit_stages(checker, kStage, inst, kBarrierStages, "before SPIR-V 1.3, OpControlBarrier").is_error())
    return;
  const bool spans_workgroup = checker.vulkan() && inst[0].constant() == static_cast<Word>(Scope::Workgroup);
  if (spans_workgroup &&
      limit_stages(checker, kSubgroupOnly, inst, kBarrierStages, "a barrier with Workgroup scope").is_error())
    return;
  check_execution_scope(checker, inst, inst[0]);
  check_scope_and_semantics(checker, inst, 1);
}

void check_split_barrier(Checker& checker, Inst inst) {
  if (limit_stages(checker, kSplitStage, inst, {ExecutionModel::GLCompute, ExecutionModel::Kernel}).is_error()) return;
  const std::optional<Scope> scope = check_scope(checker, inst, inst[0]);
  if (checker.vulkan() && scope && !is_one_of(*scope, Scope::Workgroup, Scope::Subgroup))
    checker.report(kSplitScope, inst[0], "{} is {}, but must be Workgroup or Subgroup", inst[0].role(), *scope);
  check_scope_and_semantics(checker, inst, 1);
}

template <Word kScopeIndex>
void check_memory_barrier(Checker& checker, Inst inst) {
  check_scope_and_semantics(checker, inst, kScopeIndex);
}

constexpr Signature kBarrierSignatures[] = {
    {{Op::NamedBarrierInitialize}, declared_by(Op::TypeNamedBarrier), {int32}},
    {{Op::MemoryNamedBarrier}, anything, {declared_by(Op::TypeNamedBarrier)}, check_memory_barrier<1>},
};

constexpr InstructionCheck kBarrierChecks[] = {
    {{Op::ControlBarrier}, check_control_barrier},
    {{Op::ControlBarrierArriveEXT, Op::ControlBarrierWaitEXT}, check_split_barrier},
    {{Op::MemoryBarrier}, check_memory_barrier<0>},
};

}  // namespace

extern constexpr Topic kBarrierTopic{
    .rules = {&kNamed, &kStage, &kSubgroupOnly, &kSplitStage, &kSplitScope},
    .signatures = kBarrierSignatures,
    .signature_rules = {&kNamed, &kNamed},
    .instructions = kBarrierChecks,
};

}  // namespace irvet::spirv
