#pragma once

#include <string_view>

#include "base/rule.h"

namespace irvet::spirv {

/// A rule of Vulkan's list for SPIR-V modules.
constexpr Rule vulkan_rule(std::string_view id, std::string_view summary, std::string_view vuid,
                           RuleTier tier = RuleTier::Reference) {
  return {id, summary, "Vulkan, Validation Rules Within a Module", tier, vuid};
}

/// For `Rule::table_vuids`.
template <const std::string_view&... kVuids>
std::vector<std::string> vuid_list() {
  return {std::string(kVuids)...};
}

}  // namespace irvet::spirv
