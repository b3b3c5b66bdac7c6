// The REQUIRE conditions of the elementwise operators, where constants decide them.
#include <cmath>

#include "tosa/rules/rules.h"

namespace irvet::tosa {
namespace {

constexpr Rule kDivisor{"tosa.arithmetic.zero-divisor", "A constant divisor must not contain 0", "TOSA 1.0, INTDIV",
                        RuleTier::SpecOnly};
constexpr Rule kShiftAmount{"tosa.arithmetic.shift-amount",
                            "A constant shift amount must be at least 0 and less than the type's width",
                            "TOSA 1.0, the shift operators", RuleTier::SpecOnly};
constexpr Rule kPowDomain{
    "tosa.arithmetic.pow-domain",
    "Constant inputs of pow must be finite, with a non-negative base, and a positive exponent if the base is 0",
    "TOSA 1.0, POW", RuleTier::SpecOnly};
constexpr Rule kOverflow{"tosa.arithmetic.overflow", "Integer arithmetic on constants must not overflow",
                         "TOSA 1.0, 4.5.1", RuleTier::SpecOnly};

bool fits(Wide value, std::uint32_t bits) { return value >= -(Wide{1} << (bits - 1)) && value < Wide{1} << (bits - 1); }

// The index of the element of `input` that is broadcast to element `index` of `output`.
std::size_t broadcast_index(const Type& input, const Type& output, std::int64_t index) {
  std::int64_t result = 0;
  std::int64_t step = 1;
  for (std::size_t axis = output.rank(); axis-- > 0; index /= output.dim(axis)) {
    result += index % output.dim(axis) % input.dim(axis) * step;
    step *= input.dim(axis);
  }
  return static_cast<std::size_t>(result);
}

/// Calls `check` on corresponding values of the two inputs until it returns false. If one input has a single value,
/// that is paired with the other's minimum and maximum; otherwise all pairs are tried, if the output is small.
template <typename Check>
void for_each_pair(const Site& site, Check check) {
  const auto is_constant = [&](std::size_t operand) { return constant_of(site.input(operand).value) != nullptr; };
  if (!is_constant(0) || !is_constant(1)) return;
  const Values* const a = site.values(0);
  const Values* const b = site.values(1);
  if (!a || !b) return;
  if (a->listed.size() == 1 || b->listed.size() == 1) {
    if (check(a->min, b->min)) check(a->max, b->max);
    return;
  }
  const Type& left = site.input(0).type;
  const Type& right = site.input(1).type;
  const Type& output = site.output().type;
  if (a->listed.empty() || b->listed.empty() || output.count() > Values::kMaxListed || left.rank() != output.rank() ||
      right.rank() != output.rank() || std::cmp_greater(output.rank(), kLevelNoneBounds.rank))
    return;
  for (std::int64_t i = 0; i < output.count(); ++i)
    if (!check(a->listed[broadcast_index(left, output, i)], b->listed[broadcast_index(right, output, i)])) return;
}

constexpr Number kMinusOne{.integer = -1};

/// With `right`, only that value of the second input is tried, with the minimum of the first.
template <typename Compute>
void check_overflow(const Site& site, std::string_view sign, Compute compute, const Number* right = nullptr) {
  const Element& element = site.output().type.element();
  if (!element.is_integer() || element.scalar == Scalar::Other) return;
  const auto check = [&](const Number& a, const Number& b) {
    return site.require_if_run(fits(compute(Wide{a.integer}, Wide{b.integer}), element.bits), kOverflow,
                               "the constant inputs overflow {}: {} {} {}", element.name, a.integer, sign, b.integer);
  };
  right ? static_cast<void>(check(site.values(0)->min, *right)) : for_each_pair(site, check);
}

void check_product(const Site& site) {
  const Values* const shifts = site.input().scalar() == Scalar::I32 ? site.values(2) : nullptr;
  const std::int64_t shift = shifts ? shifts->min.integer : 0;
  if (shift < 1 || shift > 63) return;  // with no shift, the product wraps
  check_overflow(site, "*", [&](Wide a, Wide b) { return (a * b + (Wide{1} << (shift - 1))) >> shift; });
}

void check_negation(const Site& site) {
  const Element& element = site.input().type.element();
  const Values* const input = element.is_integer() && element.bits >= 32 ? site.values(0) : nullptr;
  site.require_if_run(!input || fits(-Wide{input->min.integer}, element.bits), kOverflow,
                      "the constant input contains the minimum {}, whose negation overflows", element.name);
}

void check_division(const Site& site) {
  const Values* const divisor = site.values(1);
  if (!divisor || !site.require_if_run(!divisor->has_zero, kDivisor, "the constant divisor contains 0")) return;
  // Only -1 can overflow, and it need not be the minimum or maximum of the divisor.
  const Values* const dividend = divisor->has_minus_one ? site.values(0) : nullptr;
  const bool is_splat = dividend && dividend->listed.size() == 1;
  if (dividend)
    check_overflow(site, "/", [](Wide a, Wide b) { return b == 0 ? 0 : a / b; }, is_splat ? &kMinusOne : nullptr);
}

void check_shift(const Site& site) {
  const Values* const amounts = site.values(1);
  if (!amounts) return;
  const std::int64_t amount = amounts->min.integer < 0 ? amounts->min.integer : amounts->max.integer;
  const Element& element = site.input().type.element();
  site.require_if_run(amount >= 0 && amount < element.bits, kShiftAmount,
                      "shift amount {} is out of range for {}: expected 0 to {}", amount, element.name,
                      element.bits - 1);
}

void check_pow(const Site& site) {
  for (const std::size_t operand : {0, 1}) {
    const Values* const values = site.values(operand);
    if (!values) continue;
    const bool is_finite = !values->has_nan && std::isfinite(values->min.real) && std::isfinite(values->max.real);
    if (!site.require_if_run(is_finite, kPowDomain, "the constant {} is not finite",
                             operand == 0 ? "base" : "exponent") ||
        !site.require_if_run(operand == 1 || values->min.real >= 0, kPowDomain, "the constant base {} is negative",
                             values->min.real))
      return;
  }
  if (!site.input().type.element().is_float()) return;
  for_each_pair(site, [&](const Number& base, const Number& exponent) {
    return site.require_if_run(base.real > 0 || exponent.real > 0, kPowDomain, "0 to the power {} is undefined",
                               exponent.real);
  });
}

void check_table_slopes(const Site& site) {
  const Values* const input = site.input().scalar() == Scalar::I16 ? site.values(0) : nullptr;
  const Values* const table = input ? site.values(1) : nullptr;
  if (!table || table->listed.size() != Values::kMaxListed) return;
  for (const Number& value : input->listed) {
    const auto entry = static_cast<std::size_t>((value.integer + 32768) >> 7);
    const Wide slope = Wide{table->listed[entry + 1].integer} - table->listed[entry].integer;
    if (!site.require_if_run(fits(slope, 16), kOverflow, "input {} selects a table slope of {}, which overflows i16",
                             value.integer, slope))
      return;
  }
}

}  // namespace

extern constexpr RuleList kArithmeticRules{&kDivisor, &kShiftAmount, &kPowDomain, &kOverflow};

void check_constant_arithmetic(const Site& site) {
  switch (site.op.code()) {
    case OpCode::Add: return check_overflow(site, "+", [](Wide a, Wide b) { return a + b; });
    case OpCode::Sub: return check_overflow(site, "-", [](Wide a, Wide b) { return a - b; });
    case OpCode::Mul: return check_product(site);
    case OpCode::IntDiv: return check_division(site);
    case OpCode::Abs:
    case OpCode::Negate: return check_negation(site);
    case OpCode::ArithmeticRightShift:
    case OpCode::LogicalLeftShift:
    case OpCode::LogicalRightShift: return check_shift(site);
    case OpCode::Pow: return check_pow(site);
    case OpCode::Table: return check_table_slopes(site);
    default: return;
  }
}

}  // namespace irvet::tosa
