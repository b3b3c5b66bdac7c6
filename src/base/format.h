// Formatting. Only format.cpp contains {fmt}'s code, so call `formatv` in place of `fmt::format`.
#pragma once

#define FMT_ASSERT(condition, message) static_cast<void>(0)  // its handler is part of that code
#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <string_view>

#include "base/platform.h"

namespace irvet {

std::string vformatv(fmt::string_view format, fmt::format_args args);

/// The text of a checked format string. {fmt} 9 has only a conversion for this, which {fmt} 12 deprecates.
template <typename FormatString>
fmt::string_view format_text(FormatString format) {
#if FMT_VERSION >= 100000
  return format.get();
#else
  return format;
#endif
}

template <typename... Args>
std::string formatv(fmt::format_string<const Args&...> format, const Args&... args) {
  return vformatv(format_text(format), fmt::make_format_args(args...));
}

/// A type with a `describe(value)` beside it can be an argument of a message. It is called only if the message is
/// formatted.
template <typename T>
concept Describable = requires(const T& value) { std::string_view(describe(value)); };

/// "a", "a or b", "a, b or c", where `conjunction` is "or".
template <typename Items>
std::string join_list(const Items& items, std::string_view conjunction) {
  std::string text;
  std::size_t left = std::size(items);
  for (const auto& item : items) {
    text += formatv("{}", item);
    if (--left > 1) text += ", ";
    if (left == 1) text += formatv(" {} ", conjunction);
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
    const auto& description = describe(value);
    const std::string_view text(description);
    return std::copy(text.begin(), text.end(), context.out());
  }
};
