// Data that a stage passes to the shaders that it launches: task payloads, ray payloads and callable data.
#include <algorithm>

#include "spirv/check/reach.h"
#include "spirv/specialize/specializer.h"
#include "vulkan/pipeline/type_match.h"

namespace irvet::vulkan {
namespace {

constexpr Rule kTaskPayload{
    "spirv.pipeline.task-payload", "If a mesh stage uses a payload, the task stage must emit one of the same type",
    "Vulkan, Runtime SPIR-V Validation", RuleTier::Reference, "VUID-RuntimeSpirv-MeshEXT-12380"};
// Only a warning, as the shader binding table decides whether the shader is ever called.
constexpr Rule kRayPayload{
    "spirv.pipeline.ray-payload", "An incoming ray payload or callable data must have a type that some stage passes",
    "Vulkan, Ray Tracing Pipeline Interface", RuleTier::Tolerated, "VUID-RuntimeSpirv-OpTraceRayKHR-11855"};

struct Payload {
  const Stage* stage;
  Inst variable;

  const Type& type() const { return variable_data_type(variable); }
};

void add_payloads(const Stage& stage, StorageClass storage, std::vector<Payload>& payloads) {
  for (const Use& use : globals_used_by(stage.checker, stage.entry))
    if (const Inst variable = stage.checker.module.operand_at(use.at).def(); variable[0].as<StorageClass>() == storage)
      payloads.push_back({&stage, variable});
}

/// An untyped variable need not declare its data type.
bool is_any_match(std::span<const Payload> sent, const Payload& received, WorkBudget& budget) {
  return std::any_of(sent.begin(), sent.end(), [&](const Payload& each) {
    return !each.type() || !received.type() ||
           match_types(each.type(), received.type(), budget) == TypeMatch::Equivalent;
  });
}

Finding note_payload(Finding finding, const Payload& sent) {
  return finding.note(sent.stage->place(sent.variable), "the {} passes {}, of type {}", *sent.stage,
                      sent.variable.result(), sent.type());
}

bool is_emitted(const Payload& payload) {
  const Module& module = payload.variable.module();
  bool found = false;
  module.for_each_use(payload.variable.id(),
                      [&](const Use& use) { found |= module.inst_at(use.inst_at).op() == Op::EmitMeshTasksEXT; });
  return found;
}

void check_task_payload(const Stage* task, const Stage& mesh, WorkBudget& budget) {
  std::vector<Payload> sent;
  std::vector<Payload> received;
  if (task) add_payloads(*task, StorageClass::TaskPayloadWorkgroupEXT, sent);
  std::erase_if(sent, [](const Payload& payload) { return !is_emitted(payload); });
  add_payloads(mesh, StorageClass::TaskPayloadWorkgroupEXT, received);
  for (const Payload& payload : received) {
    if (is_any_match(sent, payload, budget)) continue;
    const Finding finding = mesh.sink().report(kTaskPayload, payload.variable,
                                               "the {} uses a payload of type {}, but {}", mesh, payload.type(),
                                               !task          ? "the pipeline has no task stage"
                                               : sent.empty() ? "the task stage passes none to OpEmitMeshTasksEXT"
                                                              : "the task stage's has a different type");
    if (!sent.empty())
      note_payload(finding, sent.front());
    else if (task)
      finding.note(task->place(task->entry), "the {} is declared here", task->entry);
  }
}

void check_shader_calls(LinkedStages& stages, StorageClass outgoing, StorageClass incoming) {
  std::vector<Payload> sent;
  std::vector<Payload> received;
  for (const Stage& stage : stages.all) {
    if (!kRayStages.contains(stage.model())) continue;
    if (!stages.budget.spend(globals_used_by(stage.checker, stage.entry).size())) return;
    add_payloads(stage, outgoing, sent);
    add_payloads(stage, incoming, received);
  }
  for (const Payload& payload : received) {
    if (sent.empty() || is_any_match(sent, payload, stages.budget)) continue;
    Sink& sink = payload.stage->sink();
    Citation cited = as_warning(kRayPayload, sink.options());
    if (outgoing != StorageClass::RayPayloadKHR) cited.vuid = {};
    note_payload(sink.report(cited, payload.variable, "{} has type {}, but no stage passes a {} of that type",
                             payload.variable.result(), payload.type(), outgoing),
                 sent.front());
  }
}

}  // namespace

void check_payloads(LinkedStages& stages) {
  const Stage* task = stages.find(ExecutionModel::TaskEXT);
  const Stage* mesh = stages.find(ExecutionModel::MeshEXT);
  if (mesh && (task || stages.is_complete)) check_task_payload(task, *mesh, stages.budget);
  if (!stages.is_complete) return;
  check_shader_calls(stages, StorageClass::RayPayloadKHR, StorageClass::IncomingRayPayloadKHR);
  check_shader_calls(stages, StorageClass::CallableDataKHR, StorageClass::IncomingCallableDataKHR);
}

extern constexpr RuleList kPipelinePayloadRules{&kTaskPayload, &kRayPayload};

}  // namespace irvet::vulkan
