// What `tint --dump-ir` writes: a module under a banner at each point where Tint validates.
#pragma once

#include <optional>
#include <string_view>

#include "base/range.h"

namespace irvet::tint {

struct Dump {
  std::uint32_t start = 0;  ///< of the line with the title
  Range title;              ///< such as "before core.Robustness"
  Range body;               ///< up to the next banner, so other output may follow the module
};

/// The first dump whose banner starts at `from` or later.
std::optional<Dump> find_dump(std::string_view text, std::size_t from);

/// Whether a line of other output contains a block's header, an instruction or the start of a struct.
bool is_part_of_module(std::string_view line);
/// Whether the line is the row of carets under a line that a diagnostic quotes.
bool is_underline(std::string_view line);

}  // namespace irvet::tint
