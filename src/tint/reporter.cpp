#include "tint/reporter.h"

#include <algorithm>

#include "tint/ir/describe.h"
#include "tint/ir/spelling.h"

namespace irvet::tint {
namespace {

/// The length of a word, including its sigil and any bracketed arguments.
std::size_t token_length(std::string_view text) {
  std::size_t length = text.starts_with('%') || text.starts_with('$') || text.starts_with('@') ? 1 : 0;
  while (length < text.size() && is_word_byte(text[length])) ++length;
  for (int depth = 0; length > 0 && length < text.size() && text[length] != '\n'; ++length) {
    if (text[length] == '<' || text[length] == '(') {
      ++depth;
    } else if (depth == 0) {
      break;
    } else if (text[length] == '>' || text[length] == ')') {
      --depth;
    }
  }
  return std::max<std::size_t>(length, 1);
}

}  // namespace

Location TokenLocator::locate(Place place) {
  constexpr std::size_t kMaxMarkedBytes = 160;
  if (place.length == 0 && place.offset < text_.size())
    place.length = static_cast<std::uint32_t>(token_length(text_.substr(place.offset, kMaxMarkedBytes)));
  return TextLocator::locate(place);
}

Finding Reporter::vreport(const Rule& rule, Place place, fmt::string_view format, fmt::format_args args) {
  const Finding finding = sink_.vreport(rule, place, format, args);
  return what_.empty() ? finding : finding.note(place_, "in {} '{}'", what_, Brief{name_});
}

}  // namespace irvet::tint
