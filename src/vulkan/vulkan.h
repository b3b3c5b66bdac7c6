// Vulkan devices, as the engine sees them.
#pragma once

#include "spirv/spirv.h"

namespace irvet::vulkan {

extern const spirv::VulkanRules kVulkanRules;

/// With devices, a module's own rules run once, under a target that allows whatever some device might. What only some
/// devices allow is then a need.
Options with_device_target(Options options);

std::vector<const Rule*> all_rules();

}  // namespace irvet::vulkan
