// The likely fix for an operand of the wrong type.
#pragma once

#include "base/platform.h"
#include "spirv/check/checker.h"

namespace irvet::spirv {

/// For an `operand` of type `found` where `wanted` is expected: how to convert it, or why two types that look the same
/// differ.
IRVET_COLD void advise_on_types(Finding finding, Operand operand, const Type& found, const Type& wanted);

/// Suggests the equivalent opcode for the operand types that `inst` has.
IRVET_COLD void advise_on_opcode(Finding finding, Inst inst, Operand operand);

}  // namespace irvet::spirv
