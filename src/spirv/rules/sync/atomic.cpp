// Atomic instructions.
#include "spirv/check/topic.h"
#include "spirv/check/vulkan_rule.h"
#include "spirv/rules/sync/semantics.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr Rule kAtomicResultType{
    "spirv.atomic.result-type",
    "The result of an atomic instruction must be a scalar of the kind that its opcode requires", "SPIR-V 3.3.18"};
constexpr Rule kAtomicOperandType{"spirv.atomic.operand-type",
                                  "The pointee and the value operands of an atomic instruction must have the same type",
                                  "SPIR-V 3.3.18"};
constexpr Rule kStorage{"spirv.atomic.storage-class",
                        "An atomic instruction must access memory that invocations can share and write",
                        "SPIR-V 2.16.1, 2.16.2"};
constexpr Rule kAtomicVulkanStorage =
    vulkan_rule("spirv.atomic.vulkan-storage-class",
                "In Vulkan, an atomic instruction must access a buffer, an image, Workgroup memory or a task payload",
                "VUID-StandaloneSpirv-None-04686");
constexpr Rule kOpenClStorage{
    "spirv.atomic.opencl-storage-class",
    "In OpenCL, an atomic instruction must access Function, Workgroup, CrossWorkgroup or Generic memory",
    "OpenCL SPIR-V Environment, Validation Rules"};
constexpr Rule kAtomicCapability{
    "spirv.atomic.capability",
    "An atomic instruction on 64-bit integers or on floats requires the capability for that type",
    "SPIR-V 3.2.30; SPV_EXT_shader_atomic_float_add; SPV_EXT_shader_atomic_float_min_max"};
constexpr Rule kMemoryCapability{
    "spirv.atomic.memory-capability",
    "An atomic instruction on a counter or on a 64-bit texel requires the capability for that memory",
    "SPIR-V 3.2.30; SPV_KHR_shader_atomic_counter_ops; SPV_EXT_shader_image_int64", RuleTier::SpecOnly};

constexpr StorageSet kVulkanClasses{
    StorageClass::Uniform,   StorageClass::StorageBuffer, StorageClass::PhysicalStorageBuffer,
    StorageClass::Workgroup, StorageClass::Image,         StorageClass::TaskPayloadWorkgroupEXT};
constexpr StorageSet kOpenClClasses{StorageClass::Function, StorageClass::Workgroup, StorageClass::CrossWorkgroup,
                                    StorageClass::Generic};
constexpr StorageSet kAllClasses = kVulkanClasses | kOpenClClasses | StorageSet{StorageClass::AtomicCounter};

void check_storage_class(Checker& checker, Operand pointer) {
  const StorageClass storage = pointer.type().storage;
  const auto violates = [&](const Rule& rule, StorageSet allowed) {
    return !allowed.contains(storage) &&
           checker.report(rule, pointer, "{} points into {}, but must point into {}", pointer.role(), storage, allowed)
               .note(pointer.def(), "{} is defined here", pointer)
               .is_error();
  };
  if (checker.vulkan() && violates(kAtomicVulkanStorage, kVulkanClasses)) return;
  if (checker.opencl() && violates(kOpenClStorage, kOpenClClasses)) return;
  violates(kStorage, checker.has(Capability::Shader) ? kAllClasses & ~StorageSet{StorageClass::Function} : kAllClasses);
}

void require(Checker& checker, const Rule& rule, Inst inst, const Type& type, Capability capability) {
  if (!checker.has(capability))
    checker.report(rule, inst, "{} on {} in {} needs the capability {}", inst, type, inst[0].type().storage,
                   capability);
}

void check_atomic(Checker& checker, Inst inst) {
  const Type& type = inst.op() == Op::AtomicStore ? inst[3].type() : inst.type();
  const StorageClass storage = inst[0].type().storage;
  check_storage_class(checker, inst[0]);
  check_scope_and_semantics(checker, inst, 1);
  if (type.is_int(64)) require(checker, kAtomicCapability, inst, type, Capability::Int64Atomics);
  if (type.is_int(64) && storage == StorageClass::Image)
    require(checker, kMemoryCapability, inst, type, Capability::Int64ImageEXT);
  if (storage == StorageClass::AtomicCounter &&
      !is_one_of(inst.op(), Op::AtomicLoad, Op::AtomicIIncrement, Op::AtomicIDecrement))
    require(checker, kMemoryCapability, inst, type, Capability::AtomicStorageOps);
}

