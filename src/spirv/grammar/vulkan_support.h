// The SPIR-V capabilities that Vulkan knows.
#pragma once

#include "spirv/grammar/grammar.h"

namespace irvet::spirv {

/// The first Vulkan version that can support a capability: 1.0 if a device extension can, and kNever if nothing can.
Version min_vulkan_version(Capability capability);

}  // namespace irvet::spirv
