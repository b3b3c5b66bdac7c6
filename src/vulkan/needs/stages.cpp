// Stages and execution modes, and the counts that modes give.
#include "spirv/rules/layout/bytes.h"
#include "vulkan/needs/collector.h"

namespace irvet::vulkan {
namespace {

using Stage = ExecutionModel;
using Mode = ExecutionMode;

struct StageRow {
  StageSet stages;
  NeedKind need;
};

struct ModeRow {
  StageSet stages;
  Mode mode;
  NeedKind need;
  Word operand = 0;  ///< of a mode that gives a count: its index in the instruction
};

constexpr StageSet kAnyStage = StageSet::all();
constexpr StageSet kTaskOrMesh = kTaskStages | kMeshStages;

// clang-format off
constexpr StageRow kStageRows[] = {
    {{Stage::Geometry},   {"VUID-VkPipelineShaderStageCreateInfo-stage-00704", "{}", {Fact::geometryShader}}},
    {kTessellationStages, {"VUID-VkPipelineShaderStageCreateInfo-stage-00705", "{}", {Fact::tessellationShader}}},
    {{Stage::MeshEXT},    {"VUID-VkPipelineShaderStageCreateInfo-stage-02091", "{}", {Fact::meshShader_EXT}}},
    {{Stage::MeshNV},     {"VUID-VkPipelineShaderStageCreateInfo-stage-02091", "{}", {Fact::meshShader_NV}}},
    {{Stage::TaskEXT},    {"VUID-VkPipelineShaderStageCreateInfo-stage-02092", "{}", {Fact::taskShader_EXT}}},
    {{Stage::TaskNV},     {"VUID-VkPipelineShaderStageCreateInfo-stage-02092", "{}", {Fact::taskShader_NV}}},
};

/// For a module with the TileShadingQCOM capability.
constexpr StageRow kTileStageRows[] = {
    {{Stage::GLCompute}, {"VUID-RuntimeSpirv-TileShadingQCOM-10698", "tile shading in {}", {Fact::tileShading}}},
    {{Stage::Fragment},  {"VUID-RuntimeSpirv-TileShadingQCOM-10699", "tile shading in {}", {Fact::tileShadingFragmentStage}}},
};

constexpr ModeRow kModeRows[] = {
    {kAnyStage, Mode::LocalSizeId, {"VUID-RuntimeSpirv-LocalSizeId-06434", "{}", {Fact::maintenance4}}},
    {kAnyStage, Mode::Isolines,  {"VUID-RuntimeSpirv-tessellationShader-06326", "{}", {Fact::tessellationIsolines}, Fact::KHR_portability_subset}},
    {kAnyStage, Mode::PointMode, {"VUID-RuntimeSpirv-tessellationShader-06327", "{}", {Fact::tessellationPointMode}, Fact::KHR_portability_subset}},
    {kAnyStage, Mode::SubgroupUniformControlFlowKHR, {"VUID-RuntimeSpirv-SubgroupUniformControlFlowKHR-06379", "{}", {Fact::shaderSubgroupUniformControlFlow}}},
    {kAnyStage, Mode::EarlyAndLateFragmentTestsAMD, {"VUID-RuntimeSpirv-shaderEarlyAndLateFragmentTests-06767", "{}", {Fact::shaderEarlyAndLateFragmentTests}}},
    {kAnyStage, Mode::StencilRefUnchangedFrontAMD,  {"VUID-RuntimeSpirv-shaderEarlyAndLateFragmentTests-06768", "{}", {Fact::shaderEarlyAndLateFragmentTests}}},
    {kAnyStage, Mode::StencilRefUnchangedBackAMD,   {"VUID-RuntimeSpirv-shaderEarlyAndLateFragmentTests-06769", "{}", {Fact::shaderEarlyAndLateFragmentTests}}},
    {kAnyStage, Mode::StencilRefGreaterFrontAMD,    {"VUID-RuntimeSpirv-shaderEarlyAndLateFragmentTests-06770", "{}", {Fact::shaderEarlyAndLateFragmentTests}}},
    {kAnyStage, Mode::StencilRefGreaterBackAMD,     {"VUID-RuntimeSpirv-shaderEarlyAndLateFragmentTests-06771", "{}", {Fact::shaderEarlyAndLateFragmentTests}}},
    {kAnyStage, Mode::StencilRefLessFrontAMD,       {"VUID-RuntimeSpirv-shaderEarlyAndLateFragmentTests-06772", "{}", {Fact::shaderEarlyAndLateFragmentTests}}},
    {kAnyStage, Mode::StencilRefLessBackAMD,        {"VUID-RuntimeSpirv-shaderEarlyAndLateFragmentTests-06773", "{}", {Fact::shaderEarlyAndLateFragmentTests}}},
    {kTaskOrMesh, Mode::DerivativeGroupLinearKHR, {"VUID-RuntimeSpirv-meshAndTaskShaderDerivatives-10153", "{} in a task or mesh shader", {Fact::meshAndTaskShaderDerivatives}}},
    {kTaskOrMesh, Mode::DerivativeGroupQuadsKHR,  {"VUID-RuntimeSpirv-meshAndTaskShaderDerivatives-10153", "{} in a task or mesh shader", {Fact::meshAndTaskShaderDerivatives}}},
};

constexpr ModeRow kCountRows[] = {
    {kTessellationStages, Mode::OutputVertices, {"VUID-VkPipelineShaderStageCreateInfo-stage-00713", "{} vertices per patch", {Fact::maxTessellationPatchSize}}, 2},
    {{Stage::Geometry}, Mode::OutputVertices,   {"VUID-VkPipelineShaderStageCreateInfo-stage-00714", "{} output vertices", {Fact::maxGeometryOutputVertices}}, 2},
    {{Stage::Geometry}, Mode::Invocations,      {"VUID-VkPipelineShaderStageCreateInfo-stage-00715", "{} invocations per primitive", {Fact::maxGeometryShaderInvocations}}, 2},
    {{Stage::MeshNV},  Mode::OutputVertices,      {"VUID-RuntimeSpirv-MeshNV-07113", "{} output vertices", {Fact::maxMeshOutputVertices_NV}}, 2},
    {{Stage::MeshNV},  Mode::OutputPrimitivesEXT, {"VUID-RuntimeSpirv-MeshNV-07114", "{} output primitives", {Fact::maxMeshOutputPrimitives_NV}}, 2},
    {{Stage::MeshEXT}, Mode::OutputVertices,      {"VUID-RuntimeSpirv-MeshEXT-07115", "{} output vertices", {Fact::maxMeshOutputVertices_EXT}}, 2},
    {{Stage::MeshEXT}, Mode::OutputPrimitivesEXT, {"VUID-RuntimeSpirv-MeshEXT-07116", "{} output primitives", {Fact::maxMeshOutputPrimitives_EXT}}, 2},
    {{Stage::GLCompute}, Mode::TileShadingRateQCOM, {"VUID-RuntimeSpirv-x-10702", "a tile shading rate of {} in x", {Fact::maxTileShadingRate_width}}, 2},
    {{Stage::GLCompute}, Mode::TileShadingRateQCOM, {"VUID-RuntimeSpirv-y-10703", "a tile shading rate of {} in y", {Fact::maxTileShadingRate_height}}, 3},
};

/// The counts that must also be positive.
constexpr ModeRow kZeroCountRows[] = {
    {kTessellationStages, Mode::OutputVertices, {kCountRows[0].need.vuid, "{} 0"}},
    {{Stage::Geometry},   Mode::OutputVertices, {kCountRows[1].need.vuid, "{} 0"}},
    {{Stage::Geometry},   Mode::Invocations,    {kCountRows[2].need.vuid, "{} 0"}},
};

constexpr NeedKind kMeshGroupCounts[] = {
    {"VUID-RuntimeSpirv-TaskEXT-07299", "{} mesh workgroups in x", {Fact::maxMeshWorkGroupCount_0}},
    {"VUID-RuntimeSpirv-TaskEXT-07300", "{} mesh workgroups in y", {Fact::maxMeshWorkGroupCount_1}},
    {"VUID-RuntimeSpirv-TaskEXT-07301", "{} mesh workgroups in z", {Fact::maxMeshWorkGroupCount_2}},
    {"VUID-RuntimeSpirv-TaskEXT-07302", "{} mesh workgroups in total", {Fact::maxMeshWorkGroupTotalCount}},
};
// clang-format on

constexpr NeedKind kUniformFlowStage{
    "VUID-RuntimeSpirv-SubgroupUniformControlFlowKHR-06379", "{}", {Fact::subgroupSupportedStages}};

constexpr Rule kStageRule =
    device_rule<kStageRows, kTileStageRows>("spirv.device.stage", "The device must support each entry point's stage");
constexpr Rule kModeRule =
    device_rule<kModeRows>("spirv.device.mode", "The device must support each execution mode in its stage");
constexpr Rule kCountRule = device_rule<kCountRows, kMeshGroupCounts>(
    "spirv.device.count",
    "Counts of vertices, primitives, invocations and mesh workgroups must be within the device's limits");

void add_mode(NeedCollector& needs, const EntryPoint& entry, Inst mode) {
  const auto matches = [&](const ModeRow& row) {
    return row.mode == mode[1].as<Mode>() && row.stages.contains(entry.stage);
  };
  for (const ModeRow& row : kModeRows)
    if (matches(row)) needs.add(kModeRule, row.need, mode);
  for (const ModeRow& row : kCountRows)
    if (matches(row)) needs.add(kCountRule, row.need, entry, mode[row.operand].word(), mode);
  for (const ModeRow& row : kZeroCountRows)
    if (matches(row) && mode[2].word() == 0) needs.add(kCountRule, row.need, mode);
  if (mode[1].as<Mode>() == Mode::SubgroupUniformControlFlowKHR) needs.add_stages(kModeRule, kUniformFlowStage, mode);
}

void add_stage(NeedCollector& needs, const EntryPoint& entry) {
  for (const StageRow& row : kStageRows)
    if (row.stages.contains(entry.stage)) needs.add(kStageRule, row.need, entry);
  if (needs.module().has(Capability::TileShadingQCOM))
    for (const StageRow& row : kTileStageRows)
      if (row.stages.contains(entry.stage)) needs.add(kStageRule, row.need, entry);
  for (const Inst mode : entry.modes()) add_mode(needs, entry, mode);
}

/// A count that is computed at run time may be 0, so the total is known only if all three are constants.
void add_mesh_groups(NeedCollector& needs, Inst inst) {
  std::uint64_t total = 1;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::uint64_t count = inst[axis].default_value().value_or(0);
    needs.add(kCountRule, kMeshGroupCounts[axis], inst, count);
    total = saturating_multiply(total, count);
  }
  needs.add(kCountRule, kMeshGroupCounts[3], inst, total);
}

constexpr InstructionNeeds kStageInstructions[] = {{{Op::EmitMeshTasksEXT}, add_mesh_groups}};

}  // namespace

extern constexpr RuleList kStageRules{&kStageRule, &kModeRule, &kCountRule};
extern constexpr NeedTopic kStageNeeds{.instructions = kStageInstructions, .entry_point = add_stage};

}  // namespace irvet::vulkan
