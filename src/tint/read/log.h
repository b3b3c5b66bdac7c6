// What `tint --dump-ir` writes: a module under a banner at each point where Tint validates.
#pragma once

#include <optional>
#include <string_view>

#include "base/range.h"

namespace irvet::tint {

struct Dump {
  Range title;  ///< such as "before core.Robustness"
  Range body;   ///< up to the next banner, so other output may follow the module
};

/// The first dump whose banner starts at `from` or later.
std::optional<Dump> find_dump(std::string_view text, std::size_t from);

}  // namespace irvet::tint
