#pragma once

#include "spirv/check/checker.h"

namespace irvet::spirv {

/// Whether the types are the same, or OpCopyLogical could copy one to the other.
bool logically_match(Checker& checker, const Type& first, const Type& second);

}  // namespace irvet::spirv
