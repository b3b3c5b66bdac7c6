// The versions of extended instruction sets.
#pragma once

#include "spirv/check/checker.h"

namespace irvet::spirv {

/// Reports unless the set of the extended instruction `inst` is imported at `version` or later. If only a part of
/// the instruction requires that version, `what` names it in the message.
void require_set_version(Checker& checker, Inst inst, Word version, std::string_view what = {});

}  // namespace irvet::spirv
