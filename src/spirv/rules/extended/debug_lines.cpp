// The lines and columns of debug information, and the source text that they point into.
#include <vector>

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

/// The width of each line of each DebugSource's text.
class SourceTexts {
 public:
  void compute(Checker& checker) {
    sources_.clear();
    widths_.clear();
    constexpr std::size_t kSpareBytes = std::size_t{1} << 20;
    budget_ = 2 * checker.module.words.size_bytes() + kSpareBytes;
    for (Inst inst = checker.module.first_inst(); inst && inst.op() != Op::Function; inst = inst.next()) {
      if (!is_ext_inst(inst.op())) continue;
      if (is_debug<DebugSource>(inst.result())) {
        const auto end = static_cast<Word>(widths_.size());
        sources_.push_back({inst.at(), {end, end}});
        is_line_open_ = false;
        append(inst.ext_operands()[1]);
      } else if (is_debug<DebugSourceContinued>(inst.result()) && !sources_.empty()) {
        append(inst.ext_operands()[0]);
      }
    }
  }

  /// Empty if the text is missing, or if `#line` renumbers it.
  std::span<const Word> widths_of(Inst source) const {
    const auto found =
        std::partition_point(sources_.begin(), sources_.end(), [&](const Source& s) { return s.at < source.at(); });
    const bool is_known = found != sources_.end() && found->at == source.at() && found->is_plain;
    return is_known ? found->lines.of(widths_) : std::span<const Word>();
  }

 private:
  struct Source {
    Word at;
    Range lines;
    bool is_plain = true;
  };

  void append(Operand string) {
    Source& source = sources_.back();
    const std::size_t size = std::size_t{string.def().size()} * sizeof(Word);
    source.is_plain &= size <= budget_;
    if (!source.is_plain) return;
    budget_ -= size;
    const std::string_view text = string.def()[0].string();
    for (std::size_t at = 0; at < text.size();) {
      const std::size_t end = std::min(text.find('\n', at), text.size());
      std::string_view line = text.substr(at, end - at);
      if (line.ends_with('\r')) line.remove_suffix(1);
      // Compilers put `#line 1` after their preamble; any other number renumbers the lines.
      if (line.starts_with("#line ") && line != "#line 1" && !line.starts_with("#line 1 ")) source.is_plain = false;
      if (!is_line_open_) widths_.push_back(0);
      widths_.back() += static_cast<Word>(line.size());
      is_line_open_ = end == text.size();
      at = end + 1;
    }
    source.lines.end = static_cast<Word>(widths_.size());
  }

  std::vector<Source> sources_;
  FlatVector<Word> widths_;
  std::size_t budget_ = 0;  // in bytes; one string can be referenced many times
  bool is_line_open_ = false;
};

/// Line 0 and column 0 mean unknown, and a column may be one past the end of its line.
void require_in_source(Checker& checker, Operand source, Operand line, Operand column) {
  const std::span<const Word> widths = checker.analysis<SourceTexts>().widths_of(source.def());
  const std::uint64_t number = debug_number(line);
  if (widths.empty() || number == 0) return;
  if (number > widths.size())
    checker
        .report(kInSource, line, "{} is {}, but the source has {}", line.role(), number, Counted{widths.size(), "line"})
        .note(source.def(), "the source is declared here");
  else if (const Word width = widths[number - 1]; debug_number(column) > width + 1ULL)
    checker
        .report(kInSource, column, "{} is {}, but line {} has {}", column.role(), debug_number(column), number,
                Counted{width, "byte"})
        .note(source.def(), "the source is declared here");
}

void check_line(Checker& checker, Inst inst) {
  const auto start = std::pair(debug_number(inst[1]), debug_number(inst[3]));
  const auto end = std::pair(debug_number(inst[2]), debug_number(inst[4]));
  if (!inst[1].constant() || !inst[2].constant() || !inst[3].constant() || !inst[4].constant()) return;
  if (start.first == 0 &&
      checker.report(kLineRange, inst[1], "{} starts at line 0, but line numbers start at 1", inst).is_error())
    return;
  if (end < start && checker
                         .report(kLineRange, inst, "{} ends at {}:{}, before its start at {}:{}", inst, end.first,
                                 end.second, start.first, start.second)
                         .is_error())
    return;
  require_in_source(checker, inst[0], inst[2], inst[4]);
  if (start.first != end.first) require_in_source(checker, inst[0], inst[1], inst[3]);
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
  require_in_source(checker, inst[kSource], inst[kSource + 1], inst[kSource + 2]);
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
  if (!is_one_of(inst.ext_set(), ExtSet::OpenClDebugInfo, ExtSet::ShaderDebugInfo)) return;
  if (const LineCheck* row = row_for<kLineChecks>(inst)) row->check(checker, inst.ext_operands());
}

constexpr InstructionCheck kDebugLinesChecks[] = {{{Op::ExtInst, Op::ExtInstWithForwardRefsKHR}, check_lines}};

}  // namespace

extern constexpr Topic kDebugLinesTopic{
    .rules = {&kLineRange, &kInSource, &kContinuation},
    .applies = imports_any<ExtSet::OpenClDebugInfo, ExtSet::ShaderDebugInfo>,
    .instructions = kDebugLinesChecks,
};

}  // namespace irvet::spirv
