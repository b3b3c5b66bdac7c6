// Group and subgroup instructions, which all invocations of their scope execute together.
#include "spirv/check/topic.h"
#include "spirv/rules/opencl/size_type.h"
#include "spirv/rules/sync/scope.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr Rule kGroupResultType{"spirv.group.result-type",
                                "The result of a group instruction must have the type that its opcode requires",
                                "SPIR-V 3.3.21"};
constexpr Rule kGroupOperandType{"spirv.group.operand-type",
                                 "The operands of a group instruction must have the types that its opcode requires",
                                 "SPIR-V 3.3.21"};
constexpr Rule kCopyDirection{"spirv.group.copy-direction",
                              "An asynchronous copy must be between Workgroup and CrossWorkgroup memory",
                              "SPIR-V 3.3.21"};
constexpr Rule kGroupScope{
    "spirv.group.scope",
    "The execution scope of a group instruction must be a 32-bit scope, and in Vulkan and OpenCL Workgroup or Subgroup",
    "SPIR-V 3.3.21, 3.3.23", RuleTier::SpecOnly};
constexpr Rule kLocalId{"spirv.group.local-id", "The local id of OpGroupBroadcast must be one, two or three integers",
                        "SPIR-V 3.3.21", RuleTier::SpecOnly};
constexpr Rule kExtensionType{
    "spirv.group.extension-type",
    "Group and subgroup instructions from extensions must have the types that the extension specifies",
    "SPV_KHR_shader_ballot; SPV_KHR_subgroup_vote; SPV_KHR_quad_control; "
    "SPV_KHR_uniform_group_instructions; SPV_AMD_shader_ballot; SPV_INTEL_subgroups",
    RuleTier::SpecOnly};

constexpr TypePattern kGroupData = scalars.or_vector();
constexpr TypePattern kEvent = declared_by(Op::TypeEvent);
constexpr TypePattern kImage = declared_by(Op::TypeImage);
constexpr TypePattern kGroupExecution = anything, kOperation = anything;
constexpr StorageSet kCopyClasses{StorageClass::Workgroup, StorageClass::CrossWorkgroup};

void check_group_scope(Checker& checker, Inst inst) {
  if (!expect(checker, kGroupScope, inst, inst[0], checker.has(Capability::Shader) ? int32.constant() : int32)) return;
  const std::optional<std::uint64_t> value = inst[0].constant();
  if (!value) return;
  const auto scope = static_cast<Scope>(*value);
  if (!find_enumerant(OperandKind::Scope, static_cast<Word>(*value)))
    checker.report(kGroupScope, inst[0], "{} is {}, which is not a valid scope", inst[0].role(), *value);
  else if ((checker.vulkan() || checker.opencl()) && !is_one_of(scope, Scope::Workgroup, Scope::Subgroup))
    checker.report(kGroupScope, inst[0], "{} is {}, but must be Workgroup or Subgroup", inst[0].role(), scope);
  else if (checker.vulkan())
    checker.beyond_reference_if(true, [&] { check_execution_scope(checker, inst, inst[0]); });
}

void check_group_broadcast(Checker& checker, Inst inst) {
  expect(checker, kLocalId, inst, inst[2], ints.vector(1, 2, 3));
}

void check_async_copy(Checker& checker, Inst inst) {
  if (inst[1].type().storage == inst[2].type().storage)
    checker.report(kCopyDirection, inst[2],
                   "{} copies within {} memory, but must copy between Workgroup and CrossWorkgroup", inst,
                   inst[1].type().storage);
  expect(checker, kGroupOperandType, inst, inst[3], size_type(checker.module));
  expect(checker, kGroupOperandType, inst, inst[4], size_type(checker.module));
}

// clang-format off
constexpr Signature kGroupSignatures[] = {
    {{Op::GroupAll, Op::GroupAny}, bools, {kGroupExecution, bools}},
    {{Op::GroupBroadcast}, kGroupData, {kGroupExecution, same_as_result}, check_group_broadcast},
    {{Op::GroupIAdd, Op::GroupUMin, Op::GroupSMin, Op::GroupUMax, Op::GroupSMax},
     ints.or_vector(), {kGroupExecution, kOperation, same_as_result}},
    {{Op::GroupFAdd, Op::GroupFMin, Op::GroupFMax}, floats.or_vector(), {kGroupExecution, kOperation, same_as_result}},
    {{Op::GroupAsyncCopy}, kEvent,
     {kGroupExecution, pointer_to(numbers.or_vector()).in(kCopyClasses), pointer_to(same_as(1)).in(kCopyClasses), anything,
      anything, kEvent},
     check_async_copy},
    {{Op::GroupWaitEvents}, anything, {kGroupExecution, int32, pointer_to(kEvent)}},
};

