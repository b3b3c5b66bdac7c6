// Distinct types that are interchangeable under the flags for front ends such as HLSL's.
#pragma once

#include "spirv/check/checker.h"

namespace irvet::spirv {

/// For --relax-struct-store: structs whose members are identical or recursively compatible, at the same offsets.
bool have_same_layout(Checker& checker, const Type& a, const Type& b);

/// For --before-hlsl-legalization: pointers to arrays or structs of the same shape, where `a` has all the decorations
/// of `b`.
bool have_same_shape(Checker& checker, const Type& a, const Type& b);

}  // namespace irvet::spirv
