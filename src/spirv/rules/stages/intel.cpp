// Intel's instructions for kernels: integer functions, inline assembly and function variants.
#include "spirv/check/topic.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr Rule kType{
    "spirv.intel.type", "Intel's kernel instructions must have the types that their extensions specify",
    "SPV_INTEL_shader_integer_functions2; SPV_INTEL_ternary_bitwise_function; SPV_INTEL_bfloat16_conversion; "
    "SPV_INTEL_tensor_float32_conversion; SPV_INTEL_variable_length_array",
    RuleTier::SpecOnly};
constexpr Rule kAssembly{"spirv.intel.assembly",
                         "Inline assembly must have a function type and a target, and calls to it must match that type",
                         "SPV_INTEL_inline_assembly", RuleTier::SpecOnly};
constexpr Rule kVariant{"spirv.intel.variant",
                        "A function variant must be selected by a Boolean specialisation constant, and its objects "
                        "must have the result type",
                        "SPV_INTEL_function_variants", RuleTier::SpecOnly};

void check_assembly(Checker& checker, Inst inst) {
  if (inst[0].op() != Op::TypeFunction)
    checker.report(kAssembly, inst[0], "{} must be an OpTypeFunction", inst[0].role());
  if (inst[1].op() != Op::AsmTargetINTEL)
    checker.report(kAssembly, inst[1], "{} must be an OpAsmTargetINTEL", inst[1].role());
}

void check_assembly_call(Checker& checker, Inst inst) {
  const Type& signature = inst[0].def()[0].as_type();
  if (inst[0].op() != Op::AsmINTEL)
    checker.report(kAssembly, inst[0], "{} comes from {}, but must come from OpAsmINTEL", inst[0].role(),
                   inst[0].def());
  else if (signature.is(TypeKind::Function) && signature.count != inst.size() - 1)
    checker
        .report(kAssembly, inst, "{} passes {}, but the assembly takes {}", inst, Counted{inst.size() - 1, "argument"},
                signature.count)
        .note(signature, "its type is declared here");
}

void check_condition(Checker& checker, Inst inst) { expect(checker, kVariant, inst, inst[0], bools.constant()); }

void check_predicate(Checker& checker, Inst inst) { expect(checker, kVariant, inst, inst.result_type(), bools); }

void check_conditional_copy(Checker& checker, Inst inst) {
  for (Word i = 0; i < inst.size(); ++i)
    expect(checker, kVariant, inst, inst[i], i % 2 == 0 ? bools.constant() : same_as_result);
}

constexpr TypePattern kIntegers = ints.or_vector();
constexpr TypePattern kLikeResult = kIntegers.with_count_of(result).with_width_of(result);

// clang-format off
constexpr Signature kIntelSignatures[] = {
    {{Op::UCountLeadingZerosINTEL, Op::UCountTrailingZerosINTEL}, int32.or_vector(), {kLikeResult}},
    {{Op::AbsISubINTEL, Op::AbsUSubINTEL, Op::IAddSatINTEL, Op::UAddSatINTEL, Op::IAverageINTEL, Op::UAverageINTEL,
      Op::IAverageRoundedINTEL, Op::UAverageRoundedINTEL, Op::ISubSatINTEL, Op::USubSatINTEL},
     kIntegers, {kLikeResult, kLikeResult}},
    {{Op::IMul32x16INTEL, Op::UMul32x16INTEL}, int32.or_vector(), {kLikeResult, kLikeResult}},
    {{Op::BitwiseFunctionINTEL}, kIntegers, {same_as_result, same_as_result, same_as_result, int32.constant()}},
    {{Op::ConvertFToBF16INTEL}, ints.of_width(16).or_vector(), {float32.or_vector().with_count_of(result)}},
    {{Op::ConvertBF16ToFINTEL}, float32.or_vector(), {ints.of_width(16).or_vector().with_count_of(result)}},
    {{Op::RoundFToTF32INTEL}, float32.or_vector().or_cooperative_matrix(), {same_as_result}},
    {{Op::ArithmeticFenceEXT}, floats.or_vector(), {same_as_result}},
    {{Op::FPGARegALTERA}, anything, {same_as_result}},
    {{Op::VariableLengthArrayINTEL}, pointers, {ints}},
    {{Op::UntypedVariableLengthArrayINTEL}, pointers, {anything, ints}},
    {{Op::SaveMemoryINTEL}, pointers, {}},
    {{Op::RestoreMemoryINTEL}, anything, {pointers}},
};
// clang-format on

constexpr InstructionCheck kIntelChecks[] = {
    {{Op::AsmINTEL}, check_assembly},
    {{Op::AsmCallINTEL}, check_assembly_call},
    {{Op::ConditionalCapabilityINTEL, Op::ConditionalExtensionINTEL, Op::ConditionalEntryPointINTEL}, check_condition},
    {{Op::SpecConstantTargetINTEL, Op::SpecConstantArchitectureINTEL, Op::SpecConstantCapabilitiesINTEL},
     check_predicate},
    {{Op::ConditionalCopyObjectINTEL}, check_conditional_copy},
};

}  // namespace

extern constexpr Topic kIntelTopic{
    .rules = {&kType, &kAssembly, &kVariant},
    .signatures = kIntelSignatures,
    .signature_rules = {&kType, &kType},
    .instructions = kIntelChecks,
};

}  // namespace irvet::spirv
