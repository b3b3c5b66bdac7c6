#include "spirv/module/pointer_access.h"

#include <algorithm>
#include <array>
#include <bit>

#include "spirv/grammar/ext_enums.h"

namespace irvet::spirv {
namespace {

constexpr std::uint8_t kReads = PointerAccess::kReads, kWrites = PointerAccess::kWrites,
                       kAtomic = PointerAccess::kAtomic;
constexpr std::uint8_t kResult = AccessedOperand::kResult, kPointee = AccessedOperand::kAbsent;

// clang-format off
constexpr AccessingOpcodes kAccessingOpcodes[] = {
    // Each operand is {index, flags, data, mask, has_second_mask}.
    {{Op::Load},                     {kLoadedPointer}},
    {{Op::Store},                    {kStoredPointer}},
    {{Op::PredicatedLoadINTEL},      {{0, kReads, kResult, 3}}},
    {{Op::PredicatedStoreINTEL},     {{0, kWrites, 1, 3}}},
    {{Op::CopyMemory},               {{0, kWrites, kPointee, 2}, {1, kReads, kPointee, 2, true}}},
    {{Op::CopyMemorySized},          {{0, kWrites, kPointee, 3}, {1, kReads, kPointee, 3, true}}},
    {{Op::GroupAsyncCopy},           {{1, kWrites}, {2, kReads}}},
    {{Op::UntypedGroupAsyncCopyKHR}, {{1, kWrites, kPointee, 7}, {2, kReads, kPointee, 7, true}}},

    {{Op::AtomicLoad},      {{0, kReads | kAtomic, kResult}}},
    {{Op::AtomicStore},     {{0, kWrites | kAtomic, 3}}},
    {{Op::AtomicFlagClear}, {{0, kWrites | kAtomic}}},
    {{Op::AtomicFlagTestAndSet}, {{0, kReads | kWrites | kAtomic}}},
    {{Op::AtomicExchange, Op::AtomicCompareExchange, Op::AtomicCompareExchangeWeak, Op::AtomicIIncrement,
      Op::AtomicIDecrement, Op::AtomicIAdd, Op::AtomicISub, Op::AtomicSMin, Op::AtomicUMin, Op::AtomicSMax,
      Op::AtomicUMax, Op::AtomicAnd, Op::AtomicOr, Op::AtomicXor, Op::AtomicFAddEXT, Op::AtomicFMinEXT,
      Op::AtomicFMaxEXT},   {{0, kReads | kWrites | kAtomic, kResult}}},

    {{Op::CooperativeMatrixLoadKHR, Op::CooperativeMatrixLoadNV, Op::CooperativeMatrixLoadTensorNV},
                                            {{0, kReads, kPointee, 3}}},
    {{Op::CooperativeMatrixStoreKHR, Op::CooperativeMatrixStoreNV}, {{0, kWrites, kPointee, 4}}},
    {{Op::CooperativeMatrixStoreTensorNV, Op::CooperativeVectorStoreNV}, {{0, kWrites, kPointee, 3}}},
    {{Op::CooperativeVectorLoadNV},         {{0, kReads, kPointee, 2}}},
    {{Op::CooperativeVectorMatrixMulNV},    {{2, kReads}}},
    {{Op::CooperativeVectorMatrixMulAddNV}, {{2, kReads}, {5, kReads}}},
    {{Op::CooperativeVectorOuterProductAccumulateNV, Op::CooperativeVectorReduceSumAccumulateNV},
                                            {{0, kReads | kWrites}}},

    {{Op::ReadPipe, Op::ReadPipeBlockingALTERA},   {{1, kWrites}}},
    {{Op::WritePipe, Op::WritePipeBlockingALTERA}, {{1, kReads}}},
    {{Op::ReservedReadPipe},          {{3, kWrites}}},
    {{Op::ReservedWritePipe},         {{3, kReads}}},
    {{Op::EnqueueMarker},             {{3, kWrites}, {2, kReads}}},
    {{Op::EnqueueKernel},             {{5, kWrites}, {4, kReads}, {7, kReads}}},
    {{Op::CaptureEventProfilingInfo}, {{2, kWrites}}},
    {{Op::GroupWaitEvents},           {{2, kReads}}},
    {{Op::SubgroupBlockReadINTEL},    {{0, kReads}}},
    {{Op::SubgroupBlockWriteINTEL},   {{0, kWrites}}},
    {{Op::Subgroup2DBlockLoadINTEL, Op::Subgroup2DBlockLoadTransformINTEL, Op::Subgroup2DBlockLoadTransposeINTEL},
                                      {{9, kWrites}, {4, kReads}}},
    {{Op::Subgroup2DBlockStoreINTEL}, {{5, kWrites}, {4, kReads}}},
    {{Op::HitObjectGetAttributesNV, Op::HitObjectGetAttributesEXT}, {{1, kWrites}}},
};
// clang-format on

/// An extended instruction has at most one pointer. Its index counts the set and the instruction number too.
struct AccessingExtInst {
  template <typename Code>
  constexpr AccessingExtInst(ExtSet of_set, Code code, int index, std::uint8_t flags)
      : set(of_set), number(static_cast<Word>(code)), operand{static_cast<std::uint8_t>(index + 2), flags} {}

