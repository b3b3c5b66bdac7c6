// resize.
#include <algorithm>

#include "tosa/rules/rules.h"

namespace irvet::tosa {
namespace {

constexpr std::string_view kResizeSpec = "TOSA 1.0, RESIZE";

constexpr Rule kResizeDimensions{"tosa.resize.dimensions", "resize must preserve the batch and channel dimensions",
                                 kResizeSpec, RuleTier::SpecOnly};
constexpr Rule kModeType{"tosa.resize.mode-type",
                         "An integer resize must widen its type in BILINEAR mode, and keep it in NEAREST_NEIGHBOR "
                         "mode; a block-scaled one must not be BILINEAR",
                         kResizeSpec, RuleTier::SpecOnly};
constexpr Rule kImageSize{"tosa.resize.image-size",
                          "The images of resize must be ranked, with height and width less than 16384", kResizeSpec};
constexpr Rule kScale{"tosa.resize.scale",
                      "A scale must be positive and greater than 1/16, with a numerator of at most 2048", kResizeSpec};
constexpr Rule kOffset{"tosa.resize.offset", "Offsets and borders must be within the range that the scale allows",
                       kResizeSpec};
constexpr Rule kResizeOutputSize{"tosa.resize.output-size", "The output size must match the scale, offset and border",
                                 kResizeSpec};

constexpr std::int64_t kImageSideBound = 16384;
constexpr std::int64_t kMaxNumerator = 2048;
constexpr std::int64_t kShrinkBound = 16;

/// The height or the width.
struct Side {
  std::string_view name;
  std::int64_t input;
  std::int64_t output;
  Wide numerator;
  Wide denominator;
};

void check_mode(const Site& site) {
  const Element& input = site.input().type.element();
  const Element& output = site.output().type.element();
  site.require(!kBlockScaledScalars.has(input.scalar) || site.text(Key::Mode) != "BILINEAR", kModeType,
               "a block-scaled input requires NEAREST_NEIGHBOR mode");
  const bool is_supported = (input.scalar == Scalar::I8 || input.scalar == Scalar::I16) && output.is_integer();
  const Scalar widened = input.scalar == Scalar::I8 ? Scalar::I32 : Scalar::I48;
  if (!is_supported || (output.scalar != widened && output.scalar != input.scalar)) return;
  const std::string_view mode = site.text(Key::Mode);
  const Scalar expected = mode == "BILINEAR" ? widened : input.scalar;
  site.require(output.scalar == expected, kModeType, "{} mode converts {} to {}, not to {}", mode, input.name, expected,
               output.name);
}

bool check_images(const Site& site) {
  const Argument input = site.input();
  const Argument output = site.output();
  if (!site.require(input.is_ranked() && output.is_ranked(), kImageSize, "{} and {} must be ranked", input, output))
    return false;
  return site.require(!input.type.is_static() || !output.type.is_static() ||
                          std::max({input.dim(1), input.dim(2), output.dim(1), output.dim(2)}) < kImageSideBound,
                      kImageSize, "the heights and widths of {} and {} must be less than {}", input, output,
                      kImageSideBound);
}

bool check_scale(const Site& site, const Side& side) {
  const auto require = [&](bool condition, std::string_view requirement) {
    return site.require(condition, kScale, "the {} is scaled by {}/{}, but {}", side.name, side.numerator,
                        side.denominator, requirement);
  };
  if (side.numerator < 1 || side.denominator < 1) {
    require(false, "the numerator and denominator must be positive");
    return false;
  }
  if (site.is_strict() &&
      !(require(side.numerator <= kMaxNumerator, "the numerator must be at most 2048") &&
        require(side.denominator < kShrinkBound * side.numerator, "the scale must be greater than 1/16")))
    return false;
  site.within(kLevelScale, kMaxScale, side.numerator / side.denominator, "the scale of the {}", side.name);
  return true;
}

void check_output_size(const Site& site, const Side& side, std::int64_t offset, std::int64_t border) {
  const auto require_in = [&](std::string_view what, std::int64_t value, Wide minimum, Wide bound) {
    return site.require(!site.is_strict() || (value >= minimum && value < bound), kOffset,
                        "the {} of the {} is {}, but must be from {} to {}", what, side.name, value, minimum,
                        bound - 1);
  };
  if (!require_in("offset", offset, -side.numerator, kShrinkBound * side.numerator) ||
      !require_in("border", border, -kShrinkBound * side.numerator, side.numerator))
    return;
  // Under --relaxed, a side of 1 may be broadcast.
  if (!is_known(side.input) || (side.input == 1 && !site.is_strict()) || !site.output().is_ranked()) return;
  const Wide span = (side.input - 1) * side.numerator - offset + border;
  if (site.require(span % side.denominator == 0, kResizeOutputSize,
                   "the {} spans ({} - 1) * {} - {} + {} = {}, which is not divisible by the denominator {}", side.name,
                   side.input, side.numerator, offset, border, span, side.denominator)) {
    site.require(!is_known(side.output) || side.output == span / side.denominator + 1, kResizeOutputSize,
                 "the {} of {} must be {}", side.name, site.output(), span / side.denominator + 1);
  }
}

}  // namespace

extern constexpr RuleList kResizeRules{&kResizeDimensions, &kModeType,        &kImageSize, &kScale,
                                       &kOffset,           &kResizeOutputSize};

void check_resize(Site& site) {
  require_named_dimensions(site, kResizeDimensions);
  check_mode(site);
  if (site.is_strict() && !check_images(site)) return;
  const auto scale = site.sizes(1);
  if (!scale) return;
  StaticVector<Side, 2> sides;
  for (const std::size_t i : {0, 1}) {
    sides.push_back({i == 0 ? "height" : "width", site.input().dim(1 + i), site.output().dim(1 + i), (*scale)[2 * i],
                     (*scale)[2 * i + 1]});
    if (!check_scale(site, sides[i])) return;
  }
  const auto offset = site.sizes(2);
  const auto border = site.sizes(3);
  if (!offset || !border) return;
  for (const std::size_t i : {0, 1}) check_output_size(site, sides[i], (*offset)[i], (*border)[i]);
}

}  // namespace irvet::tosa
