// Runs the TOSA rules on the graphs of a SPIR-V module. It is built only where both IRs are.
#pragma once

#include "base/rule.h"
#include "spirv/spirv.h"

namespace irvet::engine {

extern const spirv::GraphRules kTosaGraphRules;
extern const RuleList kGraphJoinRules;

}  // namespace irvet::engine
