// What the module's flat tables have in common.
#pragma once

#include "base/flat_vector.h"
#include "base/range.h"
#include "spirv/grammar/grammar.h"

namespace irvet::spirv {

inline constexpr Word kNone = ~Word{0};

/// Working memory is kept for the next module, unless it is so large that the later phases should have it.
template <typename T>
void release_if_large(FlatVector<T>& scratch) {
  constexpr std::size_t kMaxKeptBytes = std::size_t{1} << 20;
  if (scratch.size() * sizeof(T) > kMaxKeptBytes) scratch.release();
}

}  // namespace irvet::spirv
