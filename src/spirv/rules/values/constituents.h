// What OpCompositeConstruct and the composite constants have in common.
#pragma once

#include "spirv/check/checker.h"

namespace irvet::spirv {

struct ConstituentRules {
  const Rule& result_type;
  const Rule& count;
  const Rule& type;
};

/// Checks that the operands of `inst` match the parts of its result. A replicated operand must match every part.
void check_constituents(Checker& checker, Inst inst, const ConstituentRules& rules);

/// What the parts of a composite type are called: "component", "column", "element" or "member".
std::string_view part_noun(const Type& composite);

}  // namespace irvet::spirv
