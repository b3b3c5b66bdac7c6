// Lines, columns and excerpts of a text input.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "base/place.h"

namespace irvet {

/// Locates byte spans of `text`. A very long line is trimmed to the part around the span.
class TextLocator : public Locator {
 public:
  explicit TextLocator(std::string_view text) : text_(text) {}
  Location locate(Place place) override;

 private:
  /// The position of a byte. The line and the column count from 0.
  struct Position {
    std::size_t line = 0;
    std::size_t column = 0;
    std::size_t line_start = 0;
  };

  /// The position of the byte `to`, given that of `from`.
  Position advance(Position position, std::size_t from, std::size_t to) const;

  std::string_view text_;
  std::vector<Position> chunk_starts_;  // so that memory and time do not depend on the length of the lines
};

/// The part of `line` around the marked bytes that fits in a report.
Excerpt make_excerpt(std::string_view line, std::size_t mark_begin, std::size_t mark_length);

}  // namespace irvet
