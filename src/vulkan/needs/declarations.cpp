// The SPIR-V version, extensions and capabilities, and the instructions that need a feature by themselves.
#include <bit>

#include "vulkan/needs/collector.h"
#include "vulkan/needs/enablers.h"

namespace irvet::vulkan {
namespace {

constexpr std::string_view kVersionVuid = "VUID-VkShaderModuleCreateInfo-pCode-08737";
/// By the minor version, from 1.
constexpr NeedKind kSpirvVersions[] = {
    {kVersionVuid, "SPIR-V 1.1", {vulkan_1(1)}}, {kVersionVuid, "SPIR-V 1.2", {vulkan_1(1)}},
    {kVersionVuid, "SPIR-V 1.3", {vulkan_1(1)}}, {kVersionVuid, "SPIR-V 1.4", {vulkan_1(2), Fact::KHR_spirv_1_4}},
    {kVersionVuid, "SPIR-V 1.5", {vulkan_1(2)}}, {kVersionVuid, "SPIR-V 1.6", {vulkan_1(3)}},
};
constexpr NeedKind kDeclaredCapability{"VUID-VkShaderModuleCreateInfo-pCode-08740", "the capability {}"};
constexpr NeedKind kImpliedCapability{kDeclaredCapability.vuid, "a capability that {} implies"};
constexpr NeedKind kUnknownCapability{"VUID-VkShaderModuleCreateInfo-pCode-08739", "the capability {}"};
constexpr NeedKind kDeclaredExtension{"VUID-VkShaderModuleCreateInfo-pCode-08742", "the extension {}"};
constexpr NeedKind kUnknownExtension{"VUID-VkShaderModuleCreateInfo-pCode-08741", "the extension {}"};
constexpr NeedKind kSampleRateInterpolation{"VUID-RuntimeSpirv-shaderSampleRateInterpolationFunctions-06325",
                                            "the capability {}",
                                            {Fact::shaderSampleRateInterpolationFunctions},
                                            Fact::KHR_portability_subset};

constexpr NeedKind kForwardReferences{
    "VUID-RuntimeSpirv-shaderRelaxedExtendedInstruction-10773", "{}", {Fact::shaderRelaxedExtendedInstruction}};
constexpr NeedKind kSubgroupClock{
    "VUID-RuntimeSpirv-shaderSubgroupClock-06267", "{} with the Subgroup scope", {Fact::shaderSubgroupClock}};
constexpr NeedKind kDeviceClock{
    "VUID-RuntimeSpirv-shaderDeviceClock-06268", "{} with the Device scope", {Fact::shaderDeviceClock}};
constexpr NeedKind kBitWidth{"VUID-RuntimeSpirv-None-10824", "{} on integers not of 32 bits", {Fact::maintenance9}};
constexpr NeedKind kWaitQueues{
    "VUID-RuntimeSpirv-maxShaderWaitQueues-12426", "{} wait queues", {Fact::maxShaderWaitQueues}};

constexpr std::string_view kEnvironmentSection = "Vulkan, SPIR-V Environment";
constexpr Rule kVersionRule = device_rule<kSpirvVersions>(
    "spirv.device.version", "The device must support the module's SPIR-V version", kEnvironmentSection);
constexpr Rule kCapabilityRule = device_rule<kDeclaredCapability, kUnknownCapability, kSampleRateInterpolation>(
    "spirv.device.capability", "The device must support each capability that is declared", kEnvironmentSection);
// Drivers and the validation layer look only at declared capabilities, and shaders rely on that.
constexpr Rule kImpliedRule{"spirv.device.implied-capability",
                            "The device must support each capability that a declared one implies", kEnvironmentSection,
                            RuleTier::Tolerated, kImpliedCapability.vuid};
constexpr Rule kExtensionRule = device_rule<kDeclaredExtension, kUnknownExtension>(
    "spirv.device.extension", "The device must support each SPIR-V extension that is declared", kEnvironmentSection);
constexpr Rule kInstructionRule = device_rule<kForwardReferences, kSubgroupClock, kDeviceClock, kBitWidth, kWaitQueues>(
    "spirv.device.instruction", "The device must support each instruction with the operands that it is given");

void add_implied_capabilities(NeedCollector& needs, Operand declared, Capability capability) {
  const EnumerantInfo* info = find_enumerant(OperandKind::Capability, static_cast<Word>(capability));
  if (!info) return;
  for (const Capability implied : info->capabilities) {
    if (const std::span<const Test> enablers = enablers_of(implied); !enablers.empty())
      needs.add({&kImpliedRule, &kImpliedCapability, enablers, declared});
    add_implied_capabilities(needs, declared, implied);
  }
}

/// Extensions come first, because a missing one also explains why its features are missing.
void add_declarations(NeedCollector& needs) {
  const Module& module = needs.module();
  if (const std::size_t minor = module.version.minor; minor >= 1 && minor <= std::size(kSpirvVersions))
    needs.add(kVersionRule, kSpirvVersions[minor - 1], {1, 1});
  Inst inst = module.first_inst();
  for (; is_one_of(inst.op(), Op::Capability, Op::Extension); inst = inst.next()) {
    if (inst.op() != Op::Extension) continue;
    const std::optional<Extension> extension = spirv::find_extension(inst[0].string());
    const std::span<const Test> enablers =
        extension ? enablers_of(*extension) : enablers_of_other_extension(inst[0].string());
    needs.add({&kExtensionRule, enablers.empty() ? &kUnknownExtension : &kDeclaredExtension, enablers, inst[0]});
  }
  for (inst = module.first_inst(); inst.op() == Op::Capability; inst = inst.next()) {
    const auto capability = inst[0].as<Capability>();
    const std::span<const Test> enablers = enablers_of(capability);
    needs.add({&kCapabilityRule, enablers.empty() ? &kUnknownCapability : &kDeclaredCapability, enablers, inst[0]});
    if (capability == Capability::InterpolationFunction) needs.add(kCapabilityRule, kSampleRateInterpolation, inst[0]);
  }
  for (inst = module.first_inst(); inst.op() == Op::Capability; inst = inst.next())
    add_implied_capabilities(needs, inst[0], inst[0].as<Capability>());
}

void add_clock(NeedCollector& needs, Inst inst) {
  if (is_scope(inst[0], Scope::Subgroup)) needs.add(kInstructionRule, kSubgroupClock, inst);
  if (is_scope(inst[0], Scope::Device)) needs.add(kInstructionRule, kDeviceClock, inst);
}

void add_bit_width(NeedCollector& needs, Inst inst) {
  if (inst[0].type().width != 32) needs.add(kInstructionRule, kBitWidth, inst);
}

/// It is the highest bit of a loop control, so its literal comes last.
void add_wait_queues(NeedCollector& needs, Inst inst) {
  if (has_flag(inst[2].word(), LoopControl::MultipleWaitQueuesQCOM))
    needs.add(kInstructionRule, kWaitQueues, inst, inst[inst.size() - 1].word());
}

constexpr InstructionNeeds kDeclarationInstructions[] = {
    {{Op::ExtInstWithForwardRefsKHR},
     [](NeedCollector& needs, Inst inst) { needs.add(kInstructionRule, kForwardReferences, inst); }},
    {{Op::ReadClockKHR}, add_clock},
    {{Op::BitCount, Op::BitReverse, Op::BitFieldInsert, Op::BitFieldSExtract, Op::BitFieldUExtract}, add_bit_width},
    {.ops = {Op::LoopMerge},
     .add = add_wait_queues,
     .applies = [](const Module& module) { return module.has(Capability::MultipleWaitQueuesQCOM); }},
};

}  // namespace

extern constexpr RuleList kDeclarationRules{&kVersionRule, &kCapabilityRule, &kImpliedRule, &kExtensionRule,
                                            &kInstructionRule};
extern constexpr NeedTopic kDeclarationNeeds{.whole_module = add_declarations,
                                             .instructions = kDeclarationInstructions};

}  // namespace irvet::vulkan
