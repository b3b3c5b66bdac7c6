// Pipelines, as the engine sees them.
#pragma once

#include <memory>

#include "base/pipeline_backend.h"
#include "spirv/spirv.h"

namespace irvet::vulkan {

std::unique_ptr<PipelineBackend> make_pipeline_backend(const spirv::GraphRules* graph_rules = nullptr);

}  // namespace irvet::vulkan
