#include "base/color_codes.h"

namespace irvet {
namespace {

constexpr char kEscape = '\x1b';

/// The length of the sequence that starts `text`, or 0 if it is not a colour code. GCC follows each colour with
/// `ESC [ K`, and `tput sgr0` starts with `ESC ( B`.
std::size_t color_code_length(std::string_view text) {
  if (text.starts_with("\x1b(B")) return 3;
  if (!text.starts_with("\x1b[")) return 0;
  const std::size_t last = text.find_first_not_of("0123456789;:", 2);
  return last != std::string_view::npos && (text[last] == 'm' || text[last] == 'K') ? last + 1 : 0;
}

}  // namespace

std::optional<std::string> without_color_codes(std::string_view text) {
  std::optional<std::string> plain;
  std::size_t copied = 0;
  for (std::size_t at = text.find(kEscape); at != std::string_view::npos; at = text.find(kEscape, at + 1)) {
    const std::size_t length = color_code_length(text.substr(at));
    if (length == 0) continue;
    if (!plain) plain.emplace().reserve(text.size());
    plain->append(text.substr(copied, at - copied));
    copied = at + length;
  }
  if (plain) plain->append(text.substr(copied));
  return plain;
}

}  // namespace irvet
