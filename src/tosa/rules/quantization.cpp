// Zero points, and the operators that scale integers.
#include "tosa/rules/rules.h"

namespace irvet::tosa {
namespace {

constexpr std::string_view kQuantizationSpec = "TOSA 1.0, RESCALE";

constexpr Rule kZeroPoint{"tosa.quantization.zero-point",
                          "A zero point must be 0 unless its type is i8; rescale also allows 32768 for unsigned i16",
                          "TOSA 1.0, 1.12.2"};
constexpr Rule kMultiplierType{"tosa.rescale.multiplier-type",
                               "The multiplier must be i32 with scale32, and i16 without", kQuantizationSpec};
constexpr Rule kChannels{"tosa.rescale.channels",
                         "rescale must have one multiplier and shift, or one for each channel with per_channel",
                         kQuantizationSpec};
constexpr Rule kScaleMode{"tosa.rescale.scale32", "scale32 must be false for an i48 input, and true for DOUBLE_ROUND",
                          kQuantizationSpec};
constexpr Rule kUnsigned{"tosa.rescale.unsigned",
                         "At most one side of rescale may be unsigned, and then both sides must be i8 or i16",
                         kQuantizationSpec};
constexpr Rule kScaleRange{
    "tosa.rescale.scale-range",
    "Constant multipliers must not be negative, shifts must be 2 to 62, and scaling a constant must not overflow",
    "TOSA 1.0, 1.12.2", RuleTier::SpecOnly};
constexpr Rule kApplyScale{"tosa.rescale.apply-scale",
                           "The operands and result of apply_scale must have the same shape and container type",
                           "MLIR TOSA Dialect, tosa.apply_scale"};

constexpr std::int64_t kUnsignedMiddle = 32768;

void check_quantization_channels(const Site& site) {
  const Argument input = site.input();
  if (!input.is_ranked()) return;
  const bool per_channel = site.flag(Key::PerChannel);
  if (!site.require(!per_channel || input.rank() > 0, kChannels, "per_channel is set, but {} has no channels", input))
    return;
  const std::int64_t channels = per_channel ? input.dim(input.rank() - 1) : 1;
  for (const std::size_t operand : {1, 2}) {
    if (!site.require(sizes_agree(site.input(operand).dim(0), channels), kChannels,
                      "{} must have length {} when per_channel is {}", site.input(operand), channels, per_channel))
      return;
  }
}

void check_modes(const Site& site) {
  const bool scale32 = site.flag(Key::Scale32);
  const std::uint32_t input_bits = site.input().type.element().bits;
  const std::uint32_t output_bits = site.output().type.element().bits;
  site.require(!scale32 || input_bits != 48, kScaleMode, "an i48 input requires scale32 = false");
  site.require(scale32 || site.text(Key::RoundingMode) != "DOUBLE_ROUND", kScaleMode,
               "DOUBLE_ROUND requires scale32 = true");
  const bool input_unsigned = site.flag(Key::InputUnsigned);
  const bool output_unsigned = site.flag(Key::OutputUnsigned);
  if (!site.require(!input_unsigned || !output_unsigned, kUnsigned, "the input and output cannot both be unsigned"))
    return;
  site.require(!(input_unsigned || output_unsigned) || !(input_bits == 32 || input_bits == 48 || output_bits == 32),
               kUnsigned, "neither side can be unsigned when rescaling {} to {}", site.input().scalar(),
               site.output().scalar());
}

bool check_scale_range(const Site& site) {
  const Values* const multipliers = site.values(1);
  const Values* const shifts = site.values(2);
  if (multipliers)
    site.require_if_run(multipliers->min.integer >= 0, kScaleRange, "the multiplier {} is negative",
                        multipliers->min.integer);
  if (!shifts) return false;
  const std::int64_t shift = shifts->min.integer < 2 ? shifts->min.integer : shifts->max.integer;
  return site.require_if_run(shift >= 2 && shift <= 62, kScaleRange, "the shift is {}, but must be from 2 to 62",
                             shift);
}

/// What one channel of a rescale accepts. Its value has the zero point subtracted.
struct Scaling {
  bool scale32;
  std::int64_t multiplier;
  std::int64_t shift;

