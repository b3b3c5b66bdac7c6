// The reader's short cut. Most instructions are plain code with nothing wrong, or a name or decoration, and come in
// runs: a tight loop does for those all that the general stages would. It reports nothing. At the first instruction
// that is in any way unusual, it stops and leaves that one to them, so it can change no verdict.
#pragma once

#include <vector>

#include "spirv/module/module.h"
#include "spirv/read/id_resolver.h"
#include "spirv/read/layout.h"

namespace irvet::spirv {

/// Reads from `at` on, and returns the place of the first instruction that it has not read.
Word read_usual_run(Module& module, LayoutTracker& layout, std::vector<ForwardUse>& forward_uses, Word at);

}  // namespace irvet::spirv
