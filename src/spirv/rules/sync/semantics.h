// Memory semantics operands.
#pragma once

#include "spirv/check/checker.h"

namespace irvet::spirv {

/// Checks the memory scope at `scope_index` of an atomic or a barrier, and the one or two semantics that follow it.
void check_scope_and_semantics(Checker& checker, Inst inst, Word scope_index);

/// The memory-order bits of a value of memory semantics; Relaxed if there is none.
constexpr MemorySemantics memory_order(std::uint64_t semantics) {
  return static_cast<MemorySemantics>(semantics & 0x1E);
}

}  // namespace irvet::spirv
