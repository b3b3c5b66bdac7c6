// argmax, the reductions, the Fourier transforms, matmul and matmul_t.
#include <bit>

#include "tosa/rules/rules.h"

namespace irvet::tosa {
namespace {

constexpr Rule kArgMaxOutput{"tosa.argmax.output-shape",
                             "The output of argmax must have the input's shape without the axis", "TOSA 1.0, ARGMAX"};
constexpr Rule kReduceOutput{"tosa.reduce.output-shape",
                             "The output of a reduction must have the input's shape, with size 1 at the axis",
                             "TOSA 1.0, 2.9"};
constexpr Rule kFourierDimensions{"tosa.fft.dimensions",
                                  "The tensors of a Fourier transform must have matching dimensions",
                                  "TOSA 1.0, FFT2D and RFFT2D"};
constexpr Rule kPowerOfTwo{"tosa.fft.power-of-two", "The height and width of a Fourier transform must be powers of two",
                           "TOSA 1.0, FFT2D and RFFT2D"};
constexpr Rule kMatMulDimensions{
    "tosa.matmul.dimensions",
    "matmul must have inputs [N,H,C] and [N,C,W] ([N or 1,W,C] for matmul_t), and output [N,H,W]", "TOSA 1.0, MATMUL",
    RuleTier::SpecOnly};

}  // namespace

extern constexpr RuleList kTensorOperatorRules{&kArgMaxOutput, &kReduceOutput, &kFourierDimensions, &kPowerOfTwo,
                                               &kMatMulDimensions};

void check_argmax(const Site& site) {
  const Argument input = site.input();
  const Argument output = site.output();
  if (!input.is_ranked()) return;
  const std::optional<std::size_t> axis = checked_axis(site, input);
  if (!axis || !output.is_ranked()) return;
  bool agrees = output.rank() + 1 == input.rank();
  for (std::size_t i = 0; i < output.rank(); ++i) agrees &= sizes_agree(output.dim(i), input.dim(i + (i >= *axis)));
  site.require(agrees, kArgMaxOutput, "{} must have the shape of {} without axis {}", output, input, *axis);
}

void check_reduce(const Site& site) {
  const Argument input = site.input();
  const Argument output = site.output();
  const std::optional<std::size_t> axis = checked_axis(site, input.is_ranked() ? input : output);
  if (!axis || !require_same_rank(site, input, output)) return;
  bool agrees = true;
  for (std::size_t i = 0; i < output.rank(); ++i) agrees &= sizes_agree(output.dim(i), i == *axis ? 1 : input.dim(i));
  site.require(agrees, kReduceOutput, "{} must have the shape of {} with size 1 at axis {}", output, input, *axis);
}

void check_fourier(const Site& site) {
  const bool is_real = site.op.code() == OpCode::Rfft2d;
  if (!require_named_dimensions(site, kFourierDimensions)) return;
  const Argument input = site.input();
  for (const std::size_t axis : {1, 2}) {
    const std::int64_t size = first_known(input.dim(axis), site.input(is_real ? 0 : 1).dim(axis));
    const std::string_view name = axis == 1 ? "height" : "width";
    if (!is_known(size)) continue;
    if (!site.require(std::has_single_bit(static_cast<std::uint64_t>(size)), kPowerOfTwo, "{} {} is not a power of two",
                      name, size))
      return;
    site.within(kLevelKernel, kMaxKernel, size, "the {}", name);
  }
  if (!is_real || !is_known(input.dim(2))) return;
  const std::int64_t width = input.dim(2) / 2 + 1;
  site.require(sizes_agree(first_known(site.output(0).dim(2), site.output(1).dim(2)), width), kFourierDimensions,
               "the outputs must have width {}, half the width of {} plus 1", width, input);
}

void check_batch_broadcast(const Site& site, const Rule& rule, const Argument& b, std::int64_t a_batch,
                           std::int64_t b_batch) {
  const bool has_a_batch = is_known(a_batch);
  site.require(b_batch == 1 || sizes_agree(has_a_batch ? a_batch : site.output().dim(0), b_batch), rule,
               "{} must have batch size 1, or the batch size of {}", b, has_a_batch ? site.input() : site.output());
}

void check_matmul(const Site& site) {
  if (require_named_dimensions(site, kMatMulDimensions) && site.op.code() == OpCode::MatMulT)
    check_batch_broadcast(site, kMatMulDimensions, site.input(1), site.input(0).dim(0), site.input(1).dim(0));
}

}  // namespace irvet::tosa
