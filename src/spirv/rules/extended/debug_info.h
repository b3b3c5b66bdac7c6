// Helpers for the rules of the three debug-info sets.
#pragma once

#include "spirv/rules/extended/references.h"

namespace irvet::spirv {

/// Instructions that the sets share have the same number in each.
using DebugOp = ShaderDebugInfoOp;

/// These instructions, of any debug-info set.
template <DebugOp... kOps>
inline constexpr ExtInsts kDebug{{ExtSet::DebugInfo, ExtSet::OpenClDebugInfo, ExtSet::ShaderDebugInfo}, {kOps...}};

template <DebugOp... kOps>
bool is_debug(Operand operand) {
  return kDebug<kOps...>.any_defines(operand);
}

/// A number, which the shader set gives as a constant and the others as a literal.
IRVET_ALWAYS_INLINE inline std::uint64_t debug_number(Operand operand) {
  return is_id_use(operand.kind()) ? operand.constant().value_or(0) : operand.word();
}

/// For an instruction of the shader set or the OpenCL set. In debug_lines.cpp.
void check_debug_lines(Checker& checker, Inst inst);

}  // namespace irvet::spirv
