// The reader's fast paths. Most instructions are plain code with nothing wrong, or a name or decoration, and come in
// runs: a tight loop does for those all that the general stages would. It reports nothing, and stops at the first
// instruction that is in any way unusual. The fuzz target compares each report with one made without these.
#pragma once

#include "spirv/module/module.h"
#include "spirv/read/id_resolver.h"
#include "spirv/read/shape.h"

namespace irvet::spirv {

// Each reads from `at` on, in a module whose ids are dense, and returns the place of the first instruction that it
// has not read. The layout expects more of that kind.

Word read_code(Module& module, const OpcodeShape* shapes, const LayoutTracker& layout, Word at);
Word read_names(Module& module, FlatVector<ForwardUse>& forward_uses, Word at);
Word read_decorations(Module& module, FlatVector<ForwardUse>& forward_uses, Word at);

}  // namespace irvet::spirv
