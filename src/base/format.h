// Formatting. Include this rather than <fmt/format.h>, which is several times slower to compile.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

namespace irvet {

/// A type with a `describe(value)` beside it can be an argument of a message. The call is made only if the message is.
template <typename T>
concept Describable = requires(const T& value) { std::string_view(describe(value)); };

/// "a", "a or b", "a, b or c", where `conjunction` is "or".
template <typename Range>
std::string join_list(const Range& items, std::string_view conjunction) {
  std::string text;
  std::size_t left = std::size(items);
  for (const auto& item : items) {
    text += fmt::format("{}", item);
    if (--left > 1) text += ", ";
    if (left == 1) text += fmt::format(" {} ", conjunction);
  }
  return text;
}

/// A count with its noun: "1 operand", "2 operands".
struct Counted {
  unsigned long long count;
  std::string_view noun;
};
std::string describe(Counted counted);

}  // namespace irvet

template <irvet::Describable T>
struct fmt::formatter<T> {
  constexpr auto parse(format_parse_context& context) { return context.begin(); }
  auto format(const T& value, format_context& context) const {
    return fmt::format_to(context.out(), "{}", std::string_view(describe(value)));
  }
};
