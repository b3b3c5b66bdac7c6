// Finding where an operation ends without knowing its grammar: one of another dialect, or one with a fault.
#pragma once

#include "tosa/read/mlir_cursor.h"

namespace irvet::tosa {

/// Whether an operation, a block or an alias starts at `cursor`. Within a line, only the unmistakable count.
bool starts_statement(Cursor cursor, bool is_line_start);

/// Whether the '{' at `cursor` opens a region rather than a dictionary.
bool starts_region(Cursor cursor);

/// Moves to the first line, from where the cursor stands, that starts a statement or closes a region.
/// `operation` is where the operation that is given up began.
void skip_to_next_statement(Cursor& cursor, const char* operation);

}  // namespace irvet::tosa
