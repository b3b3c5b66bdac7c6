// Lines, columns and excerpts of a text input.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "base/place.h"

namespace irvet {

/// Locates byte spans of `text`. A very long line is cut down to the part around the span.
class TextLocator : public Locator {
 public:
  explicit TextLocator(std::string_view text) : text_(text) {}
  Location locate(Place place) override;

 private:
  void index();
  std::size_t characters_before(std::size_t offset) const;

  std::string_view text_;
  std::vector<std::size_t> line_starts_;
  std::vector<std::size_t> characters_before_chunk_;  // so that a column costs the same on a line of any length
};

/// The part of `line` around the marked bytes that a report has room for.
Excerpt make_excerpt(std::string_view line, std::size_t mark_begin, std::size_t mark_length);

}  // namespace irvet
