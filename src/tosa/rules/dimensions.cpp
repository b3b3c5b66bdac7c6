// Shape requirements that many operators share.
#include "tosa/rules/rules.h"

namespace irvet::tosa {

constexpr Rule kSameShape{"tosa.shape.same", "The output of an elementwise operator must have its input's shape",
                          "TOSA 1.0, 2: the arguments of each operator"};
constexpr Rule kPreservedShape{"tosa.shape.preserved",
                               "The output of identity, reverse and rescale must have the input's shape",
                               "TOSA 1.0, IDENTITY, REVERSE and RESCALE", RuleTier::SpecOnly};
constexpr Rule kSameRank{"tosa.shape.rank", "Corresponding operands and results must have the same rank",
                         "TOSA 1.0, 2: the ERROR_IF of each operator"};

namespace {

constexpr Rule kAxis{"tosa.shape.axis", "An axis must be at least 0 and less than its tensor's rank",
                     "TOSA 1.0, 2: the ERROR_IF of each operator"};

}  // namespace

extern constexpr RuleList kDimensionRules{&kSameShape, &kPreservedShape, &kSameRank, &kAxis};

bool require_named_dimensions(const Site& site, const Rule& rule) {
  struct Named {
    DimensionName name;
    std::uint8_t argument;
    std::int64_t size;
  };
  StaticVector<Named, 16> bound;
  for (std::size_t i = 0; i < site.argument_count(); ++i) {
    const Argument argument = site.argument(i);
    for (std::size_t axis = 0; axis < argument.parameter.dimensions.size(); ++axis) {
      const DimensionName name = argument.parameter.dimensions[axis];
      const std::int64_t size = argument.dim(axis);
      if (!is_known(size)) continue;
      const Named* first = bound.begin();
      while (first != bound.end() && first->name != name) ++first;
      if (first == bound.end()) {
        bound.push_back({name, static_cast<std::uint8_t>(i), size});
      } else if (first->size != size) {
        const Finding finding = site.fail(rule, "dimension {} is {} in {}, but {} in {}", name, first->size,
                                          site.argument(first->argument), size, argument);
        site.point_to(finding, argument);
        return !finding.is_error();
      }
    }
  }
  return true;
}

bool require_same_shape(const Site& site, const Rule& rule, const Argument& a, const Argument& b) {
  return site.require(shapes_agree(a.type, b.type), rule, "{} must have the same shape as {}", b, a);
}

bool require_same_rank(const Site& site, const Argument& a, const Argument& b) {
  return site.require(!a.is_ranked() || !b.is_ranked() || a.rank() == b.rank(), kSameRank,
                      "{} must have the same rank as {}", b, a);
}

std::optional<std::size_t> checked_axis(const Site& site, const Argument& argument) {
  const std::int64_t axis = site.integer(Key::Axis);
  if (axis >= 0 && std::cmp_less(axis, argument.rank())) return axis;
  if (axis < 0 || argument.is_ranked()) site.fail(kAxis, "axis {} is out of range for {}", axis, argument);
  return std::nullopt;
}

}  // namespace irvet::tosa
