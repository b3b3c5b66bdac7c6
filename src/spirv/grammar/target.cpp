#include "spirv/grammar/target.h"

namespace irvet::spirv {
namespace {

using enum TargetEnv;

constexpr Target kTargets[] = {
    {Spv1_0, Api::Universal, {1, 0}, {1, 0}},
    {Spv1_1, Api::Universal, {1, 1}, {1, 1}},
    {Spv1_2, Api::Universal, {1, 2}, {1, 2}},
    {Spv1_3, Api::Universal, {1, 3}, {1, 3}},
    {Spv1_4, Api::Universal, {1, 4}, {1, 4}},
    {Spv1_5, Api::Universal, {1, 5}, {1, 5}},
    {Spv1_6, Api::Universal, {1, 6}, {1, 6}},
    {Vulkan1_0, Api::Vulkan, {1, 0}, {1, 0}},
    {Vulkan1_1, Api::Vulkan, {1, 1}, {1, 3}},
    {Vulkan1_1Spv1_4, Api::Vulkan, {1, 1}, {1, 4}},
    {Vulkan1_2, Api::Vulkan, {1, 2}, {1, 5}},
    {Vulkan1_3, Api::Vulkan, {1, 3}, {1, 6}},
    {Vulkan1_4, Api::Vulkan, {1, 4}, {1, 6}},
    {OpenCl1_2, Api::OpenCl, {1, 2}, {1, 0}},
    {OpenCl1_2Embedded, Api::OpenCl, {1, 2}, {1, 0}, true},
    {OpenCl2_0, Api::OpenCl, {2, 0}, {1, 0}},
    {OpenCl2_0Embedded, Api::OpenCl, {2, 0}, {1, 0}, true},
    {OpenCl2_1, Api::OpenCl, {2, 1}, {1, 0}},
    {OpenCl2_1Embedded, Api::OpenCl, {2, 1}, {1, 0}, true},
    {OpenCl2_2, Api::OpenCl, {2, 2}, {1, 2}},
    {OpenCl2_2Embedded, Api::OpenCl, {2, 2}, {1, 2}, true},
    {OpenCl3_0, Api::OpenCl, {3, 0}, kLatestVersion},  // each device reports which versions it supports
    {OpenGl4_0, Api::OpenGl, {4, 0}, {1, 0}},
    {OpenGl4_1, Api::OpenGl, {4, 1}, {1, 0}},
    {OpenGl4_2, Api::OpenGl, {4, 2}, {1, 0}},
    {OpenGl4_3, Api::OpenGl, {4, 3}, {1, 0}},
    {OpenGl4_5, Api::OpenGl, {4, 5}, {1, 0}},
};
static_assert(std::size(kTargets) == kTargetEnvNames.size());

}  // namespace

const Target& target_of(TargetEnv env) { return kTargets[static_cast<Word>(env)]; }

}  // namespace irvet::spirv
