// The lines and columns of debug information, and the source text that they point into.
#include "base/bytes.h"
#include "spirv/rules/extended/debug_info.h"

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

/// The text of each DebugSource. Its lines are counted at once, and measured only if a column needs that.
class SourceTexts {
 public:
  struct Source {
    Word at;
    Range pieces;
    Word line_count = 0;  ///< 0 if the text is missing, or if `#line` is known to renumber it
    bool is_measured = false;
    Word first_width = 0;
  };

  void compute(Checker& checker) {
    sources_.clear();
    pieces_.clear();
    widths_.clear();
    constexpr std::size_t kSpareBytes = std::size_t{1} << 20;
    budget_ = 2 * checker.module.words.size_bytes() + kSpareBytes;
    for (Inst inst = checker.module.first_inst(); inst && inst.op() != Op::Function; inst = inst.next()) {
      if (!is_ext_inst(inst.op()) || !is_one_of(inst.ext_op<DebugOp>(), DebugSource, DebugSourceContinued)) continue;
      if (is_debug<DebugSource>(inst.result())) {
        sources_.push_back({inst.at(), {pieces_.size(), pieces_.size()}});
        is_line_open_ = is_over_budget_ = false;
        append(inst.ext_operands()[1]);
      } else if (is_debug<DebugSourceContinued>(inst.result()) && !sources_.empty()) {
        append(inst.ext_operands()[0]);
      }
    }
  }

  /// Null if it is not a DebugSource.
  Source* find(Operand source) {
    const Word at = source.definition().at;
    Source* found = std::partition_point(sources_.begin(), sources_.end(), [&](const Source& s) { return s.at < at; });
    return found != sources_.end() && found->at == at ? found : nullptr;
  }

  /// The width of each line. Empty if `#line` renumbers them.
  std::span<const Word> widths_of(Source& source) {
    if (!std::exchange(source.is_measured, true)) measure(source);
    return std::span(widths_).subspan(source.first_width, source.line_count);
  }

 private:
  void append(Operand string) {
    Source& source = sources_.back();
    const std::size_t size = std::size_t{string.def().size()} * sizeof(Word);
    is_over_budget_ |= size > budget_;
    if (is_over_budget_) source.line_count = 0;
    const std::string_view text = is_over_budget_ ? "" : string.def()[0].string();
    if (text.empty()) return;
    budget_ -= size;
    source.line_count +=
        static_cast<Word>(count_bytes(text.substr(0, text.size() - 1), '\n')) + (is_line_open_ ? 0 : 1);
    is_line_open_ = text.back() != '\n';
    pieces_.push_back(text);
    source.pieces.end = pieces_.size();
  }

  void measure(Source& source) {
    source.first_width = widths_.size();
    bool is_line_open = false;
    for (const std::string_view text : source.pieces.of(pieces_)) {
      for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = std::min(text.find('\n', at), text.size());
        std::string_view line = text.substr(at, end - at);
        if (line.ends_with('\r')) line.remove_suffix(1);
        // Compilers put `#line 1` after their preamble; any other number renumbers the lines.
        if (line.starts_with("#line ") && line != "#line 1" && !line.starts_with("#line 1 ")) source.line_count = 0;
        if (!is_line_open) widths_.push_back(0);
        widths_.back() += static_cast<Word>(line.size());
        is_line_open = end == text.size();
        at = end + 1;
      }
    }
  }

  FlatVector<Source> sources_;
  FlatVector<std::string_view> pieces_;
  FlatVector<Word> widths_;
  std::size_t budget_ = 0;  // in bytes; one string can be referenced many times
  bool is_over_budget_ = false;
  bool is_line_open_ = false;
};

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
  if (!text || line.value == 0 || (line.value <= text->line_count && column.value <= 1)) return;
  const std::span<const Word> widths = texts.widths_of(*text);
  if (widths.empty()) return;
  if (line.value > widths.size())
    checker
        .report(kInSource, line.operand, "{} is {}, but the source has {}", line.operand.role(), line.value,
                Counted{widths.size(), "line"})
        .note(source.def(), "the source is declared here");
  else if (const Word width = widths[line.value - 1]; column.value > width + 1ULL)
    checker
        .report(kInSource, column.operand, "{} is {}, but line {} has {}", column.operand.role(), column.value,
                line.value, Counted{width, "byte"})
        .note(source.def(), "the source is declared here");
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

void check_lines(Checker& checker, Inst inst) {
  if (const LineCheck* row = row_for<kLineChecks>(inst)) row->check(checker, inst.ext_operands());
}

constexpr InstructionCheck kDebugLinesChecks[] = {{{Op::ExtInst, Op::ExtInstWithForwardRefsKHR},
                                                   check_lines,
                                                   when::set_is({ExtSet::OpenClDebugInfo, ExtSet::ShaderDebugInfo})}};

}  // namespace

extern constexpr Topic kDebugLinesTopic{
    .rules = {&kLineRange, &kInSource, &kContinuation},
    .applies = imports_any<ExtSet::OpenClDebugInfo, ExtSet::ShaderDebugInfo>,
    .instructions = kDebugLinesChecks,
};

}  // namespace irvet::spirv
