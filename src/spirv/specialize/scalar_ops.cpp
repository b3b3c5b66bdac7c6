#include "spirv/specialize/scalar_ops.h"

#include <cmath>

#include "spirv/module/constant_values.h"

namespace irvet::spirv {
namespace {

constexpr ScalarResult kDivisionByZero{std::nullopt, "divides by zero"};

ScalarResult divide_signed(Op op, Word width, std::int64_t a, std::int64_t b) {
  if (b == 0) return kDivisionByZero;
  if (b == -1 && a == sign_extend(std::uint64_t{1} << (width - 1), width))
    return {std::nullopt, "divides the minimum signed integer by -1"};
  if (op == Op::SDiv) return {a / b};
  const std::int64_t remainder = a % b;
  return {op == Op::SMod && remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder};
}

ScalarResult shift(Op op, Word width, std::uint64_t base, std::uint64_t count) {
  if (count >= width) return {std::nullopt, "shifts by at least the width of its base"};
  if (op == Op::ShiftRightArithmetic) return {sign_extend(base, width) >> count};
  return {op == Op::ShiftLeftLogical ? base << count : base >> count};
}

ScalarResult from_real(double value, const Type& type) { return {float_bits(value, number_type_of(type))}; }

ScalarResult fold_integers(Op op, const Type& result, Word width, std::uint64_t a, std::uint64_t b) {
  const std::int64_t signed_a = sign_extend(a, width);
  const std::int64_t signed_b = sign_extend(b, width);
  switch (op) {
    case Op::UConvert: return {a};
    case Op::SConvert: return {signed_a};
    case Op::ConvertUToF: return from_real(static_cast<double>(a), result);
    case Op::ConvertSToF: return from_real(static_cast<double>(signed_a), result);
    case Op::SNegate: return {0 - a};
    case Op::Not: return {~a};
    case Op::IAdd: return {a + b};
    case Op::ISub: return {a - b};
    case Op::IMul: return {a * b};
    case Op::UDiv: return b != 0 ? ScalarResult{a / b} : kDivisionByZero;
    case Op::UMod: return b != 0 ? ScalarResult{a % b} : kDivisionByZero;
    case Op::SDiv:
    case Op::SRem:
    case Op::SMod: return divide_signed(op, width, signed_a, signed_b);
    case Op::ShiftLeftLogical:
    case Op::ShiftRightLogical:
    case Op::ShiftRightArithmetic: return shift(op, width, a, b);
    case Op::BitwiseOr: return {a | b};
    case Op::BitwiseXor: return {a ^ b};
    case Op::BitwiseAnd: return {a & b};
    case Op::IEqual: return {a == b};
    case Op::INotEqual: return {a != b};
    case Op::ULessThan: return {a < b};
    case Op::ULessThanEqual: return {a <= b};
    case Op::UGreaterThan: return {a > b};
    case Op::UGreaterThanEqual: return {a >= b};
    case Op::SLessThan: return {signed_a < signed_b};
    case Op::SLessThanEqual: return {signed_a <= signed_b};
    case Op::SGreaterThan: return {signed_a > signed_b};
    case Op::SGreaterThanEqual: return {signed_a >= signed_b};
    default: return {};
  }
}

ScalarResult fold_booleans(Op op, bool a, bool b) {
  switch (op) {
    case Op::LogicalNot: return {!a};
    case Op::LogicalOr: return {a || b};
    case Op::LogicalAnd: return {a && b};
    case Op::LogicalEqual: return {a == b};
    case Op::LogicalNotEqual: return {a != b};
    default: return {};
  }
}

ScalarResult to_integer(double value, Word width, bool is_signed) {
  const double whole = std::trunc(value);
  const double end = std::ldexp(1.0, static_cast<int>(width) - (is_signed ? 1 : 0));
  if (std::isnan(whole) || whole < (is_signed ? -end : 0) || whole >= end)
    return {std::nullopt, "converts a value that its result type cannot represent"};
  return is_signed ? ScalarResult{static_cast<std::int64_t>(whole)} : ScalarResult{static_cast<std::uint64_t>(whole)};
}

double quantize_to_half(double value) {
  constexpr NumberType kHalf{NumberType::Kind::Float, 16};
  const double half = float_value(float_bits(value, kHalf).value_or(0), kHalf).value_or(0);
  return std::fabs(half) < 0x1p-14 ? std::copysign(0.0, value) : half;
}

ScalarResult fold_floats(Op op, const Type& result, double a, double b) {
  switch (op) {
    case Op::FConvert: return from_real(a, result);
    case Op::QuantizeToF16: return from_real(quantize_to_half(a), result);
    case Op::ConvertFToS:
    case Op::ConvertFToU: return to_integer(a, result.width, op == Op::ConvertFToS);
    case Op::FNegate: return from_real(-a, result);
    case Op::FAdd: return from_real(a + b, result);
    case Op::FSub: return from_real(a - b, result);
    case Op::FMul: return from_real(a * b, result);
    case Op::FDiv: return from_real(a / b, result);
    case Op::FRem:
    case Op::FMod: {
      if (b == 0) return kDivisionByZero;
      const double remainder = std::fmod(a, b);
      return from_real(op == Op::FMod && remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder,
                       result);
    }
    default: return {};
  }
}

}  // namespace

ScalarResult fold_scalars(Op op, const Type& result, const Type& operand, std::uint64_t a, std::uint64_t b) {
  if (!result.is_scalar() || result.width > 64 || operand.width > 64) return {};
  if (operand.is(TypeKind::Bool)) return fold_booleans(op, a != 0, b != 0);
  if (operand.is(TypeKind::Int) && operand.width != 0) return fold_integers(op, result, operand.width, a, b);
  const std::optional<double> real_a = float_value(a, number_type_of(operand));
  const std::optional<double> real_b = float_value(b, number_type_of(operand));
  return real_a && real_b ? fold_floats(op, result, *real_a, *real_b) : ScalarResult();
}

NumberType number_type_of(const Type& scalar) {
  const Inst declaration = scalar.declaration();
  return number_type(declaration.op(), declaration.module().words.subspan(declaration[0].at(), declaration.size()));
}

}  // namespace irvet::spirv
