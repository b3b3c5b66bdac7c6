// Where pointers, images and samplers come from.
#pragma once

#include "spirv/check/checker.h"

namespace irvet::spirv {

/// How a pointer is derived from its origin by access chains and copies.
struct Derivation {
  Word origin_at = 0;
  Word member = kNone;       ///< the first struct member that it selects, if any
  bool is_in_array = false;  ///< it selects an element of an array in memory, rather than one of several blocks
};

Derivation derivation_of(Checker& checker, Operand pointer);

/// The variable that an image or a sampler is loaded from, perhaps as an element of an array; else no instruction.
Inst source_variable(Checker& checker, Operand object);

}  // namespace irvet::spirv
