// The stages of a pipeline, as its rules see them.
#pragma once

#include <vector>

#include "spirv/rules/interface/io.h"

namespace irvet::vulkan {

using namespace spirv;  // NOLINT(google-build-using-namespace): everything here is about SPIR-V

inline constexpr std::string_view kGraphicsPipelines = "Vulkan, Graphics Pipelines";
inline constexpr std::string_view kInterfaceMatching = "Vulkan, Interface Matching";

/// An entry point of one of the pipeline's modules, which is checked and specialised already.
struct Stage {
  /// The bits of a Place from here up say which input it is in, counting from 1; 0 is the finding's own.
  static constexpr int kInputShift = 32;

  Checker& checker;
  const EntryPoint& entry;
  std::size_t input;
  std::vector<IoVariable> variables;  ///< its inputs and outputs, for a stage in LinkedStages::graphics

  ExecutionModel model() const { return entry.stage; }
  Sink& sink() const { return checker.sink(); }
  /// A place in this stage's module, for a note on a finding of any stage.
  Place place(Place own) const { return {own.offset | std::uint64_t{input + 1} << kInputShift, own.length}; }
};

/// "Vertex stage"
inline std::string describe(const Stage& stage) { return formatv("{} stage", stage.model()); }

/// Bounds the work on a pipeline. A small module can declare types that are very deep or very large when expanded, and
/// many ray tracing stages that share many variables.
class WorkBudget {
 public:
  static constexpr std::size_t kMaxSteps = 1'000'000;
  static constexpr Word kMaxDepth = 512;

  /// Returns false once the budget is exhausted.
  bool spend(std::size_t steps, Word depth = 0) {
    spent_ += depth > kMaxDepth ? kMaxSteps + 1 : steps;
    return !is_exhausted();
  }
  bool is_exhausted() const { return spent_ > kMaxSteps; }

 private:
  std::uint64_t spent_ = 0;
};

struct LinkedStages {
  std::vector<Stage> all;        ///< in the order of the inputs
  std::vector<Stage*> graphics;  ///< in the order of execution, without stages that are given more than once
  bool is_complete = true;       ///< false if stages may be, or are, missing
  WorkBudget budget;

  const Stage* find(StageSet models) const {
    for (const Stage* stage : graphics)
      if (models.contains(stage->model())) return stage;
    return nullptr;
  }
  const Stage* find(ExecutionModel model) const { return find(StageSet{model}); }
};

/// Checks which stages go together, and fills in `graphics` and `is_complete`.
void link_stages(LinkedStages& stages);
/// Whether no stage, known or not, can come between two consecutive elements of `graphics`.
bool are_adjacent(const LinkedStages& stages, const Stage& producer, const Stage& consumer);

void check_locations(const Stage& producer, const Stage& consumer, WorkBudget& budget);
void check_built_in_inputs(const Stage& producer, const Stage& consumer);
void check_point_size(const LinkedStages& stages);
void check_execution_modes(const LinkedStages& stages);
void check_payloads(LinkedStages& stages);
void check_descriptors(LinkedStages& stages);

}  // namespace irvet::vulkan
