// Scope operands. Each check returns the scope, if a constant gives a valid one that the target takes.
#pragma once

#include <optional>

#include "spirv/check/checker.h"

namespace irvet::spirv {

/// What holds for every scope: a 32-bit integer, constant in a shader, that names one.
std::optional<Scope> check_scope(Checker& checker, Inst inst, Operand operand);

/// Also, what holds for the scope of the invocations that execute `inst` together.
std::optional<Scope> check_execution_scope(Checker& checker, Inst inst, Operand operand);

/// Also, what holds for the scope of the invocations that `inst` shares memory with.
std::optional<Scope> check_memory_scope(Checker& checker, Inst inst, Operand operand);

/// For a scope or memory semantics whose value is not known: reports unless the module may leave it so.
void require_constant_in_shader(Checker& checker, const Rule& rule, Operand operand);

}  // namespace irvet::spirv
