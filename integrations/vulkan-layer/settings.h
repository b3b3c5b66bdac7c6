// The layer's settings, from VK_EXT_layer_settings and the environment.
#pragma once

#include <irvet/options.h>

#include <string>
#include <vector>

#include "vulkan.h"

namespace irvet::layer {

inline constexpr const char* kLayerName = "VK_LAYER_IRVET_validation";

struct Settings {
  /// A value that is not understood is reported on standard error, and left out.
  explicit Settings(const VkInstanceCreateInfo& info);

  std::vector<std::string> flags;  ///< of `irvet check`
  std::string dump_folder;         ///< empty if failing modules are not saved
};

}  // namespace irvet::layer
