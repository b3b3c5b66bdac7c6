// The reader's fast paths. Most instructions are plain code, constants, names or decorations with nothing wrong,
// and come in runs: a tight loop does for those all that the general stages would. It reports nothing, and stops at the
// first instruction that is in any way unusual. The fuzz target compares each report with one made without these.
#pragma once

#include "spirv/module/module.h"
#include "spirv/read/id_resolver.h"
#include "spirv/read/shape.h"

namespace irvet::spirv {

// Each reads from `at` on, and returns the place of the first instruction that it has not read. The layout expects more
// of that kind. An instruction with a hashed id is unusual.

/// Code in a block, or constants among the declarations, and the debug information of either.
Word read_values(Module& module, Shapes& shapes, const LayoutTracker& layout, Word at);
/// Those at the start of a function's first block.
Word read_variables(Module& module, Word block, Word at);
Word read_names(Module& module, FlatVector<ForwardUse>& forward_uses, Word at);
Word read_decorations(Module& module, FlatVector<ForwardUse>& forward_uses, Word at);

}  // namespace irvet::spirv
