// Makes text from an input safe to show.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace irvet::report {

/// Appends `text`, with tabs as spaces, and with escapes for control characters, for those that reorder text, and
/// for bytes that are not UTF-8. Returns the columns that it takes on a terminal.
std::size_t append_printable(std::string& out, std::string_view text);

std::string printable(std::string_view text);

/// The same, but line ends stay.
std::string printable_lines(std::string_view text);

}  // namespace irvet::report
