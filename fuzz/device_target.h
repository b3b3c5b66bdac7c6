// The fuzz target of the device reader.
#pragma once

#include <string_view>

#include "irvet/report.h"

namespace irvet::fuzz {

/// Reads `json` as a device, and returns the report of a shader with many needs on it. It is empty if `json` is
/// rejected.
Report check_on_device(std::string_view json, std::string_view profile);

}  // namespace irvet::fuzz
