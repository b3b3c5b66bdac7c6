// Operators that slide a window over their input: pools and convolutions.
#include <algorithm>

#include "tosa/rules/rules.h"

namespace irvet::tosa {
namespace {

constexpr std::string_view kWindowSpec = "TOSA 1.0, 2.3: the pools and convolutions";

constexpr Rule kAttributeRange{"tosa.window.attribute-range",
                               "Kernels, strides and dilations must be at least 1, and padding must not be negative",
                               kWindowSpec};
constexpr Rule kPadding{"tosa.window.padding",
                        "A pool's padding, and the magnitude of a negative out_pad, must be less than the kernel size",
                        kWindowSpec};
constexpr Rule kStride{"tosa.window.stride",
                       "The padded input size minus the window size must be divisible by the stride", kWindowSpec};
constexpr Rule kWindowOutputSize{"tosa.window.output-size", "The output size must equal the number of window positions",
                                 kWindowSpec};
constexpr Rule kBias{"tosa.window.bias", "A bias must have one value, or one for each output channel", kWindowSpec};
constexpr Rule kWindowDimensions{"tosa.window.dimensions",
                                 "Input, weight and output must agree in batch size and channels", kWindowSpec,
                                 RuleTier::SpecOnly};

using Integers = std::span<const std::int64_t>;

/// One spatial axis of an operator.
struct Window {
  std::string_view axis;
  std::int64_t input;
  std::int64_t output;
  std::int64_t kernel;
  std::int64_t stride;
  std::int64_t before;
  std::int64_t after;
  std::int64_t dilation = 1;
};

/// The kernel, stride, padding or dilation. Newer operators take them as shapes; then it is empty if it is not known.
Integers entries_of(const Site& site, Key key) {
  const auto& operands = site.spec.operands;
  if (operands[operands.size() - 1].form != Parameter::Form::Shape) return site.integers(key);
  const Parameter* const operand = std::ranges::find(operands, describe(key), &Parameter::name);
  const Values* const values = site.values(static_cast<std::size_t>(operand - operands.begin()));
  return values ? values->sizes : Integers{};
}

/// In conv2d_block_scaled, the input and the weight are each followed by their scales.
std::size_t weight_operand(const Site& site) { return site.op.code() == OpCode::Conv2dBlockScaled ? 2 : 1; }

StaticVector<Window, 3> windows_of(const Site& site, Key pad_key) {
  constexpr std::string_view kAxes[] = {"depth", "height", "width"};
  constexpr std::int64_t kOnes[] = {1, 1};
  const bool is_pool = site.spec.topic == Topic::Pool;
  const Integers stride = entries_of(site, Key::Stride);
  const Integers pad = entries_of(site, pad_key);
  const Integers kernel = is_pool ? entries_of(site, Key::Kernel) : kOnes;
  const Integers dilation = is_pool || pad_key == Key::OutPad ? kOnes : entries_of(site, Key::Dilation);
  const std::size_t first_kernel_axis = site.op.code() == OpCode::DepthwiseConv2d ? 0 : 1;
  StaticVector<Window, 3> windows;
  if (pad.empty() || kernel.empty() || dilation.empty()) return windows;
  for (std::size_t i = 0; i < stride.size(); ++i) {
    windows.push_back({kAxes[3 - stride.size() + i], site.input().dim(1 + i), site.output().dim(1 + i),
                       is_pool ? kernel[i] : site.input(weight_operand(site)).dim(first_kernel_axis + i), stride[i],
                       pad[2 * i], pad[2 * i + 1], dilation[i]});
  }
  return windows;
}

bool require_at_least(const Site& site, Key key, std::int64_t minimum) {
  const Integers values = entries_of(site, key);
  if (values.empty() || std::ranges::min(values) >= minimum) return true;
  site.fail(kAttributeRange, "'{}' is {}, but each entry must be at least {}", key, Sizes{values}, minimum);
  return false;
}

bool check_level_of(const Site& site, Key key) {
  const bool is_stride = key == Key::Stride;
  return std::ranges::all_of(entries_of(site, key), [&](std::int64_t value) {
    return site.within(is_stride ? kLevelStride : kLevelKernel, is_stride ? kMaxStride : kMaxKernel, value,
                       "an entry of '{}'", key);
  });
}

void check_kernel_level(const Site& site, const Window& window) {
  if (!is_known(window.kernel)) return;
  site.within(kLevelKernel, kMaxKernel, Wide{window.kernel} * window.dilation, "the {} of the {}kernel", window.axis,
              window.dilation == 1 ? "" : "dilated ");
}

bool require_output(const Site& site, const Window& window, Wide expected) {
  return site.require(!is_known(window.output) || window.output == expected, kWindowOutputSize,
                      "the {} of {} must be {}, for an input of {}, a kernel of {}, padding of {} and {} and stride {}",
                      window.axis, site.output(), expected, window.input, window.kernel, window.before, window.after,
                      window.stride);
}

bool check_travel(const Site& site, const Window& window) {
  if (!is_known(window.input) || !is_known(window.kernel) || !site.output().is_ranked()) return true;
  const Wide padded = Wide{window.input} + window.before + window.after;
  const Wide extent = (Wide{window.kernel} - 1) * window.dilation + 1;
  const Wide travel = padded - extent;
  if (travel % window.stride == 0) return require_output(site, window, travel / window.stride + 1);
  const Finding finding =
      site.fail(kStride, "padded {} {} minus window size {} is {}, which is not divisible by stride {}", window.axis,
                padded, extent, travel, window.stride);
  if (const Wide spare = travel % window.stride; spare > 0) {
    if (spare <= window.after) {
      finding.help("pad the end of the {} by {} rather than {}", window.axis, window.after - spare, window.after);
    } else {
      finding.help("slice {} off the end of the input's {}, which no window reaches", spare - window.after,
                   window.axis);
    }
  }
  return !finding.is_error();
}

void check_window_channels(const Site& site) {
  const Argument output = site.output();
  const Argument weight = site.input(weight_operand(site));
  const Argument bias = site.input(2 * weight_operand(site));
  const std::int64_t channels = output.dim(output.parameter.dimensions.size() - 1);
  const std::int64_t biases = bias.dim(0);
  if (!require_named_dimensions(site, kWindowDimensions)) return;
  if (site.op.code() == OpCode::DepthwiseConv2d) {
    const std::int64_t inputs = is_known(weight.dim(2)) ? weight.dim(2) : site.input().dim(3);
    const bool is_decided = is_known(inputs) && is_known(weight.dim(3)) && is_known(channels);
    if (!site.require(!is_decided || Wide{inputs} * weight.dim(3) == channels, kWindowDimensions,
                      "{} must have {} times {} channels, the C and M of {}", output, inputs, weight.dim(3), weight))
      return;
  }
  site.require(biases == 1 || sizes_agree(biases, channels), kBias,
               "{} must have 1 value, or {} for the channels of {}", bias, channels, output);
}

}  // namespace

extern constexpr RuleList kWindowRules{&kAttributeRange,   &kPadding, &kStride,
                                       &kWindowOutputSize, &kBias,    &kWindowDimensions};

void check_pool(const Site& site) {
  require_named_dimensions(site, kWindowDimensions);
  if (!require_at_least(site, Key::Kernel, 1) || !require_at_least(site, Key::Stride, 1) ||
      !require_at_least(site, Key::Pad, 0))
    return;
  for (const Window& window : windows_of(site, Key::Pad)) {
    if (site.require(std::max(window.before, window.after) < window.kernel, kPadding,
                     "the {} is padded by {} and {}, but each must be less than the kernel size {}", window.axis,
                     window.before, window.after, window.kernel))
      check_travel(site, window);
  }
  if (check_level_of(site, Key::Kernel)) check_level_of(site, Key::Pad);
  check_level_of(site, Key::Stride);
}

void check_convolution(const Site& site) {
  check_window_channels(site);
  if (!require_at_least(site, Key::Pad, 0) || !require_at_least(site, Key::Stride, 1) ||
      !require_at_least(site, Key::Dilation, 1))
    return;
  const bool has_small_dilation = check_level_of(site, Key::Dilation);
  for (const Window& window : windows_of(site, Key::Pad)) {
    check_travel(site, window);
    if (has_small_dilation) check_kernel_level(site, window);
  }
  check_level_of(site, Key::Pad);
  check_level_of(site, Key::Stride);
}

void check_transpose_convolution(const Site& site) {
  check_window_channels(site);
  if (!require_at_least(site, Key::Stride, 1)) return;
  for (const Window& window : windows_of(site, Key::OutPad)) {
    if (!is_known(window.kernel)) continue;
    check_kernel_level(site, window);
    if (site.require(std::min(window.before, window.after) > -window.kernel, kPadding,
                     "the {} is padded by {} and {}, but each must be greater than -{}, the negated kernel size",
                     window.axis, window.before, window.after, window.kernel) &&
        is_known(window.input))
      require_output(site, window,
                     (Wide{window.input} - 1) * window.stride + window.before + window.after + window.kernel);
  }
  check_level_of(site, Key::OutPad);
  check_level_of(site, Key::Stride);
}

}  // namespace irvet::tosa
