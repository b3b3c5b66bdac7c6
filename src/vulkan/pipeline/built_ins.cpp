// Built-ins that pass from one stage to the next, or to the rasteriser.
#include <algorithm>

#include "spirv/specialize/specializer.h"
#include "vulkan/pipeline/missing_feature.h"
#include "vulkan/pipeline/stage.h"

namespace irvet::vulkan {
namespace {

constexpr std::string_view kGeometryIdVuid = "VUID-PrimitiveId-Fragment-04331";
constexpr std::string_view kMeshIdVuid = "VUID-PrimitiveId-Fragment-04332";
constexpr std::string_view kEvaluationNeedsSizeVuid = "VUID-VkGraphicsPipelineCreateInfo-TessellationEvaluation-07723";
constexpr std::string_view kEvaluationHasSizeVuid = "VUID-VkGraphicsPipelineCreateInfo-TessellationEvaluation-07724";
constexpr std::string_view kGeometryNeedsSizeVuid =
    "VUID-VkGraphicsPipelineCreateInfo-shaderTessellationAndGeometryPointSize-08776";
constexpr std::string_view kGeometryHasSizeVuid = "VUID-VkGraphicsPipelineCreateInfo-Geometry-07726";

constexpr Rule kBuiltInBlock{"spirv.pipeline.built-in-block",
                             "A block of built-in inputs must have the same members as the previous stage's outputs",
                             kInterfaceMatching, RuleTier::Reference, "VUID-RuntimeSpirv-OpVariable-08746"};
constexpr Rule kUnwrittenPrimitiveId{"spirv.pipeline.primitive-id",
                                     "If the fragment stage reads PrimitiveId, a geometry or mesh stage must write it",
                                     "Vulkan, Built-In Variables",
                                     RuleTier::Reference,
                                     {},
                                     vuid_list<kGeometryIdVuid, kMeshIdVuid>};
constexpr Rule kDrawIndexAfterTask{
    "spirv.pipeline.draw-index", "A mesh stage that follows a task stage must not declare DrawIndex",
    kGraphicsPipelines, RuleTier::Reference, "VUID-VkGraphicsPipelineCreateInfo-pStages-09631"};
constexpr Rule kPointSizeWrite{
    "spirv.pipeline.point-size",
    "A tessellation or geometry stage that produces points must write PointSize if, and only if, the device lets it",
    kGraphicsPipelines,
    RuleTier::Reference,
    {},
    vuid_list<kEvaluationNeedsSizeVuid, kEvaluationHasSizeVuid, kGeometryNeedsSizeVuid, kGeometryHasSizeVuid>};

/// The BuiltIn decorations of a variable, or of its members in order.
std::vector<const Decorated*> built_ins_of(const IoVariable& variable) {
  if (const Decorated* own = variable.decorations.find(Decoration::BuiltIn)) return {own};
  std::vector<const Decorated*> found;
  for (const Decorated& decoration : variable.inst.module().all_decorations(variable.structure->id()))
    if (decoration.kind == Decoration::BuiltIn) found.push_back(&decoration);
  return found;
}

struct BuiltInVariable {
  const IoVariable* variable = nullptr;
  Word member = kNone;
};

BuiltInVariable find_built_in_variable(const Stage& stage, StorageClass storage, BuiltIn wanted) {
  for (const IoVariable& variable : stage.variables)
    if (variable.storage == storage && variable.is_built_in())
      for (const Decorated* decoration : built_ins_of(variable))
        if (decoration->parameter().as<BuiltIn>() == wanted) return {&variable, decoration->member};
  return {};
}

/// An instruction of the stage that writes the built-in output, or that takes its address.
Inst find_built_in_write(const Stage& stage, BuiltIn built_in) {
  const BuiltInVariable output = find_built_in_variable(stage, StorageClass::Output, built_in);
  if (!output.variable || !output.variable->use) return {};
  const Module& module = stage.checker.module;
  Inst write;
  module.for_each_use(output.variable->inst.id(), [&](const Use& use) {
    const Inst user = module.inst_at(use.inst_at);
    if (write || use.function == kNone || !module.functions[use.function].stages.contains(stage.model()) ||
        user.op() == Op::Load || is_ext_inst(user.op()))
      return;
    const Operand member = user[output.variable->is_arrayed_in(stage.model()) ? 2 : 1];
    if (output.member == kNone || !is_typed_access_chain(user.op()) ||
        member.constant().value_or(output.member) == output.member)
      write = user;
  });
  return write;
}

const IoVariable* find_built_in_block(const Stage& stage, StorageClass storage) {
  const auto found = std::find_if(stage.variables.begin(), stage.variables.end(), [&](const IoVariable& variable) {
    return variable.storage == storage && variable.has_built_in_members;
  });
  return found != stage.variables.end() ? &*found : nullptr;
}

std::vector<BuiltIn> members_of_block(const IoVariable& block) {
  std::vector<BuiltIn> members;
  for (const Decorated* decoration : built_ins_of(block)) members.push_back(decoration->parameter().as<BuiltIn>());
  return members;
}

void check_built_in_blocks(const Stage& producer, const Stage& consumer) {
  const IoVariable* output = find_built_in_block(producer, StorageClass::Output);
  const IoVariable* input = find_built_in_block(consumer, StorageClass::Input);
  Sink& sink = consumer.sink();
  if (input && output) {
    const std::vector<BuiltIn> read = members_of_block(*input);
    const std::vector<BuiltIn> written = members_of_block(*output);
    if (read != written)
      sink.report(kBuiltInBlock, *input, "{} has the members {}, but the output block of the {} has {}", *input,
                  join_list(read, "and"), producer, join_list(written, "and"))
          .note(producer.place(*output), "the output block is declared here")
          .help("declare the block with the same members in both stages; in GLSL, redeclare gl_PerVertex");
    return;
  }
  // HLSL compilers declare separate variables in place of a block, and drivers match them.
  const IoVariable* position = find_built_in_variable(consumer, StorageClass::Input, BuiltIn::Position).variable;
  if (position && position->use && !output &&
      !find_built_in_variable(producer, StorageClass::Output, BuiltIn::Position).variable)
    sink.report(as_warning(kBuiltInBlock, sink.options()), *position,
                "{} has the built-in Position, but the {} has no such output", *position, producer)
        .note(producer.place(producer.entry), "the {} lists its outputs here", producer.entry);
}

void check_primitive_id(const Stage& producer, const Stage& fragment) {
  const bool is_geometry = producer.model() == ExecutionModel::Geometry;
  const IoVariable* input = find_built_in_variable(fragment, StorageClass::Input, BuiltIn::PrimitiveId).variable;
  if ((is_geometry || kMeshStages.contains(producer.model())) && input && input->use &&
      !find_built_in_write(producer, BuiltIn::PrimitiveId))
    fragment.sink()
        .report({kUnwrittenPrimitiveId, is_geometry ? kGeometryIdVuid : kMeshIdVuid}, input->use,
                "the {} reads PrimitiveId, but the {} does not write it", fragment, producer)
        .note(producer.place(producer.entry), "the {} is declared here", producer.entry);
}

void check_draw_index(const Stage& task, const Stage& mesh) {
  if (const IoVariable* input = find_built_in_variable(mesh, StorageClass::Input, BuiltIn::DrawIndex).variable)
    mesh.sink()
        .report(kDrawIndexAfterTask, *input, "the {} cannot declare DrawIndex, because it follows a task stage", mesh)
        .note(task.place(task.entry), "the {} is declared here", task.entry)
        .help("read it in the task stage, and pass it on in the payload");
}

/// The last stage before rasterisation, if it is a tessellation or geometry stage that produces points.
const Stage* find_point_producer(const LinkedStages& stages) {
  const auto declares = [](const Stage* stage, ExecutionMode mode) { return stage && stage->entry.modes().has(mode); };
  if (const Stage* geometry = stages.find(ExecutionModel::Geometry))
    return declares(geometry, ExecutionMode::OutputPoints) &&
                   !geometry->checker.has(Capability::GeometryShaderPassthroughNV)
               ? geometry
               : nullptr;
  const Stage* evaluation = stages.find(ExecutionModel::TessellationEvaluation);
  const bool has_points = declares(evaluation, ExecutionMode::PointMode) ||
                          declares(stages.find(ExecutionModel::TessellationControl), ExecutionMode::PointMode);
  return stages.is_complete && has_points ? evaluation : nullptr;
}

}  // namespace

void check_built_in_inputs(const Stage& producer, const Stage& consumer) {
  if (consumer.model() == ExecutionModel::Fragment)
    check_primitive_id(producer, consumer);
  else if (kMeshStages.contains(consumer.model()))
    check_draw_index(producer, consumer);
  else
    check_built_in_blocks(producer, consumer);
}

void check_point_size(const LinkedStages& stages) {
  const Stage* stage = find_point_producer(stages);
  if (!stage) return;
  const bool is_geometry = stage->model() == ExecutionModel::Geometry;
  const Inst write = find_built_in_write(*stage, BuiltIn::PointSize);
  Sink& sink = stage->sink();
  for (const auto& device : sink.options().devices) {
    const bool may_write = device->has({Fact::shaderTessellationAndGeometryPointSize});
    if (write && !may_write)
      sink.report({kPointSizeWrite, is_geometry ? kGeometryHasSizeVuid : kEvaluationHasSizeVuid}, write,
                  "writing PointSize in the {} needs {}", *stage,
                  describe_missing(Fact::shaderTessellationAndGeometryPointSize, *device))
          .on_device(device->name, "shaderTessellationAndGeometryPointSize");
    if (!write && may_write && !device->has({Fact::maintenance5}))
      sink.report({kPointSizeWrite, is_geometry ? kGeometryNeedsSizeVuid : kEvaluationNeedsSizeVuid}, stage->entry,
                  "the {} produces points without writing PointSize, so it needs {}", *stage,
                  describe_missing(Fact::maintenance5, *device))
          .on_device(device->name, "maintenance5");
  }
}

extern constexpr RuleList kPipelineBuiltInRules{&kBuiltInBlock, &kUnwrittenPrimitiveId, &kDrawIndexAfterTask,
                                                &kPointSizeWrite};

}  // namespace irvet::vulkan
