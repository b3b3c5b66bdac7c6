// The fuzz target of --scan.
#pragma once

#include <string_view>

namespace irvet::fuzz {

/// Aborts if the scanner returns something that is not a module in `input`.
void scan(std::string_view input);

}  // namespace irvet::fuzz
