// SPV_QCOM_cooperative_matrix_conversion: arrays that contain one row or column of a cooperative matrix.
#include "spirv/check/topic.h"
#include "spirv/rules/ml/cooperative_matrix.h"
#include "spirv/rules/types/sizes.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr std::string_view kMatrixArraySpec = "SPV_QCOM_cooperative_matrix_conversion";
constexpr Rule kMatrixArrayType{
    "spirv.matrix-array.type",
    "Arrays and cooperative matrices must have the element types that their conversion requires", kMatrixArraySpec};
constexpr Rule kMatrixArraySize{
    "spirv.matrix-array.size",
    "An array must have the same size as the array, row or column that it is converted to or from", kMatrixArraySpec};

/// A row of a MatrixAKHR and a column of a MatrixBKHR have this many bits.
constexpr std::uint64_t kFactorBits = 256;

/// Returns false after an error.
bool require_elements(Checker& checker, Operand operand, Word integer_bits) {
  const Type& type = *operand.definition().type;
  return type.element().is_int(integer_bits) || ieee_floats.of_width(16, 32).matches(type.element()) ||
         !checker
              .report(kMatrixArrayType, operand, "{} is {}, but must contain {}-bit integers, f16 or f32",
                      operand.role(), type, integer_bits)
              .is_error();
}

void check_cast(Checker& checker, Inst inst) {
  if (!require_elements(checker, inst.result_type(), 32) || !require_elements(checker, inst[0], 32)) return;
  const Type& from = inst[0].type();
  const Type& to = inst.type();
  if (sizes_differ(bits_of(from.count, from.element()), bits_of(to.count, to.element())))
    checker.report(kMatrixArraySize, inst[0], "{} casts {} to {}, which has a different size", inst, from, to);
}

void check_sub_array(Checker& checker, Inst inst) {
  if (inst[0].type().element() != inst.type().element())
    checker.report(kMatrixArrayType, inst[0], "{} extracts {} from {}, which has a different element type", inst,
                   inst.type(), inst[0].type());
  require_elements(checker, inst[0], 32);
}

void check_line(Checker& checker, Operand matrix, Operand array) {
  const Type& matrix_type = *matrix.definition().type;
  const Type& array_type = *array.definition().type;
  const MatrixShape shape(matrix_type);
  const std::optional<CooperativeMatrixUse> use = shape.known_use();
  const bool is_factor = use != CooperativeMatrixUse::MatrixAccumulatorKHR;
  if (use && !require_elements(checker, matrix, is_factor ? 8 : 32)) return;
  if (array_type.element() != matrix_type.element() && !uint32.matches(array_type.element())) {
    checker.report(kMatrixArrayType, array, "{} is {}, but must contain u32 or the components of {}", array.role(),
                   array_type, matrix_type);
    return;
  }
  if (!use) return;
  const bool is_column = use == CooperativeMatrixUse::MatrixBKHR;
  const std::string_view line = is_column ? "column" : "row";
  const std::uint64_t bits =
      bits_of((is_column ? shape.rows : shape.columns).constant().value_or(0), matrix_type.element());
  const std::uint64_t array_bits = bits_of(array_type.count, array_type.element());
  if (is_factor && sizes_differ(bits, kFactorBits))
    checker.report(kMatrixArraySize, matrix, "a {} of {} has {} bits, but must have {}", line, matrix_type, bits,
                   kFactorBits);
  else if (sizes_differ(bits, array_bits))
    checker.report(kMatrixArraySize, array, "{} has {} bits, but a {} of {} has {}", array_type, array_bits, line,
                   matrix_type, bits);
}

void check_construct(Checker& checker, Inst inst) { check_line(checker, inst.result_type(), inst[0]); }
void check_extract(Checker& checker, Inst inst) { check_line(checker, inst[0], inst.result_type()); }

constexpr TypePattern kArray = array_of(anything);
constexpr TypePattern kMatrixArrayMatrix = declared_by(Op::TypeCooperativeMatrixKHR);

constexpr Signature kMatrixArraySignatures[] = {
    {{Op::BitCastArrayQCOM}, kArray, {kArray}, check_cast},
    {{Op::ExtractSubArrayQCOM}, kArray, {kArray, int32}, check_sub_array},
    {{Op::CompositeConstructCoopMatQCOM}, kMatrixArrayMatrix, {kArray}, check_construct},
    {{Op::CompositeExtractCoopMatQCOM}, kArray, {kMatrixArrayMatrix}, check_extract},
};

}  // namespace

extern constexpr Topic kMatrixArrayTopic{
    .rules = {&kMatrixArrayType, &kMatrixArraySize},
    .signatures = kMatrixArraySignatures,
    .signature_rules = {&kMatrixArrayType, &kMatrixArrayType},
};

}  // namespace irvet::spirv