  ExtSet set;
  Word number;
  AccessedOperand operand;
};

constexpr AccessingExtInst kAccessingExtInsts[] = {
    {ExtSet::GlslStd450, GlslStd450Op::Modf, 1, kWrites},
    {ExtSet::GlslStd450, GlslStd450Op::Frexp, 1, kWrites},
    {ExtSet::GlslStd450, GlslStd450Op::InterpolateAtCentroid, 0, kReads},
    {ExtSet::GlslStd450, GlslStd450Op::InterpolateAtSample, 0, kReads},
    {ExtSet::GlslStd450, GlslStd450Op::InterpolateAtOffset, 0, kReads},
    {ExtSet::AmdExplicitVertexParameter, AmdExplicitVertexParameterOp::InterpolateAtVertexAMD, 0, kReads},
    {ExtSet::OpenClStd, OpenClStdOp::Fract, 1, kWrites},
    {ExtSet::OpenClStd, OpenClStdOp::Frexp, 1, kWrites},
    {ExtSet::OpenClStd, OpenClStdOp::LgammaR, 1, kWrites},
    {ExtSet::OpenClStd, OpenClStdOp::Modf, 1, kWrites},
    {ExtSet::OpenClStd, OpenClStdOp::Remquo, 2, kWrites},
    {ExtSet::OpenClStd, OpenClStdOp::Sincos, 1, kWrites},
    {ExtSet::OpenClStd, OpenClStdOp::Vloadn, 1, kReads},
    {ExtSet::OpenClStd, OpenClStdOp::VloadHalf, 1, kReads},
    {ExtSet::OpenClStd, OpenClStdOp::VloadHalfn, 1, kReads},
    {ExtSet::OpenClStd, OpenClStdOp::VloadaHalfn, 1, kReads},
    {ExtSet::OpenClStd, OpenClStdOp::Vstoren, 2, kWrites},
    {ExtSet::OpenClStd, OpenClStdOp::VstoreHalf, 2, kWrites},
    {ExtSet::OpenClStd, OpenClStdOp::VstoreHalfR, 2, kWrites},
    {ExtSet::OpenClStd, OpenClStdOp::VstoreHalfn, 2, kWrites},
    {ExtSet::OpenClStd, OpenClStdOp::VstoreHalfnR, 2, kWrites},
    {ExtSet::OpenClStd, OpenClStdOp::VstoreaHalfn, 2, kWrites},
    {ExtSet::OpenClStd, OpenClStdOp::VstoreaHalfnR, 2, kWrites},
};

constexpr auto kAccessRowOfOpcode = [] {
  std::array<std::uint8_t, kOpcodeLimit> rows{};  // from 1
  for (std::uint8_t i = 0; const AccessingOpcodes& row : kAccessingOpcodes) {
    ++i;
    for (const Op op : row.ops) rows[static_cast<Word>(op)] = i;
  }
  return rows;
}();

/// Rules out most extended instructions without a search.
constexpr auto kMayAccess = [] {
  std::array<bool, 256> numbers{};
  for (const AccessingExtInst& row : kAccessingExtInsts) numbers[row.number] = true;
  return numbers;
}();

const Type& moved_type(Inst inst, AccessedOperand operand) {
  if (operand.data != kPointee) return operand.data == kResult ? inst.type() : inst[operand.data].type();
  const Type& pointee = inst[operand.index].type().element();
  return pointee || inst.op() != Op::CopyMemory ? pointee : inst[1 - operand.index].type().element();
}

}  // namespace

std::span<const AccessingOpcodes> accessing_opcodes() { return kAccessingOpcodes; }

bool has_accessing_ext_inst(const Module& module) {
  if (!module.uses_opcode(Op::ExtInst)) return false;
  return std::ranges::any_of(kAccessingExtInsts,
                             [&](const AccessingExtInst& row) { return module.uses_ext_inst(row.set, row.number); });
}

std::span<const AccessedOperand> accessed_operands(Inst inst) {
  if (inst.op() != Op::ExtInst) {
    const std::uint8_t row = kAccessRowOfOpcode[static_cast<Word>(inst.op())];
    return row != 0 ? std::span(kAccessingOpcodes[row - 1].operands) : std::span<const AccessedOperand>();
  }
  if (const Word number = inst.ext_op<Word>(); number < kMayAccess.size() && kMayAccess[number])
    for (const AccessingExtInst& row : kAccessingExtInsts)
      if (row.number == number && row.set == inst.ext_set()) return {&row.operand, 1};
  return {};
}

PointerAccess access_through(Inst inst, AccessedOperand operand) {
  PointerAccess access{inst[operand.index], moved_type(inst, operand), operand.flags,
                       operand.mask == AccessedOperand::kAbsent ? kNone : operand.mask};
  if (access.mask == kNone || !accessed_operands(inst).back().has_second_mask) return access;
  if (const Word second = after_memory_operands(inst, access.mask); !inst[second].exists())
    access.flags |= PointerAccess::kSharesMask;
  else if (operand.has_second_mask)
    access.mask = second;
  return access;
}

Word memory_operand_index(Inst inst, Word index, Word flag) {
  constexpr Word kWithoutParameter = static_cast<Word>(MemoryAccess::Volatile) |
                                     static_cast<Word>(MemoryAccess::Nontemporal) |
                                     static_cast<Word>(MemoryAccess::NonPrivatePointer);
  return index + 1 + static_cast<Word>(std::popcount(inst[index].word() & ~kWithoutParameter & (flag - 1)));
}

}  // namespace irvet::spirv
