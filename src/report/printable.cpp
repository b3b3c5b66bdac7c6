#include "report/printable.h"

#include <algorithm>
#include <clocale>
#include <cwchar>

#include "base/format.h"

namespace irvet::report {
namespace {

constexpr std::string_view kTab = "    ";

/// The first character of a text. One with no width cannot be shown.
struct Character {
  std::size_t size = 1;
  wchar_t code = 0;
  int width = -1;
};

bool reorders_text(wchar_t code) { return (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069); }

Character decode(std::string_view text) {
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t previous = uselocale(utf8);
  Character character;
  std::mbstate_t state{};
  if (const std::size_t size = std::mbrtowc(&character.code, text.data(), text.size(), &state); size > 1 && size <= 4) {
    character.size = size;
    if (!reorders_text(character.code)) character.width = wcwidth(character.code);
  }
  uselocale(previous);
  return character;
}

std::string escape(std::string_view text, Character character) {
  if (character.size > 1) return formatv("\\u{{{:x}}}", static_cast<unsigned>(character.code));
  if (text.front() == '\t') return std::string(kTab);
  if (text.front() == '\n') return "\\n";
  return formatv("\\x{:02x}", static_cast<unsigned char>(text.front()));
}

}  // namespace

std::size_t append_printable(std::string& out, std::string_view text) {
  std::size_t width = 0;
  while (true) {
    const auto* end = std::find_if(text.begin(), text.end(), [](char byte) { return byte < ' ' || byte > '~'; });
    const auto plain = static_cast<std::size_t>(end - text.begin());
    out += text.substr(0, plain);
    width += plain;
    text.remove_prefix(plain);
    if (text.empty()) return width;

    const Character character = decode(text);
    const std::string shown =
        character.width < 0 ? escape(text, character) : std::string(text.substr(0, character.size));
    out += shown;
    width += character.width < 0 ? shown.size() : static_cast<std::size_t>(character.width);
    text.remove_prefix(character.size);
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
