// The shaders of one Vulkan pipeline.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "irvet/options.h"

namespace irvet {

/// A SPIR-V module. Each of its selected entry points is a stage of the pipeline.
struct PipelineInput {
  std::string_view bytes;
  std::optional<Format> format;
  std::string name;                    ///< for `Location::file`; by default "input N", counting from 0
  std::string entry_point;             ///< if empty, `Options::entry_points` selects
  std::uint32_t stage = 0;             ///< VkShaderStageFlags: selects only entry points of these stages, unless 0
  std::vector<SpecValue> spec_values;  ///< applied after `Options::spec_values`
};

struct Pipeline {
  std::vector<PipelineInput> inputs;  ///< in any order
  /// The pipeline may have further stages, as a library does. Nothing that they could fix is reported.
  bool is_partial = false;
};

}  // namespace irvet
