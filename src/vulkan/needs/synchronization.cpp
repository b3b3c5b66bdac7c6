// Atomics, memory scopes and subgroup operations.
#include "vulkan/needs/collector.h"

namespace irvet::vulkan {
namespace {

constexpr StorageSet kBufferMemory{StorageClass::StorageBuffer, StorageClass::Uniform,
                                   StorageClass::PhysicalStorageBuffer};
constexpr StorageSet kSharedMemory{StorageClass::Workgroup, StorageClass::TaskPayloadWorkgroupEXT};
constexpr StorageSet kImageMemory{StorageClass::Image};

struct AtomicRow {
  StorageSet storage;
  NeedKind need;
};

struct FloatAtomicRow {
  StorageSet storage;
  Word width;
  NeedKind need[3];  ///< for loads, stores and exchanges; for addition; for minimum and maximum
};

constexpr std::string_view kAtomic16Vuid = "VUID-RuntimeSpirv-None-06337",
                           kAtomic32Vuid = "VUID-RuntimeSpirv-None-06338",
                           kAtomic64Vuid = "VUID-RuntimeSpirv-None-06339";

// clang-format off
constexpr AtomicRow kInt64Atomics[] = {
    {kBufferMemory, {"VUID-RuntimeSpirv-None-06278", "{} on 64-bit integers in a buffer", {Fact::shaderBufferInt64Atomics}}},
    {kSharedMemory, {"VUID-RuntimeSpirv-None-06279", "{} on 64-bit integers in shared memory", {Fact::shaderSharedInt64Atomics}}},
    {kImageMemory,  {"VUID-RuntimeSpirv-None-06288", "{} on 64-bit integers in an image", {Fact::shaderImageInt64Atomics}}},
};

/// The VUIDs for a device without any float atomics in that memory.
constexpr AtomicRow kAnyFloatAtomics[] = {
    {kBufferMemory, {"VUID-RuntimeSpirv-None-06284", "{} on floats in a buffer",
     {Fact::shaderBufferFloat16Atomics, Fact::shaderBufferFloat16AtomicAdd, Fact::shaderBufferFloat16AtomicMinMax,
      Fact::shaderBufferFloat32Atomics, Fact::shaderBufferFloat32AtomicAdd, Fact::shaderBufferFloat32AtomicMinMax,
      Fact::shaderBufferFloat64Atomics, Fact::shaderBufferFloat64AtomicAdd, Fact::shaderBufferFloat64AtomicMinMax}}},
    {kSharedMemory, {"VUID-RuntimeSpirv-None-06285", "{} on floats in shared memory",
     {Fact::shaderSharedFloat16Atomics, Fact::shaderSharedFloat16AtomicAdd, Fact::shaderSharedFloat16AtomicMinMax,
      Fact::shaderSharedFloat32Atomics, Fact::shaderSharedFloat32AtomicAdd, Fact::shaderSharedFloat32AtomicMinMax,
      Fact::shaderSharedFloat64Atomics, Fact::shaderSharedFloat64AtomicAdd, Fact::shaderSharedFloat64AtomicMinMax}}},
    {kImageMemory,  {"VUID-RuntimeSpirv-None-06286", "{} on floats in an image",
     {Fact::shaderImageFloat32Atomics, Fact::shaderImageFloat32AtomicAdd, Fact::shaderImageFloat32AtomicMinMax}}},
};

constexpr FloatAtomicRow kFloatAtomics[] = {
    {kBufferMemory, 16, {{kAtomic16Vuid, "{} on 16-bit floats in a buffer", {Fact::shaderBufferFloat16Atomics}},
                         {kAtomic16Vuid, "{} on 16-bit floats in a buffer", {Fact::shaderBufferFloat16AtomicAdd}},
                         {kAtomic16Vuid, "{} on 16-bit floats in a buffer", {Fact::shaderBufferFloat16AtomicMinMax}}}},
    {kBufferMemory, 32, {{kAtomic32Vuid, "{} on 32-bit floats in a buffer", {Fact::shaderBufferFloat32Atomics}},
                         {kAtomic32Vuid, "{} on 32-bit floats in a buffer", {Fact::shaderBufferFloat32AtomicAdd}},
                         {kAtomic32Vuid, "{} on 32-bit floats in a buffer", {Fact::shaderBufferFloat32AtomicMinMax}}}},
    {kBufferMemory, 64, {{kAtomic64Vuid, "{} on 64-bit floats in a buffer", {Fact::shaderBufferFloat64Atomics}},
                         {kAtomic64Vuid, "{} on 64-bit floats in a buffer", {Fact::shaderBufferFloat64AtomicAdd}},
                         {kAtomic64Vuid, "{} on 64-bit floats in a buffer", {Fact::shaderBufferFloat64AtomicMinMax}}}},
    {kSharedMemory, 16, {{kAtomic16Vuid, "{} on 16-bit floats in shared memory", {Fact::shaderSharedFloat16Atomics}},
                         {kAtomic16Vuid, "{} on 16-bit floats in shared memory", {Fact::shaderSharedFloat16AtomicAdd}},
                         {kAtomic16Vuid, "{} on 16-bit floats in shared memory", {Fact::shaderSharedFloat16AtomicMinMax}}}},
    {kSharedMemory, 32, {{kAtomic32Vuid, "{} on 32-bit floats in shared memory", {Fact::shaderSharedFloat32Atomics}},
                         {kAtomic32Vuid, "{} on 32-bit floats in shared memory", {Fact::shaderSharedFloat32AtomicAdd}},
                         {kAtomic32Vuid, "{} on 32-bit floats in shared memory", {Fact::shaderSharedFloat32AtomicMinMax}}}},
    {kSharedMemory, 64, {{kAtomic64Vuid, "{} on 64-bit floats in shared memory", {Fact::shaderSharedFloat64Atomics}},
                         {kAtomic64Vuid, "{} on 64-bit floats in shared memory", {Fact::shaderSharedFloat64AtomicAdd}},
                         {kAtomic64Vuid, "{} on 64-bit floats in shared memory", {Fact::shaderSharedFloat64AtomicMinMax}}}},
    {kImageMemory, 32, {{kAtomic32Vuid, "{} on 32-bit floats in an image", {Fact::shaderImageFloat32Atomics}},
                         {kAtomic32Vuid, "{} on 32-bit floats in an image", {Fact::shaderImageFloat32AtomicAdd}},
                         {kAtomic32Vuid, "{} on 32-bit floats in an image", {Fact::shaderImageFloat32AtomicMinMax}}}},
};
constexpr NeedKind kVectorAtomics{"VUID-RuntimeSpirv-shaderFloat16VectorAtomics-09581", "{} on vectors", {Fact::shaderFloat16VectorAtomics}};

constexpr NeedKind kDeviceScope{"VUID-RuntimeSpirv-vulkanMemoryModel-06265", "{} with the Device scope", {Fact::vulkanMemoryModelDeviceScope}, Fact::vulkanMemoryModel};
constexpr NeedKind kQueueFamilyScope{"VUID-RuntimeSpirv-vulkanMemoryModel-06266", "{} with the QueueFamily scope", {Fact::vulkanMemoryModel}};
constexpr NeedKind kSubgroupScope{"VUID-StandaloneSpirv-SubgroupVoteKHR-07951", "{} with the Subgroup scope", {vulkan_1(1)}};

constexpr NeedKind kSubgroupStage{"VUID-RuntimeSpirv-None-06343", "{}", {Fact::subgroupSupportedStages}, vulkan_1(1)};
constexpr NeedKind kQuadStage{"VUID-RuntimeSpirv-None-06342", "{} outside fragment and compute shaders", {Fact::subgroupQuadOperationsInAllStages}};
constexpr NeedKind kExtendedTypes{"VUID-RuntimeSpirv-None-06275", "{} on 8-bit, 16-bit or 64-bit types", {Fact::shaderSubgroupExtendedTypes}};
constexpr NeedKind kDynamicQuadIndex{"VUID-RuntimeSpirv-subgroupBroadcastDynamicId-06276", "{} with a non-constant index", {Fact::subgroupBroadcastDynamicId}};
constexpr NeedKind kDynamicId{"VUID-RuntimeSpirv-subgroupBroadcastDynamicId-06277", "{} with a non-constant id", {Fact::subgroupBroadcastDynamicId}};
constexpr NeedKind kClusteredRotate{"VUID-RuntimeSpirv-shaderSubgroupRotateClustered-09566", "{} with a cluster size", {Fact::shaderSubgroupRotateClustered}};
// clang-format on

constexpr Rule kAtomicRule = device_rule<kInt64Atomics, kAnyFloatAtomics, kFloatAtomics, kVectorAtomics>(
    "spirv.device.atomic", "The device must support each atomic operation for its type and storage class");
constexpr Rule kScopeRule = device_rule<kDeviceScope, kQueueFamilyScope, kSubgroupScope>(
    "spirv.device.scope", "The device must support each memory scope");
constexpr Rule kSubgroupRule =
    device_rule<kSubgroupStage, kQuadStage, kExtendedTypes, kDynamicQuadIndex, kDynamicId, kClusteredRotate>(
        "spirv.device.subgroup", "The device must support each subgroup operation in its stage and with its operands");

void add_atomic(NeedCollector& needs, Inst inst) {
  const Type& type = inst.op() == Op::AtomicStore ? inst[3].type() : inst.type();
  const StorageClass storage = inst[0].type().storage;
  if (type.is(TypeKind::Vector)) return needs.add(kAtomicRule, kVectorAtomics, inst);
  if (type.is_int(64))
    for (const AtomicRow& row : kInt64Atomics)
      if (row.storage.contains(storage)) needs.add(kAtomicRule, row.need, inst);
  if (!type.is(TypeKind::Float)) return;
  for (const AtomicRow& row : kAnyFloatAtomics)
    if (row.storage.contains(storage)) needs.add(kAtomicRule, row.need, inst);
  const std::size_t operation = inst.op() == Op::AtomicFAddEXT                               ? 1
                                : is_one_of(inst.op(), Op::AtomicFMinEXT, Op::AtomicFMaxEXT) ? 2
                                                                                             : 0;
  for (const FloatAtomicRow& row : kFloatAtomics)
    if (row.storage.contains(storage) && row.width == type.width) needs.add(kAtomicRule, row.need[operation], inst);
}

/// Barriers and atomics with the Subgroup scope are basic group operations.
void add_scopes(NeedCollector& needs, Inst inst) {
  for (const Operand operand : inst.operands()) {
    if (operand.kind() != OperandKind::IdScope) continue;
    if (is_scope(operand, Scope::Device)) needs.add(kScopeRule, kDeviceScope, inst);
    if (is_scope(operand, Scope::QueueFamily)) needs.add(kScopeRule, kQueueFamilyScope, inst);
    if (!is_scope(operand, Scope::Subgroup)) continue;
    needs.add_stages(kSubgroupRule, kSubgroupStage, inst);
    const bool is_memory_scope = needs.module().operand_at(operand.at() + 1).kind() == OperandKind::IdMemorySemantics;
    if (is_memory_scope && !needs.checker().has(Capability::SubgroupBallotKHR, Capability::SubgroupVoteKHR))
      needs.add(kScopeRule, kSubgroupScope, inst);
  }
}

bool is_extended_type(const Type& type) {
  return type.contains(Contains::Int8) || type.contains(Contains::Int16) || type.contains(Contains::Int64) ||
         type.contains(Contains::Float16);
}

void add_subgroup_operation(NeedCollector& needs, Inst inst) {
  const Op op = inst.op();
  needs.add_stages(kSubgroupRule, kSubgroupStage, inst);
  if (is_extended_type(op == Op::GroupNonUniformAllEqual ? inst[1].type() : inst.type()))
    needs.add(kSubgroupRule, kExtendedTypes, inst);
  if (is_one_of(op, Op::GroupNonUniformQuadBroadcast, Op::GroupNonUniformQuadSwap) &&
      needs.stages().intersects(~StageSet{ExecutionModel::Fragment, ExecutionModel::GLCompute}))
    needs.add(kSubgroupRule, kQuadStage, inst);
  if (is_one_of(op, Op::GroupNonUniformQuadBroadcast, Op::GroupNonUniformBroadcast) && !inst[2].is_constant())
    needs.add(kSubgroupRule, op == Op::GroupNonUniformBroadcast ? kDynamicId : kDynamicQuadIndex, inst);
  if (op == Op::GroupNonUniformRotateKHR && inst[3].exists()) needs.add(kSubgroupRule, kClusteredRotate, inst);
}

template <InstructionClass... kClasses>
bool is_of_class(const InstructionInfo& info) {
  return is_one_of(info.instruction_class, kClasses...);
}

constexpr InstructionNeeds kSyncInstructions[] = {
    {{}, add_atomic, is_of_class<InstructionClass::Atomic>},
    {{}, add_scopes, is_of_class<InstructionClass::Atomic, InstructionClass::Barrier>},
    {{Op::GroupNonUniformRotateKHR}, add_subgroup_operation, is_of_class<InstructionClass::NonUniform>},
};

}  // namespace

extern constexpr RuleList kSyncRules{&kAtomicRule, &kScopeRule, &kSubgroupRule};
extern constexpr NeedTopic kSyncNeeds{.instructions = kSyncInstructions};

}  // namespace irvet::vulkan
