// Discarding fragments, helper invocations and interlocks.
#include "spirv/check/reach.h"
#include "spirv/check/topic.h"

namespace irvet::spirv {
namespace {

constexpr Rule kFragmentStage{
    "spirv.fragment.stage",
    "Discards, helper invocation instructions and interlocks must only be used in fragment shaders",
    "SPIR-V 3.3.17; SPV_EXT_demote_to_helper_invocation; SPV_EXT_fragment_shader_interlock"};
constexpr Rule kHelperType{"spirv.fragment.helper-type", "OpIsHelperInvocationEXT must return a Boolean",
                           "SPV_EXT_demote_to_helper_invocation"};
constexpr Rule kInterlockMode{"spirv.fragment.interlock-mode",
                              "A shader that uses an interlock must declare an interlock execution mode",
                              "SPV_EXT_fragment_shader_interlock"};

void check_fragment_stage(Checker& checker, Inst inst) {
  limit_stages(checker, kFragmentStage, inst, {ExecutionModel::Fragment});
}

bool lacks_interlock_mode(const EntryPoint& entry) {
  using enum ExecutionMode;
  return entry.stage == ExecutionModel::Fragment &&
         entry.modes().count_of(PixelInterlockOrderedEXT, PixelInterlockUnorderedEXT, SampleInterlockOrderedEXT,
                                SampleInterlockUnorderedEXT, ShadingRateInterlockOrderedEXT,
                                ShadingRateInterlockUnorderedEXT) == 0;
}

void check_interlock(Checker& checker, Inst inst) {
  check_fragment_stage(checker, inst);
  const Function* function = checker.function();
  if (const EntryPoint* entry = function ? entry_reaching(checker, *function, lacks_interlock_mode) : nullptr)
    note_reach(checker.report(kInterlockMode, inst, "{} requires an interlock execution mode, but {} declares none",
                              inst, *entry),
               *function, *entry)
        .help("declare an execution mode such as PixelInterlockOrderedEXT");
}

constexpr Signature kFragmentSignatures[] = {{{Op::IsHelperInvocationEXT}, pattern::bools, {}, check_fragment_stage}};

constexpr InstructionCheck kFragmentChecks[] = {
    {{Op::Kill, Op::TerminateInvocation, Op::DemoteToHelperInvocation}, check_fragment_stage},
    {{Op::BeginInvocationInterlockEXT, Op::EndInvocationInterlockEXT}, check_interlock},
};

}  // namespace

extern constexpr Topic kFragmentTopic{
    .rules = {&kFragmentStage, &kHelperType, &kInterlockMode},
    .signatures = kFragmentSignatures,
    .signature_rules = {&kHelperType, &kHelperType},
    .instructions = kFragmentChecks,
};

}  // namespace irvet::spirv
