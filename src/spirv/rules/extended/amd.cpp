// AMD's four extended instruction sets.
#include "spirv/check/reach.h"
#include "spirv/rules/extended/table.h"

namespace irvet::spirv {
namespace {

using namespace pattern;
using enum AmdGcnShaderOp;
using enum AmdShaderBallotOp;
using enum AmdExplicitVertexParameterOp;
using enum AmdTrinaryMinMaxOp;

constexpr std::string_view kAmdSpec =
    "SPV_AMD_gcn_shader, SPV_AMD_shader_ballot, SPV_AMD_shader_explicit_vertex_parameter and "
    "SPV_AMD_shader_trinary_minmax";
constexpr Rule kAmdResultType{"spirv.amd.result-type", "An AMD extended instruction must have a valid result type",
                              kAmdSpec, RuleTier::SpecOnly};
constexpr Rule kAmdOperandType{"spirv.amd.operand-type",
                               "The operands of an AMD extended instruction must have the expected types", kAmdSpec,
                               RuleTier::SpecOnly};
constexpr Rule kRange{"spirv.amd.constant-range",
                      "Swizzle offsets must be at most 3, swizzle masks at most 31, and a vertex index at most 2",
                      kAmdSpec, RuleTier::SpecOnly};
constexpr Rule kAmdStage{"spirv.amd.stage", "InterpolateAtVertexAMD must only be used in fragment shaders",
                         "SPV_AMD_shader_explicit_vertex_parameter", RuleTier::SpecOnly};

/// The second operand is a constant scalar or vector.
template <Word kMax>
void limit_constant(Checker& checker, Inst inst) {
  const auto limit = [&](Operand component) {
    if (const std::uint64_t value = component.constant().value_or(0); value > kMax)
      checker.report(kRange, inst[1], "{} contains {}, but the maximum is {}", inst[1].role(), value, kMax);
  };
  limit(inst[1]);
  if (inst[1].op() == Op::ConstantComposite)
    for (Word i = 0; i < 4; ++i) limit(inst[1].def()[i]);
}

/// The specification asks for a pointer, but compilers pass and drivers accept the value.
void check_cube_face(Checker& checker, Inst inst) {
  const TypePattern direction = float32.vector(3);
  expect(checker, kAmdOperandType, inst, inst[0], inst[0].type().is_pointer() ? pointer_to(direction) : direction);
}

void check_vertex_interpolation(Checker& checker, Inst inst) {
  limit_constant<2>(checker, inst);
  limit_stages(checker, kAmdStage, inst, {ExecutionModel::Fragment});
}

constexpr TypePattern kValues = scalars.or_vector();

// The sets ask for signed or unsigned integers, but as in the core, the instruction decides how bits are read.
// clang-format off
constexpr SignatureOf<AmdGcnShaderOp> kGcnShader[] = {
    {{CubeFaceIndexAMD}, float32,           {}, check_cube_face},
    {{CubeFaceCoordAMD}, float32.vector(2), {}, check_cube_face},
    {{TimeAMD},          ints.of_width(64), {}},
};
constexpr SignatureOf<AmdShaderBallotOp> kShaderBallot[] = {
    {{SwizzleInvocationsAMD},       kValues, {same_as_result, ints.vector(4).constant()}, limit_constant<3>},
    {{SwizzleInvocationsMaskedAMD}, kValues, {same_as_result, ints.vector(3).constant()}, limit_constant<31>},
    {{WriteInvocationAMD},          kValues, {same_as_result, same_as_result, int32}},
    {{MbcntAMD},                    int32,   {ints.of_width(32, 64)}},  // GLSL's mask has 64 bits
};
constexpr SignatureOf<AmdExplicitVertexParameterOp> kVertexParameter[] = {
    {{InterpolateAtVertexAMD}, kValues, {pointer_to(same_as_result).in({StorageClass::Input}), ints.constant()},
     check_vertex_interpolation},
};
constexpr SignatureOf<AmdTrinaryMinMaxOp> kTrinaryMinMax[] = {
    {{FMin3AMD, FMax3AMD, FMid3AMD}, floats.or_vector(), {same_as_result, same_as_result, same_as_result}},
    {{UMin3AMD, UMax3AMD, UMid3AMD, SMin3AMD, SMax3AMD, SMid3AMD},
     ints.or_vector(), {same_as_result, same_as_result, same_as_result}},
};
// clang-format on

constexpr SignatureRules kAmdSignatureRules{&kAmdResultType, &kAmdOperandType};
constexpr InstructionCheck kAmdChecks[] = {
    {{Op::ExtInst}, check_extended<kGcnShader, kAmdSignatureRules>, when::set_is({ExtSet::AmdGcnShader})},
    {{Op::ExtInst}, check_extended<kShaderBallot, kAmdSignatureRules>, when::set_is({ExtSet::AmdShaderBallot})},
    {{Op::ExtInst},
     check_extended<kVertexParameter, kAmdSignatureRules>,
     when::set_is({ExtSet::AmdExplicitVertexParameter})},
    {{Op::ExtInst}, check_extended<kTrinaryMinMax, kAmdSignatureRules>, when::set_is({ExtSet::AmdTrinaryMinMax})},
};

}  // namespace

extern constexpr Topic kAmdTopic{
    .rules = {&kAmdResultType, &kAmdOperandType, &kRange, &kAmdStage},
    .applies = imports_any<ExtSet::AmdGcnShader, ExtSet::AmdShaderBallot, ExtSet::AmdExplicitVertexParameter,
                           ExtSet::AmdTrinaryMinMax>,
    .instructions = kAmdChecks,
};

}  // namespace irvet::spirv
