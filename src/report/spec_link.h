// Links from rules to their specifications.
#pragma once

#include <string>
#include <string_view>

#include "base/rule.h"

namespace irvet::report {

/// The URL of `vuid`, or else of the rule's own VUID, or else of the first section that `Rule::spec` cites.
/// Empty for a rule with no published specification.
std::string spec_link(const Rule& rule, std::string_view vuid = {});

}  // namespace irvet::report
