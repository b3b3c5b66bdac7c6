// Arithmetic instructions, except the integer and mixed dot products.
#include <utility>

#include "spirv/check/topic.h"
#include "spirv/rules/types/sizes.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr std::string_view kArithmeticSpec = "SPIR-V 3.3.13";
constexpr Rule kArithmeticResultType{
    "spirv.arithmetic.result-type",
    "The result of an arithmetic instruction must have a type that its opcode can produce", kArithmeticSpec};
constexpr Rule kArithmeticOperandType{
    "spirv.arithmetic.operand-type",
    "The operands of an arithmetic instruction must have the types that its opcode and result require",
    kArithmeticSpec};
constexpr Rule kProductSizes{"spirv.arithmetic.product-sizes",
                             "The rows and columns of a product must match those of its factors", kArithmeticSpec};

/// Rows and columns, where a vector is one column, or one row if `is_row`.
struct Sizes {
  Sizes(const Type& type, bool is_row) : rows(type.count), columns(1) {
    if (type.is(TypeKind::Matrix))
      columns = std::exchange(rows, type.element().count);
    else if (is_row)
      std::swap(rows, columns);
  }
  std::uint64_t rows;
  std::uint64_t columns;
};

/// "3 columns" of a matrix, but "3 components" of a vector.
Counted extent(const Type& type, std::uint64_t count, std::string_view noun) {
  return {count, type.is(TypeKind::Matrix) ? noun : "component"};
}

void check_product(Checker& checker, Inst inst) {
  const Type& first = inst[0].type();
  const Type& second = inst[1].type();
  const bool is_row_product = inst.op() == Op::VectorTimesMatrix;
  const Sizes left(first, is_row_product);
  const Sizes right(second, inst.op() == Op::OuterProduct);
  const Sizes product(inst.type(), is_row_product);
  if (sizes_differ(left.columns, right.rows)) {
    checker.report(kProductSizes, inst[1], "{} cannot be multiplied by {}: the first has {}, but the second has {}",
                   first, second, extent(first, left.columns, "column"), extent(second, right.rows, "row"));
  } else if (sizes_differ(product.rows, left.rows) || sizes_differ(product.columns, right.columns)) {
    const std::string expected = inst.type().is(TypeKind::Matrix) ? formatv("mat{}x{}", right.columns, left.rows)
                                                                  : formatv("vec{}", left.rows * right.columns);
    checker.report(kProductSizes, inst.result_type(), "the result type is {}, but {} times {} is {}<{}>", inst.type(),
                   first, second, expected, first.scalar());
  } else if (inst.op() == Op::MatrixTimesVector) {
    expect_type(checker, kArithmeticResultType, inst.result_type(), inst[0].type().element(),
                "the matrix's column type");
  }
}

/// For an operation whose result is a low and a high part.
void check_wide_result(Checker& checker, Inst inst) {
  const Type& result = inst.type();
  const Type& part = result.member(0);
  const TypePattern parts = (inst.op() == Op::SMulExtended ? ints : uints).or_vector();
  if (result.count != 2 || result.member(1) != part || !parts.matches(part)) {
    checker
        .report(kArithmeticResultType, inst.result_type(),
                "the result type of {} must have two members of the same type, which must be {}", inst, parts)
        .note(result, "{} is declared here", result);
    return;
  }
  for (const Operand operand : inst.operands())
    if (!expect_type(checker, kArithmeticOperandType, operand, part, "the type of the result's members")) return;
}

constexpr TypePattern kArithmeticFloats = floats.or_vector();
constexpr TypePattern kArithmeticInts = ints.or_vector();
constexpr TypePattern kUints = uints.or_vector();
constexpr TypePattern kAlike = anything.like(result, TypePattern::kAlike);
constexpr TypePattern kSizedInts = kArithmeticInts.with_count_of(result).with_width_of(result);
constexpr TypePattern kSizedIntsOrMatrix = kSizedInts.or_cooperative_matrix();
constexpr TypePattern kVector = floats.vector().with_scalar_of(result);
constexpr TypePattern kMatrix = floats.matrix().with_scalar_of(result);

constexpr Signature kArithmeticSignatures[] = {
    {{Op::FNegate, Op::FAdd, Op::FSub, Op::FMul, Op::FDiv},
     kArithmeticFloats.or_cooperative_matrix(),
     {kAlike, kAlike}},
    {{Op::FRem, Op::FMod, Op::FmaKHR}, kArithmeticFloats, {same_as_result, same_as_result, same_as_result}},
    {{Op::SNegate, Op::IAdd, Op::ISub, Op::IMul, Op::SDiv},
     kArithmeticInts.or_cooperative_matrix(),
     {kSizedIntsOrMatrix, kSizedIntsOrMatrix}},
    {{Op::SRem, Op::SMod}, kArithmeticInts, {kSizedInts, kSizedInts}},
    {{Op::UDiv}, kUints.or_cooperative_matrix(), {kAlike, kAlike}},
    {{Op::UMod}, kUints, {same_as_result, same_as_result}},
    {{Op::Dot}, floats, {kVector, floats.vector().with_scalar_of(0).with_count_of(0)}},
    {{Op::VectorTimesScalar}, floats.vector(), {same_as_result, scalar_of(result)}},
    {{Op::MatrixTimesScalar}, numbers.matrix().or_cooperative_matrix(), {same_as_result, scalar_of(result)}},
    {{Op::VectorTimesMatrix}, floats.vector(), {kVector, kMatrix}, check_product},
    {{Op::MatrixTimesVector}, floats.vector(), {kMatrix, kVector}, check_product},
    {{Op::MatrixTimesMatrix}, floats.matrix(), {kMatrix, kMatrix}, check_product},
    {{Op::OuterProduct}, floats.matrix(), {kVector, kVector}, check_product},
    {{Op::IAddCarry, Op::ISubBorrow, Op::UMulExtended, Op::SMulExtended},
     declared_by(Op::TypeStruct),
     {},
     check_wide_result},
};

}  // namespace

extern constexpr Topic kArithmeticTopic{
    .rules = {&kArithmeticResultType, &kArithmeticOperandType, &kProductSizes},
    .looks_at_forms = true,
    .signatures = kArithmeticSignatures,
    .signature_rules = {&kArithmeticResultType, &kArithmeticOperandType},
};

}  // namespace irvet::spirv
