// Non-uniform group instructions.
#include <bit>

#include "spirv/check/topic.h"
#include "spirv/check/vulkan_rule.h"
#include "spirv/rules/sync/scope.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr Rule kNonUniformResultType{
    "spirv.non-uniform.result-type",
    "The result of a non-uniform group instruction must have the type that its opcode requires", "SPIR-V 3.3.24"};
constexpr Rule kNonUniformOperandType{
    "spirv.non-uniform.operand-type",
    "The operands of a non-uniform group instruction must have the types that its opcode requires", "SPIR-V 3.3.24"};
constexpr Rule kNonUniformScope{"spirv.non-uniform.scope",
                                "A non-uniform group instruction must use the Subgroup execution scope",
                                "SPIR-V 3.3.24", RuleTier::Reference, "VUID-StandaloneSpirv-None-04642"};
constexpr Rule kConstantLane{"spirv.non-uniform.constant-lane",
                             "Before SPIR-V 1.5, the invocation id of a broadcast must be a constant", "SPIR-V 3.3.24"};
constexpr Rule kCluster{"spirv.non-uniform.cluster",
                        "A clustered operation must have a constant cluster size, and a partitioned one a ballot",
                        "SPIR-V 3.3.24; SPV_KHR_subgroup_rotate; SPV_EXT_shader_subgroup_partitioned"};
constexpr Rule kBallotWidth{"spirv.non-uniform.ballot-width", "The components of a ballot must be 32 bits wide",
                            "SPIR-V 3.3.24", RuleTier::SpecOnly};
constexpr Rule kDirection{"spirv.non-uniform.direction", "The direction of a quad swap must be 0, 1 or 2",
                          "SPIR-V 3.3.24", RuleTier::SpecOnly};
constexpr Rule kBitCount =
    vulkan_rule("spirv.non-uniform.bit-count-operation",
                "OpGroupNonUniformBallotBitCount must use Reduce, InclusiveScan or ExclusiveScan",
                "VUID-StandaloneSpirv-OpGroupNonUniformBallotBitCount-04685");

constexpr TypePattern kNonUniformData = scalars.or_vector();
constexpr TypePattern kBallot = uints.vector(4);
constexpr TypePattern kNonUniformExecution = anything, kOperationOperand = anything;

void check_subgroup_scope(Checker& checker, Inst inst) {
  const std::optional<Scope> scope = check_scope(checker, inst, inst[0]);
  const bool may_span_workgroup = inst.op() == Op::GroupNonUniformRotateKHR && !checker.vulkan();
  if (scope && scope != Scope::Subgroup && !(may_span_workgroup && scope == Scope::Workgroup))
    checker.report(kNonUniformScope, inst[0], "{} is {}, but must be Subgroup{}", inst[0].role(), *scope,
                   may_span_workgroup ? " or Workgroup" : "");
}

void check_non_uniform_broadcast(Checker& checker, Inst inst) {
  check_subgroup_scope(checker, inst);
  if (!checker.since({1, 5}) && !inst[2].is_constant())
    checker
        .report(kConstantLane, inst[2], "{} comes from {}, but must be a constant before SPIR-V 1.5", inst[2].role(),
                inst[2].def())
        .help("use OpGroupNonUniformShuffle, or a later version");
}

void check_quad_swap(Checker& checker, Inst inst) {
  check_subgroup_scope(checker, inst);
  if (const auto direction = inst[2].constant(); direction > 2U)
    checker.report(kDirection, inst[2], "{} is {}, but must be 0 (horizontal), 1 (vertical) or 2 (diagonal)",
                   inst[2].role(), *direction);
}

void check_ballot(Checker& checker, Inst inst) {
  check_subgroup_scope(checker, inst);
  const Operand ballot = inst.op() == Op::GroupNonUniformBallot
                             ? inst.result_type()
                             : inst[inst.op() == Op::GroupNonUniformBallotBitCount ? 2 : 1];
  expect(checker, kBallotWidth, inst, ballot, kBallot.of_width(32));
}

void check_bit_count(Checker& checker, Inst inst) {
  check_ballot(checker, inst);
  if (checker.vulkan() && inst[1].as<GroupOperation>() > GroupOperation::ExclusiveScan)
    checker.report(kBitCount, inst[1], "{} is {}, but must be Reduce, InclusiveScan or ExclusiveScan", inst[1].role(),
                   inst[1]);
}

