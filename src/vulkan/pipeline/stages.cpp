// Which stages can make up one pipeline.
#include <algorithm>

#include "vulkan/pipeline/stage.h"

namespace irvet::vulkan {
namespace {

using Model = ExecutionModel;

constexpr std::string_view kMixedKindsVuid = "VUID-VkGraphicsPipelineCreateInfo-pStages-06896";
constexpr std::string_view kMeshAndVertexVuid = "VUID-VkGraphicsPipelineCreateInfo-pStages-02095";
constexpr std::string_view kMixedMeshVuid = "VUID-VkGraphicsPipelineCreateInfo-TaskNV-07063";
constexpr std::string_view kNoFirstStageVuid = "VUID-VkGraphicsPipelineCreateInfo-stage-02096";
constexpr std::string_view kNoEvaluationVuid = "VUID-VkGraphicsPipelineCreateInfo-pStages-00729";
constexpr std::string_view kNoControlVuid = "VUID-VkGraphicsPipelineCreateInfo-pStages-00730";
constexpr std::string_view kNoRayGenerationVuid = "VUID-VkRayTracingPipelineCreateInfoKHR-stage-03425";

constexpr Rule kDuplicateStage{
    "spirv.pipeline.duplicate-stage", "A graphics or compute pipeline must have at most one shader for each stage",
    kGraphicsPipelines, RuleTier::Reference, "VUID-VkGraphicsPipelineCreateInfo-stage-06897"};
constexpr Rule kIncompatibleStages{
    "spirv.pipeline.incompatible-stages",
    "All stages must belong to one kind of pipeline: vertex, mesh, compute or ray tracing",
    kGraphicsPipelines,
    RuleTier::Reference,
    {},
    vuid_list<kMixedKindsVuid, kMeshAndVertexVuid, kMixedMeshVuid>};
constexpr Rule kMissingStage{"spirv.pipeline.missing-stage",
                             "A pipeline must have a first stage, and both tessellation stages or neither",
                             kGraphicsPipelines,
                             RuleTier::Reference,
                             {},
                             vuid_list<kNoFirstStageVuid, kNoEvaluationVuid, kNoControlVuid, kNoRayGenerationVuid>};

constexpr Model kExecutionOrder[] = {Model::Vertex,
                                     Model::TessellationControl,
                                     Model::TessellationEvaluation,
                                     Model::Geometry,
                                     Model::TaskNV,
                                     Model::TaskEXT,
                                     Model::MeshNV,
                                     Model::MeshEXT,
                                     Model::Fragment};
constexpr StageSet kPrimitiveShading = kClassicStages & ~StageSet{Model::Fragment};
constexpr StageSet kGraphicsStages = kClassicStages | kTaskStages | kMeshStages;

/// No pipeline has both a stage of `first` and a stage of `second`.
constexpr struct {
  StageSet first;
  StageSet second;
  std::string_view vuid;
} kExclusions[] = {
    {kGraphicsStages, ~kGraphicsStages, kMixedKindsVuid},
    {kRayStages, ~(kRayStages | kGraphicsStages), {}},
    {kPrimitiveShading, kTaskStages | kMeshStages, kMeshAndVertexVuid},
    {{Model::TaskNV, Model::MeshNV}, {Model::TaskEXT, Model::MeshEXT}, kMixedMeshVuid},
};

/// A pipeline with a stage of `present` has a stage of `needed`.
constexpr struct {
  StageSet present;
  StageSet needed;
  std::string_view vuid;
} kDependencies[] = {
    {kGraphicsStages, StageSet{Model::Vertex} | kMeshStages, kNoFirstStageVuid},
    {{Model::TessellationControl}, {Model::TessellationEvaluation}, kNoEvaluationVuid},
    {{Model::TessellationEvaluation}, {Model::TessellationControl}, kNoControlVuid},
    {kRayStages, {Model::RayGenerationKHR}, kNoRayGenerationVuid},
};

constexpr std::string_view kSelectHelp =
    "if a module has entry points for several pipelines, select some with --entry-point";

Stage* first_of(LinkedStages& stages, StageSet models) {
  const auto found = std::find_if(stages.all.begin(), stages.all.end(),
                                  [&](const Stage& stage) { return models.contains(stage.model()); });
  return found != stages.all.end() ? &*found : nullptr;
}

/// Returns the first stage of `model` if it is the only one.
Stage* check_unique(LinkedStages& stages, Model model) {
  Stage* first = first_of(stages, {model});
  bool is_unique = true;
  for (const Stage& stage : stages.all) {
    if (stage.model() != model || &stage == first) continue;
    is_unique = stages.is_complete = false;
    stage.sink()
        .report({kDuplicateStage, model == Model::GLCompute ? "" : kDuplicateStage.vuid}, stage.entry,
                "the pipeline has more than one {}", stage)
        .note(first->place(first->entry), "the first is the {}", first->entry)
        .help("{}", kSelectHelp);
  }
  return is_unique ? first : nullptr;
}

}  // namespace

void link_stages(LinkedStages& stages) {
  bool is_consistent = true;
  for (const auto& [first_models, second_models, vuid] : kExclusions) {
    const Stage* first = first_of(stages, first_models);
    const Stage* second = first_of(stages, second_models);
    if (!first || !second) continue;
    is_consistent = false;
    second->sink()
        .report({kIncompatibleStages, vuid}, second->entry, "a {} cannot be in the same pipeline as a {}", *second,
                *first)
        .note(first->place(first->entry), "the {} is declared here", first->entry)
        .help("{}", kSelectHelp);
  }
  for (const auto& [present, needed, vuid] : kDependencies) {
    const Stage* stage = first_of(stages, present);
    if (!stages.is_complete || !stage || first_of(stages, needed)) continue;
    is_consistent = false;
    stage->sink().report({kMissingStage, vuid}, stage->entry, "a pipeline with a {} also needs a {} stage", *stage,
                         needed);
  }
  stages.is_complete &= is_consistent;
  check_unique(stages, Model::GLCompute);
  for (const Model model : kExecutionOrder) {
    Stage* stage = check_unique(stages, model);
    if (!stage) continue;
    stage->variables = interface_of(stage->checker, stage->entry).inputs_and_outputs;
    stages.graphics.push_back(stage);
  }
}

bool are_adjacent(const LinkedStages& stages, const Stage& producer, const Stage& consumer) {
  if (stages.is_complete) return true;
  switch (producer.model()) {
    case Model::Vertex: return consumer.model() == Model::TessellationControl;
    case Model::TessellationControl: return consumer.model() == Model::TessellationEvaluation;
    case Model::TessellationEvaluation: return consumer.model() == Model::Geometry;
    default: return consumer.model() == Model::Fragment && !kTaskStages.contains(producer.model());
  }
}

extern constexpr RuleList kPipelineStageRules{&kDuplicateStage, &kIncompatibleStages, &kMissingStage};

}  // namespace irvet::vulkan
