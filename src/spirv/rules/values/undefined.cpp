// Undefined, poison and frozen values.
#include "spirv/check/topic.h"

namespace irvet::spirv {
namespace {

constexpr Rule kNotVoid{"spirv.undefined.void", "OpUndef and OpPoisonKHR must not have type void", "SPIR-V OpUndef"};
constexpr Rule kNoDescriptor{"spirv.undefined.descriptor",
                             "In Vulkan, OpUndef must not produce an image, sampler, acceleration structure or tensor",
                             "Vulkan, SPIR-V Environment", RuleTier::SpecOnly, "VUID-StandaloneSpirv-OpUndef-12464"};
constexpr Rule kFreezeType{"spirv.undefined.freeze-type",
                           "The result of OpFreezeKHR must have the same type as its operand", "SPV_KHR_poison_freeze",
                           RuleTier::SpecOnly};

void check_undefined(Checker& checker, Inst inst) {
  const Type& type = inst.type();
  if (type.is(TypeKind::Void))
    checker.report(kNotVoid, inst.result_type(), "{} cannot produce a value of type void", inst);
  if (checker.vulkan() && inst.op() == Op::Undef &&
      is_one_of(type.kind, TypeKind::Image, TypeKind::Sampler, TypeKind::SampledImage, TypeKind::AccelerationStructure,
                TypeKind::Tensor))
    checker.report(kNoDescriptor, inst.result_type(), "in Vulkan, a value of type {} cannot be undefined", type);
}

constexpr Signature kUndefinedSignatures[] = {{{Op::FreezeKHR}, pattern::anything, {pattern::same_as_result}}};
constexpr InstructionCheck kUndefinedChecks[] = {{{Op::Undef, Op::PoisonKHR}, check_undefined}};

}  // namespace

extern constexpr Topic kUndefinedTopic{
    .rules = {&kNotVoid, &kNoDescriptor, &kFreezeType},
    .signatures = kUndefinedSignatures,
    .signature_rules = {&kFreezeType, &kFreezeType},
    .instructions = kUndefinedChecks,
};

}  // namespace irvet::spirv
