// Derivative instructions.
#include "spirv/rules/values/derivative.h"

#include "spirv/check/reach.h"
#include "spirv/check/topic.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr Rule kDerivativeResultType{"spirv.derivative.result-type",
                                     "A derivative must be a 32-bit floating-point scalar or vector", "SPIR-V 3.3.16"};
constexpr Rule kDerivativeOperandType{"spirv.derivative.operand-type",
                                      "A derivative must have the same type as its operand", "SPIR-V 3.3.16"};
constexpr Rule kStage{"spirv.derivative.stage",
                      "Derivatives, explicit or implicit, are allowed only in fragment, compute, task and mesh shaders",
                      "SPIR-V 3.3.16; SPV_KHR_compute_shader_derivatives"};
constexpr Rule kGroupMode{"spirv.derivative.group-mode",
                          "A compute, task or mesh shader that takes derivatives must declare a derivative group",
                          "SPV_KHR_compute_shader_derivatives"};
constexpr Rule kGroupExtension{"spirv.derivative.group-extension",
                               "Explicit derivatives outside fragment shaders need the extension for derivative groups",
                               "SPV_KHR_compute_shader_derivatives", RuleTier::Tolerated};

constexpr StageSet kGroupStages{ExecutionModel::GLCompute, ExecutionModel::TaskEXT, ExecutionModel::MeshEXT};

bool lacks_derivative_group(const EntryPoint& entry) {
  return kGroupStages.contains(entry.stage) &&
         entry.modes().count_of(ExecutionMode::DerivativeGroupQuadsKHR, ExecutionMode::DerivativeGroupLinearKHR) == 0;
}

void require_stage_and_group(Checker& checker, Inst inst, const Rule& group_rule) {
  limit_stages(checker, kStage, inst, kGroupStages | StageSet{ExecutionModel::Fragment});
  const Function* function = checker.function();
  if (!function || !function->stages.intersects(kGroupStages)) return;
  if (const EntryPoint* entry = entry_reaching(checker, *function, lacks_derivative_group))
    note_reach(checker.report_independent(group_rule, inst, "{} takes a derivative, but {} has no derivative group",
                                          inst, *entry),
               *function, *entry)
        .help("declare the execution mode DerivativeGroupQuadsKHR or DerivativeGroupLinearKHR");
}

void check_derivative(Checker& checker, Inst inst) {
  const bool may_be_half = checker.has(Extension::AMD_gpu_shader_half_float);
  expect(checker, kDerivativeResultType, inst, inst.result_type(),
         (may_be_half ? floats.of_width(16, 32) : float32).or_vector());
  const bool has_group_extension =
      checker.has(Extension::KHR_compute_shader_derivatives, Extension::NV_compute_shader_derivatives);
  require_stage_and_group(checker, inst, has_group_extension ? kGroupMode : kGroupExtension);
}

constexpr Signature kDerivativeSignatures[] = {
    {{Op::DPdx, Op::DPdy, Op::Fwidth, Op::DPdxFine, Op::DPdyFine, Op::FwidthFine, Op::DPdxCoarse, Op::DPdyCoarse,
      Op::FwidthCoarse},
     floats.or_vector(),
     {same_as_result},
     check_derivative},
};

constexpr InstructionCheck kImplicitLodChecks[] = {
    {{Op::ImageSampleImplicitLod, Op::ImageSampleDrefImplicitLod, Op::ImageSampleProjImplicitLod,
      Op::ImageSampleProjDrefImplicitLod, Op::ImageSparseSampleImplicitLod, Op::ImageSparseSampleDrefImplicitLod},
     require_derivatives},
};

}  // namespace

void require_derivatives(Checker& checker, Inst inst) { require_stage_and_group(checker, inst, kGroupMode); }

extern constexpr Topic kDerivativeTopic{
    .rules = {&kDerivativeResultType, &kDerivativeOperandType, &kStage, &kGroupMode, &kGroupExtension},
    .signatures = kDerivativeSignatures,
    .signature_rules = {&kDerivativeResultType, &kDerivativeOperandType},
};

extern constexpr Topic kImplicitLodTopic{
    .applies =
        [](const Checker& checker) { return checker.module.stages.intersects(~StageSet{ExecutionModel::Fragment}); },
    .instructions = kImplicitLodChecks,
};

}  // namespace irvet::spirv
