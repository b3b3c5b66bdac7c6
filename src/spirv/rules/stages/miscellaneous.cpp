// Clocks, hints to the optimiser, and aborting.
#include "spirv/check/topic.h"
#include "spirv/rules/sync/scope.h"
#include "spirv/rules/values/composite.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr Rule kClockType{
    "spirv.clock.result-type",
    "OpReadClockKHR must return a 64-bit unsigned integer, or a vector of two 32-bit unsigned integers",
    "SPV_KHR_shader_clock"};
constexpr Rule kClockScope{"spirv.clock.scope",
                           "The scope of OpReadClockKHR must be Subgroup or Device; OpenCL also allows Workgroup",
                           "SPV_KHR_shader_clock; OpenCL SPIR-V Environment, cl_khr_kernel_clock", RuleTier::Reference,
                           "VUID-StandaloneSpirv-OpReadClockKHR-04652"};
constexpr Rule kHintType{
    "spirv.hint.type",
    "OpAssumeTrueKHR requires a Boolean, and OpExpectKHR requires integers or Booleans of the result type",
    "SPV_KHR_expect_assume"};
constexpr Rule kAbort{"spirv.abort.message-type", "The Message of OpAbortKHR must logically match its Message Type",
                      "SPV_KHR_abort"};

void check_clock(Checker& checker, Inst inst) {
  if (!uints.of_width(64).matches(inst.type()) && !uint32.vector(2).matches(inst.type()))
    checker.report(kClockType, inst.result_type(), "the result of {} is {}, but must be u64 or vec2<u32>", inst,
                   inst.type());
  const std::optional<Scope> scope = check_scope(checker, inst, inst[0]);
  if (!scope || is_one_of(*scope, Scope::Subgroup, Scope::Device)) return;
  if (checker.vulkan() || (checker.opencl() && scope != Scope::Workgroup))
    checker.report(kClockScope, inst[0], "{} is {}, but must be {}", inst[0].role(), *scope,
                   checker.vulkan() ? "Subgroup or Device" : "Subgroup, Workgroup or Device");
}

void check_abort(Checker& checker, Inst inst) {
  if (!logically_match(checker, inst[0].as_type(), inst[1].type()))
    checker
        .report(kAbort, inst[1], "{} is {}, which does not logically match the Message Type, {}", inst[1].role(),
                inst[1].type(), inst[0].as_type())
        .note(inst[0].as_type(), "the Message Type is declared here");
}

constexpr TypePattern kExpectable =
    scalars.only(trait::kScalars, trait::kBool | trait::kSigned | trait::kUnsigned).or_vector();

constexpr Signature kMiscSignatures[] = {
    {{Op::AssumeTrueKHR}, anything, {bools}},
    {{Op::ExpectKHR}, kExpectable, {same_as_result, same_as_result}},
};

constexpr InstructionCheck kMiscChecks[] = {
    {{Op::ReadClockKHR}, check_clock},
    {{Op::AbortKHR}, check_abort},
};

}  // namespace

extern constexpr Topic kMiscellaneousTopic{
    .rules = {&kClockType, &kClockScope, &kHintType, &kAbort},
    .signatures = kMiscSignatures,
    .signature_rules = {&kHintType, &kHintType},
    .instructions = kMiscChecks,
};

}  // namespace irvet::spirv
