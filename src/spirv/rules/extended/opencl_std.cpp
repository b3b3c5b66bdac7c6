// OpenCL.std.
#include "spirv/rules/extended/table.h"

namespace irvet::spirv {
namespace {

using namespace pattern;
using enum OpenClStdOp;

constexpr std::string_view kOpenClSpec = "OpenCL.std";
constexpr Rule kOpenClResultType{"spirv.opencl-std.result-type",
                                 "An OpenCL.std instruction must have a valid result type", kOpenClSpec};
constexpr Rule kOpenClOperandType{"spirv.opencl-std.operand-type",
                                  "The operands of an OpenCL.std instruction must have the expected types",
                                  kOpenClSpec};
constexpr Rule kSinglePrecision{"spirv.opencl-std.single-precision",
                                "The half_ and native_ functions, and loads of halves, must return 32-bit floats",
                                kOpenClSpec, RuleTier::SpecOnly};
constexpr Rule kUpsample{"spirv.opencl-std.upsample", "The operands of an upsample must be integers", kOpenClSpec,
                         RuleTier::SpecOnly};
constexpr Rule kComponentCount{"spirv.opencl-std.component-count",
                               "The n operand of a vector load must equal the number of components of the result",
                               kOpenClSpec};
constexpr Rule kAddressing{"spirv.opencl-std.addressing",
                           "An instruction that takes a size_t requires a physical addressing model", kOpenClSpec};

constexpr StorageSet kWritable{StorageClass::CrossWorkgroup, StorageClass::Workgroup, StorageClass::Function,
                               StorageClass::Generic};
constexpr StorageSet kReadable = kWritable | StorageSet{StorageClass::UniformConstant};

constexpr TypePattern kOpenClFloats = ieee_floats.or_vector();
constexpr TypePattern kInts = ints.or_vector();
constexpr TypePattern kUpToFourFloats = ieee_floats.vector(1, 2, 3, 4);
constexpr TypePattern kExponents = int32.or_vector().with_count_of(result);
constexpr TypePattern kOpenClIntsLikeResult = kInts.with_count_of(result).with_width_of(result);
constexpr TypePattern kShuffled = numbers.vector(2, 4, 8, 16);
constexpr TypePattern kVoid = declared_by(Op::TypeVoid);
constexpr TypePattern kStoredAsHalf = ieee_floats.of_width(32, 64);
constexpr TypePattern kHalfPointer = pointer_to(ieee_floats.of_width(16));
constexpr TypePattern kSizeT = anything;  // see expect_size_t

void expect_size_t(Checker& checker, Inst inst, Operand operand) {
  const AddressingModel model = checker.module.addressing_model;
  if (model == AddressingModel::Logical)
    checker.report(kAddressing, inst, "{} takes a size_t, which does not exist in the Logical addressing model", inst);
  else
    expect(checker, kOpenClOperandType, inst, operand, ints.of_width(model == AddressingModel::Physical32 ? 32 : 64));
}

void check_single_precision(Checker& checker, Inst inst) {
  expect(checker, kSinglePrecision, inst, inst.result_type(), float32.or_vector());
}

void check_load(Checker& checker, Inst inst) {
  expect_size_t(checker, inst, inst[0]);
  if (const Operand n = inst[2]; n.exists() && n.word() != inst.type().count)
    checker.report(kComponentCount, n, "{} loads {}, but its result is {}", inst, Counted{n.word(), "component"},
                   inst.type());
  if (inst.ext_op<OpenClStdOp>() != Vloadn) check_single_precision(checker, inst);
}

void check_second_size_t(Checker& checker, Inst inst) { expect_size_t(checker, inst, inst[1]); }

void check_prefetch(Checker& checker, Inst inst) {
  if (inst[0].type().is(TypeKind::UntypedPointer))
    checker.report(kOpenClOperandType, inst[0], "{} does not accept an untyped pointer", inst)
        .help("use OpUntypedPrefetchKHR");
  expect_size_t(checker, inst, inst[1]);
}

void check_upsample(Checker& checker, Inst inst) {
  expect(checker, kOpenClOperandType, inst, inst[0], numbers.or_vector().of_width(inst.type().width / 2));
  expect(checker, kUpsample, inst, inst[0], kInts);
}

void check_printf(Checker& checker, Inst inst) {
  const bool is_relaxed = checker.has(Extension::EXT_relaxed_printf_string_address_space);
  const TypePattern bytes =
      inst[0].type().element().is(TypeKind::Array) ? array_of(ints.of_width(8)) : ints.of_width(8);
  expect(checker, kOpenClOperandType, inst, inst[0],
         pointer_to(bytes).in(is_relaxed ? kReadable : StorageSet{StorageClass::UniformConstant}));
}

// clang-format off
constexpr SignatureOf<OpenClStdOp> kOpenClSignatures[] = {
    // Math and common instructions.
    {{Acos, Acosh, Acospi, Asin, Asinh, Asinpi, Atan, Atan2, Atanh, Atanpi, Atan2pi, Cbrt, Ceil, Copysign, Cos, Cosh,
      Cospi, Erfc, Erf, Exp, Exp2, Exp10, Expm1, Fabs, Fdim, Floor, Fma, Fmax, Fmin, Fmod, Hypot, Lgamma, Log, Log2,
      Log10, Log1p, Logb, Mad, Maxmag, Minmag, Nextafter, Pow, Powr, Remainder, Rint, Round, Rsqrt, Sin, Sinh, Sinpi,
      Sqrt, Tan, Tanh, Tanpi, Tgamma, Trunc, Fclamp, Degrees, FmaxCommon, FminCommon, Mix, Radians, Step, Smoothstep,
      Sign},
     kOpenClFloats, {same_as_result, same_as_result, same_as_result}},
    {{HalfCos, HalfDivide, HalfExp, HalfExp2, HalfExp10, HalfLog, HalfLog2, HalfLog10, HalfPowr, HalfRecip, HalfRsqrt,
      HalfSin, HalfSqrt, HalfTan, NativeCos, NativeDivide, NativeExp, NativeExp2, NativeExp10, NativeLog, NativeLog2,
      NativeLog10, NativePowr, NativeRecip, NativeRsqrt, NativeSin, NativeSqrt, NativeTan},
     kOpenClFloats, {same_as_result, same_as_result}, check_single_precision},
    {{Fract, Modf, Sincos}, kOpenClFloats,           {same_as_result, pointer_to(same_as_result).in(kWritable)}},
    {{Frexp, LgammaR},      kOpenClFloats,           {same_as_result, pointer_to(kExponents).in(kWritable)}},
    {{Remquo},              kOpenClFloats,           {same_as_result, same_as_result, pointer_to(kExponents).in(kWritable)}},
    {{Ldexp, Pown, Rootn},  kOpenClFloats,           {same_as_result, kExponents}},
    {{Ilogb},               int32.or_vector(), {kOpenClFloats.with_count_of(result)}},
    {{Nan},                 kOpenClFloats,           {kOpenClIntsLikeResult}},

    // Integer instructions.
    {{SAbs, SAbsDiff, SAddSat, UAddSat, SHadd, UHadd, SRhadd, URhadd, SClamp, UClamp, Clz, Ctz, SMadHi, UMadSat,
      SMadSat, SMax, UMax, SMin, UMin, SMulHi, Rotate, SSubSat, USubSat, Popcount, UAbs, UAbsDiff, UMulHi, UMadHi},
     kInts, {same_as_result, same_as_result, same_as_result}},
    {{SMad24, UMad24, SMul24, UMul24}, int32.or_vector(), {same_as_result, same_as_result, same_as_result}},
    {{UUpsample, SUpsample},
     kInts.of_width(16, 32, 64), {numbers.or_vector().with_count_of(result), same_as(0)}, check_upsample},

    // Geometric and relational instructions.
    {{Cross},                    ieee_floats.vector(3, 4), {same_as_result, same_as_result}},
    {{Normalize, FastNormalize}, kUpToFourFloats,          {same_as_result}},
    {{Length, FastLength, Distance, FastDistance}, ieee_floats, {kUpToFourFloats.with_scalar_of(result), same_as(0)}},
    {{Bitselect}, numbers.or_vector(), {same_as_result, same_as_result, same_as_result}},
    {{Select},    numbers.or_vector(), {same_as_result, same_as_result, kOpenClIntsLikeResult}},

    // Loads and stores.
    {{Vloadn},                  numbers.vector(), {kSizeT, pointer_to(scalar_of(result)).in(kReadable)}, check_load},
    {{VloadHalf},               ieee_floats,          {kSizeT, kHalfPointer.in(kReadable)}, check_load},
    {{VloadHalfn, VloadaHalfn}, ieee_floats.vector(), {kSizeT, kHalfPointer.in(kReadable)}, check_load},
    {{Vstoren}, kVoid, {numbers.vector(), kSizeT, pointer_to(scalar_of(0)).in(kWritable)}, check_second_size_t},
    {{VstoreHalf, VstoreHalfR}, kVoid, {kStoredAsHalf, kSizeT, kHalfPointer.in(kWritable)}, check_second_size_t},
    {{VstoreHalfn, VstoreHalfnR, VstoreaHalfn, VstoreaHalfnR},
     kVoid, {kStoredAsHalf.vector(), kSizeT, kHalfPointer.in(kWritable)}, check_second_size_t},

    // The rest.
    {{Shuffle},  kShuffled, {kShuffled.with_scalar_of(result), kOpenClIntsLikeResult}},
    {{Shuffle2}, kShuffled, {kShuffled.with_scalar_of(result), same_as(0), kOpenClIntsLikeResult}},
    {{Printf},   int32,     {}, check_printf},
    {{Prefetch}, kVoid, {pointer_to(numbers.or_vector()).in({StorageClass::CrossWorkgroup})}, check_prefetch},
};
// clang-format on

constexpr SignatureRules kOpenClSignatureRules{&kOpenClResultType, &kOpenClOperandType};
constexpr InstructionCheck kOpenClChecks[] = {
    {{Op::ExtInst}, check_extended<kOpenClSignatures, kOpenClSignatureRules>, when::set_is({ExtSet::OpenClStd})}};

}  // namespace

extern constexpr Topic kOpenClStdTopic{
    .rules = {&kOpenClResultType, &kOpenClOperandType, &kSinglePrecision, &kUpsample, &kComponentCount, &kAddressing},
    .applies = imports_any<ExtSet::OpenClStd>,
    .looks_at_forms = true,
    .instructions = kOpenClChecks};

}  // namespace irvet::spirv
