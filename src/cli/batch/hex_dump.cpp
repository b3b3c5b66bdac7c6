#include "cli/batch/hex_dump.h"

#include <charconv>
#include <cstdint>

#include "base/utf8.h"
#include "engine/formats.h"
#include "irvet/validator.h"

namespace irvet::cli {
namespace {

std::optional<std::string> decode_hex(std::string_view text, std::size_t max_bytes) {
  constexpr std::string_view kSeparators = " \t\r\n,";
  text = without_byte_order_mark(text);
  std::string bytes;
  for (std::size_t at = text.find_first_not_of(kSeparators); at != std::string_view::npos && bytes.size() < max_bytes;
       at = text.find_first_not_of(kSeparators, at)) {
    for (const std::string_view prefix : {"0x", "0X", "x"})
      if (text.substr(at).starts_with(prefix)) at += prefix.size();
    if (text.size() - at < 2) return std::nullopt;
    std::uint8_t byte = 0;
    const char* const digits = &text[at];
    if (std::from_chars(digits, digits + 2, byte, 16).ptr != digits + 2) return std::nullopt;
    bytes += static_cast<char>(byte);
    at += 2;
  }
  if (engine::format_by_magic(bytes) != Format::Spv) return std::nullopt;
  return bytes;
}

}  // namespace

std::optional<std::string> decode_hex_dump(std::string_view text) { return decode_hex(text, text.size()); }

std::optional<Format> detect_input_format(std::string_view head, std::string_view file_name) {
  if (const std::optional<Format> format = detect_format(head, file_name)) return format;
  return decode_hex(head, 4) ? std::optional(Format::Spv) : std::nullopt;
}

}  // namespace irvet::cli
