// The nodes of execution graphs, from SPV_AMDX_shader_enqueue.
#include "spirv/check/runtime.h"
#include "spirv/check/topic.h"
#include "spirv/check/vulkan_rule.h"

namespace irvet::spirv {
namespace {

constexpr std::string_view kNodePayloadVuid = "VUID-RuntimeSpirv-NodePayloadAMDX-09192";
constexpr Rule kNodeStage{
    "spirv.node.stage",
    "In Vulkan, ShaderEnqueueAMDX and node payloads must only be used in compute and mesh shaders",
    kRuntimeSpec,
    RuleTier::SpecOnly,
    "VUID-RuntimeSpirv-ShaderEnqueueAMDX-09191",
    vuid_list<kNodePayloadVuid>};

void check_node_stage(Checker& checker, const EntryPoint& entry) {
  if (is_one_of(entry.stage, ExecutionModel::GLCompute, ExecutionModel::MeshEXT)) return;
  for (const Operand listed : entry.interface)
    if (listed.type().storage == StorageClass::NodePayloadAMDX) {
      checker.report({kNodeStage, kNodePayloadVuid}, listed, "{} cannot have the node payload {}", entry, listed);
      return;
    }
  checker.report(kNodeStage, entry, "the module declares ShaderEnqueueAMDX, which is not allowed with the {}", entry);
}

}  // namespace

extern constexpr Topic kEnqueuedNodeTopic{
    .rules = {&kNodeStage},
    .applies = [](const Checker& checker) { return checker.vulkan() && checker.has(Capability::ShaderEnqueueAMDX); },
    .entry_point = check_node_stage,
};

}  // namespace irvet::spirv
