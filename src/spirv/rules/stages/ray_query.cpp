// Ray queries.
#include "spirv/check/topic.h"
#include "spirv/rules/stages/ray.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr Rule kRayQueryResultType{"spirv.ray-query.result-type",
                                   "A ray query instruction must return the type of the queried property",
                                   "SPV_KHR_ray_query"};
constexpr Rule kRayQueryOperandType{
    "spirv.ray-query.operand-type",
    "A ray query instruction requires a pointer to the query, 32-bit numbers for the ray, and a constant Intersection",
    "SPV_KHR_ray_query"};
constexpr Rule kObject{"spirv.ray-query.object",
                       "A ray query operand must be a variable, a parameter or an access chain", "SPV_KHR_ray_query"};
constexpr Rule kIntersection{"spirv.ray-query.intersection",
                             "The Intersection of a ray query must be 0 (candidate) or 1 (committed)",
                             "SPV_KHR_ray_query", RuleTier::SpecOnly};

void check_query(Checker& checker, Inst inst) {
  const Operand query = inst[0];
  if (!is_variable(query.op()) && query.op() != Op::FunctionParameter && !is_typed_access_chain(query.op()))
    checker
        .report(kObject, query, "{} comes from {}, but must be a variable, a parameter or an access chain",
                query.role(), query.def())
        .note(query.def(), "{} is defined here", query);
}

void check_initialise(Checker& checker, Inst inst) {
  check_query(checker, inst);
  check_ray_flags(checker, inst[2]);
}

void check_getter(Checker& checker, Inst inst) {
  check_query(checker, inst);
  if (inst.type().is(TypeKind::Matrix)) check_transform(checker, kRayQueryResultType, inst);
  if (const auto intersection = inst[1].constant(); intersection > 1U)
    checker.report(kIntersection, inst[1], "{} is {}, but must be 0 (candidate) or 1 (committed)", inst[1].role(),
                   *intersection);
}

/// Some getters have no Intersection.
constexpr std::initializer_list<TypePattern> kGetter = {kRayQuery, int32.constant()};

// clang-format off
constexpr Signature kRayQuerySignatures[] = {
    {{Op::RayQueryInitializeKHR}, anything,
     {kRayQuery, kScene, int32, int32, kFloat3, float32, kFloat3, float32}, check_initialise},
    {{Op::RayQueryTerminateKHR, Op::RayQueryConfirmIntersectionKHR}, anything, {kRayQuery}, check_query},
    {{Op::RayQueryGenerateIntersectionKHR}, anything, {kRayQuery, float32}, check_query},
    {{Op::RayQueryProceedKHR}, bools, {kRayQuery}, check_query},

    {{Op::RayQueryGetIntersectionFrontFaceKHR, Op::RayQueryGetIntersectionCandidateAABBOpaqueKHR,
      Op::RayQueryIsSphereHitNV, Op::RayQueryIsLSSHitNV},
     bools, kGetter, check_getter},
    {{Op::RayQueryGetRayFlagsKHR, Op::RayQueryGetIntersectionTypeKHR, Op::RayQueryGetIntersectionInstanceIdKHR,
      Op::RayQueryGetIntersectionInstanceCustomIndexKHR, Op::RayQueryGetIntersectionGeometryIndexKHR,
      Op::RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR,
      Op::RayQueryGetIntersectionPrimitiveIndexKHR, Op::RayQueryGetIntersectionClusterIdNV},
     int32, kGetter, check_getter},
    {{Op::RayQueryGetRayTMinKHR, Op::RayQueryGetIntersectionTKHR, Op::RayQueryGetIntersectionSphereRadiusNV,
      Op::RayQueryGetIntersectionLSSHitValueNV},
     float32, kGetter, check_getter},
    {{Op::RayQueryGetIntersectionBarycentricsKHR}, float32.vector(2), kGetter, check_getter},
    {{Op::RayQueryGetWorldRayOriginKHR, Op::RayQueryGetWorldRayDirectionKHR,
      Op::RayQueryGetIntersectionObjectRayOriginKHR, Op::RayQueryGetIntersectionObjectRayDirectionKHR,
      Op::RayQueryGetIntersectionSpherePositionNV},
     kFloat3, kGetter, check_getter},
    {{Op::RayQueryGetIntersectionObjectToWorldKHR, Op::RayQueryGetIntersectionWorldToObjectKHR},
     kTransform, kGetter, check_getter},
    {{Op::RayQueryGetIntersectionTriangleVertexPositionsKHR}, array_of(kFloat3, 3), kGetter, check_getter},
    {{Op::RayQueryGetIntersectionLSSPositionsNV}, array_of(kFloat3, 2), kGetter, check_getter},
    {{Op::RayQueryGetIntersectionLSSRadiiNV}, array_of(float32, 2), kGetter, check_getter},
};
// clang-format on

}  // namespace

extern constexpr Topic kRayQueryTopic{
    .rules = {&kRayQueryResultType, &kRayQueryOperandType, &kObject, &kIntersection},
    .signatures = kRayQuerySignatures,
    .signature_rules = {&kRayQueryResultType, &kRayQueryOperandType},
};

}  // namespace irvet::spirv
