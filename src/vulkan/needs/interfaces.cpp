// The inputs and outputs of a stage: locations, built-ins, and the memory of mesh outputs.
#include <algorithm>

#include "spirv/rules/interface/builtin.h"
#include "spirv/rules/layout/bytes.h"
#include "vulkan/needs/resources.h"
#include "vulkan/needs/usage.h"

namespace irvet::vulkan {
namespace {

using Stage = ExecutionModel;

struct LocationRow {
  Stage stage;
  StorageClass storage;
  NeedKind need;
  bool counts_locations = false;  ///< rather than components
};

constexpr std::string_view kLocationVuid = "VUID-RuntimeSpirv-Location-06272";
constexpr std::string_view kInputs = "{} input components", kOutputs = "{} output components";
constexpr StorageClass kIn = StorageClass::Input, kOut = StorageClass::Output;

// clang-format off
constexpr LocationRow kLocationRows[] = {
    {Stage::Vertex,                 kIn,  {kLocationVuid, "{} vertex attributes", {Fact::maxVertexInputAttributes}}, true},
    {Stage::Vertex,                 kOut, {kLocationVuid, kOutputs, {Fact::maxVertexOutputComponents}}},
    {Stage::TessellationControl,    kIn,  {kLocationVuid, kInputs,  {Fact::maxTessellationControlPerVertexInputComponents}}},
    {Stage::TessellationControl,    kOut, {kLocationVuid, kOutputs, {Fact::maxTessellationControlPerVertexOutputComponents}}},
    {Stage::TessellationEvaluation, kIn,  {kLocationVuid, kInputs,  {Fact::maxTessellationEvaluationInputComponents}}},
    {Stage::TessellationEvaluation, kOut, {kLocationVuid, kOutputs, {Fact::maxTessellationEvaluationOutputComponents}}},
    {Stage::Geometry,               kIn,  {kLocationVuid, kInputs,  {Fact::maxGeometryInputComponents}}},
    {Stage::Geometry,               kOut, {kLocationVuid, kOutputs, {Fact::maxGeometryOutputComponents}}},
    {Stage::Fragment,               kIn,  {kLocationVuid, kInputs,  {Fact::maxFragmentInputComponents}}},
    {Stage::Fragment,               kOut, {kLocationVuid, "{} colour attachments", {Fact::maxFragmentOutputAttachments}}, true},
    {Stage::MeshEXT,                kOut, {kLocationVuid, kOutputs, {Fact::maxMeshOutputComponents}}},
    {Stage::MeshNV,                 kOut, {kLocationVuid, kOutputs, {Fact::maxFragmentInputComponents}}},
};

constexpr NeedKind kOutputResources{"VUID-RuntimeSpirv-Location-06428", "{} storage buffers, storage images and colour attachments", {Fact::maxFragmentCombinedOutputResources}};

constexpr NeedKind kClipDistances{"VUID-VkPipelineShaderStageCreateInfo-maxClipDistances-00708", "{} clip distances", {Fact::maxClipDistances}};
constexpr NeedKind kCullDistances{"VUID-VkPipelineShaderStageCreateInfo-maxCullDistances-00709", "{} cull distances", {Fact::maxCullDistances}};
constexpr NeedKind kAllDistances{"VUID-VkPipelineShaderStageCreateInfo-maxCombinedClipAndCullDistances-00710", "{} clip and cull distances", {Fact::maxCombinedClipAndCullDistances}};
constexpr NeedKind kSampleMaskWords{"VUID-VkPipelineShaderStageCreateInfo-maxSampleMaskWords-00711", "{} words of sample mask", {Fact::maxSampleMaskWords}};
constexpr NeedKind kCoveredAfterDepth{"VUID-FullyCoveredEXT-conservativeRasterizationPostDepthCoverage-04235", "FullyCoveredEXT with PostDepthCoverage", {Fact::conservativeRasterizationPostDepthCoverage}};
constexpr NeedKind kMeshShadingRate{"VUID-PrimitiveShadingRateKHR-PrimitiveShadingRateKHR-12275", "PrimitiveShadingRateKHR in a mesh shader", {Fact::primitiveFragmentShadingRateMeshShader}};
// clang-format on

/// The inputs are the bytes of each vertex, the number of vertices, and the same two for primitives.
std::int64_t plus_mesh_outputs(const Need& need, const Device& device) {
  const auto bytes = [&](std::size_t first, Fact granularity) {
    const Bytes count = round_up(need.inputs[first + 1], std::max<Word>(static_cast<Word>(device[granularity]), 1));
    return static_cast<std::int64_t>(std::min(saturating_multiply(need.inputs[first], count), Bytes{1} << 60));
  };
  return need.amount.value_or(0) + bytes(0, Fact::meshOutputPerVertexGranularity_EXT) +
         bytes(2, Fact::meshOutputPerPrimitiveGranularity_EXT);
}

constexpr NeedKind kMeshOutputMemory{.vuid = "VUID-RuntimeSpirv-maxMeshOutputMemorySize-08756",
                                     .text = "{} bytes of output memory",
                                     .any_of = {Fact::maxMeshOutputMemorySize},
                                     .amount_on = plus_mesh_outputs};
constexpr NeedKind kMeshPayloadAndOutput{.vuid = "VUID-RuntimeSpirv-maxMeshPayloadAndOutputMemorySize-08757",
                                         .text = "{} bytes of output memory and task payload",
                                         .any_of = {Fact::maxMeshPayloadAndOutputMemorySize},
                                         .amount_on = plus_mesh_outputs};

constexpr Rule kLocationRule = device_rule<kLocationRows, kOutputResources>(
    "spirv.device.locations", "The inputs and outputs of a stage must fit in the locations that the device has");
constexpr Rule kBuiltInRule =
    device_rule<kClipDistances, kCullDistances, kAllDistances, kSampleMaskWords, kCoveredAfterDepth, kMeshShadingRate>(
        "spirv.device.built-in", "The device must support each built-in with its length and in its stage",
        kBuiltInChapter);
constexpr Rule kMeshOutputRule = device_rule<kMeshOutputMemory, kMeshPayloadAndOutput>(
    "spirv.device.mesh-output", "The outputs of a mesh shader must fit in the device's output memory");

/// What the inputs, or the outputs, of one entry point occupy.
class InterfaceUse {
 public:
  void compute(Checker& /*checker*/) {}

