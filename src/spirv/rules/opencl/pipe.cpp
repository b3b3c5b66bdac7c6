// Pipe instructions.
#include "spirv/check/topic.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr Rule kPipeResultType{"spirv.pipe.result-type", "A pipe instruction must have the expected result type",
                               "SPIR-V 3.3.23"};
constexpr Rule kPipeOperandType{"spirv.pipe.operand-type",
                                "A pipe instruction requires a pipe, a Generic pointer to a packet, and 32-bit sizes",
                                "SPIR-V 3.3.23"};
constexpr Rule kPipeAccess{"spirv.pipe.access",
                           "A pipe that is read must be ReadOnly, and a pipe that is written must be WriteOnly",
                           "SPIR-V 3.3.23"};
constexpr Rule kStorage{"spirv.pipe.storage", "A pipe must be created from an OpTypePipeStorage", "SPIR-V 3.3.23",
                        RuleTier::SpecOnly};

void require_access(Checker& checker, Inst inst, bool may_read, bool may_write) {
  const Operand pipe = inst[inst[0].kind() == OperandKind::IdScope ? 1 : 0];
  const auto access = pipe.type().declaration()[0].as<AccessQualifier>();
  if ((may_read && access == AccessQualifier::ReadOnly) || (may_write && access == AccessQualifier::WriteOnly)) return;
  checker
      .report(kPipeAccess, pipe, "{} is {}, but must be {}", pipe.role(), access,
              !may_write ? "ReadOnly"
              : may_read ? "ReadOnly or WriteOnly"
                         : "WriteOnly")
      .note(pipe.type(), "its type is declared here");
}

void reads(Checker& checker, Inst inst) { require_access(checker, inst, true, false); }
void writes(Checker& checker, Inst inst) { require_access(checker, inst, false, true); }
void queries(Checker& checker, Inst inst) { require_access(checker, inst, true, true); }

void check_storage(Checker& checker, Inst inst) {
  expect(checker, kStorage, inst, inst[0], declared_by(Op::TypePipeStorage));
}

constexpr TypePattern kPipe = declared_by(Op::TypePipe);
constexpr TypePattern kReservation = declared_by(Op::TypeReserveId);
constexpr TypePattern kPacket = pointers.in({StorageClass::Generic});
constexpr TypePattern kExecution = anything;

// clang-format off
constexpr Signature kPipeSignatures[] = {
    {{Op::ReadPipe},                     int32,        {kPipe, kPacket, int32, int32}, reads},
    {{Op::WritePipe},                    int32,        {kPipe, kPacket, int32, int32}, writes},
    {{Op::ReservedReadPipe},             int32,        {kPipe, kReservation, int32, kPacket, int32, int32}, reads},
    {{Op::ReservedWritePipe},            int32,        {kPipe, kReservation, int32, kPacket, int32, int32}, writes},
    {{Op::ReserveReadPipePackets},       kReservation, {kPipe, int32, int32, int32}, reads},
    {{Op::ReserveWritePipePackets},      kReservation, {kPipe, int32, int32, int32}, writes},
    {{Op::CommitReadPipe},               anything,     {kPipe, kReservation, int32, int32}, reads},
    {{Op::CommitWritePipe},              anything,     {kPipe, kReservation, int32, int32}, writes},
    {{Op::GroupReserveReadPipePackets},  kReservation, {kExecution, kPipe, int32, int32, int32}, reads},
    {{Op::GroupReserveWritePipePackets}, kReservation, {kExecution, kPipe, int32, int32, int32}, writes},
    {{Op::GroupCommitReadPipe},          anything,     {kExecution, kPipe, kReservation, int32, int32}, reads},
    {{Op::GroupCommitWritePipe},         anything,     {kExecution, kPipe, kReservation, int32, int32}, writes},
    {{Op::GetNumPipePackets, Op::GetMaxPipePackets}, int32, {kPipe, int32, int32}, queries},
    {{Op::IsValidReserveId},             bools,        {kReservation}},
    {{Op::ConstantPipeStorage},          declared_by(Op::TypePipeStorage), {}},
    {{Op::CreatePipeFromPipeStorage},    kPipe,        {}, check_storage},
};
// clang-format on

}  // namespace

extern constexpr Topic kPipeTopic{
    .rules = {&kPipeResultType, &kPipeOperandType, &kPipeAccess, &kStorage},
    .signatures = kPipeSignatures,
    .signature_rules = {&kPipeResultType, &kPipeOperandType},
};

}  // namespace irvet::spirv
