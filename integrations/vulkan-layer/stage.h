// The layer's own copies of shaders, as a pipeline may outlive what it was created from.
#pragma once

#include <irvet/pipeline.h>

#include <memory>
#include <string>
#include <vector>

#include "messengers.h"

namespace irvet::layer {

struct Shader {
  std::shared_ptr<const std::string> code;
  Subject subject;
};

struct Stage {
  Shader shader;
  std::string entry_point;
  VkShaderStageFlags kind = 0;
  std::vector<SpecValue> spec_values;
  bool is_from_library = false;  ///< then it has been checked by itself already
};

struct Stages {
  std::vector<Stage> all;
  bool is_partial = false;  ///< the pipeline may have others
};

}  // namespace irvet::layer
