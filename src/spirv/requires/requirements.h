// The minimum target that a module needs.
#pragma once

#include "irvet/requirements.h"
#include "spirv/check/checker.h"

namespace irvet::spirv {

/// For the module in `checker`. Its errors go to `sink` if no target accepts it.
Requirements find_requirements(Checker& checker, Locator& locator, Sink& sink);

}  // namespace irvet::spirv
