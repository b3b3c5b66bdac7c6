// A module as assembly text.
#pragma once

#include "base/text_writer.h"
#include "irvet/report.h"
#include "spirv/module/module.h"

namespace irvet::spirv {

/// Text that assembles to the same instructions, valid or not; only the ids may get other numbers.
/// With `is_numbered`, each instruction ends with its number, in a comment.
void disassemble(const Module& module, bool is_numbered, const TextWriter& write);

/// `inst` on one line, with a mark on the word at `marked`. A long one is cut down to what is near the mark, and costs
/// no more than a short one.
Excerpt excerpt_of(Inst inst, Word marked);

}  // namespace irvet::spirv