  void measure(NeedCollector& needs, const EntryPoint& entry, StorageClass storage) {
    needs_ = &needs;
    entry_ = &entry;
    spans_.clear();
    totals = {};
    for (const IoVariable& variable : interface_of(needs.checker(), entry).inputs_and_outputs) {
      if (variable.storage != storage || variable.decorations.has(Decoration::PerTaskNV)) continue;
      variable.is_built_in() ? measure_built_ins(variable) : measure_locations(variable);
    }
  }

  /// Locations that several variables share count once.
  std::uint64_t locations_used(bool per_primitive) {
    std::sort(spans_.begin(), spans_.end());
    std::uint64_t count = totals.built_in_locations[per_primitive ? 1 : 0];
    std::uint64_t covered = 0;
    for (const auto& [begin, end, is_per_primitive] : spans_) {
      if (is_per_primitive != per_primitive || end <= covered) continue;
      count += end - std::max(begin, covered);
      covered = end;
    }
    return count;
  }

  struct {
    std::uint64_t end_component = 0;  ///< after the highest one that is used, counting from location 0
    Place highest;
    std::uint64_t built_in_components = 0;
    std::array<std::uint64_t, 2> built_in_locations{};  ///< per vertex and per primitive
    std::uint64_t clip_distances = 0;
    std::uint64_t cull_distances = 0;
  } totals;

 private:
  static bool is_per_primitive(const IoVariable& variable, DecorationTarget part) {
    return variable.decorations.has(Decoration::PerPrimitiveEXT) || part.decorations().has(Decoration::PerPrimitiveEXT);
  }

  const Type& type_of(const IoVariable& variable, DecorationTarget part) const {
    const Type* type = &part.type();
    if (!part.is_member() && variable.is_arrayed_in(entry_->stage)) type = &type->without_array();
    return part.decorations().has(Decoration::PerViewNV) ? type->without_array() : *type;
  }

  void measure_locations(const IoVariable& variable) {
    variable.for_each_part([&](DecorationTarget part) {
      const Decorated* location = part.decorations().find(Decoration::Location);
      if (!location) return;
      const Type& type = type_of(variable, part);
      const std::uint64_t end = std::uint64_t{location->value()} + extent_of(needs_->checker(), type).locations;
      spans_.emplace_back(location->value(), end, is_per_primitive(variable, part));

      const Type& innermost = without_arrays(needs_->checker(), type);
      const Type& vector = innermost.is(TypeKind::Matrix) ? innermost.element() : innermost;
      const Decorated* component = part.decorations().find(Decoration::Component);
      const std::uint64_t words = vector.is(TypeKind::Struct) ? 4 : vector.count * (vector.width == 64 ? 2 : 1);
      const std::uint64_t unused = (4 - (words + (component ? component->value() : 0)) % 4) % 4;
      if (end == 0 || 4 * end - unused <= totals.end_component) return;
      totals.end_component = 4 * end - unused;
      totals.highest = variable;
    });
  }

