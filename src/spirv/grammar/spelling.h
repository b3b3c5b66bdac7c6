// Strings and names, in binary form and in assembly.
#pragma once

#include <span>
#include <string_view>

#include "spirv/grammar/grammar.h"

namespace irvet::spirv {

/// Whether the name of an id may contain `c`.
constexpr bool is_name_character(char c) {
  return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

/// The literal string that `words` begin with, or all their bytes if it is unterminated.
inline std::string_view string_in(std::span<const Word> words) {
  const std::string_view bytes(reinterpret_cast<const char*>(words.data()), words.size_bytes());
  return bytes.substr(0, bytes.find('\0'));
}

}  // namespace irvet::spirv
