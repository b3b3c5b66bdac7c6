// Integer dot products, and floating-point ones that accumulate in another type.
#include "spirv/check/topic.h"
#include "spirv/rules/types/encoding.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr std::string_view kDotProductSpec = "SPIR-V 3.3.13; SPV_VALVE_mixed_float_dot_product";
constexpr Rule kDotProductResultType{"spirv.dot-product.result-type",
                                     "The result of a dot product must be a scalar of the kind that its opcode "
                                     "produces, at least as wide as the components",
                                     kDotProductSpec};
constexpr Rule kDotProductOperandType{
    "spirv.dot-product.operand-type",
    "The operands of a dot product must be two vectors of the same size, and an accumulator of the result type",
    kDotProductSpec};
constexpr Rule kPacked{"spirv.dot-product.packed",
                       "The scalar inputs of a dot product must be 32-bit integers, with a Packed Vector Format",
                       kDotProductSpec};
constexpr Rule kCapability{"spirv.dot-product.capability", "A dot product needs the capability for its input type",
                           kDotProductSpec};
constexpr Rule kSameInputs{
    "spirv.dot-product.input-types",
    "The inputs of OpSDot and OpUDot must have the same type, and those of OpFDot4MixAcc32VALVE must be float8",
    kDotProductSpec, RuleTier::SpecOnly};

void require_capability(Checker& checker, Inst inst, Capability capability) {
  if (!checker.has(capability))
    checker.report(kCapability, inst[0], "{} of {} needs the {} capability", inst, inst[0].type(), capability)
        .help("add OpCapability {}", capability);
}

void check_packed_inputs(Checker& checker, Inst inst) {
  if (!expect(checker, kPacked, inst, inst[0], int32)) return;
  if (inst[inst.size() - 1].kind() != OperandKind::PackedVectorFormat)
    checker.report(kPacked, inst, "{} has scalar inputs, but no Packed Vector Format", inst)
        .help("add the operand PackedVectorFormat4x8Bit");
  require_capability(checker, inst, Capability::DotProductInput4x8BitPacked);
}

void check_vector_inputs(Checker& checker, Inst inst) {
  const Type& input = inst[0].type();
  const bool is_unsigned = is_one_of(inst.op(), Op::UDot, Op::UDotAccSat);
  const bool is_mixed = is_one_of(inst.op(), Op::SUDot, Op::SUDotAccSat);
  if (is_unsigned && !expect(checker, kDotProductOperandType, inst, inst[0], uints.vector())) return;
  if (is_unsigned || is_mixed) expect(checker, kDotProductOperandType, inst, inst[1], uints.vector());
  if (inst.type().width < input.width)
    checker.report(kDotProductResultType, inst.result_type(),
                   "the result type of {} is {}, but must be at least as wide as the components of {}", inst,
                   inst.type(), input);
  if (!checker.has(Capability::DotProductInputAll))
    require_capability(
        checker, inst,
        input.width == 8 && input.count == 4 ? Capability::DotProductInput4x8Bit : Capability::DotProductInputAll);
}

void check_integer_product(Checker& checker, Inst inst) {
  if (inst[0].type().is_scalar())
    check_packed_inputs(checker, inst);
  else
    check_vector_inputs(checker, inst);
  if (!is_one_of(inst.op(), Op::SUDot, Op::SUDotAccSat))
    expect(checker, kSameInputs, inst, inst[1], anything.with_scalar_of(0));
}

void check_half_product(Checker& checker, Inst inst) {
  require_capability(checker, inst,
                     is_bfloat16(inst[0].type())           ? Capability::DotProductBFloat16AccVALVE
                     : inst.op() == Op::FDot2MixAcc16VALVE ? Capability::DotProductFloat16AccFloat16VALVE
                                                           : Capability::DotProductFloat16AccFloat32VALVE);
}

void check_float8_product(Checker& checker, Inst inst) {
  for (const Operand input : {inst[0], inst[1]})
    if (!is_float8(input.type()))
      checker.report(kSameInputs, input, "{} is {}, but its encoding must be Float8E4M3EXT or Float8E5M2EXT",
                     input.role(), input.type());
}

constexpr TypePattern kFirst = ints.or_vector();
constexpr TypePattern kSecond = kFirst.with_count_of(0).with_width_of(0);
constexpr TypePattern kTwoHalves = floats.of_width(16).vector(2);
constexpr TypePattern kFourBytes = floats.of_width(8).vector(4);

constexpr Signature kDotProductSignatures[] = {
    {{Op::SDot, Op::SUDot}, ints, {kFirst, kSecond}, check_integer_product},
    {{Op::UDot}, uints, {kFirst, kSecond}, check_integer_product},
    {{Op::SDotAccSat, Op::SUDotAccSat}, ints, {kFirst, kSecond, same_as_result}, check_integer_product},
    {{Op::UDotAccSat}, uints, {kFirst, kSecond, same_as_result}, check_integer_product},
    {{Op::FDot2MixAcc32VALVE}, float32, {kTwoHalves, kTwoHalves.with_scalar_of(0), same_as_result}, check_half_product},
    {{Op::FDot2MixAcc16VALVE},
     floats.of_width(16),
     {kTwoHalves.with_scalar_of(result), kTwoHalves.with_scalar_of(0), same_as_result},
     check_half_product},
    {{Op::FDot4MixAcc32VALVE}, float32, {kFourBytes, kFourBytes, same_as_result}, check_float8_product},
};

}  // namespace

extern constexpr Topic kDotProductTopic{
    .rules = {&kDotProductResultType, &kDotProductOperandType, &kPacked, &kCapability, &kSameInputs},
    .signatures = kDotProductSignatures,
    .signature_rules = {&kDotProductResultType, &kDotProductOperandType},
};

}  // namespace irvet::spirv
