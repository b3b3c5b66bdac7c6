#pragma once

#include "spirv/check/checker.h"
#include "spirv/module/cfg.h"

namespace irvet::spirv {

/// The rules of structured control flow, on one function.
void check_structure(Checker& checker, const Function& function, Cfg& cfg);

}  // namespace irvet::spirv
