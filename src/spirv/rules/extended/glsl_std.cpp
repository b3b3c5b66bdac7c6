// GLSL.std.450.
#include "spirv/check/reach.h"
#include "spirv/rules/extended/table.h"

namespace irvet::spirv {
namespace {

using namespace pattern;
using enum GlslStd450Op;

constexpr std::string_view kGlslSpec = "GLSL.std.450";
constexpr Rule kGlslResultType{"spirv.glsl-std.result-type", "A GLSL.std.450 instruction must have a valid result type",
                               kGlslSpec};
constexpr Rule kGlslOperandType{"spirv.glsl-std.operand-type",
                                "The operands of a GLSL.std.450 instruction must have the expected types", kGlslSpec};
constexpr Rule kMixedTypes{"spirv.glsl-std.mixed-types",
                           "The eta operand of Refract must have the component type of the other operands", kGlslSpec,
                           RuleTier::SpecOnly};
constexpr Rule kReserved{"spirv.glsl-std.reserved", "The reserved GLSL.std.450 instruction IMix must not be used",
                         kGlslSpec};
constexpr Rule kGlslStage{"spirv.glsl-std.stage",
                          "The InterpolateAt instructions must only be used in fragment shaders", kGlslSpec};

constexpr TypePattern kGlslFloats = ieee_floats.or_vector();
constexpr TypePattern kFloat32 = ieee_floats.of_width(32);
constexpr TypePattern kGlslIntsLikeResult = ints.or_vector().with_count_of(result).with_width_of(result);
constexpr TypePattern kStructs = declared_by(Op::TypeStruct);

void require_square(Checker& checker, Inst inst) {
  if (const Type& matrix = inst[0].type(); matrix.count != matrix.element().count)
    checker.report(kGlslOperandType, inst[0], "{} is {}, but must be a square matrix", inst[0].role(), matrix);
}

TypePattern exponents(const Checker& checker) {
  return (checker.has(Extension::AMD_gpu_shader_int16) ? ints.of_width(16, 32) : int32).or_vector();
}

void require_typed_pointer(Checker& checker, Inst inst) {
  expect(checker, kGlslOperandType, inst, inst[1], declared_by(Op::TypePointer));
}

void check_frexp(Checker& checker, Inst inst) {
  expect(checker, kGlslOperandType, inst, inst[1], pointer_to(exponents(checker).with_count_of(result)));
  require_typed_pointer(checker, inst);
}

void check_frexp_struct(Checker& checker, Inst inst) {
  const Type& type = inst.type();
  const Type& x = inst[0].type();
  const Type& exponent = type.member(1);
  const bool has_same_count = exponent.count == x.count || exponent.count == 0 || x.count == 0;
  if (type.count != 2 || type.member(0) != x || !exponents(checker).matches(exponent) || !has_same_count)
    checker
        .report(kGlslResultType, inst.result_type(),
                "{} of {} must return a struct of {} and {} with the same number of components", inst, x, x,
                exponents(checker))
        .note(type, "the result type is declared here");
}

void check_modf_struct(Checker& checker, Inst inst) {
  const Type& type = inst.type();
  if (const Type& x = inst[0].type(); type.count != 2 || type.member(0) != x || type.member(1) != x)
    checker.report(kGlslResultType, inst.result_type(), "{} of {} must return a struct of two {}", inst, x, x)
        .note(type, "the result type is declared here");
}

void check_refract(Checker& checker, Inst inst) { expect(checker, kMixedTypes, inst, inst[2], scalar_of(result)); }

void reject_reserved(Checker& checker, Inst inst) {
  checker.report(kReserved, inst, "{} is reserved", inst).help("use OpSelect");
}

void check_interpolation(Checker& checker, Inst inst) {
  const TypePattern scalar =
      checker.has(Extension::AMD_gpu_shader_half_float) ? ieee_floats.of_width(16, 32) : kFloat32;
  // Before legalisation, an HLSL compiler passes the loaded value.
  const bool is_loaded = checker.options().before_hlsl_legalization && inst[0].op() == Op::Load;
  const Operand interpolant = is_loaded ? inst[0].def()[0] : inst[0];
  if (expect(checker, kGlslResultType, inst, inst.result_type(), scalar.or_vector()))
    expect(checker, kGlslOperandType, inst, interpolant, pointer_to(same_as_result).in({StorageClass::Input}));
  expect(checker, kGlslOperandType, inst, inst[1],
         inst.ext_op<GlslStd450Op>() == InterpolateAtSample ? int32 : scalar.vector(2));
  limit_stages(checker, kGlslStage, inst, {ExecutionModel::Fragment});
}

// clang-format off
constexpr SignatureOf<GlslStd450Op> kGlslSignatures[] = {
    {{Round, RoundEven, Trunc, FAbs, FSign, Floor, Ceil, Fract, Sqrt, InverseSqrt, FMin, FMax, FClamp, FMix, Step,
      SmoothStep, Fma, Normalize, FaceForward, Reflect, NMin, NMax, NClamp},
     kGlslFloats, {same_as_result, same_as_result, same_as_result}},
    {{Radians, Degrees, Sin, Cos, Tan, Asin, Acos, Atan, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh, Atan2, Pow, Exp, Log,
      Exp2, Log2},
     kGlslFloats.of_width(16, 32), {same_as_result, same_as_result}},
    {{SAbs, SSign, UMin, SMin, UMax, SMax, UClamp, SClamp, FindILsb},
     ints.or_vector(), {kGlslIntsLikeResult, kGlslIntsLikeResult, kGlslIntsLikeResult}},
    {{FindSMsb, FindUMsb}, int32.or_vector(), {kGlslIntsLikeResult}},
    {{IMix}, anything, {}, reject_reserved},

    {{Determinant},   ieee_floats,          {ieee_floats.matrix().with_scalar_of(result)}, require_square},
    {{MatrixInverse}, ieee_floats.matrix(), {same_as_result},                              require_square},

    {{Modf},        kGlslFloats,  {same_as_result, pointer_to(same_as_result)}, require_typed_pointer},
    {{ModfStruct},  kStructs, {kGlslFloats},        check_modf_struct},
    {{Frexp},       kGlslFloats,  {same_as_result}, check_frexp},
    {{FrexpStruct}, kStructs, {kGlslFloats},        check_frexp_struct},
    {{Ldexp},       kGlslFloats,  {same_as_result, ints.or_vector().with_count_of(result)}},

    {{PackSnorm4x8, PackUnorm4x8},                       int32,                    {kFloat32.vector(4)}},
    {{PackSnorm2x16, PackUnorm2x16, PackHalf2x16},       int32,                    {kFloat32.vector(2)}},
    {{PackDouble2x32},                                   ieee_floats.of_width(64), {int32.vector(2)}},
    {{UnpackSnorm4x8, UnpackUnorm4x8},                   kFloat32.vector(4),       {int32}},
    {{UnpackSnorm2x16, UnpackUnorm2x16, UnpackHalf2x16}, kFloat32.vector(2),       {int32}},
    {{UnpackDouble2x32},                                 int32.vector(2),          {ieee_floats.of_width(64)}},

    {{Length, Distance}, ieee_floats,           {kGlslFloats.with_scalar_of(result), same_as(0)}},
    {{Cross},            ieee_floats.vector(3), {same_as_result, same_as_result}},
    {{Refract},          kGlslFloats,               {same_as_result, same_as_result, ieee_floats}, check_refract},

    {{InterpolateAtCentroid, InterpolateAtSample, InterpolateAtOffset}, anything, {}, check_interpolation},
};
// clang-format on

constexpr SignatureRules kGlslSignatureRules{&kGlslResultType, &kGlslOperandType};
constexpr InstructionCheck kGlslChecks[] = {
    {{Op::ExtInst}, check_extended<kGlslSignatures, kGlslSignatureRules>, when::set_is({ExtSet::GlslStd450})}};

}  // namespace

extern constexpr Topic kGlslStdTopic{
    .rules = {&kGlslResultType, &kGlslOperandType, &kMixedTypes, &kReserved, &kGlslStage},
    .applies = imports_any<ExtSet::GlslStd450>,
    .looks_at_forms = true,
    .instructions = kGlslChecks};

}  // namespace irvet::spirv
