// Device-side enqueue instructions.
#include "spirv/check/topic.h"
#include "spirv/rules/opencl/size_type.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr Rule kEnqueueResultType{"spirv.enqueue.result-type",
                                  "A device-side enqueue instruction must have the expected result type",
                                  "SPIR-V 3.3.22", RuleTier::SpecOnly};
constexpr Rule kEnqueueOperandType{"spirv.enqueue.operand-type",
                                   "The operands of a device-side enqueue instruction must have the expected types",
                                   "SPIR-V 3.3.22", RuleTier::SpecOnly};
constexpr Rule kInvoke{
    "spirv.enqueue.invoke",
    "An enqueued function must return void, and take a pointer followed by one Workgroup pointer for each Local Size",
    "SPIR-V 3.3.22", RuleTier::SpecOnly};
constexpr Rule kRange{"spirv.enqueue.range",
                      "An ND-range must be a struct of a 32-bit integer and three arrays of three sizes, built from "
                      "operands of one, two or three sizes",
                      "SPIR-V 3.3.22", RuleTier::SpecOnly};

/// Returns the type of the function, if it is valid.
const Type& check_invoke(Checker& checker, Operand invoke) {
  const Type& signature = invoke.def()[1].as_type();
  if (!signature.is(TypeKind::Function)) return kNoType;
  if (signature.element().is(TypeKind::Void) && signature.member(0).is_pointer()) return signature;
  checker.report(kInvoke, invoke, "{} must return void and take a pointer as its first parameter", invoke.role())
      .note(signature, "its type is declared here");
  return kNoType;
}

bool is_nd_range(const Module& module, const Type& type) {
  const TypePattern sizes = array_of(size_type(module), 3);
  return type.is(TypeKind::Struct) && type.count == 4 && type.member(0).is_int(32) && sizes.matches(type.member(1)) &&
         sizes.matches(type.member(2)) && sizes.matches(type.member(3));
}

/// Compilers pass a pointer to a struct of their own, where the specification has the struct itself.
void check_range_operand(Checker& checker, Operand range) {
  // A range that OpBuildNDRange returns is checked there.
  if (!range.type().is_pointer() && range.op() != Op::BuildNDRange && !is_nd_range(checker.module, range.type()))
    checker.report(kRange, range, "{} is {}, but must be a struct such as OpBuildNDRange returns", range.role(),
                   range.type());
}

void check_range_query(Checker& checker, Inst inst) {
  check_range_operand(checker, inst[0]);
  check_invoke(checker, inst[1]);
}

template <Word kIndex>
void invoke_at(Checker& checker, Inst inst) {
  check_invoke(checker, inst[kIndex]);
}

void check_enqueue(Checker& checker, Inst inst) {
  check_range_operand(checker, inst[2]);
  const Type& signature = check_invoke(checker, inst[6]);
  const Word local_sizes = inst.operands(10).size();
  if (signature && signature.count - 1 != local_sizes) {
    checker
        .report(kInvoke, inst[6], "{} takes {}, but is given {}", inst[6],
                Counted{signature.count - 1, "Workgroup pointer"}, Counted{local_sizes, "Local Size"})
        .note(signature, "its type is declared here");
    return;
  }
  for (std::size_t i = 1; i < signature.count; ++i)
    if (signature.member(i).storage != StorageClass::Workgroup)
      checker.report(kInvoke, inst[6], "parameter {} of {} is {}, but must point into Workgroup", i + 1, inst[6],
                     signature.member(i));
}

void check_range(Checker& checker, Inst inst) {
  const TypePattern size = size_type(checker.module);
  const Type& range = inst.type();
  const TypePattern sizes = array_of(size, 3);
  if (!is_nd_range(checker.module, range))
    checker
        .report(kRange, inst.result_type(), "an ND-range must contain a 32-bit integer followed by three members of {}",
                sizes)
        .note(range, "{} is declared here", range);
  const Type& given = inst[0].type();
  if (!size.matches(given) && !array_of(size, 2).matches(given) && !sizes.matches(given))
    checker.report(kRange, inst[0], "{} is {}, but must be {}, or an array of 2 or 3 of them", inst[0].role(), given,
                   size);
}

constexpr TypePattern kQueue = declared_by(Op::TypeQueue);
constexpr TypePattern kEvent = declared_by(Op::TypeDeviceEvent);
constexpr TypePattern kEvents = pointer_to(kEvent);
constexpr TypePattern kFunction = anything;
constexpr TypePattern kNdRange = anything;  // see check_range_operand

// clang-format off
constexpr Signature kEnqueueSignatures[] = {
    {{Op::EnqueueMarker}, int32, {kQueue, int32, kEvents, kEvents}},
    {{Op::EnqueueKernel}, int32,
     {kQueue, ints, kNdRange, int32, kEvents, kEvents, kFunction, pointers, int32, int32}, check_enqueue},
    {{Op::GetKernelNDrangeSubGroupCount, Op::GetKernelNDrangeMaxSubGroupSize},
     int32, {kNdRange, kFunction, pointers, int32, int32}, check_range_query},
    {{Op::GetKernelLocalSizeForSubgroupCount}, int32, {int32, kFunction, pointers, int32, int32}, invoke_at<1>},
    {{Op::GetKernelWorkGroupSize, Op::GetKernelPreferredWorkGroupSizeMultiple, Op::GetKernelMaxNumSubgroups},
     int32, {kFunction, pointers, int32, int32}, invoke_at<0>},
    {{Op::RetainEvent, Op::ReleaseEvent}, anything, {kEvent}},
    {{Op::CreateUserEvent}, kEvent, {}},
    {{Op::IsValidEvent}, bools, {kEvent}},
    {{Op::SetUserEventStatus}, anything, {kEvent, int32}},
    {{Op::CaptureEventProfilingInfo}, anything, {kEvent, ints, pointers.in({StorageClass::CrossWorkgroup})}},
    {{Op::GetDefaultQueue}, kQueue, {}},
    {{Op::BuildNDRange}, declared_by(Op::TypeStruct), {anything, same_as(0), same_as(0)}, check_range},
};
// clang-format on

}  // namespace

extern constexpr Topic kEnqueueTopic{
    .rules = {&kEnqueueResultType, &kEnqueueOperandType, &kInvoke, &kRange},
    .signatures = kEnqueueSignatures,
    .signature_rules = {&kEnqueueResultType, &kEnqueueOperandType},
};

}  // namespace irvet::spirv
