#include "spirv/requires/usage.h"

#include <algorithm>

#include "spirv/check/reach.h"
#include "spirv/rules/layout/bytes.h"
#include "spirv/rules/layout/size.h"

namespace irvet::spirv {
namespace {

/// The composite that is decorated WorkgroupSize; it overrides every entry point's mode.
Inst workgroup_size_constant(const Module& module) {
  for (const Id id : module.decorated_ids) {
    const Decorated* built_in = module.decorations(id).find(Decoration::BuiltIn);
    if (built_in && built_in->parameter().as<BuiltIn>() == BuiltIn::WorkgroupSize && is_constant(module.ids[id].op))
      return module.def(id);
  }
  return {};
}

/// Empty if the entry point has none, or it comes from an operation on specialisation constants.
std::vector<Word> workgroup_size(const EntryPoint& entry, Inst sizes) {
  if (!kWorkgroupStages.contains(entry.stage) && entry.stage != ExecutionModel::Kernel) return {};
  for (const ExecutionMode kind : {ExecutionMode::LocalSize, ExecutionMode::LocalSizeId})
    if (const Inst* mode = entry.modes().find(kind); mode && !sizes) sizes = mode->skipping(2);
  if (sizes.size() > 3) return {};
  std::vector<Word> size;
  for (const Operand operand : sizes.operands()) {
    const std::optional<std::uint64_t> value = is_id_use(operand.kind()) ? operand.default_value() : operand.word();
    if (!value) return {};
    size.push_back(static_cast<Word>(*value));
  }
  if (size.size() == 1) size.resize(3, size[0]);  // a replicated composite
  return size.size() == 3 ? size : std::vector<Word>();
}

/// Variables follow each other, each at its alignment; but blocks all begin at 0, and alias.
std::uint64_t shared_memory(Checker& checker, const EntryPoint& entry, const WorkgroupSizes& sizes) {
  std::uint64_t total = 0;
  for (const Use& use : globals_used_by(checker, entry)) {
    const Inst variable = checker.module.operand_at(use.at).def();
    if (variable.type().storage != StorageClass::Workgroup) continue;
    const Type& pointee = variable.op() == Op::Variable ? variable.type().element() : variable[1].as_type();
    const std::uint64_t alignment = sizes.alignment_of(variable);
    if (checker.module.decorations(pointee.id()).has(Decoration::Block))
      total = std::max(total, sizes.bytes_of(variable));
    else
      total = saturating_add(round_up(total, alignment), sizes.bytes_of(variable));
  }
  return total;
}

enum class Measure : std::uint8_t { X, Y, Z, Invocations, SharedMemory };

std::uint64_t measured(const EntryPointUsage& usage, Measure measure) {
  if (measure == Measure::SharedMemory) return usage.shared_memory_bytes;
  if (usage.workgroup_size.empty()) return 0;
  if (measure != Measure::Invocations) return usage.workgroup_size[static_cast<Word>(measure)];
  const std::uint64_t plane = std::uint64_t{usage.workgroup_size[0]} * usage.workgroup_size[1];
  return saturating_multiply(plane, usage.workgroup_size[2]);
}

/// The value that every device supports, from Vulkan's table of required limits.
struct LimitRow {
  ExecutionModel stage;
  Measure measure;
  std::string_view name;
  Word minimum;
  Word minimum_in_1_4 = minimum;
};

constexpr LimitRow kLimits[] = {
    {ExecutionModel::GLCompute, Measure::X, "maxComputeWorkGroupSize[0]", 128, 256},
    {ExecutionModel::GLCompute, Measure::Y, "maxComputeWorkGroupSize[1]", 128, 256},
    {ExecutionModel::GLCompute, Measure::Z, "maxComputeWorkGroupSize[2]", 64},
    {ExecutionModel::GLCompute, Measure::Invocations, "maxComputeWorkGroupInvocations", 128, 256},
    {ExecutionModel::GLCompute, Measure::SharedMemory, "maxComputeSharedMemorySize", 16384},
    {ExecutionModel::TaskEXT, Measure::Invocations, "maxTaskWorkGroupInvocations", 128},
    {ExecutionModel::TaskEXT, Measure::SharedMemory, "maxTaskSharedMemorySize", 32768},
    {ExecutionModel::MeshEXT, Measure::Invocations, "maxMeshWorkGroupInvocations", 128},
    {ExecutionModel::MeshEXT, Measure::SharedMemory, "maxMeshSharedMemorySize", 28672},
};

}  // namespace

std::vector<EntryPointUsage> entry_point_usage(Checker& checker, Sink& sink) {
  checker.begin(sink);
  const WorkgroupSizes sizes(checker.module);
  const Inst constant = workgroup_size_constant(checker.module);
  std::vector<EntryPointUsage> usage;
  usage.reserve(checker.module.entry_points.size());
  for (const EntryPoint& entry : checker.module.entry_points)
    usage.push_back({std::string(entry.name), describe(entry.stage), workgroup_size(entry, constant),
                     shared_memory(checker, entry, sizes)});
  return usage;
}

std::vector<DeviceLimit> exceeded_limits(const Module& module, std::span<const EntryPointUsage> usage, Version vulkan) {
  std::vector<DeviceLimit> limits;
  for (const LimitRow& row : kLimits) {
    std::uint64_t largest = vulkan >= Version{1, 4} ? row.minimum_in_1_4 : row.minimum;
    const EntryPoint* largest_user = nullptr;
    for (std::size_t i = 0; i < usage.size(); ++i) {
      if (module.entry_points[i].stage != row.stage || measured(usage[i], row.measure) <= largest) continue;
      largest = measured(usage[i], row.measure);
      largest_user = &module.entry_points[i];
    }
    if (largest_user) limits.push_back({formatv("{} >= {}", row.name, largest), largest_user});
  }
  return limits;
}

}  // namespace irvet::spirv
