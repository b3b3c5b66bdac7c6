// The core debug instructions.
#include "spirv/check/topic.h"

namespace irvet::spirv {
namespace {

constexpr Rule kMemberName{"spirv.debug.member-name", "OpMemberName must name an existing member of a struct",
                           "SPIR-V OpMemberName"};
constexpr Rule kLineFile{"spirv.debug.line-file", "The file of OpLine must be an OpString", "SPIR-V OpLine"};
constexpr Rule kSourceFile{"spirv.debug.source-file", "The file of OpSource must be an OpString", "SPIR-V OpSource",
                           RuleTier::SpecOnly};
constexpr Rule kContinued{"spirv.debug.source-continued", "OpSourceContinued must follow OpSource or OpSourceContinued",
                          "SPIR-V OpSourceContinued"};

void check_member_name(Checker& checker, Inst inst) {
  const Type& type = inst[0].as_type();
  if (!type.is(TypeKind::Struct))
    checker.report(kMemberName, inst[0], "OpMemberName needs a struct type, but {} is an {}", inst[0], inst[0].def());
  else if (inst[1].word() >= type.count)
    checker
        .report(kMemberName, inst[1], "{} has {}, so member index {} is out of range", type,
                Counted{type.count, "member"}, inst[1])
        .note(type, "the struct is declared here");
}

void check_file(Checker& checker, Inst inst) {
  const Operand file = inst[inst.op() == Op::Line ? 0 : 2];
  if (file.op() != Op::String && file.exists())
    checker.report(inst.op() == Op::Line ? kLineFile : kSourceFile, file, "{} must be an OpString, but {} is an {}",
                   file.role(), file, file.def());
}

void check_continuation(Checker& checker, Inst inst) {
  const Inst before = checker.module.operand_at(inst.at() - 1).inst();
  if (!is_one_of(before.op(), Op::Source, Op::SourceContinued))
    checker.report(kContinued, inst, "OpSourceContinued must directly follow OpSource or OpSourceContinued");
}

constexpr InstructionCheck kDebugChecks[] = {
    {{Op::MemberName}, check_member_name},
    {{Op::Line, Op::Source}, check_file},
    {{Op::SourceContinued}, check_continuation},
};

}  // namespace

extern constexpr Topic kDebugTopic{.rules = {&kMemberName, &kLineFile, &kSourceFile, &kContinued},
                                   .instructions = kDebugChecks};

}  // namespace irvet::spirv
