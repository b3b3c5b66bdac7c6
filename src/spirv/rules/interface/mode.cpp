// Execution modes: their stages, their operands, and which of them are required or mutually exclusive.
#include <algorithm>
#include <tuple>
#include <vector>

#include "spirv/check/reach.h"
#include "spirv/check/topic.h"
#include "spirv/rules/interface/io.h"

namespace irvet::spirv {
namespace {

using enum ExecutionMode;
using Stage = ExecutionModel;

std::vector<std::string> vulkan_vuids();
std::vector<std::string> mesh_vuids();

constexpr Rule kTarget{"spirv.mode.target", "The target of an execution mode must be an entry point",
                       "SPIR-V OpExecutionMode"};
constexpr Rule kInstruction{"spirv.mode.instruction",
                            "OpExecutionModeId must be used exactly for the modes whose operands are ids",
                            "SPIR-V OpExecutionMode and OpExecutionModeId"};
constexpr Rule kOperand{"spirv.mode.operand", "The id operands of an execution mode must be constants", "SPIR-V 3.2.5"};
constexpr Rule kOperandType{"spirv.mode.operand-type", "A size operand of OpExecutionModeId must be an integer",
                            "SPIR-V 3.2.5", RuleTier::SpecOnly};
constexpr Rule kModeStage{"spirv.mode.stage", "An execution mode must be valid for its entry point's stage",
                          "SPIR-V 3.2.5"};
constexpr Rule kWorkgroupStage{"spirv.mode.derivative-stage",
                               "Derivative groups are allowed only in stages that have workgroups",
                               "SPV_KHR_compute_shader_derivatives", RuleTier::SpecOnly};
constexpr Rule kVulkan{"spirv.mode.vulkan",
                       "An execution mode must be one that Vulkan allows in that stage",
                       kStandalone,
                       RuleTier::Reference,
                       {},
                       vulkan_vuids};
constexpr Rule kModeRepeated{"spirv.mode.repeated",
                             "An entry point must declare a mode at most once, or once for each width or type",
                             "SPIR-V 3.2.5"};
constexpr Rule kModeMissing{"spirv.mode.missing", "An entry point must declare the modes that its stage requires",
                            "SPIR-V 2.16.2; SPV_EXT_mesh_shader"};
constexpr Rule kConflict{"spirv.mode.conflict", "An entry point must not declare mutually exclusive modes",
                         "SPIR-V 2.16.2"};
constexpr Rule kTwoSizes{"spirv.mode.two-sizes",
                         "An entry point must specify the size and shape of its workgroup in only one way",
                         "SPIR-V 2.16.1; SPV_KHR_compute_shader_derivatives", RuleTier::SpecOnly};
constexpr Rule kMeshLimits{"spirv.mode.mesh-limits",
                           "A mesh shader's maximum vertex and primitive counts must be at least 1",
                           kStandalone,
                           RuleTier::Reference,
                           {},
                           mesh_vuids};
constexpr Rule kRepack{"spirv.mode.reconvergence",
                       "An entry point with maximal reconvergence must not use instructions that repack invocations",
                       kStandalone, RuleTier::Reference, "VUID-StandaloneSpirv-MaximallyReconvergesKHR-09565"};

constexpr StageSet kModeFragment{Stage::Fragment};
constexpr StageSet kModeGeometry{Stage::Geometry};
constexpr StageSet kKernel{Stage::Kernel};
constexpr StageSet kModeMeshExt{Stage::MeshEXT};

struct StageRow {
  std::initializer_list<ExecutionMode> modes;
  StageSet stages;
  const Rule* rule = &kModeStage;
  std::string_view vuid;
};

// clang-format off
constexpr StageRow kStageRows[] = {
    {{LocalSize, LocalSizeId}, kWorkgroupStages | kKernel},
    {{OriginUpperLeft, OriginLowerLeft, PixelCenterInteger, EarlyFragmentTests, DepthReplacing, DepthGreater, DepthLess,
      DepthUnchanged, NonCoherentColorAttachmentReadEXT, NonCoherentDepthAttachmentReadEXT,
      NonCoherentStencilAttachmentReadEXT, PostDepthCoverage, EarlyAndLateFragmentTestsAMD, StencilRefReplacingEXT,
      StencilRefUnchangedFrontAMD, StencilRefGreaterFrontAMD, StencilRefLessFrontAMD, StencilRefUnchangedBackAMD,
      StencilRefGreaterBackAMD, StencilRefLessBackAMD, RequireFullQuadsKHR, PixelInterlockOrderedEXT,
      PixelInterlockUnorderedEXT, SampleInterlockOrderedEXT, SampleInterlockUnorderedEXT,
      ShadingRateInterlockOrderedEXT, ShadingRateInterlockUnorderedEXT}, kModeFragment},
    {{Invocations, InputPoints, InputLines, InputLinesAdjacency, InputTrianglesAdjacency, OutputLineStrip,
      OutputTriangleStrip}, kModeGeometry},
    {{SpacingEqual, SpacingFractionalEven, SpacingFractionalOdd, VertexOrderCw, VertexOrderCcw, PointMode, Quads,
      Isolines}, kTessellationStages},
    {{Triangles}, kModeGeometry | kTessellationStages},
    {{OutputVertices}, kModeGeometry | kTessellationStages | kMeshStages},
    {{OutputPoints}, kModeGeometry | kMeshStages},
    {{OutputLinesEXT, OutputTrianglesEXT, OutputPrimitivesEXT}, kMeshStages},
    {{LocalSizeHint, LocalSizeHintId, VecTypeHint, ContractionOff}, kKernel},
    {{QuadDerivativesKHR}, {Stage::Fragment, Stage::GLCompute}},
    {{DerivativeGroupQuadsKHR, DerivativeGroupLinearKHR}, kWorkgroupStages | kKernel, &kWorkgroupStage},
    {{OriginLowerLeft}, {}, &kVulkan, "VUID-StandaloneSpirv-OriginLowerLeft-04653"},
    {{PixelCenterInteger}, {}, &kVulkan, "VUID-StandaloneSpirv-PixelCenterInteger-04654"},
    {{NonCoherentTileAttachmentReadQCOM}, kModeFragment, &kVulkan, "VUID-StandaloneSpirv-Execution-10687"},
    {{TileShadingRateQCOM}, {Stage::GLCompute}, &kVulkan, "VUID-StandaloneSpirv-Execution-10688"},
};

/// Modes of which an entry point of these stages has at most one.
struct Choice {
  StageSet stages;
  std::initializer_list<ExecutionMode> modes;
  bool is_needed = false;
  const Rule* rule = &kConflict;
};
constexpr bool kNeeded = true, kOptional = false;

constexpr Choice kChoices[] = {
    {kModeFragment, {OriginUpperLeft, OriginLowerLeft}, kNeeded},
    {kModeFragment, {DepthGreater, DepthLess, DepthUnchanged}},
    {kModeFragment, {StencilRefUnchangedFrontAMD, StencilRefGreaterFrontAMD, StencilRefLessFrontAMD}},
    {kModeFragment, {StencilRefUnchangedBackAMD, StencilRefGreaterBackAMD, StencilRefLessBackAMD}},
    {kModeFragment, {PixelInterlockOrderedEXT, PixelInterlockUnorderedEXT, SampleInterlockOrderedEXT,
                 SampleInterlockUnorderedEXT, ShadingRateInterlockOrderedEXT, ShadingRateInterlockUnorderedEXT}},
    {kTessellationStages, {SpacingEqual, SpacingFractionalEven, SpacingFractionalOdd}},
    {kTessellationStages, {Triangles, Quads, Isolines}},
    {kTessellationStages, {VertexOrderCw, VertexOrderCcw}},
    {kModeGeometry, {InputPoints, InputLines, InputLinesAdjacency, Triangles, InputTrianglesAdjacency}, kNeeded},
    {kModeGeometry, {OutputPoints, OutputLineStrip, OutputTriangleStrip}, kNeeded},
    {kModeMeshExt, {OutputPoints, OutputLinesEXT, OutputTrianglesEXT}, kNeeded},
    {kModeMeshExt, {OutputVertices}, kNeeded},
    {kModeMeshExt, {OutputPrimitivesEXT}, kNeeded},
    {kWorkgroupStages | kKernel, {LocalSize, LocalSizeId}, kOptional, &kTwoSizes},
    {kWorkgroupStages, {DerivativeGroupQuadsKHR, DerivativeGroupLinearKHR}, kOptional, &kTwoSizes},
    {kKernel, {LocalSizeHint, LocalSizeHintId}, kOptional, &kTwoSizes},
};
// clang-format on

constexpr std::pair<ExecutionMode, std::string_view> kMeshCounts[] = {
    {OutputVertices, "VUID-StandaloneSpirv-MeshEXT-07330"},
    {OutputPrimitivesEXT, "VUID-StandaloneSpirv-MeshEXT-07331"},
};

std::vector<std::string> vulkan_vuids() {
  std::vector<std::string> vuids;
  for (const StageRow& row : kStageRows)
    if (row.rule == &kVulkan) vuids.emplace_back(row.vuid);
  return vuids;
}

std::vector<std::string> mesh_vuids() {
  return {std::string(kMeshCounts[0].second), std::string(kMeshCounts[1].second)};
}

void check_stages(Checker& checker, Inst inst, const Function& function) {
  const auto mode = inst[1].as<ExecutionMode>();
  for (const StageRow& row : kStageRows) {
    if (!function.stages.intersects(~row.stages) || (row.rule == &kVulkan && !checker.vulkan()) ||
        std::find(row.modes.begin(), row.modes.end(), mode) == row.modes.end())
      continue;
    const EntryPoint* entry = entry_reaching(checker, function, ~row.stages);
    if (!entry || entry->function != &function) continue;  // a call of an entry point is reported as such
    const Finding finding =
        row.stages.empty()
            ? checker.report({*row.rule, row.vuid}, inst[1], "Vulkan does not allow the execution mode {}", mode)
            : checker.report({*row.rule, row.vuid}, inst[1], "{} is allowed only in {}, not in {}", mode, row.stages,
                             entry->stage);
    finding.note(*entry, "the mode applies to the {}", *entry);
  }
}

void check_id_operands(Checker& checker, Inst inst) {
  const auto mode = inst[1].as<ExecutionMode>();
  if (mode == FPFastMathDefault) return;  // it names a type; see float_control.cpp
  for (const Operand operand : inst.operands(2)) {
    if (!operand.is_constant())
      checker.report(kOperand, operand, "{} requires constants, but {} comes from {}", mode, operand, operand.def())
          .note(operand.def(), "{} is defined here", operand);
    else if (mode == OpacityMicromapIdKHR)
      expect(checker, kOperand, inst, operand, pattern::bools);
    else if (is_one_of(mode, LocalSizeId, LocalSizeHintId, SubgroupsPerWorkgroupId))
      expect(checker, kOperandType, inst, operand, pattern::ints);
  }
}

void check_mode(Checker& checker, Inst inst) {
  const Definition& target = inst[0].definition();
  const Function* function = target.kind == IdKind::Function ? &checker.module.functions[target.home] : nullptr;
  if (!function || !function->is_entry_point)
    checker.report(kTarget, inst[0], "{} is declared for {}, which is not an entry point", inst[1], inst[0]);
  else
    check_stages(checker, inst, *function);

  const bool takes_ids = is_id_use(inst[2].kind());
  const bool is_unchecked = is_one_of(inst[1].as<ExecutionMode>(), MaximumRegistersIdINTEL, OpacityMicromapIdKHR);
  if (takes_ids != (inst.op() == Op::ExecutionModeId))
    checker.report({kInstruction, is_unchecked ? RuleTier::SpecOnly : RuleTier::Reference}, inst[1],
                   "{} has {}, so it must be declared with {}", inst[1], takes_ids ? "id operands" : "no id operands",
                   takes_ids ? Op::ExecutionModeId : Op::ExecutionMode);
  else if (takes_ids)
    check_id_operands(checker, inst);
}

void check_choice(Checker& checker, const EntryPoint& entry, const Choice& choice) {
  const Inst* chosen = nullptr;
  for (const ExecutionMode mode : choice.modes) {
    const Inst* found = entry.modes().find(mode);
    if (found && chosen) {
      checker
          .report(*choice.rule, entry, "{} has both {} and {}, which are mutually exclusive", entry, (*chosen)[1], mode)
          .note(*chosen, "{} is declared here", (*chosen)[1])
          .note(*found, "{} is declared here", mode);
      return;
    }
    if (found) chosen = found;
  }
  if (!chosen && choice.is_needed)
    checker.report(kModeMissing, entry, "{} needs the execution mode {}", entry, join_list(choice.modes, "or"));
}

void check_entry_modes(Checker& checker, const EntryPoint& entry) {
  for (const Choice& choice : kChoices)
    if (choice.stages.contains(entry.stage)) check_choice(checker, entry, choice);
  if (entry.stage != Stage::MeshEXT || !checker.vulkan()) return;
  for (const auto& [mode, vuid] : kMeshCounts)
    if (const Inst* count = entry.modes().find(mode); count && (*count)[2].word() == 0)
      checker.report({kMeshLimits, vuid}, (*count)[2], "{} of {} must be at least 1", mode, entry);
}

struct SortedModes {
  void compute(Checker& /*checker*/) {}
  std::vector<Inst> all;
};

void check_repeats(Checker& checker) {
  if (checker.module.execution_modes.size() < 2) return;
  const auto key = [](Inst inst) {
    const bool is_per_operand =
        is_one_of(inst[1].as<ExecutionMode>(), DenormPreserve, DenormFlushToZero, SignedZeroInfNanPreserve,
                  RoundingModeRTE, RoundingModeRTZ, FPFastMathDefault, RoundingModeRTPINTEL, RoundingModeRTNINTEL,
                  FloatingPointModeALTINTEL, FloatingPointModeIEEEINTEL);
    return std::tuple(inst[0].id(), inst[1].word(), is_per_operand ? inst[2].word() : 0);
  };
  std::vector<Inst>& modes = checker.analysis<SortedModes>().all;
  modes.assign(checker.module.execution_modes.begin(), checker.module.execution_modes.end());
  std::sort(modes.begin(), modes.end(),
            [&](Inst a, Inst b) { return std::pair(key(a), a.at()) < std::pair(key(b), b.at()); });
  for (std::size_t i = 1; i < modes.size(); ++i)
    if (key(modes[i]) == key(modes[i - 1]))
      checker.report(kModeRepeated, modes[i], "{} is declared twice for {}", modes[i][1], modes[i][0])
          .note(modes[i - 1], "the previous declaration is here");
}

bool reconverges_maximally(const EntryPoint& entry) { return entry.modes().has(MaximallyReconvergesKHR); }

void check_repack(Checker& checker, Inst inst) {
  const Function* function = checker.function();
  if (!function || !checker.vulkan() || !checker.has(Extension::KHR_maximal_reconvergence)) return;
  if (const EntryPoint* entry = entry_reaching(checker, *function, reconverges_maximally))
    note_reach(checker.report_independent(
                   kRepack, inst, "{} may repack invocations, but {} has MaximallyReconvergesKHR", inst, *entry),
               *function, *entry);
}

constexpr InstructionCheck kModeChecks[] = {
    {{Op::ExecutionMode, Op::ExecutionModeId}, check_mode},
    {{Op::TraceRayKHR, Op::TraceRayMotionNV, Op::ReorderThreadWithHintNV, Op::ReorderThreadWithHitObjectNV,
      Op::ReorderThreadWithHintEXT, Op::ReorderThreadWithHitObjectEXT, Op::HitObjectTraceRayEXT,
      Op::HitObjectReorderExecuteShaderEXT, Op::HitObjectTraceReorderExecuteEXT, Op::HitObjectTraceRayMotionEXT,
      Op::HitObjectTraceMotionReorderExecuteEXT, Op::ReportIntersectionKHR, Op::ExecuteCallableKHR},
     check_repack},
};

}  // namespace

extern constexpr Topic kModeTopic{
    .rules = {&kTarget, &kInstruction, &kOperand, &kOperandType, &kModeStage, &kWorkgroupStage, &kVulkan,
              &kModeRepeated, &kModeMissing, &kConflict, &kTwoSizes, &kMeshLimits, &kRepack},
    .instructions = kModeChecks,
    .entry_point = check_entry_modes,
    .whole_module = check_repeats,
};

}  // namespace irvet::spirv