/// Checks the result of an instruction that also accepts f16 vectors, and returns whether it is a scalar.
bool has_scalar_result(Checker& checker, Inst inst) {
  if (!inst.type().is(TypeKind::Vector)) return true;
  if (expect(checker, kAtomicResultType, inst, inst.result_type(), ieee_floats.of_width(16).vector(2, 4)))
    require(checker, kAtomicCapability, inst, inst.type(), Capability::AtomicFloat16VectorNV);
  return false;
}

void check_exchange(Checker& checker, Inst inst) {
  has_scalar_result(checker, inst);
  check_atomic(checker, inst);
}

template <Capability kFor16, Capability kFor32, Capability kFor64>
void check_float_atomic(Checker& checker, Inst inst) {
  const Word width = inst.type().width;
  if (has_scalar_result(checker, inst))
    require(checker, kAtomicCapability, inst, inst.type(), width == 16 ? kFor16 : width == 64 ? kFor64 : kFor32);
  check_atomic(checker, inst);
}

void check_flag(Checker& checker, Inst inst) {
  if (inst[0].type().is(TypeKind::UntypedPointer))
    checker.report(kAtomicOperandType, inst[0], "{} is untyped, but must point to a 32-bit integer", inst[0].role());
  check_atomic(checker, inst);
}

constexpr TypePattern kToResult = pointer_to(same_as_result);
constexpr TypePattern kAtomicScope = anything, kSemantics = anything;  // these have rules of their own

// clang-format off
constexpr Signature kAtomicSignatures[] = {
    {{Op::AtomicLoad}, numbers, {kToResult}, check_atomic},
    {{Op::AtomicStore}, anything, {pointer_to(same_as(3)), kAtomicScope, kSemantics, numbers}, check_atomic},
    {{Op::AtomicExchange}, numbers.or_vector(), {kToResult, kAtomicScope, kSemantics, same_as_result}, check_exchange},
    {{Op::AtomicCompareExchange, Op::AtomicCompareExchangeWeak},
     ints, {kToResult, kAtomicScope, kSemantics, kSemantics, same_as_result, same_as_result}, check_atomic},
    {{Op::AtomicIIncrement, Op::AtomicIDecrement}, ints, {kToResult}, check_atomic},
    {{Op::AtomicIAdd, Op::AtomicISub, Op::AtomicSMin, Op::AtomicUMin, Op::AtomicSMax, Op::AtomicUMax, Op::AtomicAnd,
      Op::AtomicOr, Op::AtomicXor},
     ints, {kToResult, kAtomicScope, kSemantics, same_as_result}, check_atomic},
    {{Op::AtomicFAddEXT}, ieee_floats.or_vector(), {kToResult, kAtomicScope, kSemantics, same_as_result},
     check_float_atomic<Capability::AtomicFloat16AddEXT, Capability::AtomicFloat32AddEXT,
                        Capability::AtomicFloat64AddEXT>},
    {{Op::AtomicFMinEXT, Op::AtomicFMaxEXT}, ieee_floats.or_vector(), {kToResult, kAtomicScope, kSemantics, same_as_result},
     check_float_atomic<Capability::AtomicFloat16MinMaxEXT, Capability::AtomicFloat32MinMaxEXT,
                        Capability::AtomicFloat64MinMaxEXT>},
    {{Op::AtomicFlagTestAndSet}, bools, {pointer_to(int32)}, check_flag},
    {{Op::AtomicFlagClear}, anything, {pointer_to(int32)}, check_flag},
};
// clang-format on

}  // namespace

extern constexpr Topic kAtomicTopic{
    .rules = {&kAtomicResultType, &kAtomicOperandType, &kStorage, &kAtomicVulkanStorage, &kOpenClStorage,
              &kAtomicCapability, &kMemoryCapability},
    .signatures = kAtomicSignatures,
    .signature_rules = {&kAtomicResultType, &kAtomicOperandType},
};

}  // namespace irvet::spirv
