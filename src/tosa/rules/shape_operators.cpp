// The operators on shapes. They are evaluated where their inputs are known, for the operators that use the result.
#include <algorithm>
#include <bit>

#include "tosa/rules/rules.h"

namespace irvet::tosa {

constexpr Rule kComputedShape{"tosa.shape.computed",
                              "A computed shape must meet the same requirements as a constant shape",
                              "TOSA 1.1 draft, the shape operators", RuleTier::SpecOnly};

namespace {

constexpr std::string_view kShapeOpSpec = "TOSA 1.1 draft, the shape operators";

constexpr Rule kLength{"tosa.shape.length", "The result of a shape operator must have the length implied by its inputs",
                       kShapeOpSpec};
constexpr Rule kShapeOpSliceBounds{"tosa.shape.slice-bounds",
                                   "A slice of a shape must not be empty, and must be within the shape's bounds",
                                   kShapeOpSpec};
constexpr Rule kDomain{"tosa.shape.domain", "Arithmetic on known shapes must be defined, and must not overflow",
                       kShapeOpSpec, RuleTier::SpecOnly};

constexpr Rule kAssertedShapes{"tosa.shape.assertion",
                               "The known inputs of assert_equal_shape must be equal, or broadcast if allowed",
                               kShapeOpSpec};

using Integers = std::span<const std::int64_t>;

// Returns nothing if the operator is undefined for these inputs.
std::optional<Wide> evaluate(OpCode code, Wide a, Wide b) {
  const auto given = [](bool is_defined, auto compute) {
    return is_defined ? std::optional<Wide>(compute()) : std::nullopt;
  };
  const auto bits = [](Wide value) { return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(value))); };
  switch (code) {
    case OpCode::AddShape: return a + b;
    case OpCode::SubShape: return a - b;
    case OpCode::MulShape: return a * b;
    case OpCode::MaxShape: return std::max(a, b);
    case OpCode::MinShape: return std::min(a, b);
    case OpCode::ModShape: return given(a >= 0 && b >= 1, [&] { return a % b; });
    case OpCode::DivFloorShape: return given(a >= 0 && b >= 1, [&] { return a / b; });
    case OpCode::DivCeilShape: return given(a >= 0 && b >= 1, [&] { return (a + b - 1) / b; });
    case OpCode::Exp2Shape: return given(a >= 0 && a < 63, [&] { return Wide{1} << a; });
    case OpCode::Log2FloorShape: return given(a >= 1, [&] { return bits(a) - 1; });
    default: return given(a >= 1, [&] { return bits(a - 1); });
  }
}

void set_result(const Site& site, Integers sizes) {
  if (std::cmp_less_equal(sizes.size(), kLevelNoneBounds.shape_length)) site.model.set_computed(site.results[0], sizes);
}

void check_const_shape(const Site& site) {
  const Type& values = *site.op.attribute(Key::Values)->type;
  const Argument output = site.output();
  // MLIR traditionally writes the empty shape with one value.
  const bool has_length = values.count() == output.type.length() || (values.count() == 1 && output.type.length() == 0);
  if (!site.require(site.op.attribute(Key::Values)->constant()->is_dense, kLength,
                    "'values' must be dense elements, not a resource or sparse elements"))
    return;
  site.require(values.element().scalar == Scalar::Index && values.rank() == 1 && has_length, kLength,
               "'values' has type {}, but {} requires tensor<{}xindex>", values, output, output.type.length());
}

void check_dim(const Site& site) {
  const Argument input = site.input();
  const std::optional<std::size_t> axis = input.is_ranked() ? checked_axis(site, input) : std::nullopt;
  if (axis && is_known(input.dim(*axis))) set_result(site, input.type.dims().subspan(*axis, 1));
}

void check_concat_shape(Site& site) {
  std::uint64_t length = 0;
  bool has_empty_input = site.operands.empty();
  for (const Value input : site.operands) {
    length += input.type()->length();
    has_empty_input |= input.type()->length() == 0;
  }
  site.with_tier(RuleTier::SpecOnly)
      .require(!has_empty_input, kLength, "expected at least one input, and no input of length 0");
  if (!site.require(length == site.output().type.length(), kLength,
                    "{} must have length {}, the sum of the input lengths", site.output(), length) ||
      std::cmp_greater(length, kLevelNoneBounds.shape_length))
    return;
  std::vector<std::int64_t> joined;
  for (std::size_t i = 0; i < site.operands.size(); ++i) {
    const std::optional<Integers> part = site.sizes(i);
    if (!part) return;
    joined.insert(joined.end(), part->begin(), part->end());
  }
  if (joined.size() == site.output().type.length()) set_result(site, joined);
}

