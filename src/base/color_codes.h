// The escape sequences with which tools colour their output for a terminal.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace irvet {

/// The text as a terminal shows it, so every character keeps its line and its visible column. Returns nothing if the
/// text has no colour codes.
std::optional<std::string> without_color_codes(std::string_view text);

}  // namespace irvet
