// Formatting. Only format.cpp contains {fmt}'s code, so call `formatv` in place of `fmt::format`.
#pragma once

#define FMT_ASSERT(condition, message) static_cast<void>(0)  // its handler is part of that code
#include <fmt/core.h>

#include <initializer_list>
#include <string>
#include <string_view>

#include "base/platform.h"

namespace irvet {

// Checking format strings takes a tenth of the time to compile, so only -DIRVET_CHECK_FORMATS=ON does it.
template <typename... Args>
#ifdef IRVET_CHECK_FORMATS
using FormatString = fmt::format_string<const Args&...>;
#else
using FormatString = fmt::string_view;
#endif

/// The text of a FormatString. {fmt} 9 has only a conversion for this, which {fmt} 12 deprecates.
template <typename Format>
fmt::string_view format_text(Format format) {
  if constexpr (requires { format.get(); })
    return format.get();
  else
    return format;
}

/// An argument of any type. It may refer to its value.
using FormatArg = fmt::basic_format_arg<fmt::format_context>;
using FormatArgs = std::initializer_list<FormatArg>;

/// Arguments are converted one by one, so that {fmt}'s templates are compiled for each type, not each list of types.
template <typename T>
IRVET_NOINLINE FormatArg format_arg(const T& value) {
  return fmt::format_args(fmt::make_format_args(value)).get(0);
}
FormatArg format_arg(const char* text);

std::string vformatv(fmt::string_view format, FormatArgs args);

template <typename... Args>
std::string formatv(FormatString<Args...> format, const Args&... args) {
  return vformatv(format_text(format), {format_arg(args)...});
}

fmt::format_context::iterator format_to_context(std::string_view text, fmt::format_context& context);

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
    return irvet::format_to_context(std::string_view(describe(value)), context);
  }
};
