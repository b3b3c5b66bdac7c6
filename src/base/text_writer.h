// Streaming a printed module, which can be many times larger than its input.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace irvet {

/// Receives a text in pieces, each of whole lines.
using TextWriter = std::function<void(std::string_view)>;

/// Writes and clears `lines` once they are worth a call.
inline void flush_if_large(std::string& lines, const TextWriter& write) {
  constexpr std::size_t kPieceBytes = std::size_t{64} << 10;
  if (lines.size() < kPieceBytes) return;
  write(lines);
  lines.clear();
}

}  // namespace irvet
