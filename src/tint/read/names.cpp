#include "tint/read/names.h"

#include <algorithm>

#include "tint/ir/spelling.h"

namespace irvet::tint {
namespace {

std::string_view without_leading_blanks(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

std::string_view without_trailing_blanks(std::string_view text) {
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

}  // namespace

std::size_t typed_name_length(std::string_view text) {
  for (std::size_t at = 0; at + 1 < text.size() && text[at] != '\n'; ++at) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with(" = ") || rest.starts_with(", %") || rest.starts_with(" #")) break;
    if (rest.starts_with("::")) {
      ++at;
    } else if (rest[0] == ':' && !is_digit(rest[1])) {
      return without_trailing_blanks(text.substr(0, at)).size();
    }
  }
  return 0;
}

Assignment::Assignment(std::string_view line) {
  std::size_t at = line.starts_with('%') ? 1 : 0;
  while (at < line.size() && is_word_byte(line[at])) ++at;
  if (const std::string_view rest = without_leading_blanks(line.substr(at)); rest.starts_with('=')) {
    name = line.substr(0, at);
    right = without_leading_blanks(rest.substr(1));
    if (defines_function() || defines_struct()) return;
  }
  if (const std::size_t equals = line.find(" = "); equals != std::string_view::npos) {
    name = without_trailing_blanks(line.substr(0, equals));
    right = without_leading_blanks(line.substr(equals + 2));
  }
}

bool Assignment::defines_function() const {
  return name.starts_with('%') && (right.starts_with('@') || right.starts_with("func("));
}

bool Assignment::defines_struct() const {
  constexpr std::string_view kKeyword = "struct";
  if (name.empty() || name.starts_with('%') || !right.starts_with(kKeyword)) return false;
  const std::string_view rest = without_leading_blanks(right.substr(kKeyword.size()));
  return rest.starts_with('@') || rest.starts_with('{');
}

void UnusualNames::clear() {
  if (empty()) return;
  names_.release();
  index_.clear();
  max_length_ = 0;
}

void UnusualNames::add(std::string_view name) {
  if (std::all_of(name.begin(), name.end(), is_word_byte)) return;
  std::uint32_t& slot = index_.slot(hash_text(name), [&](std::uint32_t known) { return names_[known - 1] == name; });
  if (slot == 0) slot = names_.add(name) + 1;
  max_length_ = std::max(max_length_, name.size());
}

void UnusualNames::add_functions(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (const Assignment parts(without_leading_blanks(line)); parts.defines_function()) add(parts.name.substr(1));
  }
}

std::size_t UnusualNames::longest_at(std::string_view text) const {
  constexpr int kMaxPunctuation = 64;  // bounds the work for each use
  std::size_t longest = 0;
  int tried = 0;
  for (std::size_t end = 0; end <= max_length_ && end < text.size() && tried <= kMaxPunctuation; ++end) {
    if (is_word_byte(text[end]) && text[end] != '.') continue;  // a dot may start a member call
    ++tried;
    const std::string_view name = text.substr(0, end);
    if (index_.find(hash_text(name), [&](std::uint32_t known) { return names_[known - 1] == name; }) != 0)
      longest = end;
    if (text[end] == '\n') break;
  }
  return longest;
}

}  // namespace irvet::tint
