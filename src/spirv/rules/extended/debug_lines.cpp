// The lines and columns of debug information.
#include "spirv/rules/extended/debug_info.h"
#include "spirv/rules/extended/source_texts.h"

namespace irvet::spirv {
namespace {

using enum ShaderDebugInfoOp;

constexpr Rule kLineRange{"spirv.debug-info.line-range",
                          "A DebugLine must start at line 1 or later, and must not end before it starts",
                          "NonSemantic.Shader.DebugInfo, DebugLine"};
constexpr Rule kInSource{"spirv.debug-info.in-source", "A line and column must be within the text of their DebugSource",
                         "NonSemantic.Shader.DebugInfo, DebugSource", RuleTier::DebugInfo};
constexpr Rule kContinuation{
    "spirv.debug-info.source-continued",
    "DebugSourceContinued must follow a DebugSource with text, or another DebugSourceContinued",
    "NonSemantic.Shader.DebugInfo, DebugSourceContinued", RuleTier::SpecOnly};

/// An operand of a position, with its value.
struct Number {
  explicit Number(Operand given) : operand(given), value(debug_number(given)) {}

  Operand operand;
  std::uint64_t value;
};

/// Line 0 and column 0 mean unknown, and a column may be one past the end of its line.
IRVET_NOINLINE void require_in_source(Checker& checker, Operand source, const Number& line, const Number& column) {
  auto& texts = checker.analysis<SourceTexts>();
  SourceTexts::Source* const text = texts.find(source);
  if (!text || line.value == 0) return;
  if (!texts.has_line(*text, line.value)) {
    if (!texts.is_renumbered(*text))
      checker
          .report(kInSource, line.operand, "{} is {}, but the source has {}", line.operand.role(), line.value,
                  Counted{texts.count_lines(*text), "line"})
          .note(source.def(), "the source is declared here");
  } else if (column.value > 1) {
    const std::size_t width = texts.width_of(*text, static_cast<Word>(line.value));
    if (column.value > width + 1 && !texts.is_renumbered(*text))
      checker
          .report(kInSource, column.operand, "{} is {}, but line {} has {}", column.operand.role(), column.value,
                  line.value, Counted{width, "byte"})
          .note(source.def(), "the source is declared here");
  }
}

IRVET_FLATTEN void check_line(Checker& checker, Inst inst) {
  const Number first_line(inst.required(1)), last_line(inst.required(2));
  const Number first_column(inst.required(3)), last_column(inst.required(4));
  const auto start = std::pair(first_line.value, first_column.value);
  const auto end = std::pair(last_line.value, last_column.value);
  const auto is_known = [](const Number& number) { return number.value != 0 || number.operand.constant(); };
  if (!is_known(first_line) || !is_known(last_line) || !is_known(first_column) || !is_known(last_column)) return;
  if (start.first == 0 &&
      checker.report(kLineRange, inst[1], "{} starts at line 0, but line numbers start at 1", inst).is_error())
    return;
  if (end < start && checker
                         .report(kLineRange, inst, "{} ends at {}:{}, before its start at {}:{}", inst, end.first,
                                 end.second, start.first, start.second)
                         .is_error())
    return;
  require_in_source(checker, inst.required(0), last_line, last_column);
  if (start.first != end.first) require_in_source(checker, inst.required(0), first_line, first_column);
}

void check_continuation(Checker& checker, Inst inst) {
  const Inst previous = checker.module.operand_at(inst.at() - 1).inst();
  const Operand result = previous.result();
  if (!is_debug<DebugSourceContinued>(result) &&
      !(is_debug<DebugSource>(result) && previous.ext_operands()[1].exists()))
    checker.report(kContinuation, inst, "{} follows {}, which has no text to continue", inst, previous);
}

/// The line and the column follow the source.
template <Word kSource>
void check_position(Checker& checker, Inst inst) {
  require_in_source(checker, inst[kSource], Number(inst[kSource + 1]), Number(inst[kSource + 2]));
}

struct LineCheck {
  std::initializer_list<DebugOp> ops;
  void (*check)(Checker&, Inst);
};

constexpr LineCheck kLineChecks[] = {
    {{DebugLine}, check_line},
    {{DebugSourceContinued}, check_continuation},
    {{DebugLexicalBlock}, check_position<0>},
    {{DebugTypedef, DebugTypeEnum, DebugTypeComposite, DebugTypeMember, DebugGlobalVariable, DebugFunctionDeclaration,
      DebugFunction, DebugLocalVariable},
     check_position<2>},
    {{DebugTypeTemplateParameter}, check_position<3>},
};

}  // namespace

void check_debug_lines(Checker& checker, Inst inst) {
  if (const LineCheck* row = row_for<kLineChecks>(inst)) row->check(checker, inst.ext_operands());
}

extern constexpr RuleList kDebugLineRules{&kLineRange, &kInSource, &kContinuation, &kSourceLimit};

}  // namespace irvet::spirv
