// Requirements of some built-ins beyond their table row: a mode, a capability, a decoration or a length.
#include "spirv/check/topic.h"
#include "spirv/rules/interface/builtin.h"

namespace irvet::spirv {
namespace {

using enum BuiltIn;
using Stage = ExecutionModel;

struct ModeRow {
  BuiltIn built_in;
  ExecutionMode mode;
  Word vuid;
};
constexpr ModeRow kModes[] = {
    {FragDepth, ExecutionMode::DepthReplacing, 4216},
    {PrimitivePointIndicesEXT, ExecutionMode::OutputPoints, 7042},
    {PrimitiveLineIndicesEXT, ExecutionMode::OutputLinesEXT, 7048},
    {PrimitiveTriangleIndicesEXT, ExecutionMode::OutputTrianglesEXT, 7054},
};

/// A per-primitive output of a MeshEXT shader, with the VUIDs for its decoration and its array length.
struct PrimitiveRow {
  BuiltIn built_in;
  Word decoration;
  Word length;
  Word block_length;
};
constexpr PrimitiveRow kPrimitiveOutputs[] = {
    {PrimitiveId, 7040, 10596, 10597},        {Layer, 7039, 10593, 10594},
    {ViewportIndex, 7060, 10602, 10603},      {PrimitiveShadingRateKHR, 7059, 10599, 10600},
    {CullPrimitiveEXT, 7038, 10589, 10590},   {PrimitivePointIndicesEXT, 0, 7046, 7046},
    {PrimitiveLineIndicesEXT, 0, 7052, 7052}, {PrimitiveTriangleIndicesEXT, 0, 7058, 7058},
};

/// The number of PrimitiveIndicesNV elements per primitive.
struct IndicesRow {
  ExecutionMode mode;
  Word corners;
  std::string_view vuid;
};
constexpr IndicesRow kIndices[] = {
    {ExecutionMode::OutputPoints, 1, "VUID-PrimitiveIndicesNV-OutputPoints-04342"},
    {ExecutionMode::OutputLinesEXT, 2, "VUID-PrimitiveIndicesNV-OutputLinesNV-04343"},
    {ExecutionMode::OutputTrianglesEXT, 3, "VUID-PrimitiveIndicesNV-OutputTrianglesNV-04344"},
};

constexpr std::string_view kLayerVuid = "VUID-Layer-Layer-04273";
constexpr std::string_view kViewportVuid = "VUID-ViewportIndex-ViewportIndex-04405";
constexpr std::string_view kPrimitiveIdVuid = "VUID-PrimitiveId-Fragment-04333";
constexpr std::string_view kClipViewVuid = "VUID-ClipDistancePerViewNV-ClipDistancePerViewNV-04194";
constexpr std::string_view kCullViewVuid = "VUID-CullDistancePerViewNV-CullDistancePerViewNV-04203";
constexpr std::string_view kLayerViewVuid = "VUID-LayerPerViewNV-LayerPerViewNV-04279";
constexpr std::string_view kMaskLengthVuid = "VUID-ViewportMaskPerViewNV-ViewportMaskPerViewNV-04415";

template <const auto& kTable, auto... kColumns>
std::vector<std::string> column_vuids() {
  std::vector<std::string> vuids;
  for (const auto& row : kTable)
    for (const Word number : {row.*kColumns...})
      if (std::string vuid = built_in_vuid(row.built_in, number);
          number != 0 && (vuids.empty() || vuids.back() != vuid))
        vuids.push_back(std::move(vuid));
  return vuids;
}

std::vector<std::string> vendor_length_vuids() {
  std::vector<std::string> vuids = vuid_list<kMaskLengthVuid>();
  for (const IndicesRow& row : kIndices) vuids.emplace_back(row.vuid);
  return vuids;
}

constexpr Rule kMode{"spirv.builtin.mode",
                     "An entry point must declare the execution modes that its built-ins require",
                     kBuiltInChapter,
                     RuleTier::Reference,
                     {},
                     column_vuids<kModes, &ModeRow::vuid>};
constexpr Rule kBuiltInNeedsCapability{
    "spirv.builtin.stage-capability",
    "Layer, ViewportIndex and PrimitiveId require an extra capability in some stages",
    kBuiltInChapter,
    RuleTier::Reference,
    {},
    vuid_list<kLayerVuid, kViewportVuid, kPrimitiveIdVuid>};
constexpr Rule kPatch{"spirv.builtin.patch", "The tessellation levels must be decorated Patch", kStandalone,
                      RuleTier::Reference, "VUID-StandaloneSpirv-TessLevelInner-10880"};
constexpr Rule kBuiltInNeedsPerPrimitive{
    "spirv.builtin.per-primitive",
    "A mesh shader's per-primitive built-in must be PerPrimitiveEXT, and any struct that contains it a Block",
    kBuiltInChapter,
    RuleTier::Reference,
    {},
    column_vuids<kPrimitiveOutputs, &PrimitiveRow::decoration>};
constexpr Rule kLength{"spirv.builtin.primitive-count",
                       "The length of a mesh shader's per-primitive array must equal OutputPrimitivesEXT",
                       kBuiltInChapter,
                       RuleTier::Reference,
                       {},
                       column_vuids<kPrimitiveOutputs, &PrimitiveRow::length, &PrimitiveRow::block_length>};
constexpr Rule kVendorLength{
    "spirv.builtin.vendor-length",
    "PrimitiveIndicesNV must match the primitive count, and ViewportMaskPerViewNV must have at most 32 elements",
    kBuiltInChapter,
    RuleTier::SpecOnly,
    {},
    vendor_length_vuids};
constexpr Rule kPerView{"spirv.builtin.per-view",
                        "A mesh shader's per-view built-ins must be decorated PerViewNV",
                        kBuiltInChapter,
                        RuleTier::SpecOnly,
                        {},
                        vuid_list<kClipViewVuid, kCullViewVuid, kLayerViewVuid>};

constexpr Rule kVolatileBuiltIn{
    "spirv.builtin.volatile",
    "Without the Vulkan memory model, built-ins that may change while a ray is traced must be Volatile", kStandalone,
    RuleTier::Tolerated, "VUID-StandaloneSpirv-VulkanMemoryModel-04678"};

constexpr Word kMaxViews = 32;

void check_primitive_output(Checker& checker, const BuiltInUse& use, const PrimitiveRow& row) {
  const bool in_block = use.part.is_member();
  if (row.decoration != 0 && use.variable.is_new) {
    if (!use.part.decorations().has(Decoration::PerPrimitiveEXT))
      use.report(checker, kBuiltInNeedsPerPrimitive, use.vuid(row.decoration),
                 "in a mesh shader, {} must be decorated PerPrimitiveEXT", use.built_in());
    if (in_block && !checker.module.decorations(use.variable.structure->id()).has(Decoration::Block))
      use.report(checker, kBuiltInNeedsPerPrimitive, use.type_vuid(), "{} contains {}, so it must be a Block",
                 *use.variable.structure, use.built_in());
  }
  const Inst* primitives = use.entry.modes().find(ExecutionMode::OutputPrimitivesEXT);
  const Type& array = *use.variable.type;
  if (primitives && array.is(TypeKind::Array) && array.count != 0 && array.count != (*primitives)[2].word())
    use.report(checker, kLength, use.vuid(in_block ? row.block_length : row.length),
               "the array of {} has {}, but OutputPrimitivesEXT is {}", use.built_in(), Counted{array.count, "element"},
               (*primitives)[2])
        .note(*primitives, "the mode is declared here");
}

void check_index_count(Checker& checker, const BuiltInUse& use) {
  const Inst* primitives = use.entry.modes().find(ExecutionMode::OutputPrimitivesEXT);
  const Type& array = use.part.type();
  if (!primitives || !array.is(TypeKind::Array) || array.count == 0) return;
  for (const IndicesRow& row : kIndices) {
    const std::uint64_t expected = std::uint64_t{row.corners} * (*primitives)[2].word();
    if (use.entry.modes().has(row.mode) && array.count != expected)
      use.report(checker, kVendorLength, row.vuid, "PrimitiveIndicesNV has {}, but the output primitives require {}",
                 Counted{array.count, "element"}, expected);
  }
}

void require_capability(Checker& checker, const BuiltInUse& use, std::string_view vuid,
                        std::initializer_list<Capability> any_of) {
  for (const Capability capability : any_of)
    if (checker.has(capability)) return;
  use.report(checker, kBuiltInNeedsCapability, vuid, "in the {} stage, {} needs the capability {}", use.entry.stage,
             use.built_in(), join_list(any_of, "or"));
}

void require_per_view(Checker& checker, const BuiltInUse& use, std::string_view vuid) {
  if (!use.has(Decoration::PerViewNV))
    use.report(checker, kPerView, vuid, "{} must be decorated PerViewNV", use.built_in());
}

/// The requirements that depend only on the variable and the stage.
void check_stage_needs(Checker& checker, const BuiltInUse& use) {
  const Stage stage = use.entry.stage;
  const bool is_before_geometry = is_one_of(stage, Stage::Vertex, Stage::TessellationEvaluation);
  switch (use.built_in()) {
    case Layer:
      if (is_before_geometry)
        require_capability(checker, use, kLayerVuid,
                           {Capability::ShaderLayer, Capability::ShaderViewportIndexLayerEXT});
      break;
    case ViewportIndex:
      if (is_before_geometry)
        require_capability(checker, use, kViewportVuid,
                           {Capability::ShaderViewportIndex, Capability::ShaderViewportIndexLayerEXT});
      break;
    case PrimitiveId:
      if (stage == Stage::Fragment)
        require_capability(
            checker, use, kPrimitiveIdVuid,
            {Capability::Geometry, Capability::Tessellation, Capability::MeshShadingEXT, Capability::MeshShadingNV});
      break;
    case TessLevelOuter:
    case TessLevelInner:
      if (!use.has(Decoration::Patch))
        report_io(checker, kPatch, use.variable, use.entry, "{} must be decorated Patch", use.built_in());
      break;
    case ClipDistancePerViewNV: return require_per_view(checker, use, kClipViewVuid);
    case CullDistancePerViewNV: return require_per_view(checker, use, kCullViewVuid);
    case LayerPerViewNV: return require_per_view(checker, use, kLayerViewVuid);
    case ViewportMaskPerViewNV:
      if (const Type& type = use.part.type(); !type.element().is_any_array() && type.count > kMaxViews)
        use.report(checker, kVendorLength, kMaskLengthVuid, "{} has {} elements, but there are at most {} views",
                   use.built_in(), type.count, kMaxViews);
      break;
    default:
      if (use.variable.use && use.row.volatile_stages().contains(stage) &&
          !checker.has(Capability::VulkanMemoryModel) && !use.has(Decoration::Volatile))
        use.report(checker, kVolatileBuiltIn, kVolatileBuiltIn.vuid, "in the {} stage, {} must be decorated Volatile",
                   stage, use.built_in());
  }
}

}  // namespace

void check_built_in_needs(Checker& checker, const BuiltInUse& use) {
  if (use.variable.is_new) check_stage_needs(checker, use);
  for (const ModeRow& row : kModes) {
    const bool is_unused_depth = row.built_in == FragDepth && !use.variable.use;  // only a write needs the mode
    if (row.built_in == use.built_in() && !is_unused_depth && !use.entry.modes().has(row.mode))
      use.report(checker, kMode, use.vuid(row.vuid), "{} uses {}, so it needs the execution mode {}", use.entry,
                 row.built_in, row.mode);
  }
  if (use.built_in() == PrimitiveIndicesNV) check_index_count(checker, use);
  if (use.entry.stage != Stage::MeshEXT) return;
  for (const PrimitiveRow& row : kPrimitiveOutputs)
    if (row.built_in == use.built_in()) check_primitive_output(checker, use, row);
}

extern constexpr Topic kBuiltInNeedsTopic{.rules = {&kMode, &kBuiltInNeedsCapability, &kPatch,
                                                    &kBuiltInNeedsPerPrimitive, &kLength, &kVendorLength, &kPerView,
                                                    &kVolatileBuiltIn}};

}  // namespace irvet::spirv
