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
  constexpr int kMaxContinuationBytes = 3;
  const auto character_start = [&](std::size_t at) {
    for (int i = 0; i < kMaxContinuationBytes && at > 0 && at < line.size() && !starts_character(line[at]); ++i) --at;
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

TextLocator::Position TextLocator::advance(Position position, std::size_t from, std::size_t to) const {
  const std::string_view before = text_.substr(0, to);
  for (std::size_t feed = before.find('\n', from); feed != std::string_view::npos; feed = before.find('\n', from)) {
    from = feed + 1;
    position = {position.line + 1, 0, from};
  }
  position.column += count_characters(before.substr(from));
  return position;
}

Location TextLocator::locate(Place place) {
  const std::size_t offset = std::min<std::size_t>(place.offset, text_.size());
  if (chunk_starts_.empty()) chunk_starts_.emplace_back();
  for (std::size_t chunk = chunk_starts_.size(); chunk <= offset / kChunk; ++chunk)
    chunk_starts_.push_back(advance(chunk_starts_.back(), (chunk - 1) * kChunk, chunk * kChunk));
  const Position position = advance(chunk_starts_[offset / kChunk], offset - offset % kChunk, offset);

  const std::string_view shown = text_.substr(0, offset + 2 * kContext);  // more than an excerpt takes
  std::string_view line = shown.substr(0, shown.find('\n', offset)).substr(position.line_start);
  if (line.ends_with('\r')) line.remove_suffix(1);

  Location location;
  location.line = static_cast<std::uint32_t>(position.line + 1);
  location.column = static_cast<std::uint32_t>(position.column + 1);
  location.excerpt = make_excerpt(line, offset - position.line_start, place.length);
  const std::string_view marked = line.substr(std::min(offset - position.line_start, line.size()), place.length);
  location.end_column = location.column + static_cast<std::uint32_t>(count_characters(marked));
  return location;
}

}  // namespace irvet
