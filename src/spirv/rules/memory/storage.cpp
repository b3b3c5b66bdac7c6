// Storage classes: which of them a target supports, and which stages may use each.
#include <array>

#include "spirv/check/reach.h"
#include "spirv/check/topic.h"
#include "spirv/rules/memory/variable.h"

namespace irvet::spirv {
namespace {

struct StageLimit {
  StorageSet classes;
  StageSet stages;
  std::string_view vuid;
  bool is_vulkan_only = false;
};

// clang-format off
constexpr auto kStageLimits = [] {
  using enum ExecutionModel;
  return std::to_array<StageLimit>({
    {{StorageClass::Output}, ~(kRayStages | StageSet{GLCompute}), "VUID-StandaloneSpirv-None-04644", true},
    {{StorageClass::Workgroup}, kWorkgroupStages, "VUID-StandaloneSpirv-None-04645", true},
    {{StorageClass::TileImageEXT}, {Fragment}, "VUID-StandaloneSpirv-None-08720", true},
    {{StorageClass::RayPayloadKHR}, {RayGenerationKHR, ClosestHitKHR, MissKHR},
     "VUID-StandaloneSpirv-RayPayloadKHR-04698"},
    {{StorageClass::IncomingRayPayloadKHR}, {AnyHitKHR, ClosestHitKHR, MissKHR},
     "VUID-StandaloneSpirv-IncomingRayPayloadKHR-04699"},
    {{StorageClass::HitAttributeKHR}, {IntersectionKHR, AnyHitKHR, ClosestHitKHR},
     "VUID-StandaloneSpirv-HitAttributeKHR-04701"},
    {{StorageClass::CallableDataKHR}, {RayGenerationKHR, ClosestHitKHR, MissKHR, CallableKHR},
     "VUID-StandaloneSpirv-CallableDataKHR-04704"},
    {{StorageClass::IncomingCallableDataKHR}, {CallableKHR}, "VUID-StandaloneSpirv-IncomingCallableDataKHR-04705"},
    {{StorageClass::ShaderRecordBufferKHR}, kRayStages, "VUID-StandaloneSpirv-ShaderRecordBufferKHR-07119"},
    {{StorageClass::HitObjectAttributeNV, StorageClass::HitObjectAttributeEXT},
     {RayGenerationKHR, ClosestHitKHR, MissKHR}, {}},
    {{StorageClass::TaskPayloadWorkgroupEXT}, {TaskEXT, MeshEXT}, {}},
  });
}();
// clang-format on

std::vector<std::string> stage_vuids() {
  std::vector<std::string> vuids;
  for (const StageLimit& limit : kStageLimits)
    if (!limit.vuid.empty()) vuids.emplace_back(limit.vuid);
  return vuids;
}

constexpr Rule kStage{"spirv.storage.stage",
                      "A storage class must only be used in the stages that support it",
                      "Vulkan, Standalone SPIR-V Validation; SPV_KHR_ray_tracing; SPV_EXT_mesh_shader",
                      RuleTier::Reference,
                      {},
                      stage_vuids};
constexpr Rule kVulkanClass{
    "spirv.storage.vulkan", "A Vulkan module must only use the storage classes that Vulkan supports",
    "Vulkan, Standalone SPIR-V Validation", RuleTier::Reference, "VUID-StandaloneSpirv-None-04643"};
constexpr Rule kUntyped{
    "spirv.storage.untyped", "An untyped pointer must point into a storage class with an explicit layout",
    "Vulkan, Standalone SPIR-V Validation", RuleTier::Reference, "VUID-StandaloneSpirv-OpTypeUntypedPointerKHR-11417"};
constexpr Rule kPhysicalModel{"spirv.storage.physical-model",
                              "PhysicalStorageBuffer requires the PhysicalStorageBuffer64 addressing model",
                              "SPIR-V 2.16.1", RuleTier::SpecOnly};

constexpr StorageSet kOutsideVulkan{StorageClass::CrossWorkgroup,   StorageClass::Generic,
                                    StorageClass::AtomicCounter,    StorageClass::CodeSectionINTEL,
                                    StorageClass::DeviceOnlyALTERA, StorageClass::HostOnlyALTERA};
constexpr StorageSet kAlwaysLaidOut{StorageClass::StorageBuffer, StorageClass::PhysicalStorageBuffer,
                                    StorageClass::Uniform, StorageClass::PushConstant};

void check_untyped_class(Checker& checker, Operand operand) {
  const auto storage = operand.as<StorageClass>();
  std::optional<Capability> expected;
  if (storage == StorageClass::Workgroup) expected = Capability::WorkgroupMemoryExplicitLayoutKHR;
  if (is_one_of(storage, StorageClass::UniformConstant, StorageClass::Image)) expected = Capability::DescriptorHeapEXT;
  if (kAlwaysLaidOut.contains(storage) || (expected && checker.has(*expected))) return;
  const Finding finding = checker.report(kUntyped, operand, "an untyped pointer cannot point into {}", storage);
  if (expected) finding.help("declare the capability {}", *expected);
}

void check_pointer_type(Checker& checker, Inst inst) {
  const auto storage = inst[0].as<StorageClass>();
  if (storage == StorageClass::PhysicalStorageBuffer &&
      checker.module.addressing_model != AddressingModel::PhysicalStorageBuffer64)
    checker
        .report(kPhysicalModel, inst[0], "PhysicalStorageBuffer is used under the {} addressing model",
                checker.module.addressing_model)
        .help("declare PhysicalStorageBuffer64 in OpMemoryModel");
  if (!checker.vulkan()) return;
  if (inst.op() == Op::TypeUntypedPointerKHR)
    check_untyped_class(checker, inst[0]);
  else if (kOutsideVulkan.contains(storage))
    checker.report(kVulkanClass, inst[0], "Vulkan does not support the {} storage class", storage);
}

/// Reports the first use of `variable` that a stage without its storage class reaches.
void limit_uses(Checker& checker, const Variable& variable, const StageLimit& limit) {
  const Module& module = checker.module;
  bool is_reported = false;
  module.for_each_use(variable.inst.id(), [&](const Use& use) {
    if (is_reported || use.function == kNone) return;
    const auto& function = module.functions[use.function];
    const EntryPoint* entry = entry_reaching(checker, function, ~limit.stages);
    if (!entry) return;
    is_reported = true;
    const Finding finding =
        checker.report({kStage, limit.vuid}, module.operand_at(use.at), "{} is in {}, which the {} stage cannot use",
                       variable.name(), variable.storage, entry->stage);
    note_reach(finding.note(variable.inst, "declared here"), function, *entry)
        .help("this storage class can be used in {}", limit.stages);
  });
}

void check_stages(Checker& checker) {
  StageSet stages;
  for (const EntryPoint& entry : checker.module.entry_points) stages = stages | StageSet{entry.stage};
  StorageSet suspects;
  const auto binds = [&](const StageLimit& limit) {
    return stages.intersects(~limit.stages) && (checker.vulkan() || !limit.is_vulkan_only);
  };
  for (const StageLimit& limit : kStageLimits)
    if (binds(limit)) suspects = suspects | limit.classes;
  for (const Inst inst : checker.module.global_variables) {
    const auto storage = inst[0].as<StorageClass>();
    if (!suspects.contains(storage)) continue;
    for (const StageLimit& limit : kStageLimits)
      if (limit.classes.contains(storage)) limit_uses(checker, Variable(inst), limit);
  }
}

constexpr InstructionCheck kStorageChecks[] = {{{Op::TypePointer, Op::TypeUntypedPointerKHR}, check_pointer_type}};

}  // namespace

extern constexpr Topic kStorageTopic{.rules = {&kStage, &kVulkanClass, &kUntyped, &kPhysicalModel},
                                     .instructions = kStorageChecks,
                                     .whole_module = check_stages};

}  // namespace irvet::spirv
