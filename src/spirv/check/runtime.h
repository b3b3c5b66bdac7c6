// Rules on values at run time, which a module breaks by itself when those values are constants.
#pragma once

#include "spirv/check/checker.h"

namespace irvet::spirv {

inline constexpr std::string_view kRuntimeSpec = "Vulkan, Runtime SPIR-V Validation";

/// Such a rule is only broken if `inst`, the instruction being checked, is executed. Unless it is certain to be, this
/// lowers the finding to a warning.
Citation at_run_time(Checker& checker, Inst inst, Citation cited);

/// The value of a 32-bit float, or of one component of a vector of them, if it is a constant that cannot be
/// specialised.
std::optional<float> float_constant(Operand value, Word component = 0);

}  // namespace irvet::spirv
