#include "spirv/read/tokens.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace irvet::spirv {
namespace {

enum class Class : std::uint8_t { Plain, Quote, Escape, Blank, Comment, Punctuation };

constexpr auto kClasses = [] {
  std::array<Class, 256> classes{};
  classes['"'] = Class::Quote;
  classes['\\'] = Class::Escape;
  classes[' '] = classes['\t'] = classes['\r'] = classes['\n'] = Class::Blank;
  classes[';'] = Class::Comment;
  classes['('] = classes[','] = classes[')'] = Class::Punctuation;
  return classes;
}();

Class class_of(char character) { return kClasses[static_cast<unsigned char>(character)]; }

}  // namespace

std::string_view token_at(std::string_view text, std::size_t at) {
  if (at < text.size() && class_of(text[at]) == Class::Punctuation) return text.substr(at, 1);
  std::size_t end = at;
  for (bool quoted = false; end < text.size(); ++end) {
    const Class found = class_of(text[end]);
    if (found == Class::Plain) continue;
    if (found == Class::Quote)
      quoted = !quoted;
    else if (found == Class::Escape)
      ++end;
    else if (!quoted)
      break;
  }
  return text.substr(at, end - at);
}

std::string_view Tokens::after(std::string_view token) const {
  auto at = static_cast<std::size_t>(token.data() - text_.data()) + token.size();
  while (at < text_.size()) {
    if (class_of(text_[at]) == Class::Blank)
      ++at;
    else if (class_of(text_[at]) == Class::Comment)
      at = std::min(text_.find('\n', at), text_.size());
    else
      break;
  }
  return token_at(text_, at);
}

}  // namespace irvet::spirv
