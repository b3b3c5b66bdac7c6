// The least target that a module needs.
#pragma once

#include "irvet/requirements.h"
#include "spirv/check/checker.h"

namespace irvet::spirv {

/// For the module that `checker` holds. Its faults go to `sink` if no target takes it.
Requirements find_requirements(Checker& checker, Locator& locator, Sink& sink);

}  // namespace irvet::spirv
