// The text of each DebugSource, and its lines. A debug build embeds whole headers but refers to few of their lines, so
// lines are counted and measured on demand, a chunk at a time.
#pragma once

#include <optional>

#include "spirv/check/checker.h"

namespace irvet::spirv {

inline constexpr Rule kSourceLimit{
    "spirv.limit.embedded-source",
    "Lines and columns are not checked once the embedded sources exceed twice the module's size plus 1 MiB",
    "A limit of irvet", RuleTier::Notice};

class SourceTexts {
 public:
  struct Source {
    Range chunks;
    Word next_to_count = chunks.begin;
    Word counted_lines = 0;
    std::optional<bool> is_renumbered;
  };

  void compute(Checker& checker);

  /// Null if it is not a DebugSource with text. Valid until the next call.
  Source* find(Operand source) {
    Word& number = number_of_[source.module().ids.slot_of(source.id())];
    if (number == 0) number = sources_.add({split_text(source)}) + 1;
    return sources_[number - 1].chunks.empty() ? nullptr : &sources_[number - 1];
  }

  /// Lines count from 1.
  bool has_line(Source& source, std::uint64_t line) {
    return line <= source.counted_lines || line <= count_lines(source, line);
  }
  /// The number of lines. Counting stops early once there are at least `enough`.
  Word count_lines(Source& source, std::uint64_t enough = UINT64_MAX);
  /// In bytes, without the line ending. Call `has_line` first.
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

  Range split_text(Operand source);
  bool append(Range& chunks, Operand source, Operand string);
  void add_chunks(Range& chunks, std::string_view text);
  Newline end_of(const Source& source, Word line);

  Checker* checker_ = nullptr;
  FlatVector<Word> number_of_;  // by the slot of an id; from 1
  FlatVector<Source> sources_;
  FlatVector<Chunk> chunks_;
  FlatVector<std::uint16_t> newlines_;  // each within its chunk
  std::size_t budget_ = 0;              // in bytes; one string can be referenced many times
  bool has_continuations_ = false;
};

}  // namespace irvet::spirv
