// Workgroup sizes, shared memory, task payloads and push constants.
#include <bit>

#include "spirv/rules/layout/bytes.h"
#include "vulkan/needs/usage.h"

namespace irvet::vulkan {
namespace {

struct WorkgroupRow {
  ExecutionModel stage;
  NeedKind need[4];  ///< x, y, z and their product
};

struct MemoryRow {
  ExecutionModel stage;
  bool counts_shared;
  bool counts_payload;
  NeedKind need;
};

constexpr std::string_view kInX = "a workgroup size of {} in x", kInY = "a workgroup size of {} in y",
                           kInZ = "a workgroup size of {} in z", kInTotal = "{} invocations per workgroup";
constexpr std::string_view kShared = "{} bytes of shared memory",
                           kSharedAndPayload = "{} bytes of shared memory and task payload",
                           kSharedAndReserved = "{} bytes of shared memory, including what the driver reserves";

// clang-format off
constexpr WorkgroupRow kWorkgroupRows[] = {
    {ExecutionModel::GLCompute, {{"VUID-RuntimeSpirv-x-06429", kInX, {Fact::maxComputeWorkGroupSize_0}},
                                 {"VUID-RuntimeSpirv-y-06430", kInY, {Fact::maxComputeWorkGroupSize_1}},
                                 {"VUID-RuntimeSpirv-z-06431", kInZ, {Fact::maxComputeWorkGroupSize_2}},
                                 {"VUID-RuntimeSpirv-x-06432", kInTotal, {Fact::maxComputeWorkGroupInvocations}}}},
    {ExecutionModel::TaskEXT,   {{"VUID-RuntimeSpirv-TaskEXT-07291", kInX, {Fact::maxTaskWorkGroupSize_0_EXT}},
                                 {"VUID-RuntimeSpirv-TaskEXT-07292", kInY, {Fact::maxTaskWorkGroupSize_1_EXT}},
                                 {"VUID-RuntimeSpirv-TaskEXT-07293", kInZ, {Fact::maxTaskWorkGroupSize_2_EXT}},
                                 {"VUID-RuntimeSpirv-TaskEXT-07294", kInTotal, {Fact::maxTaskWorkGroupInvocations_EXT}}}},
    {ExecutionModel::MeshEXT,   {{"VUID-RuntimeSpirv-MeshEXT-07295", kInX, {Fact::maxMeshWorkGroupSize_0_EXT}},
                                 {"VUID-RuntimeSpirv-MeshEXT-07296", kInY, {Fact::maxMeshWorkGroupSize_1_EXT}},
                                 {"VUID-RuntimeSpirv-MeshEXT-07297", kInZ, {Fact::maxMeshWorkGroupSize_2_EXT}},
                                 {"VUID-RuntimeSpirv-MeshEXT-07298", kInTotal, {Fact::maxMeshWorkGroupInvocations_EXT}}}},
};

constexpr MemoryRow kMemoryRows[] = {
    {ExecutionModel::GLCompute, true, false, {"VUID-RuntimeSpirv-Workgroup-06530", kShared, {Fact::maxComputeSharedMemorySize}}},
    {ExecutionModel::MeshEXT, true, false, {"VUID-RuntimeSpirv-maxMeshSharedMemorySize-08754", kShared, {Fact::maxMeshSharedMemorySize}}},
    {ExecutionModel::MeshEXT, true, true,  {"VUID-RuntimeSpirv-maxMeshPayloadAndSharedMemorySize-08755", kSharedAndPayload, {Fact::maxMeshPayloadAndSharedMemorySize}}},
    {ExecutionModel::TaskEXT, false, true, {"VUID-RuntimeSpirv-maxTaskPayloadSize-08758", "{} bytes of task payload", {Fact::maxTaskPayloadSize}}},
    {ExecutionModel::TaskEXT, true, false, {"VUID-RuntimeSpirv-maxTaskSharedMemorySize-08759", kShared, {Fact::maxTaskSharedMemorySize}}},
    {ExecutionModel::TaskEXT, true, true,  {"VUID-RuntimeSpirv-maxTaskPayloadAndSharedMemorySize-08760", kSharedAndPayload, {Fact::maxTaskPayloadAndSharedMemorySize}}},
};
// clang-format on

template <Fact kReserved>
std::int64_t plus_reserved(const Need& need, const Device& device) {
  return need.amount.value_or(0) + static_cast<std::uint32_t>(device[kReserved]);
}

constexpr NeedKind kSharedWithMatrices{
    .vuid = "VUID-RuntimeSpirv-maxComputeSharedMemorySize-10168",
    .text = kSharedAndReserved,
    .any_of = {Fact::maxComputeSharedMemorySize},
    .amount_on = plus_reserved<Fact::cooperativeMatrixWorkgroupScopeReservedSharedMemory>};
constexpr NeedKind kSharedWithSplitBarrier{.vuid = "VUID-RuntimeSpirv-OpControlBarrierArriveEXT-13562",
                                           .text = kSharedAndReserved,
                                           .any_of = {Fact::maxComputeSharedMemorySize},
                                           .amount_on = plus_reserved<Fact::splitBarrierReservedSharedMemory>};

constexpr bool is_multiple(std::int64_t amount, std::int64_t size) { return size <= 0 || amount % size == 0; }
constexpr bool is_power_of_two_multiple(std::int64_t amount, std::int64_t size) {
  return size <= 0 || (amount % size == 0 && std::has_single_bit(static_cast<std::uint64_t>(amount / size)));
}

constexpr std::string_view kWholeSubgroups = "a subgroup size that divides its workgroup's {} invocations in x";
constexpr std::string_view kWorkgroupMatrixVuid = "VUID-VkPipelineShaderStageCreateInfo-module-10169";
constexpr NeedKind kSubgroupMatrixWidth{.vuid = "VUID-VkPipelineShaderStageCreateInfo-module-08987",
                                        .text = kWholeSubgroups,
                                        .any_of = {Fact::subgroupSize},
                                        .accepts = is_multiple};
constexpr NeedKind kWorkgroupMatrixWidth{
    .vuid = kWorkgroupMatrixVuid, .text = kWholeSubgroups, .any_of = {Fact::subgroupSize}, .accepts = is_multiple};
constexpr NeedKind kWorkgroupMatrixSubgroups{
    .vuid = kWorkgroupMatrixVuid,
    .text = "a subgroup size that divides its {} invocations into a power of two",
    .any_of = {Fact::subgroupSize},
    .accepts = is_power_of_two_multiple};
constexpr NeedKind kWorkgroupMatrixSize{kWorkgroupMatrixVuid,
                                        "{} invocations for matrices with Workgroup scope",
                                        {Fact::cooperativeMatrixWorkgroupScopeMaxWorkgroupSize}};

constexpr std::string_view kPushBytes = "{} bytes of push constants";
constexpr NeedKind kComputePush{
    "VUID-VkComputePipelineCreateInfo-layout-10069", kPushBytes, {Fact::maxPushConstantsSize}};
constexpr NeedKind kGraphicsPush{
    "VUID-VkGraphicsPipelineCreateInfo-layout-10069", kPushBytes, {Fact::maxPushConstantsSize}};
constexpr NeedKind kRayPush{
    "VUID-VkRayTracingPipelineCreateInfoKHR-layout-10069", kPushBytes, {Fact::maxPushConstantsSize}};
constexpr NeedKind kHeapPush{"VUID-RuntimeSpirv-maxPushDataSize-12455", kPushBytes, {Fact::maxPushDataSize}};

constexpr Rule kWorkgroupSizeRule = device_rule<kWorkgroupRows, kSubgroupMatrixWidth, kWorkgroupMatrixSize>(
    "spirv.device.workgroup-size",
    "A workgroup must be within the device's limits, and consist of whole subgroups if it uses cooperative matrices");
constexpr Rule kSharedMemoryRule = device_rule<kMemoryRows, kSharedWithMatrices, kSharedWithSplitBarrier>(
    "spirv.device.shared-memory", "Shared memory and task payloads must be within the device's limits");
constexpr Rule kPushConstantRule = device_rule<kComputePush, kGraphicsPush, kRayPush, kHeapPush>(
    "spirv.device.push-constants", "A push constant block must be within the device's limit",
    "Vulkan, Push Constant Interface");

/// The scopes of the module's cooperative matrices.
struct MatrixScopes {
  void compute(Checker& checker) {
    *this = {};
    if (!checker.module.uses_opcode(Op::TypeCooperativeMatrixKHR)) return;
    for (const Type& type : checker.module.types) {
      if (type.op() != Op::TypeCooperativeMatrixKHR) continue;
      subgroup |= is_scope(type.declaration()[1], Scope::Subgroup);
      workgroup |= is_scope(type.declaration()[1], Scope::Workgroup);
    }
  }
  bool subgroup = false;
  bool workgroup = false;
};

void add_workgroup_size(NeedCollector& needs, const EntryPoint& entry, MatrixScopes matrices) {
  const std::optional<WorkgroupSize> size = workgroup_size_of(needs.checker(), entry);
  if (!size) return;
  const auto add = [&](const NeedKind& kind, std::uint64_t amount) {
    needs.add(kWorkgroupSizeRule, kind, entry, amount, size->source);
  };
  for (const WorkgroupRow& row : kWorkgroupRows) {
    if (row.stage != entry.stage) continue;
    for (std::size_t axis = 0; axis < 3; ++axis) add(row.need[axis], size->sizes[axis]);
    add(row.need[3], size->invocations());
  }
  if (matrices.subgroup) add(kSubgroupMatrixWidth, size->sizes[0]);
  if (!matrices.workgroup) return;
  add(kWorkgroupMatrixWidth, size->sizes[0]);
  add(kWorkgroupMatrixSubgroups, size->invocations());
  add(kWorkgroupMatrixSize, size->invocations());
}

void add_shared_memory(NeedCollector& needs, const EntryPoint& entry, MatrixScopes matrices) {
  const MemoryUse shared = memory_use(needs, entry, StorageClass::Workgroup);
  const MemoryUse payload = memory_use(needs, entry, StorageClass::TaskPayloadWorkgroupEXT);
  if (!shared.largest && !payload.largest) return;
  for (const MemoryRow& row : kMemoryRows) {
    if (row.stage != entry.stage) continue;
    const MemoryUse a = row.counts_shared ? shared : MemoryUse{};
    const MemoryUse b = row.counts_payload ? payload : MemoryUse{};
    needs.add(kSharedMemoryRule, row.need, entry, saturating_add(a.bytes, b.bytes),
              (a.bytes > b.bytes ? a : b).largest);
  }
  if (entry.stage != ExecutionModel::GLCompute) return;
  if (matrices.workgroup) needs.add(kSharedMemoryRule, kSharedWithMatrices, entry, shared.bytes, shared.largest);
  if (needs.module().uses_opcode(Op::ControlBarrierArriveEXT) || needs.module().uses_opcode(Op::ControlBarrierWaitEXT))
    needs.add(kSharedMemoryRule, kSharedWithSplitBarrier, entry, shared.bytes, shared.largest);
}

void add_memory(NeedCollector& needs, const EntryPoint& entry) {
  if (const MemoryUse push = memory_use(needs, entry, StorageClass::PushConstant); push.largest) {
    const NeedKind& kind = needs.module().has(Capability::DescriptorHeapEXT) ? kHeapPush
                           : entry.stage == ExecutionModel::GLCompute        ? kComputePush
                           : kRayStages.contains(entry.stage)                ? kRayPush
                                                                             : kGraphicsPush;
    needs.add(kPushConstantRule, kind, entry, push.bytes, push.largest);
  }
  if (!kWorkgroupStages.contains(entry.stage)) return;
  const MatrixScopes matrices = needs.checker().analysis<MatrixScopes>();
  add_workgroup_size(needs, entry, matrices);
  add_shared_memory(needs, entry, matrices);
}

}  // namespace

extern constexpr RuleList kWorkgroupRules{&kWorkgroupSizeRule, &kSharedMemoryRule, &kPushConstantRule};
extern constexpr NeedTopic kWorkgroupNeeds{.entry_point = add_memory};

}  // namespace irvet::vulkan