void check_slice_shape(Site& site) {
  const Values* const starts = site.values(1);
  const Values* const sizes = site.values(2);
  const std::int64_t start = starts ? starts->min.integer : 0;
  if (!site.require(start >= 0, kShapeOpSliceBounds, "the start is {}, but must be at least 0", start) || !sizes)
    return;
  const std::int64_t size = sizes->min.integer;
  const Argument input = site.input();
  const bool is_in_bounds = start >= 0 && size > 0 && Wide{start} + size <= input.type.length();
  if (!site.require(size > 0, kShapeOpSliceBounds, "the size is {}, but must be at least 1", size) ||
      !site.require(size == site.output().type.length(), kLength, "{} must have length {}", site.output(), size) ||
      !starts ||
      !site.require(is_in_bounds, kShapeOpSliceBounds, "a slice of size {} starting at {} is out of bounds for {}",
                    size, start, input))
    return;
  if (const std::optional<Integers> whole = site.sizes(0); whole && is_in_bounds && size == site.output().type.length())
    set_result(site, whole->subspan(static_cast<std::size_t>(start), static_cast<std::size_t>(size)));
}

void check_assertion(Site& site) {
  if (site.input(0).type.length() != site.input(1).type.length()) {
    site.fail(kLength, "{} must have the same length as {}", site.input(1), site.input(0));
    return;
  }
  const std::optional<Integers> left = site.sizes(0);
  const std::optional<Integers> right = site.sizes(1);
  const bool may_broadcast = site.flag(Key::AllowBroadcast);
  const auto agree = [&](std::int64_t a, std::int64_t b) { return a == b || (may_broadcast && (a == 1 || b == 1)); };
  site.forget_computed_sizes();
  if (left && right && !std::ranges::equal(*left, *right, agree))
    site.fail(kAssertedShapes, "shapes {} and {} {}", Sizes{*left}, Sizes{*right},
              may_broadcast ? "cannot be broadcast" : "are not equal");
}

void check_shape_arithmetic(Site& site) {
  const Argument output = site.output();
  for (std::size_t i = 0; i < site.operands.size(); ++i) {
    if (site.input(i).type.length() == output.type.length()) continue;
    site.fail(kLength, "{} must have the same length as {}", output, site.input(i));
    return;
  }
  const std::optional<Integers> left = site.sizes(0);
  const std::optional<Integers> right = site.sizes(site.operands.size() - 1);
  if (!left && !right) return;
  std::vector<std::int64_t> result;
  for (std::size_t i = 0; i < output.type.length(); ++i) {
    // An unknown input is replaced by a value that is valid with any other input.
    const bool is_scaling = site.op.code() != OpCode::AddShape && site.op.code() != OpCode::SubShape;
    const std::int64_t a = left ? (*left)[i] : 0;
    const std::int64_t b = right ? (*right)[i] : is_scaling;
    const std::optional<Wide> value = evaluate(site.op.code(), a, b);
    if (!value || (left && right && *value != static_cast<std::int64_t>(*value))) {
      site.require_if_run(false, kDomain, "entry {} of the result is {} for the {}", i,
                          value ? "too large" : "undefined",
                          left && right && site.operands.size() == 2 ? formatv("inputs {} and {}", a, b)
                                                                     : formatv("input {}", left ? a : b));
      return;
    }
    result.push_back(static_cast<std::int64_t>(*value));
  }
  if (left && right) set_result(site, result);
}

}  // namespace

extern constexpr RuleList kShapeOperatorRules{&kComputedShape, &kLength, &kShapeOpSliceBounds, &kDomain,
                                              &kAssertedShapes};

void check_shape_operator(Site& site) {
  switch (site.op.code()) {
    case OpCode::ConstShape: return check_const_shape(site);
    case OpCode::Dim: return check_dim(site);
    case OpCode::ConcatShape: return check_concat_shape(site);
    case OpCode::SliceShape: return check_slice_shape(site);
    case OpCode::AssertEqualShape: return check_assertion(site);
    default: return check_shape_arithmetic(site);
  }
}

}  // namespace irvet::tosa