constexpr InstructionCheck kGroupChecks[] = {
    {{Op::GroupAll, Op::GroupAny, Op::GroupBroadcast, Op::GroupIAdd, Op::GroupUMin, Op::GroupSMin, Op::GroupUMax,
      Op::GroupSMax, Op::GroupFAdd, Op::GroupFMin, Op::GroupFMax, Op::GroupAsyncCopy, Op::UntypedGroupAsyncCopyKHR,
      Op::GroupWaitEvents, Op::GroupReserveReadPipePackets, Op::GroupReserveWritePipePackets, Op::GroupCommitReadPipe,
      Op::GroupCommitWritePipe},
     check_group_scope},
};

constexpr Signature kExtensionSignatures[] = {
    {{Op::GroupIMulKHR, Op::GroupBitwiseAndKHR, Op::GroupBitwiseOrKHR, Op::GroupBitwiseXorKHR},
     ints.or_vector(), {kGroupExecution, kOperation, same_as_result}, check_group_scope},
    {{Op::GroupIAddNonUniformAMD, Op::GroupUMinNonUniformAMD, Op::GroupSMinNonUniformAMD, Op::GroupUMaxNonUniformAMD,
      Op::GroupSMaxNonUniformAMD},
     ints.or_vector(), {kGroupExecution, kOperation, ints.or_vector().with_count_of(result).with_width_of(result)},
     check_group_scope},
    {{Op::GroupFMulKHR, Op::GroupFAddNonUniformAMD, Op::GroupFMinNonUniformAMD, Op::GroupFMaxNonUniformAMD},
     floats.or_vector(), {kGroupExecution, kOperation, same_as_result}, check_group_scope},
    {{Op::GroupLogicalAndKHR, Op::GroupLogicalOrKHR, Op::GroupLogicalXorKHR},
     bools.or_vector(), {kGroupExecution, kOperation, same_as_result}, check_group_scope},
    {{Op::UntypedGroupAsyncCopyKHR}, kEvent,
     {kGroupExecution, pointers.in(kCopyClasses), pointers.in(kCopyClasses), int32, ints, ints, kEvent}},

    {{Op::SubgroupAllKHR, Op::SubgroupAnyKHR, Op::GroupNonUniformQuadAllKHR, Op::GroupNonUniformQuadAnyKHR},
     bools, {bools}},
    {{Op::SubgroupAllEqualKHR}, bools, {kGroupData}},
    {{Op::SubgroupBallotKHR}, int32.vector(4), {bools}},
    {{Op::SubgroupFirstInvocationKHR}, kGroupData, {same_as_result}},
    {{Op::SubgroupReadInvocationKHR}, kGroupData, {same_as_result, ints}},
    {{Op::GroupNonUniformPartitionEXT}, int32.vector(4), {kGroupData}},

    {{Op::SubgroupShuffleINTEL, Op::SubgroupShuffleXorINTEL}, kGroupData, {same_as_result, int32}},
    {{Op::SubgroupShuffleDownINTEL, Op::SubgroupShuffleUpINTEL}, kGroupData, {same_as_result, same_as_result, int32}},
    {{Op::SubgroupBlockReadINTEL}, kGroupData, {pointer_to(scalar_of(result))}},
    {{Op::SubgroupBlockWriteINTEL}, anything, {pointer_to(scalar_of(1)), kGroupData}},
    {{Op::SubgroupBlockPrefetchINTEL}, anything, {pointers, ints}},
    {{Op::SubgroupImageBlockReadINTEL}, kGroupData, {kImage, ints.or_vector()}},
    {{Op::SubgroupImageBlockWriteINTEL}, anything, {kImage, ints.or_vector(), kGroupData}},
    {{Op::SubgroupImageMediaBlockReadINTEL}, kGroupData, {kImage, ints.or_vector(), ints, ints}},
    {{Op::SubgroupImageMediaBlockWriteINTEL}, anything, {kImage, ints.or_vector(), ints, ints, kGroupData}},
};
// clang-format on

}  // namespace

extern constexpr Topic kGroupTopic{
    .rules = {&kGroupResultType, &kGroupOperandType, &kCopyDirection, &kGroupScope, &kLocalId},
    .signatures = kGroupSignatures,
    .signature_rules = {&kGroupResultType, &kGroupOperandType},
    .instructions = kGroupChecks,
};

extern constexpr Topic kGroupExtensionTopic{
    .rules = {&kExtensionType},
    .signatures = kExtensionSignatures,
    .signature_rules = {&kExtensionType, &kExtensionType},
};

}  // namespace irvet::spirv
