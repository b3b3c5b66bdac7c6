#pragma once

#include "spirv/check/checker.h"

namespace irvet::spirv {

/// Reports unless every entry point that reaches `inst`, the instruction under check, can take derivatives.
void require_derivatives(Checker& checker, Inst inst);

}  // namespace irvet::spirv
