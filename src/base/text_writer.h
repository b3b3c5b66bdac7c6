// Streaming a printed module or a report, which can be many times larger than its input.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace irvet {

/// Receives a text in pieces. Those of a printed module are whole lines.
using TextWriter = std::function<void(std::string_view)>;

/// Writes and clears `text` once it is worth a call. Without a writer, it keeps growing.
inline void flush_if_large(std::string& text, const TextWriter& write) {
  constexpr std::size_t kPieceBytes = std::size_t{64} << 10;
  if (text.size() < kPieceBytes || !write) return;
  write(text);
  text.clear();
}

}  // namespace irvet
