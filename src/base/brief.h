// Text from the input as an argument of a message.
#pragma once

#include <string>
#include <string_view>

namespace irvet {

/// A long text is truncated, so that many messages about one name stay small.
struct Brief {
  static constexpr std::size_t kMaxBytes = 200;
  std::string_view text;
};

inline std::string describe(Brief brief) {
  if (brief.text.size() <= Brief::kMaxBytes) return std::string(brief.text);
  std::size_t kept = Brief::kMaxBytes;
  while (kept > 0 && (static_cast<unsigned char>(brief.text[kept]) & 0xC0) == 0x80) --kept;  // keep characters whole
  return std::string(brief.text.substr(0, kept)) + "...";
}

}  // namespace irvet
