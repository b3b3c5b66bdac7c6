// Hit objects, and the reordering of invocations.
#include "spirv/check/reach.h"
#include "spirv/check/topic.h"
#include "spirv/rules/stages/ray.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr std::string_view kHitObjectSpec = "SPV_EXT_shader_invocation_reorder; SPV_NV_shader_invocation_reorder";

constexpr Rule kHitObjectResultType{"spirv.hit-object.result-type",
                                    "A hit object query must return the type of the queried property", kHitObjectSpec};
constexpr Rule kHitObjectOperandType{"spirv.hit-object.operand-type",
                                     "A hit object instruction requires a pointer to the object, 32-bit numbers, and "
                                     "variables for payloads and attributes",
                                     kHitObjectSpec};
constexpr Rule kHitObjectStage{"spirv.hit-object.stage",
                               "Hit objects must only be used in ray generation, closest hit and miss shaders, and "
                               "reordering only in ray generation shaders",
                               kHitObjectSpec};
constexpr Rule kHint{"spirv.hit-object.hint", "A reorder instruction must have both Hint and Bits, or neither",
                     kHitObjectSpec};
constexpr Rule kMotion{
    "spirv.hit-object.motion-record",
    "Recording a hit or miss with motion requires the same types and stages as recording one without motion",
    "SPV_NV_shader_invocation_reorder", RuleTier::SpecOnly};

constexpr TypePattern kNv = pointer_to(declared_by(Op::TypeHitObjectNV));
constexpr TypePattern kExt = pointer_to(declared_by(Op::TypeHitObjectEXT));
constexpr TypePattern kNvAttributes = pointers.in({StorageClass::HitObjectAttributeNV});
constexpr TypePattern kExtAttributes = pointers.in({StorageClass::HitObjectAttributeEXT});

void check_hit_object_stage(Checker& checker, Inst inst) {
  limit_stages(checker, kHitObjectStage, inst, kTracingStages);
}

void check_motion_stage(Checker& checker, Inst inst) { limit_stages(checker, kMotion, inst, kTracingStages); }

void check_matrix(Checker& checker, Inst inst) {
  check_hit_object_stage(checker, inst);
  check_transform(checker, kHitObjectResultType, inst);
}

/// For an instruction whose operand `kIndex` is a payload or attributes.
template <Word kIndex>
void variable_at(Checker& checker, Inst inst) {
  check_hit_object_stage(checker, inst);
  require_variable(checker, kHitObjectOperandType, inst[kIndex]);
}

/// For an instruction that reorders. Its Hint follows its payload, if it has one.
template <Word kIndex>
void hint_at(Checker& checker, Inst inst) {
  limit_stages(checker, kHitObjectStage, inst, {ExecutionModel::RayGenerationKHR});
  if constexpr (kIndex > 1) require_variable(checker, kHitObjectOperandType, inst[kIndex - 1]);
  if (inst.size() == kIndex + 1)
    checker.report(kHint, inst[kIndex], "{} has a Hint operand, but no Bits operand", inst);
}

