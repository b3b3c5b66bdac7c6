// Features that a pipeline needs, though none of its stages does alone.
#pragma once

#include "vulkan/need_text.h"

namespace irvet::vulkan {

/// "the feature maintenance4, which is missing on Adreno 740"
inline std::string describe_missing(Fact feature, const Device& device) {
  const Test tests[] = {feature};
  return describe_lack({.any_of = tests}, device);
}

}  // namespace irvet::vulkan
