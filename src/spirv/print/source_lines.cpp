#include "spirv/print/source_lines.h"

#include <algorithm>
#include <charconv>

#include "base/text_locator.h"
#include "spirv/grammar/ext_enums.h"
#include "spirv/module/declarations.h"

namespace irvet::spirv {
namespace {

using Debug = ShaderDebugInfoOp;

constexpr std::size_t kSpareTextBytes = std::size_t{1} << 20;

bool is_debug(Inst inst, Debug op) { return inst.ext_set() == ExtSet::ShaderDebugInfo && inst.ext_op<Debug>() == op; }

/// The literal of the OpString that `id` names.
Operand string_named(Operand id) { return id.def()[0]; }

/// The OpString that names the DebugSource `source`.
Operand file_name_of(Operand source) { return source.def().ext_operands()[0]; }

Word literal_or_constant(Operand operand) {
  return is_id_use(operand.kind()) ? static_cast<Word>(operand.constant().value_or(0)) : operand.word();
}

bool has_source_lines(const Module& module) {
  return module.uses_opcode(Op::Line) || module.imports(ExtSet::ShaderDebugInfo) ||
         module.imports(ExtSet::OpenClDebugInfo);
}

/// The instruction, and the member of it or kNone, that the word at `marked` in `inst` is about.
std::pair<Inst, Word> subject_of(Inst inst, Word marked) {
  const Operand operand = inst.module().operand_at(marked);
  switch (inst.op()) {
    case Op::MemberName:
    case Op::MemberDecorate:
    case Op::MemberDecorateIdEXT:
    case Op::MemberDecorateString: return {inst[0].def(), inst[1].word()};
    case Op::Name:
    case Op::Decorate:
    case Op::DecorateId:
    case Op::DecorateString:
    case Op::ExecutionMode:
    case Op::ExecutionModeId: return {inst[0].def(), kNone};
    case Op::EntryPoint: return {(is_id_use(operand.kind()) ? operand : inst[1]).def(), kNone};
    case Op::TypeStruct: return {inst, marked > inst.result().at() ? marked - inst[0].at() : kNone};
    default: return {inst, kNone};
  }
}

/// The start of the line at `start`: as much as an excerpt can show.
std::string_view line_start(std::string_view text, std::size_t start) {
  constexpr std::size_t kMaxLineBytes = 1024;
  text = text.substr(start, kMaxLineBytes);
  text = text.substr(0, text.find('\n'));
  return text.ends_with('\r') ? text.substr(0, text.size() - 1) : text;
}

}  // namespace

/// Numbers the lines as a preprocessor does: compilers put a preamble and `#line 1` before the user's text.
void SourceLines::number_lines(File& file) {
  constexpr std::string_view kDirective = "#line ";
  const std::string_view text = file.text;
  Word number = 1;
  bool in_this_file = true;
  for (std::size_t at = 0; at < text.size();) {
    const auto start = static_cast<Word>(at);
    std::string_view line = text.substr(at, text.find('\n', at) - at);
    at += line.size() + 1;
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (line.starts_with(kDirective) &&
        std::from_chars(line.data() + kDirective.size(), line.data() + line.size(), number).ec == std::errc()) {
      if (const std::size_t quote = line.find('"'); quote != std::string_view::npos)
        in_this_file = line.substr(quote + 1, line.rfind('"') - quote - 1) == file.name;
      continue;
    }
    if (in_this_file && !line.empty()) file.lines.push_back({number, start});
    ++number;
  }
  const auto precedes = [](Line a, Line b) { return std::pair(a.number, a.start) < std::pair(b.number, b.start); };
  if (!std::is_sorted(file.lines.begin(), file.lines.end(), precedes))
    std::sort(file.lines.begin(), file.lines.end(), precedes);
}

SourceLines::SourceLines(const Module& module)
    : text_budget_(std::min<std::size_t>(module.words.size_bytes() + kSpareTextBytes, kNone)) {
  if (!has_source_lines(module)) return;
  Inst line;
  Inst debug_line;
  for (Word at = kHeaderWords; at < module.words.size(); at += module.words[at] >> 16) {
    const Inst inst = module.inst_at(at);
    const bool is_marker_or_text =
        inst.op() <= Op::ExtInst || inst.op() == Op::NoLine || inst.op() == Op::ExtInstWithForwardRefsKHR;
    if (!is_marker_or_text && (changes_.empty() || !changes_.back().marker)) continue;
    if (is_marker_or_text) collect_text(inst);
    if (is_one_of(inst.op(), Op::Line, Op::NoLine)) line = inst.op() == Op::Line ? inst : Inst();
    if (is_debug(inst, Debug::DebugLine)) debug_line = inst;
    if (is_debug(inst, Debug::DebugNoLine)) debug_line = {};
    const Inst marker = debug_line ? debug_line : line;
    if (changes_.empty() || changes_.back().marker != marker) changes_.push_back({inst.at(), marker});
    if (is_terminator(inst.op()) || inst.op() == Op::FunctionEnd) line = debug_line = {};
  }
}

void SourceLines::collect_text(Inst inst) {
  const auto add = [&](Operand piece) {
    if (continued_) continued_->pieces.push_back(piece);
  };
  const auto begin = [&](Operand name, Operand piece) {
    File* file = piece.exists() && name.op() == Op::String ? &files_[name.id()] : nullptr;
    continued_ = file && file->pieces.empty() ? file : nullptr;
    add(piece);
  };
  const Inst operands = inst.ext_operands();
  if (inst.op() == Op::Source) begin(inst[2], inst[3]);
  if (inst.op() == Op::SourceContinued) add(inst[0]);
  if (is_debug(inst, Debug::DebugSourceContinued)) add(string_named(operands[0]));
  if (is_debug(inst, Debug::DebugSource) ||
      (inst.ext_set() == ExtSet::OpenClDebugInfo && inst.ext_op<OpenClDebugInfoOp>() == OpenClDebugInfoOp::DebugSource))
    begin(operands[0], string_named(operands[1]));
}

const SourceLines::File& SourceLines::file_named(Operand name) {
  constexpr std::size_t kMaxFileNameLength = 1024;
  File& file = files_[name.id()];
  if (std::exchange(file.is_loaded, true)) return file;
  file.name = string_named(name).string().substr(0, kMaxFileNameLength);
  for (const Operand piece : file.pieces) {
    if (text_budget_ == 0) break;
    const std::string_view text = piece.string().substr(0, text_budget_);
    text_budget_ -= text.size();
    file.text += text;
  }
  number_lines(file);
  return file;
}

std::optional<SourcePlace> SourceLines::place_of(Inst inst, Word marked) {
  const Module& module = inst.module();
  if (!has_source_lines(module)) return std::nullopt;
  const auto [subject, member] = subject_of(inst, marked);
  if (!is_variable(subject.op()) && !is_one_of(subject.op(), Op::TypeStruct, Op::Function))
    return place_by_marker(subject.at());
  for (const Word part : {member, kNone}) {
    const Inst debug = module.declarations().debug_declaration(subject.id(), part).ext_operands();
    const std::optional<SourcePlace> place = place_in(file_name_of(debug[2]), debug[3], debug[4]);
    if (place && place->line != 0) return place;
  }
  return place_by_marker(subject.at());
}

std::optional<SourcePlace> SourceLines::place_by_marker(Word at) {
  const auto after = std::partition_point(changes_.begin(), changes_.end(), [&](Change c) { return c.at <= at; });
  const Inst marker = after == changes_.begin() ? Inst() : after[-1].marker;
  if (marker.op() == Op::Line) return place_in(marker[0], marker[1], marker[2]);
  const Inst debug = marker.ext_operands();
  return place_in(file_name_of(debug[0]), debug[1], debug[3]);
}

std::optional<SourcePlace> SourceLines::place_in(Operand file_name, Operand line, Operand column) {
  if (file_name.op() != Op::String) return std::nullopt;
  const File& file = file_named(file_name);
  SourcePlace place{std::string(file.name), literal_or_constant(line), literal_or_constant(column)};
  // If `#line` gives a number to several lines, the last one counts.
  const Line* next =
      std::partition_point(file.lines.begin(), file.lines.end(), [&](Line each) { return each.number <= place.line; });
  if (next != file.lines.begin() && next[-1].number == place.line)
    place.text = make_excerpt(line_start(file.text, next[-1].start), 0, 0).text;
  return place;
}

}  // namespace irvet::spirv