// clang-format off
constexpr Signature kHitObjectSignatures[] = {
    {{Op::ReorderThreadWithHintNV, Op::ReorderThreadWithHintEXT}, anything, {int32, int32}, hint_at<0>},

    {{Op::ReorderThreadWithHitObjectEXT}, anything, {kExt, int32, int32}, hint_at<1>},
    {{Op::HitObjectReorderExecuteShaderEXT}, anything, {kExt, kPayload, int32, int32}, hint_at<2>},
    {{Op::HitObjectTraceReorderExecuteEXT}, anything,
     {kExt, kScene, int32, int32, int32, int32, int32, kFloat3, float32, kFloat3, float32, kPayload, int32, int32},
     hint_at<12>},
    {{Op::HitObjectTraceMotionReorderExecuteEXT}, anything,
     {kExt, kScene, int32, int32, int32, int32, int32, kFloat3, float32, kFloat3, float32, float32, kPayload, int32,
      int32},
     hint_at<13>},
    {{Op::HitObjectTraceRayEXT}, anything,
     {kExt, kScene, int32, int32, int32, int32, int32, kFloat3, float32, kFloat3, float32, kPayload}, variable_at<11>},
    {{Op::HitObjectTraceRayMotionEXT}, anything,
     {kExt, kScene, int32, int32, int32, int32, int32, kFloat3, float32, kFloat3, float32, float32, kPayload},
     variable_at<12>},
    {{Op::HitObjectRecordFromQueryEXT}, anything, {kExt, kRayQuery, int32, kExtAttributes, uint32}, variable_at<3>},
    {{Op::HitObjectRecordMissEXT, Op::HitObjectRecordMissMotionEXT}, anything,
     {kExt, int32, uint32, kFloat3, float32, kFloat3, float32, float32}, check_hit_object_stage},
    {{Op::HitObjectRecordEmptyEXT}, anything, {kExt}, check_hit_object_stage},
    {{Op::HitObjectExecuteShaderEXT}, anything, {kExt, kPayload}, variable_at<1>},
    {{Op::HitObjectGetAttributesEXT}, anything, {kExt, kExtAttributes}, variable_at<1>},
    {{Op::HitObjectSetShaderBindingTableRecordIndexEXT}, anything, {kExt, int32}, check_hit_object_stage},
    {{Op::HitObjectIsEmptyEXT, Op::HitObjectIsHitEXT, Op::HitObjectIsMissEXT}, bools, {kExt}, check_hit_object_stage},
    {{Op::HitObjectGetHitKindEXT, Op::HitObjectGetPrimitiveIndexEXT, Op::HitObjectGetGeometryIndexEXT,
      Op::HitObjectGetInstanceIdEXT, Op::HitObjectGetInstanceCustomIndexEXT, Op::HitObjectGetRayFlagsEXT,
      Op::HitObjectGetShaderBindingTableRecordIndexEXT},
     int32, {kExt}, check_hit_object_stage},
    {{Op::HitObjectGetShaderRecordBufferHandleEXT}, int32.vector(2), {kExt}, check_hit_object_stage},
    {{Op::HitObjectGetRayTMinEXT, Op::HitObjectGetRayTMaxEXT, Op::HitObjectGetCurrentTimeEXT},
     float32, {kExt}, check_hit_object_stage},
    {{Op::HitObjectGetObjectRayOriginEXT, Op::HitObjectGetObjectRayDirectionEXT, Op::HitObjectGetWorldRayOriginEXT,
      Op::HitObjectGetWorldRayDirectionEXT},
     kFloat3, {kExt}, check_hit_object_stage},
    {{Op::HitObjectGetObjectToWorldEXT, Op::HitObjectGetWorldToObjectEXT}, kTransform, {kExt}, check_matrix},
    {{Op::HitObjectGetIntersectionTriangleVertexPositionsEXT}, array_of(kFloat3, 3), {kExt}, check_hit_object_stage},

    {{Op::ReorderThreadWithHitObjectNV}, anything, {kNv, int32, int32}, hint_at<1>},
    {{Op::HitObjectTraceRayNV}, anything,
     {kNv, kScene, int32, int32, int32, int32, int32, kFloat3, float32, kFloat3, float32, kPayload}, variable_at<11>},
    {{Op::HitObjectTraceRayMotionNV}, anything,
     {kNv, kScene, int32, int32, int32, int32, int32, kFloat3, float32, kFloat3, float32, float32, kPayload},
     variable_at<12>},
    {{Op::HitObjectRecordHitNV}, anything,
     {kNv, kScene, int32, int32, int32, uint32, int32, int32, kFloat3, float32, kFloat3, float32, kNvAttributes},
     variable_at<12>},
    {{Op::HitObjectRecordHitWithIndexNV}, anything,
     {kNv, kScene, int32, int32, int32, uint32, uint32, kFloat3, float32, kFloat3, float32, kNvAttributes},
     variable_at<11>},
    {{Op::HitObjectRecordMissNV}, anything, {kNv, uint32, kFloat3, float32, kFloat3, float32}, check_hit_object_stage},
    {{Op::HitObjectRecordEmptyNV}, anything, {kNv}, check_hit_object_stage},
    {{Op::HitObjectExecuteShaderNV}, anything, {kNv, kPayload}, variable_at<1>},
    {{Op::HitObjectGetAttributesNV}, anything, {kNv, kNvAttributes}, variable_at<1>},
    {{Op::HitObjectIsEmptyNV, Op::HitObjectIsHitNV, Op::HitObjectIsMissNV, Op::HitObjectIsSphereHitNV,
      Op::HitObjectIsLSSHitNV},
     bools, {kNv}, check_hit_object_stage},
    {{Op::HitObjectGetHitKindNV, Op::HitObjectGetPrimitiveIndexNV, Op::HitObjectGetGeometryIndexNV,
      Op::HitObjectGetInstanceIdNV, Op::HitObjectGetInstanceCustomIndexNV, Op::HitObjectGetClusterIdNV,
      Op::HitObjectGetShaderBindingTableRecordIndexNV},
     int32, {kNv}, check_hit_object_stage},
    {{Op::HitObjectGetShaderRecordBufferHandleNV}, int32.vector(2), {kNv}, check_hit_object_stage},
    {{Op::HitObjectGetRayTMinNV, Op::HitObjectGetRayTMaxNV, Op::HitObjectGetCurrentTimeNV,
      Op::HitObjectGetSphereRadiusNV},
     float32, {kNv}, check_hit_object_stage},
    {{Op::HitObjectGetObjectRayOriginNV, Op::HitObjectGetObjectRayDirectionNV, Op::HitObjectGetWorldRayOriginNV,
      Op::HitObjectGetWorldRayDirectionNV, Op::HitObjectGetSpherePositionNV},
     kFloat3, {kNv}, check_hit_object_stage},
    {{Op::HitObjectGetObjectToWorldNV, Op::HitObjectGetWorldToObjectNV}, kTransform, {kNv}, check_matrix},
    {{Op::HitObjectGetLSSPositionsNV}, array_of(kFloat3, 2), {kNv}, check_hit_object_stage},
    {{Op::HitObjectGetLSSRadiiNV}, array_of(float32, 2), {kNv}, check_hit_object_stage},
};

constexpr Signature kMotionSignatures[] = {
    {{Op::HitObjectRecordHitMotionNV}, anything,
     {kNv, kScene, int32, int32, int32, int32, int32, int32, kFloat3, float32, kFloat3, float32, float32,
      kNvAttributes},
     check_motion_stage},
    {{Op::HitObjectRecordHitWithIndexMotionNV}, anything,
     {kNv, kScene, int32, int32, int32, int32, int32, kFloat3, float32, kFloat3, float32, float32, kNvAttributes},
     check_motion_stage},
    {{Op::HitObjectRecordMissMotionNV}, anything, {kNv, int32, kFloat3, float32, kFloat3, float32, float32},
     check_motion_stage},
};
// clang-format on

}  // namespace

extern constexpr Topic kHitObjectTopic{
    .rules = {&kHitObjectResultType, &kHitObjectOperandType, &kHitObjectStage, &kHint},
    .signatures = kHitObjectSignatures,
    .signature_rules = {&kHitObjectResultType, &kHitObjectOperandType},
};

extern constexpr Topic kHitObjectMotionTopic{
    .rules = {&kMotion},
    .signatures = kMotionSignatures,
    .signature_rules = {&kMotion, &kMotion},
};

}  // namespace irvet::spirv
