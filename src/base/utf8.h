// Decoding UTF-8, independently of the locale.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace irvet {

struct Utf8Character {
  char32_t code;
  std::size_t size;  ///< in bytes
};

/// The first character of a non-empty text, or nothing if the text does not start with valid UTF-8.
std::optional<Utf8Character> decode_utf8(std::string_view text);

/// Replaces each invalid byte with U+FFFD.
std::string to_valid_utf8(std::string_view text);

constexpr std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  return text.starts_with(kMark) ? text.substr(kMark.size()) : text;
}

}  // namespace irvet
