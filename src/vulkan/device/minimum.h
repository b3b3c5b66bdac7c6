// The minimum device that meets a list of needs.
#pragma once

#include "vulkan/device/need.h"

namespace irvet::vulkan {

/// Whether some device of Vulkan 1.`minor` can pass `test`, or meet `need`.
bool is_possible(Test test, std::int32_t minor);
bool is_possible(const Need& need, std::int32_t minor);

/// A fact that the minimum device must state.
struct Choice {
  Fact fact;
  std::int64_t value;
  std::vector<Test> alternatives;  ///< other facts that would do as well
  const Need* need;                ///< the first that requires it
};

/// The extensions, features and properties beyond what Vulkan 1.`minor` guarantees. Mandatory features are included,
/// because an application must still enable them. Needs that are not possible are skipped.
std::vector<Choice> choose_facts(std::span<const Need> needs, std::int32_t minor);

}  // namespace irvet::vulkan
