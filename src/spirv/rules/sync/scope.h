// Scope operands. Each check returns the scope, if it is a constant that is valid for the target.
#pragma once

#include <optional>

#include "spirv/check/checker.h"

namespace irvet::spirv {

/// The rules for every scope: it is a 32-bit integer with a defined value, and a constant in a shader.
std::optional<Scope> check_scope(Checker& checker, Inst inst, Operand operand);

/// Adds the rules for an execution scope.
std::optional<Scope> check_execution_scope(Checker& checker, Inst inst, Operand operand);

/// Adds the rules for a memory scope.
std::optional<Scope> check_memory_scope(Checker& checker, Inst inst, Operand operand);

/// Reports a scope or memory semantics operand whose value is unknown, unless the module allows that.
void require_constant_in_shader(Checker& checker, const Rule& rule, Operand operand);

}  // namespace irvet::spirv
