#include "base/text_locator.h"

#include <algorithm>

namespace irvet {
namespace {

constexpr std::size_t kChunk = 1024;
constexpr std::size_t kContext = 160;  // bytes kept on either side of a mark's start

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) != 0x80; }

std::size_t count_characters(std::string_view text) {
  return static_cast<std::size_t>(std::count_if(text.begin(), text.end(), starts_character));
}

}  // namespace

Excerpt make_excerpt(std::string_view line, std::size_t mark_begin, std::size_t mark_length) {
  constexpr std::string_view kEllipsis = "...";
  constexpr int kMostContinuationBytes = 3;
  const auto character_start = [&](std::size_t at) {
    for (int i = 0; i < kMostContinuationBytes && at > 0 && at < line.size() && !starts_character(line[at]); ++i) --at;
    return at;
  };
  mark_begin = std::min(mark_begin, line.size());
  const std::size_t begin = character_start(mark_begin - std::min(mark_begin, kContext));
  const std::size_t end = character_start(std::min(line.size(), mark_begin + kContext));

  Excerpt excerpt;
  if (begin > 0) excerpt.text = kEllipsis;
  excerpt.mark_begin = static_cast<std::uint32_t>(excerpt.text.size() + mark_begin - begin);
  excerpt.mark_length = static_cast<std::uint32_t>(std::min(mark_length, end - mark_begin));
  excerpt.text += line.substr(begin, end - begin);
  if (end < line.size()) excerpt.text += kEllipsis;
  return excerpt;
}

void TextLocator::index() {
  line_starts_.push_back(0);
  for (std::size_t at = text_.find('\n'); at != std::string_view::npos; at = text_.find('\n', at + 1))
    line_starts_.push_back(at + 1);
  std::size_t characters = 0;
  for (std::size_t at = 0; at <= text_.size(); at += kChunk) {
    characters_before_chunk_.push_back(characters);
    characters += count_characters(text_.substr(at, kChunk));
  }
}

std::size_t TextLocator::characters_before(std::size_t offset) const {
  return characters_before_chunk_[offset / kChunk] +
         count_characters(text_.substr(offset - offset % kChunk, offset % kChunk));
}

Location TextLocator::locate(Place place) {
  if (line_starts_.empty()) index();
  const std::size_t offset = std::min<std::size_t>(place.offset, text_.size());
  const auto next_line = std::upper_bound(line_starts_.begin(), line_starts_.end(), offset);
  const std::size_t start = next_line[-1];
  std::string_view line = text_.substr(start, next_line == line_starts_.end() ? text_.size() : *next_line - 1 - start);
  if (line.ends_with('\r')) line.remove_suffix(1);

  Location location;
  location.line = static_cast<std::uint32_t>(next_line - line_starts_.begin());
  location.column = static_cast<std::uint32_t>(characters_before(offset) - characters_before(start) + 1);
  location.excerpt = make_excerpt(line, offset - start, place.length);
  return location;
}

}  // namespace irvet
