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

/// Functions are numbered in the order of the text.
const FunctionData* function_at(const Module& module, Place place) {
  std::uint32_t low = 1;
  for (std::uint32_t high = module.functions.size(); low < high;) {
    const std::uint32_t middle = low + (high - low) / 2;
    const FunctionData& function = module[Function{middle}];
    if (place.offset < function.extent.begin) {
      high = middle;
    } else if (place.offset >= function.extent.end) {
      low = middle + 1;
    } else {
      return &function;
    }
  }
  return nullptr;
}

}  // namespace

Location TokenLocator::locate(Place place) {
  constexpr std::size_t kMaxMarkedBytes = 160;
  if (place.length == 0 && place.offset < text_.size())
    place.length = static_cast<std::uint32_t>(token_length(text_.substr(place.offset, kMaxMarkedBytes)));
  Location location = TextLocator::locate(place);
  if (const FunctionData* function = function_at(module_, place))
    location.function = describe(ValueName{module_, function->value});
  return location;
}

Finding Reporter::vreport(const Rule& rule, Place place, fmt::string_view format, FormatArgs args) {
  const Finding finding = sink_.vreport(rule, place, format, args);
  return what_.empty() ? finding : finding.note(place_, "in {} '{}'", what_, Brief{name_});
}

}  // namespace irvet::tint
