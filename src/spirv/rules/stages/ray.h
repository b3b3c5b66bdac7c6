// Helpers for ray tracing, ray query and hit object instructions.
#pragma once

#include "spirv/check/signature.h"

namespace irvet::spirv {

inline constexpr TypePattern kScene = pattern::declared_by(Op::TypeAccelerationStructureKHR);
inline constexpr TypePattern kFloat3 = pattern::float32.vector(3);
inline constexpr TypePattern kRayQuery = pattern::pointer_to(pattern::declared_by(Op::TypeRayQueryKHR));
inline constexpr TypePattern kPayload =
    pattern::pointers.in({StorageClass::RayPayloadKHR, StorageClass::IncomingRayPayloadKHR});
/// Its columns are left to `check_transform`.
inline constexpr TypePattern kTransform = pattern::float32.matrix().of_count(4);

inline constexpr StageSet kTracingStages{ExecutionModel::RayGenerationKHR, ExecutionModel::ClosestHitKHR,
                                         ExecutionModel::MissKHR};

/// Reports unless the result, which matches kTransform, has three rows.
void check_transform(Checker& checker, const Rule& rule, Inst inst);

/// Reports if `operand`, such as a payload, is not a variable.
void require_variable(Checker& checker, const Rule& rule, Operand operand);

/// Reports constant ray flags whose capability is not declared.
void check_ray_flags(Checker& checker, Operand flags);

}  // namespace irvet::spirv
