// std::from_chars for every kind of number. Older libc++, as in Emscripten and macOS, has it only for integers.
#pragma once

#include <charconv>
#include <concepts>

namespace irvet {

std::from_chars_result parse_chars(const char* first, const char* last, float& value);
std::from_chars_result parse_chars(const char* first, const char* last, double& value);

template <std::integral Integer>
std::from_chars_result parse_chars(const char* first, const char* last, Integer& value, int base = 10) {
  return std::from_chars(first, last, value, base);
}

}  // namespace irvet
