// Elementwise operators: their shapes, and the attributes of clamp, mul and table.
#include <cmath>

#include "tosa/rules/rules.h"

namespace irvet::tosa {
namespace {

constexpr Rule kBroadcastInputs{"tosa.broadcast.inputs",
                                "In each dimension, the inputs must have the same size, or size 1", "TOSA 1.0, 1.11.3"};
constexpr Rule kBroadcastOutput{"tosa.broadcast.output", "The output must have the broadcast shape of the inputs",
                                "TOSA 1.0, 1.11.3"};
constexpr Rule kMulOutput{"tosa.mul.output-shape", "The output of mul must have the broadcast shape of its inputs",
                          "TOSA 1.0, MUL", RuleTier::SpecOnly};
constexpr Rule kMulShift{"tosa.mul.shift", "The shift of mul must be 0 to 63 for i32, and 0 for other types",
                         "TOSA 1.0, MUL"};
constexpr Rule kClampType{"tosa.clamp.bound-type", "The bounds of clamp must have its input's element type",
                          "TOSA 1.0, CLAMP"};
constexpr Rule kClampOrder{
    "tosa.clamp.bounds", "The bounds of clamp must not be NaN, and min_val must not exceed max_val", "TOSA 1.0, CLAMP"};
constexpr Rule kTableLength{"tosa.table.length", "A table must have 256 entries for i8, and 513 for i16",
                            "TOSA 1.0, TABLE"};

constexpr Rule kCastUnsigned{"tosa.cast.input-unsigned", "cast may set input_unsigned only for an integer input",
                             "TOSA 1.1 draft, CAST", RuleTier::SpecOnly};

void check_cast(const Site& site) {
  if (site.model.newest < Edition::V1_1Draft || !site.op.attribute(Key::InputUnsigned) ||
      !site.flag(Key::InputUnsigned))
    return;
  const Element& element = site.input().type.element();
  if (site.require(element.is_integer() && element.bits > 1, kCastUnsigned,
                   "input_unsigned is set, but {} is not an integer tensor", site.input()))
    check_draft_support(site, "input_unsigned");
}

void check_broadcast_shapes(const Site& site, std::size_t inputs) {
  const Argument output = site.output();
  std::size_t ranked = 0;
  while (ranked < inputs && !site.input(ranked).is_ranked()) ++ranked;
  if (ranked == inputs) return;
  const Argument first = site.input(ranked);
  bool is_uniform = &output.type == &first.type;
  for (std::size_t i = ranked + 1; i < inputs; ++i) {
    is_uniform &= &site.input(i).type == &first.type;
    if (!require_same_rank(site, first, site.input(i))) return;
  }
  if (is_uniform || !require_same_rank(site, first, output)) return;

  std::array<std::int64_t, kMaxRank> sizes;
  bool agrees = true;
  for (std::size_t axis = 0; axis < first.rank(); ++axis) {
    std::int64_t size = 1;
    std::size_t widest = ranked;
    for (std::size_t i = ranked; i < inputs; ++i) {
      const Argument input = site.input(i);
      const std::int64_t own = input.dim(axis);
      if (!input.is_ranked() || own == 1 || own == size || (size > 1 && !is_known(own))) continue;
      if (size > 1) {
        site.fail(kBroadcastInputs, "cannot broadcast {} with {}: the sizes of dimension {} differ, and neither is 1",
                  site.input(widest), input, axis);
        return;
      }
      size = own;
      widest = i;
    }
    sizes[axis] = size;
    agrees &= sizes_agree(size, output.dim(axis));
  }
  site.require(agrees, site.op.code() == OpCode::Mul ? kMulOutput : kBroadcastOutput,
               "{} must have shape {}, the broadcast shape of the inputs", output, Sizes{{sizes.data(), first.rank()}});
}

void check_mul_shift(const Site& site) {
  const Values* const shift = site.values(2);
  if (!shift || (!site.is_strict() && site.output().type.element().is_integer())) return;
  const std::int64_t amount = shift->min.integer;
  const Scalar scalar = site.input().scalar();
  if (scalar == Scalar::I32) {
    site.require(amount >= 0 && amount <= 63, kMulShift, "the shift is {}, but must be from 0 to 63", amount);
  } else {
    site.require(amount == 0, kMulShift, "the shift is {}, but must be 0 for {}", amount, scalar);
  }
}

}  // namespace

extern constexpr RuleList kElementwiseRules{&kBroadcastInputs, &kBroadcastOutput, &kMulOutput,   &kMulShift,
                                            &kClampType,       &kClampOrder,      &kTableLength, &kCastUnsigned};

void check_unary(const Site& site) {
  require_same_shape(site, kSameShape, site.input(), site.output());
  if (site.op.code() == OpCode::Cast) check_cast(site);
  check_constant_arithmetic(site);
}

void check_broadcast(const Site& site) {
  check_broadcast_shapes(site, site.op.code() == OpCode::Select ? 3 : 2);
  if (site.op.code() == OpCode::Mul) check_mul_shift(site);
  if (site.op.code() == OpCode::ArithmeticRightShift) check_shift_rounding_support(site);
  check_constant_arithmetic(site);
}

void check_clamp(const Site& site) {
  const Argument input = site.input();
  require_same_shape(site, kSameShape, input, site.output());
  const Attribute& low = *site.op.attribute(Key::MinVal);
  const Attribute& high = *site.op.attribute(Key::MaxVal);
  for (const Attribute* bound : {&low, &high}) {
    if (!site.require(same_element(*bound->type, input.type), kClampType,
                      "'{}' has type {}, but must have the element type of {}", bound->key, *bound->type, input))
      return;
  }
  if (low.kind == Attribute::Kind::Integer) {
    site.require(low.number().integer <= high.number().integer, kClampOrder,
                 "min_val ({}) is greater than max_val ({})", low.number().integer, high.number().integer);
  } else if (site.require(!std::isunordered(low.number().real, high.number().real), kClampOrder,
                          "min_val and max_val must not be NaN")) {
    site.require(low.number().real <= high.number().real, kClampOrder, "min_val ({}) is greater than max_val ({})",
                 low.number().real, high.number().real);
  }
}

void check_table(const Site& site) {
  const Argument input = site.input();
  const Argument output = site.output();
  if (require_same_shape(site, kSameShape, input, output) && input.is_ranked()) {
    bool follows = true;
    for (std::size_t axis = 0; axis < output.rank(); ++axis)
      follows &= is_known(input.dim(axis)) || !is_known(output.dim(axis));
    site.require(follows, kSameShape, "{} must be dynamic in each dimension in which {} is dynamic", output, input);
  }
  const std::int64_t length = site.input().scalar() == Scalar::I8 ? 256 : 513;
  site.require(!site.is_strict() || sizes_agree(site.input(1).dim(0), length), kTableLength,
               "{} must have {} entries for {}", site.input(1), length, site.input());
  check_constant_arithmetic(site);
}

}  // namespace irvet::tosa
