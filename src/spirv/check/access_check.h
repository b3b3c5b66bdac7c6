// Checks that run for each access to memory, whichever instruction makes it.
#pragma once

#include "spirv/check/topic.h"
#include "spirv/module/pointer_access.h"

namespace irvet::spirv {

/// For `Topic::accesses`. `kTrigger`, whose position is 0, looks at the pointer.
template <void (*kCheck)(Checker&, Inst, const PointerAccess&), Trigger kTrigger = Trigger{}>
inline constexpr AccessCheck on_access{
    [](Checker& checker, Inst inst) {
      for_each_access(inst, [&](const PointerAccess& access) {
        if (kTrigger.holds(checker.module.ids, &checker.module.words[access.pointer.at()]))
          kCheck(checker, inst, access);
      });
    },
    kTrigger};

}  // namespace irvet::spirv
