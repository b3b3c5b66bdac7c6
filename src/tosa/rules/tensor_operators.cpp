// argmax, the reductions, the Fourier transforms, matmul and the block-scaled operators.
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
constexpr Rule kMatMulDimensions{"tosa.matmul.dimensions",
                                 "matmul must have inputs [N,H,C] and [N,C,W], and output [N,H,W]", "TOSA 1.0, MATMUL",
                                 RuleTier::SpecOnly};
constexpr Rule kBlockDimensions{"tosa.block-scaled.dimensions",
                                "Block-scaled data, its scales and the result must have matching dimensions",
                                "TOSA 1.1 draft, the block-scaled operators"};
constexpr Rule kWholeBlocks{"tosa.block-scaled.blocks",
                            "Block-scaled data must consist of whole blocks, with one scale per block",
                            "TOSA 1.1 draft, the block-scaled operators"};

std::int64_t either(std::int64_t a, std::int64_t b) { return is_known(a) ? a : b; }

bool require_blocks(const Site& site, const Argument& data, std::int64_t size, std::int64_t scales) {
  return !is_known(size) ||
         (site.require(size % kBlockSize == 0, kWholeBlocks, "the last dimension of {} must be a multiple of {}", data,
                       kBlockSize) &&
          site.require(sizes_agree(size / kBlockSize, scales), kWholeBlocks, "{} has {} per row, but found {}", data,
                       Counted{static_cast<std::uint64_t>(size / kBlockSize), "block"},
                       Counted{static_cast<std::uint64_t>(scales), "scale"}));
}

void check_block_scaled_matmul(const Site& site) {
  if (!require_named_dimensions(site, kBlockDimensions)) return;
  const Argument a = site.input(0);
  const Argument b = site.input(2);
  const std::int64_t batches = either(a.dim(0), site.input(1).dim(0));
  const std::int64_t b_batches = either(b.dim(0), site.input(3).dim(0));
  site.require(b_batches == 1 || sizes_agree(batches, b_batches), kBlockDimensions,
               "{} must have batch size 1, or the batch size of {}", b, a);
  if (b_batches != 1 && !is_known(batches))
    site.require(sizes_agree(b_batches, site.output().dim(0)), kBlockDimensions,
                 "{} must have the same batch size as {}", site.output(), b);
  require_blocks(site, is_known(a.dim(2)) ? a : b, either(a.dim(2), b.dim(2)),
                 either(site.input(1).dim(2), site.input(3).dim(2)));
}

}  // namespace

extern constexpr RuleList kTensorOperatorRules{&kArgMaxOutput,     &kReduceOutput,    &kFourierDimensions, &kPowerOfTwo,
                                               &kMatMulDimensions, &kBlockDimensions, &kWholeBlocks};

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
    const std::int64_t size = either(input.dim(axis), site.input(is_real ? 0 : 1).dim(axis));
    const std::string_view name = axis == 1 ? "height" : "width";
    if (!is_known(size)) continue;
    if (!site.require(std::has_single_bit(static_cast<std::uint64_t>(size)), kPowerOfTwo, "{} {} is not a power of two",
                      name, size))
      return;
    site.within(kLevelKernel, kMaxKernel, size, "the {}", name);
  }
  if (!is_real || !is_known(input.dim(2))) return;
  const std::int64_t width = input.dim(2) / 2 + 1;
  site.require(sizes_agree(either(site.output(0).dim(2), site.output(1).dim(2)), width), kFourierDimensions,
               "the outputs must have width {}, half the width of {} plus 1", width, input);
}

void check_matmul(const Site& site) { require_named_dimensions(site, kMatMulDimensions); }

void check_block_scaled(const Site& site) {
  if (site.op.code() == OpCode::MatMulTBlockScaled) return check_block_scaled_matmul(site);
  const bool is_to = site.op.code() == OpCode::CastToBlockScaled;
  const Argument data = is_to ? site.output(0) : site.input(0);
  const Argument scale = is_to ? site.output(1) : site.input(1);
  if (!require_same_shape(site, kBlockDimensions, site.input(), site.output())) return;
  const std::size_t last = data.rank() - 1;
  if (data.is_ranked() && scale.is_ranked()) {
    bool agrees = data.rank() == scale.rank();
    for (std::size_t i = 0; i < last; ++i) agrees &= sizes_agree(data.dim(i), scale.dim(i));
    if (!site.require(agrees, kBlockDimensions, "{} must have the shape of {} except for the last dimension", scale,
                      data))
      return;
  }
  const Argument input = site.input();
  const std::int64_t input_size = input.dim(input.rank() - 1);
  if (require_blocks(site, input, input_size, kUnknownSize) && scale.is_ranked())
    require_blocks(site, data, data.dim(last), scale.dim(last));
}

}  // namespace irvet::tosa
