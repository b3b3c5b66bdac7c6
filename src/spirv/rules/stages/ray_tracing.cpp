// The instructions of ray tracing pipelines.
#include "spirv/check/reach.h"
#include "spirv/check/topic.h"
#include "spirv/rules/stages/ray.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr Rule kRayTracingResultType{"spirv.ray-tracing.result-type", "OpReportIntersectionKHR must return a Boolean",
                                     "SPV_KHR_ray_tracing"};
constexpr Rule kRayTracingOperandType{
    "spirv.ray-tracing.operand-type",
    "Ray parameters must be 32-bit numbers, and a payload must be a variable in a payload storage class",
    "SPV_KHR_ray_tracing"};
constexpr Rule kRayTracingStage{"spirv.ray-tracing.stage",
                                "A ray tracing instruction must only be used in the stages that support it",
                                "SPV_KHR_ray_tracing"};
constexpr Rule kFlags{"spirv.ray-tracing.flag-capability",
                      "The ray flag ForceOpacityMicromap2StateKHR requires the capability RayTracingOpacityMicromapKHR",
                      "SPV_KHR_opacity_micromap", RuleTier::Reference,
                      "VUID-RuntimeSpirv-RayTracingOpacityMicromapKHR-11542"};
constexpr Rule kVendorType{"spirv.ray-tracing.vendor-type",
                           "NVIDIA's ray tracing instructions must have the types that their extensions specify",
                           "SPV_NV_ray_tracing; SPV_NV_ray_tracing_motion_blur; SPV_NV_displacement_micromap",
                           RuleTier::SpecOnly};
constexpr Rule kVendorStage{"spirv.ray-tracing.vendor-stage",
                            "NVIDIA's ray tracing instructions must only be used in the stages that support them",
                            "SPV_NV_ray_tracing; SPV_NV_ray_tracing_motion_blur", RuleTier::SpecOnly};

constexpr StageSet kCallingStages = kTracingStages | StageSet{ExecutionModel::CallableKHR};

void check_trace(Checker& checker, Inst inst) {
  limit_stages(checker, kRayTracingStage, inst, kTracingStages);
  check_ray_flags(checker, inst[1]);
  require_variable(checker, kRayTracingOperandType, inst[10]);
}

void check_callable(Checker& checker, Inst inst) {
  limit_stages(checker, kRayTracingStage, inst, kCallingStages);
  require_variable(checker, kRayTracingOperandType, inst[1]);
}

void check_report(Checker& checker, Inst inst) {
  limit_stages(checker, kRayTracingStage, inst, {ExecutionModel::IntersectionKHR});
}

void check_any_hit(Checker& checker, Inst inst) {
  limit_stages(checker, kRayTracingStage, inst, {ExecutionModel::AnyHitKHR});
}

void check_vendor_stage(Checker& checker, Inst inst) {
  const bool ends_hit = is_one_of(inst.op(), Op::IgnoreIntersectionNV, Op::TerminateRayNV);
  limit_stages(checker, kVendorStage, inst,
               ends_hit                             ? StageSet{ExecutionModel::AnyHitKHR}
               : inst.op() == Op::ExecuteCallableNV ? kCallingStages
                                                    : kTracingStages);
}

template <Word kIndex>
void check_other_ray_flags(Checker& checker, Inst inst) {
  checker.beyond_reference_if(true, [&] { check_ray_flags(checker, inst[kIndex]); });
}

constexpr InstructionCheck kRayFlagChecks[] = {
    {{Op::TraceRayMotionNV, Op::HitObjectRecordMissEXT, Op::HitObjectRecordMissMotionEXT}, check_other_ray_flags<1>},
    {{Op::HitObjectTraceRayNV, Op::HitObjectTraceRayMotionNV, Op::HitObjectTraceRayEXT, Op::HitObjectTraceRayMotionEXT,
      Op::HitObjectTraceReorderExecuteEXT, Op::HitObjectTraceMotionReorderExecuteEXT},
     check_other_ray_flags<2>},
};

constexpr TypePattern kCallableData =
    pointers.in({StorageClass::CallableDataKHR, StorageClass::IncomingCallableDataKHR});

// clang-format off
constexpr Signature kRayTracingSignatures[] = {
    {{Op::TraceRayKHR}, anything,
     {kScene, int32, int32, int32, int32, int32, kFloat3, float32, kFloat3, float32, kPayload}, check_trace},
    {{Op::ExecuteCallableKHR}, anything, {uint32, kCallableData}, check_callable},
    {{Op::ReportIntersectionKHR}, bools, {float32, uint32}, check_report},
    {{Op::IgnoreIntersectionKHR, Op::TerminateRayKHR}, anything, {}, check_any_hit},
};

constexpr Signature kVendorSignatures[] = {
    {{Op::TraceNV}, anything,
     {kScene, int32, int32, int32, int32, int32, kFloat3, float32, kFloat3, float32, int32}, check_vendor_stage},
    {{Op::TraceMotionNV}, anything,
     {kScene, int32, int32, int32, int32, int32, kFloat3, float32, kFloat3, float32, float32, int32},
     check_vendor_stage},
    {{Op::TraceRayMotionNV}, anything,
     {kScene, int32, int32, int32, int32, int32, kFloat3, float32, kFloat3, float32, float32, kPayload},
     check_vendor_stage},
    {{Op::ExecuteCallableNV}, anything, {int32, int32}, check_vendor_stage},
    {{Op::IgnoreIntersectionNV, Op::TerminateRayNV}, anything, {}, check_vendor_stage},
    {{Op::FetchMicroTriangleVertexPositionNV}, kFloat3, {kScene, int32, int32, int32, ints.vector(2)}},
    {{Op::FetchMicroTriangleVertexBarycentricNV}, float32.vector(2), {kScene, int32, int32, int32, ints.vector(2)}},
};
// clang-format on

}  // namespace

void check_transform(Checker& checker, const Rule& rule, Inst inst) {
  if (inst.type().element().count != 3)
    checker.report(rule, inst.result_type(), "the result of {} is {}, but must have 4 columns of 3 components", inst,
                   inst.type());
}

void require_variable(Checker& checker, const Rule& rule, Operand operand) {
  if (operand.exists() && !is_variable(operand.op()))
    checker.report(rule, operand, "{} comes from {}, but must be a variable", operand.role(), operand.def())
        .note(operand.def(), "{} is defined here", operand);
}

void check_ray_flags(Checker& checker, Operand flags) {
  if (has_flag(static_cast<Word>(flags.constant().value_or(0)), RayFlags::ForceOpacityMicromap2StateKHR) &&
      !checker.has(Capability::RayTracingOpacityMicromapKHR))
    checker.report(kFlags, flags,
                   "{} has ForceOpacityMicromap2StateKHR, which requires the capability RayTracingOpacityMicromapKHR",
                   flags.role());
}

extern constexpr Topic kRayTracingTopic{
    .rules = {&kRayTracingResultType, &kRayTracingOperandType, &kRayTracingStage, &kFlags},
    .signatures = kRayTracingSignatures,
    .signature_rules = {&kRayTracingResultType, &kRayTracingOperandType},
    .instructions = kRayFlagChecks,
};

extern constexpr Topic kVendorRayTracingTopic{
    .rules = {&kVendorType, &kVendorStage},
    .signatures = kVendorSignatures,
    .signature_rules = {&kVendorType, &kVendorType},
};

}  // namespace irvet::spirv
