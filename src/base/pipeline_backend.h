// The interface between the engine and the rules for pipelines.
#pragma once

#include <span>

#include "base/backend.h"
#include "irvet/pipeline.h"

namespace irvet {

/// One SPIR-V input of a pipeline, and the sink for its findings.
struct PipelineMember {
  const PipelineInput& given;
  std::string name;
  Input input;
  Sink& sink;
};

class PipelineBackend {
 public:
  virtual ~PipelineBackend() = default;

  /// Checks each module and then the pipeline, and locates the findings.
  virtual void check(std::span<const PipelineMember> members, bool is_partial) = 0;
};

}  // namespace irvet
