// Execution modes that concern several stages: tessellation, the geometry stage's input, and transform feedback.
#include "spirv/specialize/specializer.h"
#include "vulkan/pipeline/stage.h"

namespace irvet::vulkan {
namespace {

using Mode = ExecutionMode;

constexpr std::string_view kNoSubdivisionVuid = "VUID-VkGraphicsPipelineCreateInfo-pStages-00732";
constexpr std::string_view kTwoSubdivisionsVuid = "VUID-VkGraphicsPipelineCreateInfo-pStages-00733";
constexpr std::string_view kNoPatchSizeVuid = "VUID-VkGraphicsPipelineCreateInfo-pStages-00734";
constexpr std::string_view kTwoPatchSizesVuid = "VUID-VkGraphicsPipelineCreateInfo-pStages-00735";

constexpr Rule kMissingTessellationMode{
    "spirv.pipeline.missing-mode",
    "One of the tessellation stages must declare the subdivision, the patch size, the spacing and the vertex order",
    "Vulkan, Tessellation",
    RuleTier::Reference,
    {},
    vuid_list<kNoSubdivisionVuid, kNoPatchSizeVuid>};
constexpr Rule kConflictingModes{"spirv.pipeline.conflicting-modes",
                                 "A mode that both tessellation stages declare must be the same in both",
                                 "Vulkan, Tessellation",
                                 RuleTier::Reference,
                                 {},
                                 vuid_list<kTwoSubdivisionsVuid, kTwoPatchSizesVuid>};
constexpr Rule kGeometryInput{"spirv.pipeline.geometry-input",
                              "The input primitive of a geometry stage must be the one that tessellation produces",
                              kGraphicsPipelines, RuleTier::Reference,
                              "VUID-VkGraphicsPipelineCreateInfo-pStages-00739"};
constexpr Rule kFeedbackStage{"spirv.pipeline.transform-feedback",
                              "Only the last stage before rasterisation may declare Xfb", kGraphicsPipelines,
                              RuleTier::Reference, "VUID-VkGraphicsPipelineCreateInfo-pStages-02318"};

/// Modes of which the two tessellation stages together declare one.
struct ModeGroup {
  std::string_view name;
  std::initializer_list<Mode> modes;
  std::string_view missing_vuid;  ///< without one, a missing mode is only a warning: drivers have a default
  std::string_view conflict_vuid;
};

constexpr ModeGroup kSubdivision{
    "subdivision", {Mode::Triangles, Mode::Quads, Mode::Isolines}, kNoSubdivisionVuid, kTwoSubdivisionsVuid};
constexpr ModeGroup kPatchSize{"patch size", {Mode::OutputVertices}, kNoPatchSizeVuid, kTwoPatchSizesVuid};
constexpr ModeGroup kSpacing{"spacing", {Mode::SpacingEqual, Mode::SpacingFractionalEven, Mode::SpacingFractionalOdd}};
constexpr ModeGroup kVertexOrder{"vertex order", {Mode::VertexOrderCw, Mode::VertexOrderCcw}};

struct DeclaredMode {
  const Stage* stage = nullptr;
  Inst inst;

  Mode mode() const { return inst[1].as<Mode>(); }
  Place place() const { return stage->place(inst); }
};

/// "Quads", "OutputVertices 3"
std::string describe(DeclaredMode declared) {
  return declared.inst[2].exists() ? formatv("{} {}", declared.mode(), declared.inst[2]) : describe(declared.mode());
}

DeclaredMode find_mode(std::initializer_list<const Stage*> stages, std::initializer_list<Mode> modes) {
  for (const Stage* stage : stages)
    for (const Mode mode : modes)
      if (const Inst* inst = stage->entry.modes().find(mode)) return {stage, *inst};
  return {};
}

void check_mode_group(const Stage& control, const Stage& evaluation, const ModeGroup& group, bool is_needed) {
  const DeclaredMode first = find_mode({&control}, group.modes);
  const DeclaredMode second = find_mode({&evaluation}, group.modes);
  Sink& sink = evaluation.sink();
  if (!first.inst && !second.inst && is_needed)
    sink.report(group.missing_vuid.empty() ? as_warning(kMissingTessellationMode, sink.options())
                                           : Citation(kMissingTessellationMode, group.missing_vuid),
                evaluation.entry, "neither tessellation stage declares a {}", group.name)
        .note(control.place(control.entry), "the {} is declared here", control.entry)
        .help("declare the execution mode {}", join_list(group.modes, "or"));
  if (first.inst && second.inst && (first.mode() != second.mode() || first.inst[2].word() != second.inst[2].word()))
    sink.report({kConflictingModes, group.conflict_vuid}, second.inst[1], "the {} is {} here, but {} in the {}",
                group.name, second, first, control)
        .note(first.place(), "the {} declares it here", control);
}

void check_geometry_input(const Stage& geometry, DeclaredMode tessellation) {
  const DeclaredMode input = find_mode({&geometry}, {Mode::InputPoints, Mode::InputLines, Mode::InputLinesAdjacency,
                                                     Mode::Triangles, Mode::InputTrianglesAdjacency});
  const Mode expected = tessellation.mode() == Mode::PointMode  ? Mode::InputPoints
                        : tessellation.mode() == Mode::Isolines ? Mode::InputLines
                                                                : Mode::Triangles;
  if (input.inst && input.mode() != expected)
    geometry.sink()
        .report(kGeometryInput, input.inst[1], "the {} declares {}, but after tessellation with {} it must declare {}",
                geometry, input, tessellation, expected)
        .note(tessellation.place(), "the {} declares {} here", *tessellation.stage, tessellation);
}

void check_tessellation(const Stage& control, const Stage& evaluation, const Stage* geometry) {
  const DeclaredMode points = find_mode({&evaluation, &control}, {Mode::PointMode});
  const DeclaredMode output = points.inst ? points : find_mode({&evaluation, &control}, kSubdivision.modes);
  for (const ModeGroup* group : {&kSubdivision, &kPatchSize, &kSpacing})
    check_mode_group(control, evaluation, *group, true);
  check_mode_group(control, evaluation, kVertexOrder,
                   output.inst && is_one_of(output.mode(), Mode::Triangles, Mode::Quads));
  if (geometry && output.inst) check_geometry_input(*geometry, output);
}

void check_transform_feedback(const LinkedStages& stages) {
  for (std::size_t i = 1; i < stages.graphics.size(); ++i) {
    const Stage& next = *stages.graphics[i];
    const DeclaredMode feedback = find_mode({stages.graphics[i - 1]}, {Mode::Xfb});
    if (feedback.inst && next.model() != ExecutionModel::Fragment)
      feedback.stage->sink()
          .report(kFeedbackStage, feedback.inst[1], "the {} declares Xfb, but is not the last before rasterisation",
                  *feedback.stage)
          .note(next.place(next.entry), "the {} follows it", next.entry);
  }
}

}  // namespace

void check_execution_modes(const LinkedStages& stages) {
  const Stage* control = stages.find(ExecutionModel::TessellationControl);
  const Stage* evaluation = stages.find(ExecutionModel::TessellationEvaluation);
  if (control && evaluation) check_tessellation(*control, *evaluation, stages.find(ExecutionModel::Geometry));
  check_transform_feedback(stages);
}

extern constexpr RuleList kPipelineModeRules{&kMissingTessellationMode, &kConflictingModes, &kGeometryInput,
                                             &kFeedbackStage};

}  // namespace irvet::vulkan
