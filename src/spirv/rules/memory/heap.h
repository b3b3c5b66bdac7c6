// Loads of descriptors.
#pragma once

#include "spirv/check/checker.h"

namespace irvet::spirv {

/// For an OpLoad of an opaque type from outside UniformConstant.
void check_unbound_load(Checker& checker, Inst inst);

}  // namespace irvet::spirv