  Wide bound() const { return Wide{1} << (shift - 1); }
  Wide result(Wide value) const { return (value * multiplier + bound()) >> shift; }
  bool accepts(Wide value) const {
    return scale32 ? value >= -bound() && value < bound() : result(value) == static_cast<std::int32_t>(result(value));
  }
};

bool require_scalable(const Site& site, const Scaling& scaling, Wide value) {
  if (scaling.scale32) {
    return site.require_if_run(scaling.accepts(value), kScaleRange,
                               "the constant input minus its zero point is {}, but a shift of {} allows only {} to {}",
                               value, scaling.shift, -scaling.bound(), scaling.bound() - 1);
  }
  return site.require_if_run(scaling.accepts(value), kScaleRange,
                             "the constant input minus its zero point is {}, which scales to {} and overflows i32",
                             value, scaling.result(value));
}

void check_constant_input(const Site& site) {
  const bool scale32 = site.flag(Key::Scale32);
  const Values* const input = site.values(0);
  const Values* const multiplier = input ? site.values(1) : nullptr;
  const Values* const zero_point = input ? site.values(3) : nullptr;
  if (!zero_point || (!scale32 && !multiplier) || !site.model.sink.wants(kScaleRange)) return;
  const std::uint32_t bits = site.input().type.element().bits;
  const bool is_unsigned = site.flag(Key::InputUnsigned) && bits < 64;
  const auto extended = [&](std::int64_t stored) { return is_unsigned ? stored & ((Wide{1} << bits) - 1) : stored; };
  const auto centred = [&](std::int64_t stored) { return extended(stored) - extended(zero_point->min.integer); };

  // Most constants pass even with their extremes in the strictest channel.
  const Values& shift = *site.values(2);
  const Scaling strictest{scale32, scale32 ? 0 : multiplier->max.integer, shift.min.integer};
  if (!is_unsigned) {
    const Wide extreme =
        centred(strictest.accepts(centred(input->min.integer)) ? input->max.integer : input->min.integer);
    const bool is_uniform =
        shift.min.integer == shift.max.integer && (scale32 || multiplier->min.integer == multiplier->max.integer);
    if (strictest.accepts(extreme)) return;
    if (is_uniform) return static_cast<void>(require_scalable(site, strictest, extreme));
  }
  const std::vector<std::int64_t> values = site.model.integers_of(site.operands[0]);
  const std::vector<std::int64_t> shifts = site.model.integers_of(site.operands[2]);
  const std::vector<std::int64_t> multipliers =
      scale32 ? std::vector<std::int64_t>{0} : site.model.integers_of(site.operands[1]);
  if (values.empty() || shifts.empty() || multipliers.empty()) return;
  // The channel is the last dimension, and a splat has one value.
  for (std::size_t i = 0; i < std::max({values.size(), shifts.size(), multipliers.size()}); ++i) {
    const Scaling scaling{scale32, multipliers[i % multipliers.size()], shifts[i % shifts.size()]};
    if (!require_scalable(site, scaling, centred(values[i % values.size()]))) return;
  }
}

}  // namespace

extern constexpr RuleList kQuantizationRules{&kZeroPoint, &kMultiplierType, &kChannels,  &kScaleMode,
                                             &kUnsigned,  &kScaleRange,     &kApplyScale};

void check_zero_points(const Site& site) {
  for (std::size_t i = 1; i < site.spec.operands.size(); ++i) {
    const std::string_view name = site.spec.operands[i].name;
    if (!site.spec.operands[i].is_zero_point) continue;
    const Argument zero_point = site.input(i);
    const Scalar scalar = signless(zero_point.scalar());
    const Values* const values = scalar == Scalar::I8 ? nullptr : site.values(i);
    if (!values || values->has_zero) continue;
    const Number value = values->min;
    const bool is_unsigned16 = site.op.code() == OpCode::Rescale && scalar == Scalar::I16 &&
                               site.flag(name == "input_zp" ? Key::InputUnsigned : Key::OutputUnsigned);
    const std::int64_t integer = is_unsigned16 ? value.integer & 0xFFFF : value.integer;
    if (is_unsigned16 && integer == kUnsignedMiddle) continue;
    const std::string shown =
        zero_point.type.element().is_float() ? formatv("{}", value.real) : std::to_string(integer);
    site.point_to(site.fail(kZeroPoint, "{} is {}, but must be {} {}", name, shown,
                            is_unsigned16 ? "0 or 32768 for unsigned" : "0 for", scalar),
                  zero_point);
  }
}

void check_rescale(const Site& site) {
  require_same_shape(site, kPreservedShape, site.input(), site.output());
  const bool scale32 = site.flag(Key::Scale32);
  const Argument multiplier = site.input(1);
  site.require(multiplier.scalar() != (scale32 ? Scalar::I16 : Scalar::I32), kMultiplierType,
               "{} must have element type {} when scale32 is {}", multiplier, scale32 ? "i32" : "i16", scale32);
  check_quantization_channels(site);
  check_rounding_support(site);
  if (site.is_strict()) check_modes(site);
  if (check_scale_range(site)) check_constant_input(site);
}

void check_apply_scale(const Site& site) {
  const Argument output = site.output();
  const bool has_shape = output.type.kind != Type::Kind::Scalar;
  bool has_shaped_input = false;
  for (std::size_t i = 0; i < site.operands.size(); ++i) {
    const Argument input = site.input(i);
    if (input.type.kind == Type::Kind::Scalar) continue;
    has_shaped_input = true;
    if (!site.require(has_shape && input.type.kind == output.type.kind && shapes_agree(input.type, output.type),
                      kApplyScale, "{} must have the same shape and container type as {}", input, output))
      return;
  }
  site.require(has_shape == has_shaped_input, kApplyScale, "{} must be a scalar, because all operands are scalars",
               output);
  check_scale_range(site);
}

}  // namespace irvet::tosa
