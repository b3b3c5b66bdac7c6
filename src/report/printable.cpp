#include "report/printable.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "base/format.h"
#include "base/utf8.h"

namespace irvet::report {
namespace {

constexpr std::string_view kTab = "    ";

/// The blocks of combining marks and variation selectors, which take no column.
constexpr std::pair<char32_t, char32_t> kZeroWidth[] = {{0x0300, 0x036F}, {0x1AB0, 0x1AFF}, {0x1DC0, 0x1DFF},
                                                        {0x20D0, 0x20FF}, {0x3099, 0x309A}, {0xFE00, 0xFE0F},
                                                        {0xFE20, 0xFE2F}};

/// Unicode's default-ignorable letters and marks, which show as nothing. Emoji need the variation selectors at U+FE00.
constexpr std::pair<char32_t, char32_t> kInvisible[] = {{0x034F, 0x034F},  {0x115F, 0x1160}, {0x17B4, 0x17B5},
                                                        {0x180B, 0x180F},  {0x3164, 0x3164}, {0xFFA0, 0xFFA0},
                                                        {0xE0100, 0xE01EF}};

bool is_in(std::span<const std::pair<char32_t, char32_t>> blocks, char32_t code) {
  return std::any_of(blocks.begin(), blocks.end(),
                     [&](auto block) { return code >= block.first && code <= block.second; });
}

// {fmt} has Unicode's tables: it escapes control and format characters, and pads by display width.
bool is_printable(std::string_view character, char32_t code) {
  return formatv("{:?}", character).size() == character.size() + 2 && !is_in(kInvisible, code);
}

std::size_t width_of_character(std::string_view character, char32_t code) {
  if (is_in(kZeroWidth, code)) return 0;
  return formatv("{:2}", character).size() == character.size() ? 2 : 1;
}

std::string escape_byte(char byte) {
  if (byte == '\t') return std::string(kTab);
  return byte == '\n' ? "\\n" : formatv("\\x{:02x}", static_cast<unsigned char>(byte));
}

}  // namespace

std::size_t append_printable(std::string& out, std::string_view text) {
  std::size_t width = 0;
  while (true) {
    const auto end = std::find_if(text.begin(), text.end(), [](char byte) { return byte < ' ' || byte > '~'; });
    const auto plain = static_cast<std::size_t>(end - text.begin());
    out += text.substr(0, plain);
    width += plain;
    text.remove_prefix(plain);
    if (text.empty()) return width;

    const auto [code, size] = decode_utf8(text).value_or(Utf8Character{0, 1});
    if (const std::string_view character = text.substr(0, size); size > 1 && is_printable(character, code)) {
      out += character;
      width += width_of_character(character, code);
    } else {
      const std::string escape = size > 1 ? formatv("\\u{{{:x}}}", std::uint32_t{code}) : escape_byte(text.front());
      out += escape;
      width += escape.size();
    }
    text.remove_prefix(size);
  }
}

std::string printable(std::string_view text) {
  std::string out;
  append_printable(out, text);
  return out;
}

std::string printable_lines(std::string_view text) {
  std::string out;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    append_printable(out, text.substr(0, end));
    out += '\n';
    text.remove_prefix(end + 1);
  }
  append_printable(out, text);
  return out;
}

}  // namespace irvet::report
