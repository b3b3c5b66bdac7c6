// Floating-point controls: rounding modes, fast math, and the execution modes that set their defaults.
#include <algorithm>
#include <tuple>
#include <vector>

#include "spirv/check/reach.h"
#include "spirv/check/topic.h"
#include "spirv/grammar/ext_enums.h"
#include "spirv/rules/decorations/decoration_target.h"

namespace irvet::spirv {
namespace {

constexpr Rule kRoundingTarget{"spirv.float-control.rounding-target",
                               "FPRoundingMode must decorate a floating-point conversion; in a shader, an OpFConvert",
                               "SPIR-V 2.16.2; OpenCL SPIR-V Environment, Rounding Modes for Conversions"};
constexpr Rule kRoundingUse{
    "spirv.float-control.rounding-use",
    "In a shader, a conversion with FPRoundingMode must only be stored, as 16-bit floats, to a buffer or an output",
    "SPIR-V 2.16.2"};
constexpr Rule kRoundingMode{"spirv.float-control.rounding-mode", "In Vulkan, FPRoundingMode must be RTE or RTZ",
                             "Vulkan, Standalone SPIR-V Validation", RuleTier::Reference,
                             "VUID-StandaloneSpirv-FPRoundingMode-04675"};
constexpr Rule kTransform{"spirv.float-control.transform", "AllowTransform requires AllowContract and AllowReassoc",
                          "SPV_KHR_float_controls2"};
constexpr Rule kDefault{"spirv.float-control.default",
                        "FPFastMathDefault must have a floating-point scalar type and a constant mask without Fast",
                        "SPV_KHR_float_controls2"};
constexpr Rule kOlderControl{"spirv.float-control.older-control",
                             "An entry point with FPFastMathDefault must not use the controls that this mode replaces",
                             "SPV_KHR_float_controls2"};
constexpr Rule kContradiction{"spirv.float-control.contradiction",
                              "An entry point must have at most one denormal mode and one rounding mode for each width",
                              "SPIR-V 2.16.1", RuleTier::SpecOnly};

template <typename... Flag>
constexpr Word mask_of(Flag... flags) {
  return (static_cast<Word>(flags) | ...);
}

void check_transform(Checker& checker, Place place, Word mask) {
  constexpr Word kNeeded = mask_of(FPFastMathMode::AllowContract, FPFastMathMode::AllowReassoc);
  if (has_flag(mask, FPFastMathMode::AllowTransform) && (mask & kNeeded) != kNeeded)
    checker.report(kTransform, place, "AllowTransform also requires {}", static_cast<FPFastMathMode>(kNeeded & ~mask));
}

bool has_fast_math_default(const EntryPoint& entry) { return entry.modes().has(ExecutionMode::FPFastMathDefault); }

/// `inst` has the decoration, or uses a constant that has it.
void reject_under_default(Checker& checker, Inst inst, const Decorated& decoration) {
  const bool is_fast =
      decoration.kind == Decoration::FPFastMathMode && has_flag(decoration.value(), FPFastMathMode::Fast);
  if ((!is_fast && decoration.kind != Decoration::NoContraction) || !checker.has(Capability::FloatControls2)) return;
  checker.look_beyond_form();
  const Function* function = inst.op() == Op::Function ? nullptr : checker.module.function_at(inst.at());
  if (const EntryPoint* entry = function ? entry_reaching(checker, *function, has_fast_math_default) : nullptr)
    note_reach(checker
                   .report_independent(kOlderControl, inst, "{} cannot be used in {}, which has FPFastMathDefault",
                                       is_fast ? "Fast" : "NoContraction", *entry)
                   .note(decoration, "the decoration is here"),
               *function, *entry)
        .help("decorate it with FPFastMathMode and only the flags that it needs");
}

bool has_computed_constants(const Checker& checker) {
  return checker.has(Capability::FloatControls2) && checker.module.uses_opcode(Op::SpecConstantOp);
}

void check_constant_operands(Checker& checker, Inst inst) {
  for (const Operand operand : inst.operands())
    if (is_id_use(operand.kind()) && operand.op() == Op::SpecConstantOp)
      for (const Decoration kind : {Decoration::FPFastMathMode, Decoration::NoContraction})
        if (const Decorated* decoration = checker.module.decorations(operand.id()).find(kind))
          reject_under_default(checker, inst, *decoration);
}

void check_fast_math_default(Checker& checker, Inst inst) {
  using enum FPFastMathMode;
  if (inst[1].as<ExecutionMode>() != ExecutionMode::FPFastMathDefault) return;
  if (!inst[2].as_type().is(TypeKind::Float))
    checker.report(kDefault, inst[2], "FPFastMathDefault is set for {}, which is not a floating-point scalar type",
                   inst[2]);
  const std::optional<std::uint64_t> value = inst[3].type().is_int(32) ? inst[3].constant() : std::nullopt;
  const auto mask = static_cast<Word>(value.value_or(0));
  const Word excess = mask & ~mask_of(NotNaN, NotInf, NSZ, AllowRecip, AllowContract, AllowReassoc, AllowTransform);
  if (!value)
    checker.report(kDefault, inst[3], "the mask {} must be a 32-bit integer constant that cannot be specialised",
                   inst[3]);
  else if (excess != 0)
    checker.report(kDefault, inst[3], "a default mask cannot have {}", static_cast<FPFastMathMode>(excess));
  check_transform(checker, inst[3], mask);
}

void check_older_modes(Checker& checker, const EntryPoint& entry) {
  const Inst* fast_math = entry.modes().find(ExecutionMode::FPFastMathDefault);
  if (!fast_math) return;
  for (const ExecutionMode mode : {ExecutionMode::ContractionOff, ExecutionMode::SignedZeroInfNanPreserve})
    if (const Inst* older = entry.modes().find(mode))
      checker.report(kOlderControl, *older, "{} has both {} and FPFastMathDefault", entry, mode)
          .note(*fast_math, "FPFastMathDefault is declared here");
}

struct WidthModes {
  void compute(Checker& /*checker*/) { sorted.clear(); }
  std::vector<Inst> sorted;
};

bool is_denormal_mode(Inst inst) {
  return is_one_of(inst[1].as<ExecutionMode>(), ExecutionMode::DenormPreserve, ExecutionMode::DenormFlushToZero);
}

void check_contradictions(Checker& checker) {
  using enum ExecutionMode;
  std::vector<Inst>& modes = checker.analysis<WidthModes>().sorted;
  for (const Inst inst : checker.module.execution_modes)
    if (is_denormal_mode(inst) || is_one_of(inst[1].as<ExecutionMode>(), RoundingModeRTE, RoundingModeRTZ,
                                            RoundingModeRTPINTEL, RoundingModeRTNINTEL))
      modes.push_back(inst);
  const auto key = [](Inst inst) { return std::tuple(inst[0].id(), is_denormal_mode(inst), inst[2].word()); };
  std::sort(modes.begin(), modes.end(),
            [&](Inst a, Inst b) { return std::pair(key(a), a.at()) < std::pair(key(b), b.at()); });
  for (std::size_t i = 1; i < modes.size(); ++i) {
    const Inst first = modes[i - 1];
    const Inst second = modes[i];
    if (key(first) == key(second) && first[1].word() != second[1].word())
      checker
          .report(kContradiction, second, "{} has both {} and {} for {}-bit floats", second[0], first[1], second[1],
                  second[2])
          .note(first, "{} is declared here", first[1]);
  }
}

bool rounds_in_shader(const Checker& checker) {
  return checker.has(Capability::Shader) && checker.module.uses_opcode(Op::FConvert) &&
         checker.module.uses_enumerant(Decoration::FPRoundingMode);
}

void check_rounded_operands(Checker& checker, Inst inst) {
  using enum StorageClass;
  constexpr StorageSet kStored{StorageBuffer, PhysicalStorageBuffer, Uniform, PushConstant, Input, Output};
  const bool only_describes =
      is_ext_inst(inst.op()) && (is_non_semantic(inst.ext_set()) || is_debug_info(inst.ext_set()));
  if (!checker.function() || only_describes || inst.op() == Op::FConvert) return;
  for (const Operand operand : inst.operands()) {
    if (!is_id_use(operand.kind()) || operand.op() != Op::FConvert ||
        !checker.module.decorations(operand.id()).has(Decoration::FPRoundingMode))
      continue;
    const bool is_stored = inst.op() == Op::Store && operand.at() == inst[1].at();
    if (is_stored && operand.type().width == 16 && kStored.contains(inst[0].type().storage)) continue;
    checker
        .report_independent(
            kRoundingUse, operand,
            "{} has FPRoundingMode, so it can only be stored, as 16-bit floats, to a buffer or an output", operand)
        .note(operand.def(), "the conversion is here");
  }
}

constexpr InstructionCheck kFloatControlChecks[] = {{{Op::ExecutionModeId}, check_fast_math_default}};

}  // namespace

void check_rounding_mode(Checker& checker, const DecorationTarget& target, const Decorated& decoration) {
  const Inst inst = target.inst;
  const auto mode = decoration.parameter().as<FPRoundingMode>();
  if (checker.vulkan() && !is_one_of(mode, FPRoundingMode::RTE, FPRoundingMode::RTZ))
    report_decoration(checker, kRoundingMode, target, decoration,
                      "rounding mode {} is not allowed in Vulkan; expected RTE or RTZ", mode);

  if (inst.op() == Op::FConvert) return;
  if (checker.has(Capability::Shader)) {
    report_decoration(checker, kRoundingTarget, target, decoration,
                      "in a shader, FPRoundingMode must decorate an OpFConvert, but {} comes from {}", target, inst);
    return;
  }
  const bool divides_or_roots =
      inst.op() == Op::FDiv || (inst.ext_set() == ExtSet::OpenClStd && inst.ext_op<OpenClStdOp>() == OpenClStdOp::Sqrt);
  if (is_one_of(inst.op(), Op::ConvertFToU, Op::ConvertFToS, Op::ConvertSToF, Op::ConvertUToF) ||
      (divides_or_roots && checker.has(Capability::RoundedDivideSqrtINTEL)))
    return;
  const Finding finding = report_decoration(
      checker, kRoundingTarget, target, decoration,
      "FPRoundingMode must decorate a conversion to or from floats, but {} comes from {}", target, inst);
  if (divides_or_roots) finding.help("declare the capability RoundedDivideSqrtINTEL");
}

void check_fast_math(Checker& checker, const DecorationTarget& target, const Decorated& decoration) {
  check_transform(checker, decoration.parameter(), decoration.value());
  reject_under_default(checker, target.inst, decoration);
}

void check_no_contraction(Checker& checker, const DecorationTarget& target, const Decorated& decoration) {
  reject_under_default(checker, target.inst, decoration);
}

extern constexpr Topic kFloatControlTopic{
    .rules = {&kRoundingTarget, &kRoundingMode, &kTransform, &kDefault, &kOlderControl, &kContradiction},
    .instructions = kFloatControlChecks,
    .entry_point = check_older_modes,
    .whole_module = check_contradictions,
};

extern constexpr Topic kFastConstantTopic{.applies = has_computed_constants,
                                          .every_instruction = check_constant_operands};

extern constexpr Topic kRoundedValueTopic{
    .rules = {&kRoundingUse},
    .applies = rounds_in_shader,
    .every_instruction = check_rounded_operands,
};

}  // namespace irvet::spirv
