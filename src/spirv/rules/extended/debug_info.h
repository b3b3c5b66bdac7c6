// Helpers for the rules of the three debug-info sets.
#pragma once

#include "spirv/rules/extended/table.h"

namespace irvet::spirv {

/// Instructions that the sets share have the same number in each.
using DebugOp = ShaderDebugInfoOp;

/// Whether `operand` refers to one of these instructions, of any debug-info set.
template <DebugOp... kOps>
IRVET_FLATTEN bool is_debug(Operand operand) {
  const Definition& named = operand.definition();
  if (!is_ext_inst(named.op)) return false;
  const Inst def(operand.module(), named.at, named.op, 3);
  return is_one_of(def.ext_op<DebugOp>(), kOps...) && is_debug_info(def.ext_set());
}

/// A number, which the shader set gives as a constant and the others as a literal.
IRVET_ALWAYS_INLINE inline std::uint64_t debug_number(Operand operand) {
  return is_id_use(operand.kind()) ? operand.constant().value_or(0) : operand.word();
}

/// For an instruction of the shader set or the OpenCL set. In debug_lines.cpp.
void check_debug_lines(Checker& checker, Inst inst);

}  // namespace irvet::spirv
