// The capabilities that each client API allows, and those that need each other.
#include <algorithm>

#include "spirv/check/topic.h"
#include "spirv/grammar/vulkan_support.h"
#include "spirv/rules/declarations/availability.h"

namespace irvet::spirv {
namespace {

constexpr Rule kAllowed{"spirv.capability.environment", "Each declared capability must be allowed by the target",
                        "Vulkan, SPIR-V Environment, Capabilities; OpenCL SPIR-V Environment, Required Capabilities"};
constexpr Rule kKnownToVulkan{"spirv.capability.unknown-to-vulkan",
                              "Each declared capability must be supported by some Vulkan version or device extension",
                              "Vulkan, SPIR-V Environment, Capabilities", RuleTier::Tolerated,
                              "VUID-VkShaderModuleCreateInfo-pCode-08739"};
constexpr Rule kCompanion{"spirv.capability.companion",
                          "A shader with CooperativeMatrixKHR must also declare VulkanMemoryModel",
                          "SPV_KHR_cooperative_matrix"};

using enum Capability;

struct OpenClRow {
  std::initializer_list<Capability> capabilities;
  Version since;
  bool needs_images = false;
};

constexpr OpenClRow kOpenClCapabilities[] = {
    {{Addresses, Float16, Float16Buffer, Float64, ImageBasic, Int8, Int16, Int64, Kernel, Linkage, Vector16}, {1, 2}},
    {{LiteralSampler, Sampled1D, Image1D, SampledBuffer, ImageBuffer}, {1, 2}, true},
    {{DeviceEnqueue, GenericPointer, Groups, Pipes}, {2, 0}},
    {{ImageReadWrite}, {2, 0}, true},
    {{SubgroupDispatch, PipeStorage}, {2, 2}},
    // OpenCL extensions enable these, without a SPIR-V extension.
    {{Int64Atomics, ImageMipmap, NamedBarrier, GroupNonUniform, GroupNonUniformVote, GroupNonUniformBallot,
      GroupNonUniformArithmetic, GroupNonUniformShuffle, GroupNonUniformShuffleRelative, GroupNonUniformClustered,
      DotProduct, DotProductInput4x8Bit, DotProductInput4x8BitPacked, UniformDecoration, DenormPreserve,
      DenormFlushToZero, SignedZeroInfNanPreserve, RoundingModeRTE, RoundingModeRTZ},
     {3, 0}},
};

bool opencl_allows(const Checker& checker, Capability capability) {
  if (capability == Int64 && checker.target().embedded_profile) return false;
  return std::any_of(std::begin(kOpenClCapabilities), std::end(kOpenClCapabilities), [&](const OpenClRow& row) {
    return checker.target().api_version >= row.since && (!row.needs_images || checker.has(ImageBasic)) &&
           std::find(row.capabilities.begin(), row.capabilities.end(), capability) != row.capabilities.end();
  });
}

void check_capability(Checker& checker, Inst inst) {
  const Operand operand = inst[inst.size() - 1];
  const auto capability = operand.as<Capability>();
  const Target& target = checker.target();
  if (capability == CooperativeMatrixKHR && checker.has(Shader) && !checker.has(VulkanMemoryModel))
    checker.report(kCompanion, operand,
                   "a shader with CooperativeMatrixKHR also needs the capability VulkanMemoryModel");

  if (checker.vulkan() ? min_vulkan_version(capability) <= target.api_version
                       : !checker.opencl() || opencl_allows(checker, capability))
    return;
  const EnumerantInfo& info = *find_enumerant(OperandKind::Capability, operand.word());
  const bool has_extension = has_extension_for(checker.module, info);
  if (has_extension && checker.opencl()) return;
  if (!has_extension && checker.module.version < info.first_version && !info.extensions.empty())
    return;  // the missing extension is reported
  // The reference accepts any capability whose extension is declared, and every capability in vulkan1.1spv1.4.
  const bool reference_allows = has_extension || target.env == TargetEnv::Vulkan1_1Spv1_4;
  const Finding finding = checker.report(reference_allows ? kKnownToVulkan : kAllowed, operand,
                                         "{} does not allow the capability {}", target, capability);
  if (const Version needed = min_vulkan_version(capability); checker.vulkan() && needed != kNever)
    finding.help("it needs Vulkan {}", needed);
}

constexpr InstructionCheck kEnvironmentChecks[] = {
    {{Op::Capability, Op::ConditionalCapabilityINTEL}, check_capability}};

}  // namespace

extern constexpr Topic kEnvironmentTopic{.rules = {&kAllowed, &kKnownToVulkan, &kCompanion},
                                         .instructions = kEnvironmentChecks};

}  // namespace irvet::spirv
