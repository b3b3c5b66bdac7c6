// Finding where an operation ends without knowing its grammar: one of another dialect, or one with a fault.
#pragma once

#include "tosa/read/mlir_cursor.h"

namespace irvet::tosa {

/// Whether an operation, a block or an alias starts at `cursor`. In the middle of a line, only unambiguous starts
/// count.
bool starts_statement(Cursor cursor, bool is_line_start);

/// Whether the name of a TOSA operator, or a return, is at `cursor`.
bool starts_known_operation(Cursor cursor, bool may_be_generic);

/// Whether the '{' at `cursor` opens a region rather than a dictionary.
bool starts_region(Cursor cursor);

/// Moves to the first line, at or after the cursor, that starts a statement or closes a region.
/// `operation` is the start of the operation that is being abandoned.
void skip_to_next_statement(Cursor& cursor, const char* operation);

}  // namespace irvet::tosa
