// The text of each DebugSource, and its lines. A debug build embeds whole headers and points to little of them, so the
// text is counted only as far as a line needs, and measured only around the lines whose width is asked for.
#pragma once

#include <optional>

#include "spirv/check/checker.h"

namespace irvet::spirv {

class SourceTexts {
 public:
  struct Source {
    Word at;
    Range chunks;
    Word next_to_count = chunks.begin;
    Word counted_lines = 0;
    std::optional<bool> is_renumbered;
  };

  void compute(Checker& checker);

  /// Null if it is not a DebugSource with text.
  Source* find(Operand source) {
    const Word at = source.definition().at;
    Source* found = std::partition_point(sources_.begin(), sources_.end(), [&](const Source& s) { return s.at < at; });
    return found != sources_.end() && found->at == at && !found->chunks.empty() ? found : nullptr;
  }

  /// Lines count from 1.
  bool has_line(Source& source, std::uint64_t line) {
    return line <= source.counted_lines || line <= count_lines(source, line);
  }
  /// May stop once it has found `enough`.
  Word count_lines(Source& source, std::uint64_t enough = UINT64_MAX);
  /// In bytes, without the line's end. Call `has_line` first.
  std::size_t width_of(const Source& source, Word line);
  /// Whether a `#line` makes the numbers in the module differ from those in the text.
  bool is_renumbered(Source& source) const;

 private:
  struct Chunk {
    std::string_view text;
    std::size_t start;           // in the source
    Word lines_before = 0;       // once it is counted
    Word first_newline = kNone;  // in `newlines_`, once it is measured
  };
  struct Newline {
    std::size_t at;  // in the source
    bool follows_return;
  };

  void append(Operand string);
  void add_chunks(std::string_view text);
  void end_last_line();
  Newline end_of(const Source& source, Word line);

  FlatVector<Source> sources_;
  FlatVector<Chunk> chunks_;
  FlatVector<std::uint16_t> newlines_;  // each within its chunk
  std::size_t budget_ = 0;              // in bytes; one string can be referenced many times
  bool is_over_budget_ = false;
};

}  // namespace irvet::spirv
