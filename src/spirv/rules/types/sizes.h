// Counts and sizes, where 0 means unknown until specialisation.
#pragma once

#include <algorithm>

#include "spirv/module/type.h"

namespace irvet::spirv {

inline bool sizes_differ(std::uint64_t a, std::uint64_t b) { return a != b && a != 0 && b != 0; }

/// The bits in `count` scalars. The count is capped, far above what any instruction can list, to avoid overflow.
inline std::uint64_t bits_of(std::uint64_t count, const Type& scalar) {
  return std::min<std::uint64_t>(count, ~Word{0}) * scalar.width;
}

}  // namespace irvet::spirv
