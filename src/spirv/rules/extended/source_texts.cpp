#include "spirv/rules/extended/source_texts.h"

#include <algorithm>
#include <string>

#include "base/bytes.h"
#include "spirv/rules/extended/debug_info.h"

namespace irvet::spirv {
namespace {

using enum ShaderDebugInfoOp;

constexpr std::size_t kChunkBytes = 2048;

/// The text of an OpString ends in its last word, so the rest need not be searched.
std::string_view text_of(Inst string) {
  if (string.op() != Op::String) return {};
  const auto* const words = reinterpret_cast<const char*>(&string.module().words[string[0].at()]);
  const std::size_t whole_words = (string.size() - 1) * sizeof(Word);
  return {words, whole_words + std::string_view(words + whole_words).size()};
}

/// Compilers put `#line 1` after their preamble; any other number renumbers the lines.
bool renumbers(std::string_view line) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line.starts_with("#line ") && line != "#line 1" && !line.starts_with("#line 1 ");
}

}  // namespace

void SourceTexts::compute(Checker& checker) {
  const Module& module = checker.module;
  checker_ = &checker;
  number_of_.reset_to_zero(module.ids.slot_count());
  sources_.clear();
  chunks_.clear();
  newlines_.clear();
  constexpr std::size_t kSpareBytes = std::size_t{1} << 20;
  budget_ = 2 * module.words.size_bytes() + kSpareBytes;
  has_continuations_ = module.uses_ext_inst(ExtSet::ShaderDebugInfo, static_cast<Word>(DebugSourceContinued));
}

Range SourceTexts::split_text(Operand source) {
  Range chunks{chunks_.size(), chunks_.size()};
  if (!is_debug<DebugSource>(source) || !append(chunks, source, source.def().ext_operands()[1])) return {};
  for (Inst inst = source.def().next(); has_continuations_ && inst && inst.op() != Op::Function; inst = inst.next()) {
    if (!is_ext_inst(inst.op()) || !is_one_of(inst.ext_op<DebugOp>(), DebugSource, DebugSourceContinued)) continue;
    if (is_debug<DebugSource>(inst.result())) break;
    if (is_debug<DebugSourceContinued>(inst.result()) && !append(chunks, source, inst.ext_operands()[0])) return {};
  }
  if (!chunks.empty() && !chunks_.back().text.ends_with('\n')) add_chunks(chunks, "\n");
  return chunks;
}

/// Returns false if it exceeds the budget.
bool SourceTexts::append(Range& chunks, Operand source, Operand string) {
  const std::string_view text = text_of(string.def());
  if (text.size() > budget_) {
    checker_
        ->report_independent(kSourceLimit, source.def(),
                             "lines and columns in {} are not checked, because the sources repeat too much text",
                             source)
        .help("declare one DebugSource for each file");
    return false;
  }
  budget_ -= text.size();
  add_chunks(chunks, text);
  return true;
}

void SourceTexts::add_chunks(Range& chunks, std::string_view text) {
  const std::size_t start = chunks.empty() ? 0 : chunks_.back().start + chunks_.back().text.size();
  for (std::size_t at = 0; at < text.size(); at += kChunkBytes)
    chunks_.push_back({text.substr(at, kChunkBytes), start + at});
  chunks.end = chunks_.size();
}

Word SourceTexts::count_lines(Source& source, std::uint64_t enough) {
  while (source.counted_lines < enough && source.next_to_count != source.chunks.end) {
    Chunk& chunk = chunks_[source.next_to_count++];
    chunk.lines_before = source.counted_lines;
    source.counted_lines += static_cast<Word>(count_bytes(chunk.text, '\n'));
  }
  return source.counted_lines;
}

SourceTexts::Newline SourceTexts::end_of(const Source& source, Word line) {
  const std::span<Chunk> counted = Range{source.chunks.begin, source.next_to_count}.of(chunks_);
  const auto chunk = std::ranges::partition_point(counted, [&](const Chunk& c) { return c.lines_before < line; }) - 1;
  const std::string_view text = chunk->text;
  if (chunk->first_newline == kNone) {
    chunk->first_newline = newlines_.size();
    for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1))
      newlines_.push_back(static_cast<std::uint16_t>(at));
  }
  const std::size_t at = newlines_[chunk->first_newline + line - 1 - chunk->lines_before];
  const std::string_view before = at == 0 && chunk != counted.begin() ? chunk[-1].text : text.substr(0, at);
  return {chunk->start + at, before.ends_with('\r')};
}

std::size_t SourceTexts::width_of(const Source& source, Word line) {
  const std::size_t start = line == 1 ? 0 : end_of(source, line - 1).at + 1;
  const Newline end = end_of(source, line);
  return end.at - start - (end.follows_return ? 1 : 0);
}

bool SourceTexts::is_renumbered(Source& source) const {
  if (source.is_renumbered) return *source.is_renumbered;
  std::string line;  // its start, which may span chunks
  for (const Chunk& chunk : source.chunks.of(chunks_)) {
    for (std::string_view rest = chunk.text; !rest.empty();) {
      constexpr std::size_t kDecisiveBytes = 10;
      const std::size_t end = rest.find('\n');
      line += rest.substr(0, std::min(end, kDecisiveBytes - line.size()));
      if (end == std::string_view::npos) break;
      if (renumbers(line)) return source.is_renumbered.emplace(true);
      line.clear();
      rest.remove_prefix(end + 1);
    }
  }
  return source.is_renumbered.emplace(false);
}

}  // namespace irvet::spirv
