// Makes text from an input safe to show.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace irvet::report {

/// Appends `text` with tabs as spaces, escaping control characters, invisible characters such as those that reorder
/// text, and invalid UTF-8. Returns its width in terminal columns.
std::size_t append_printable(std::string& out, std::string_view text);

std::string printable(std::string_view text);

/// Like `printable`, but keeps line feeds.
std::string printable_lines(std::string_view text);

}  // namespace irvet::report