  void measure_built_ins(const IoVariable& variable) {
    variable.for_each_part([&](DecorationTarget part) {
      const Decorated* decoration = part.decorations().find(Decoration::BuiltIn);
      if (!decoration) return;
      const auto built_in = decoration->parameter().as<BuiltIn>();
      if (is_one_of(built_in, BuiltIn::PrimitivePointIndicesEXT, BuiltIn::PrimitiveLineIndicesEXT,
                    BuiltIn::PrimitiveTriangleIndicesEXT, BuiltIn::PrimitiveIndicesNV))
        return;
      const std::uint64_t components =
          std::max<Word>(extent_of(needs_->checker(), type_of(variable, part)).bytes / 4, 1);
      totals.built_in_components += components;
      totals.built_in_locations[is_per_primitive(variable, part) ? 1 : 0] += (components + 3) / 4;
      add_built_in(variable, built_in, components);
    });
  }

  /// Compilers declare the distances in gl_PerVertex even if they are not used, but then without the capability.
  void add_built_in(const IoVariable& variable, BuiltIn built_in, std::uint64_t components) {
    const Module& module = needs_->module();
    if (built_in == BuiltIn::ClipDistance && module.has(Capability::ClipDistance)) {
      totals.clip_distances = components;
      needs_->add(kBuiltInRule, kClipDistances, *entry_, components, variable);
    } else if (built_in == BuiltIn::CullDistance && module.has(Capability::CullDistance)) {
      totals.cull_distances = components;
      needs_->add(kBuiltInRule, kCullDistances, *entry_, components, variable);
    } else if (built_in == BuiltIn::SampleMask) {
      needs_->add(kBuiltInRule, kSampleMaskWords, *entry_, components, variable);
    } else if (built_in == BuiltIn::FullyCoveredEXT && entry_->modes().has(ExecutionMode::PostDepthCoverage)) {
      needs_->add(kBuiltInRule, kCoveredAfterDepth, variable);
    } else if (built_in == BuiltIn::PrimitiveShadingRateKHR && entry_->stage == Stage::MeshEXT) {
      needs_->add(kBuiltInRule, kMeshShadingRate, variable);
    }
  }

  NeedCollector* needs_ = nullptr;
  const EntryPoint* entry_ = nullptr;
  std::vector<std::tuple<std::uint64_t, std::uint64_t, bool>> spans_;  // of locations, and whether per primitive
};

/// The number of views is the render pass's, so this assumes one.
void add_mesh_output_memory(NeedCollector& needs, const EntryPoint& entry, InterfaceUse& outputs) {
  const auto count = [&](ExecutionMode mode) -> std::int64_t {
    const Inst* found = entry.modes().find(mode);
    return found ? (*found)[2].word() : 0;
  };
  const auto bytes = [&](bool per_primitive) {
    return static_cast<std::int64_t>(16 * outputs.locations_used(per_primitive));
  };
  const std::array inputs{bytes(false), count(ExecutionMode::OutputVertices), bytes(true),
                          count(ExecutionMode::OutputPrimitivesEXT)};
  needs.add({&kMeshOutputRule, &kMeshOutputMemory, kMeshOutputMemory.any_of, entry, {}, 0, inputs});
  const MemoryUse payload = memory_use(needs, entry, StorageClass::TaskPayloadWorkgroupEXT);
  needs.add({&kMeshOutputRule, &kMeshPayloadAndOutput, kMeshPayloadAndOutput.any_of, entry, payload.largest,
             static_cast<std::int64_t>(std::min(payload.bytes, Bytes{1} << 60)), inputs});
}

void add_interfaces(NeedCollector& needs, const EntryPoint& entry) {
  for (const LocationRow& row : kLocationRows) {
    if (row.stage != entry.stage) continue;
    InterfaceUse& use = needs.checker().analysis<InterfaceUse>();
    use.measure(needs, entry, row.storage);
    const auto& totals = use.totals;
    // Tessellation stages have separate room for built-ins.
    const std::uint64_t built_ins = kTessellationStages.contains(entry.stage) ? 0 : totals.built_in_components;
    needs.add(kLocationRule, row.need, entry,
              row.counts_locations ? (totals.end_component + 3) / 4 : totals.end_component + built_ins, totals.highest);
    if (totals.clip_distances != 0 && totals.cull_distances != 0)
      needs.add(kBuiltInRule, kAllDistances, entry, totals.clip_distances + totals.cull_distances);
    if (entry.stage == Stage::MeshEXT) add_mesh_output_memory(needs, entry, use);
    if (entry.stage == Stage::Fragment && row.storage == kOut)
      needs.add(kLocationRule, kOutputResources, entry,
                saturating_add(use.locations_used(false), writable_resources(needs, entry).count));
  }
}

}  // namespace

extern constexpr RuleList kInterfaceRules{&kLocationRule, &kBuiltInRule, &kMeshOutputRule};
extern constexpr NeedTopic kInterfaceNeeds{.entry_point = add_interfaces};

}  // namespace irvet::vulkan
