// The value of --spec.
#pragma once

#include <string_view>

#include "irvet/options.h"

namespace irvet::engine {

/// Parses ID=VALUE or NAME=VALUE. Throws UsageError.
SpecValue parse_spec_value(std::string_view text);

}  // namespace irvet::engine
