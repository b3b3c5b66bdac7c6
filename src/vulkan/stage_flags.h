// The execution models that Vulkan's stage flags stand for.
#pragma once

#include "spirv/grammar/enum_sets.h"

namespace irvet::vulkan {

using spirv::ExecutionModel;

/// By the position of their bit in VkShaderStageFlags.
inline constexpr spirv::StageSet kStagesOfBit[] = {{ExecutionModel::Vertex},
                                                   {ExecutionModel::TessellationControl},
                                                   {ExecutionModel::TessellationEvaluation},
                                                   {ExecutionModel::Geometry},
                                                   {ExecutionModel::Fragment},
                                                   {ExecutionModel::GLCompute},
                                                   spirv::kTaskStages,
                                                   spirv::kMeshStages,
                                                   {ExecutionModel::RayGenerationKHR},
                                                   {ExecutionModel::AnyHitKHR},
                                                   {ExecutionModel::ClosestHitKHR},
                                                   {ExecutionModel::MissKHR},
                                                   {ExecutionModel::IntersectionKHR},
                                                   {ExecutionModel::CallableKHR}};

}  // namespace irvet::vulkan