void check_arithmetic(Checker& checker, Inst inst) {
  check_subgroup_scope(checker, inst);
  const auto operation = inst[1].as<GroupOperation>();
  const bool is_partitioned = operation > GroupOperation::ClusteredReduce;
  if (inst[3].exists())
    expect(checker, kCluster, inst, inst[3], is_partitioned ? ints.vector(4) : uints.constant());
  else if (is_partitioned || operation == GroupOperation::ClusteredReduce)
    checker.report(kCluster, inst[1], "{} needs a {} as the last operand", operation,
                   is_partitioned ? "ballot" : "cluster size");
}

void check_rotate(Checker& checker, Inst inst) {
  check_subgroup_scope(checker, inst);
  if (!expect(checker, kCluster, inst, inst[3], uints.constant())) return;
  if (const auto size = inst[3].constant(); size && !std::has_single_bit(*size))
    checker.report(kCluster, inst[3], "{} is {}, but must be a power of two", inst[3].role(), *size);
}

// clang-format off
constexpr Signature kNonUniformSignatures[] = {
    {{Op::GroupNonUniformElect}, bools, {}, check_subgroup_scope},
    {{Op::GroupNonUniformAll, Op::GroupNonUniformAny}, bools, {kNonUniformExecution, bools}, check_subgroup_scope},
    {{Op::GroupNonUniformAllEqual}, bools, {kNonUniformExecution, kNonUniformData}, check_subgroup_scope},

    {{Op::GroupNonUniformBroadcast, Op::GroupNonUniformQuadBroadcast},
     kNonUniformData, {kNonUniformExecution, same_as_result, uints}, check_non_uniform_broadcast},
    {{Op::GroupNonUniformBroadcastFirst}, kNonUniformData, {kNonUniformExecution, same_as_result}, check_subgroup_scope},
    {{Op::GroupNonUniformShuffle, Op::GroupNonUniformShuffleXor, Op::GroupNonUniformShuffleUp,
      Op::GroupNonUniformShuffleDown},
     kNonUniformData, {kNonUniformExecution, same_as_result, uints}, check_subgroup_scope},
    {{Op::GroupNonUniformQuadSwap}, kNonUniformData, {kNonUniformExecution, same_as_result, uints.constant()}, check_quad_swap},
    {{Op::GroupNonUniformRotateKHR}, kNonUniformData, {kNonUniformExecution, same_as_result, uints}, check_rotate},

    {{Op::GroupNonUniformBallot}, kBallot, {kNonUniformExecution, bools}, check_ballot},
    {{Op::GroupNonUniformInverseBallot}, bools, {kNonUniformExecution, kBallot}, check_ballot},
    {{Op::GroupNonUniformBallotBitExtract}, bools, {kNonUniformExecution, kBallot, uints}, check_ballot},
    {{Op::GroupNonUniformBallotBitCount}, uints, {kNonUniformExecution, kOperationOperand, kBallot}, check_bit_count},
    {{Op::GroupNonUniformBallotFindLSB, Op::GroupNonUniformBallotFindMSB}, uints, {kNonUniformExecution, kBallot}, check_ballot},

    {{Op::GroupNonUniformIAdd, Op::GroupNonUniformIMul, Op::GroupNonUniformSMin, Op::GroupNonUniformSMax,
      Op::GroupNonUniformBitwiseAnd, Op::GroupNonUniformBitwiseOr, Op::GroupNonUniformBitwiseXor},
     ints.or_vector(), {kNonUniformExecution, kOperationOperand, same_as_result}, check_arithmetic},
    {{Op::GroupNonUniformUMin, Op::GroupNonUniformUMax},
     uints.or_vector(), {kNonUniformExecution, kOperationOperand, same_as_result}, check_arithmetic},
    {{Op::GroupNonUniformFAdd, Op::GroupNonUniformFMul, Op::GroupNonUniformFMin, Op::GroupNonUniformFMax},
     floats.or_vector(), {kNonUniformExecution, kOperationOperand, same_as_result}, check_arithmetic},
    {{Op::GroupNonUniformLogicalAnd, Op::GroupNonUniformLogicalOr, Op::GroupNonUniformLogicalXor},
     bools.or_vector(), {kNonUniformExecution, kOperationOperand, same_as_result}, check_arithmetic},
};
// clang-format on

}  // namespace

extern constexpr Topic kNonUniformTopic{
    .rules = {&kNonUniformResultType, &kNonUniformOperandType, &kNonUniformScope, &kConstantLane, &kCluster,
              &kBallotWidth, &kDirection, &kBitCount},
    .signatures = kNonUniformSignatures,
    .signature_rules = {&kNonUniformResultType, &kNonUniformOperandType},
};

}  // namespace irvet::spirv
