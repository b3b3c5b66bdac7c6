// Memory operands.
#pragma once

#include "spirv/check/checker.h"

namespace irvet::spirv {

/// std::has_single_bit would count the bits, in a library call on the first x86-64 processors.
constexpr bool is_power_of_two(Word value) { return (value ^ (value - 1)) > value - 1; }

/// The access that one mask of memory operands applies to.
struct Access {
  Operand pointer;
  const Type& data;  ///< what is read or written
  bool reads;
  bool writes;
};

/// Checks the mask that is operand `index` of `inst`, and its parameters. An absent mask counts as None.
void check_memory_operands(Checker& checker, Inst inst, Word index, const Access& access);

/// The index of the operand that follows the mask at `index` and its parameters.
Word after_memory_operands(Inst inst, Word index);

}  // namespace irvet::spirv
