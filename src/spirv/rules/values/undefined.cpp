// Undefined, poison and frozen values.
#include "spirv/rules/topic.h"

namespace irvet::spirv {
namespace {

constexpr Rule kNotVoid{"spirv.undefined.void", "OpUndef and OpPoisonKHR make no value of type void", "SPIR-V OpUndef"};
constexpr Rule kNoDescriptor{"spirv.undefined.descriptor",
                             "In Vulkan, OpUndef makes no image, sampler, acceleration structure or tensor",
                             "Vulkan, SPIR-V Environment", Standing::Beyond, "VUID-StandaloneSpirv-OpUndef-12464"};
constexpr Rule kFreezeType{"spirv.undefined.freeze-type", "OpFreezeKHR gives the type that it takes",
                           "SPV_KHR_poison_freeze", Standing::Beyond};

constexpr const Rule* kRules[] = {&kNotVoid, &kNoDescriptor, &kFreezeType};

void check_undefined(Checker& checker, Inst inst) {
  const Type& type = inst.type();
  if (type.is(TypeKind::Void))
    checker.report(kNotVoid, inst.result_type(), "{} cannot make a value of type void", inst);
  if (checker.vulkan() && inst.op() == Op::Undef &&
      is_one_of(type.kind, TypeKind::Image, TypeKind::Sampler, TypeKind::SampledImage, TypeKind::AccelerationStructure,
                TypeKind::Tensor))
    checker.report(kNoDescriptor, inst.result_type(), "in Vulkan, a value of type {} cannot be undefined", type);
}

constexpr Signature kSignatures[] = {{{Op::FreezeKHR}, pattern::anything, {pattern::same_as_result}}};
constexpr InstructionCheck kChecks[] = {{{Op::Undef, Op::PoisonKHR}, check_undefined}};

}  // namespace

extern constexpr Topic kUndefinedTopic{
    .rules = kRules,
    .signatures = kSignatures,
    .signature_rules = {&kFreezeType, &kFreezeType},
    .instructions = kChecks,
};

}  // namespace irvet::spirv
