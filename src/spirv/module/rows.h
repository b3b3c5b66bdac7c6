// What the module's flat tables have in common.
#pragma once

#include <span>

#include "base/flat_vector.h"
#include "spirv/grammar/grammar.h"

namespace irvet::spirv {

inline constexpr Word kNone = ~Word{0};

/// Consecutive rows of a table.
struct Rows {
  Word begin = 0;
  Word end = 0;

  Word size() const { return end - begin; }
  template <typename Table>
  auto of(const Table& table) const {
    return std::span(table.data() + begin, size());
  }
};

/// Working memory is kept for the next module, unless it is so large that the later phases should have it.
template <typename T>
void release_if_large(FlatVector<T>& scratch) {
  constexpr std::size_t kMostKeptBytes = std::size_t{1} << 20;
  if (scratch.size() * sizeof(T) > kMostKeptBytes) scratch.release();
}

}  // namespace irvet::spirv
