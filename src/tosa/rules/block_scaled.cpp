// Block-scaled data: as one tensor of a block-scaled type, or as a tensor of values and a tensor of scales.
#include "tosa/rules/rules.h"

namespace irvet::tosa {
namespace {

constexpr std::string_view kBlockSpec = "TOSA 1.1 draft, the block-scaled operators";

constexpr Rule kBlockDimensions{"tosa.block-scaled.dimensions",
                                "Block-scaled data, its scales and the result must have matching dimensions",
                                kBlockSpec};
constexpr Rule kWholeBlocks{"tosa.block-scaled.blocks",
                            "Block-scaled data must consist of whole blocks, with one scale per block", kBlockSpec};

std::int64_t last_dim(const Argument& argument) { return argument.dim(argument.rank() - 1); }

bool require_blocks(const Site& site, const Argument& data, std::int64_t size, std::int64_t scales = kUnknownSize) {
  return !is_known(size) ||
         (site.require(size % kBlockSize == 0, kWholeBlocks, "the last dimension of {} must be a multiple of {}", data,
                       kBlockSize) &&
          site.require(sizes_agree(size / kBlockSize, scales), kWholeBlocks, "{} has {} per row, but found {}", data,
                       Counted{static_cast<std::uint64_t>(size / kBlockSize), "block"},
                       Counted{static_cast<std::uint64_t>(scales), "scale"}));
}

bool require_scales(const Site& site, const Argument& data, const Argument& scale) {
  if (data.is_ranked() && scale.is_ranked()) {
    bool agrees = data.rank() == scale.rank();
    for (std::size_t i = 0; i + 1 < data.rank(); ++i) agrees &= sizes_agree(data.dim(i), scale.dim(i));
    if (!site.require(agrees, kBlockDimensions, "{} must have the shape of {} except for the last dimension", scale,
                      data))
      return false;
  }
  return !scale.is_ranked() || require_blocks(site, data, last_dim(data), last_dim(scale));
}

/// The first four operands are two pairs of data and scales, which agree in their last dimension.
void check_two_pairs(const Site& site, std::size_t axis) {
  const Argument a = site.input(0);
  const Argument b = site.input(2);
  require_blocks(site, is_known(a.dim(axis)) ? a : b, first_known(a.dim(axis), b.dim(axis)),
                 first_known(site.input(1).dim(axis), site.input(3).dim(axis)));
}

void check_block_scaled_matmul(const Site& site) {
  if (!require_named_dimensions(site, kBlockDimensions)) return;
  check_batch_broadcast(site, kBlockDimensions, site.input(2), first_known(site.input(0).dim(0), site.input(1).dim(0)),
                        first_known(site.input(2).dim(0), site.input(3).dim(0)));
  check_two_pairs(site, 2);
}

void check_block_scaled_cast(const Site& site, const Argument& data, const Argument& scale) {
  if (require_same_shape(site, kBlockDimensions, site.input(), site.output()) &&
      require_blocks(site, site.input(), last_dim(site.input())))
    require_scales(site, data, scale);
}

}  // namespace

extern constexpr RuleList kBlockScaledRules{&kBlockDimensions, &kWholeBlocks};

void check_block_scaled(Site& site) {
  const OpCode code = site.op.code();
  const bool has_scales = code != OpCode::ReshapeBlockScaled && code != OpCode::RowGatherBlockScaled;
  const std::string_view expected = keywords_of(Key::BlockSize)[has_scales];
  site.require(site.text(Key::BlockSize) == expected, kWholeBlocks, "'block_size' must be {} for data {} scales",
               expected, has_scales ? "with" : "without");
  switch (code) {
    case OpCode::MatMulTBlockScaled: return check_block_scaled_matmul(site);
    case OpCode::CastFromBlockScaled: return check_block_scaled_cast(site, site.input(0), site.input(1));
    case OpCode::CastToBlockScaled: return check_block_scaled_cast(site, site.output(0), site.output(1));
    case OpCode::Conv2dBlockScaled: check_two_pairs(site, 3); return check_convolution(site);
    case OpCode::ReshapeBlockScaled:
    case OpCode::ReshapeWithScales:
      if (has_scales && require_scales(site, site.input(0), site.input(1)))
        require_scales(site, site.output(0), site.output(1));
      return check_reshape(site);
    default:
      if (has_scales) require_blocks(site, site.input(0), site.input(0).dim(2), site.input(1).dim(2));
      return check_row_gather(site);
  }
}

void check_block_scaled_types(const Site& site) {
  for (std::size_t i = 0; i < site.argument_count(); ++i) {
    const Argument argument = site.argument(i);
    if (!kBlockScaledScalars.has(argument.scalar()) || !argument.is_ranked()) continue;
    if (!site.require(argument.rank() > 0, kWholeBlocks, "{} is block-scaled, so it must have rank 1 or more",
                      argument) ||
        !require_blocks(site, argument, last_dim(argument)))
      return;
  }
  if (site.op.code() == OpCode::Slice) {
    const Values* const start = site.values(1);
    site.require(!start || start->sizes.empty() || start->sizes.back() % kBlockSize == 0, kWholeBlocks,
                 "the last entry of 'start' must be a multiple of {} for block-scaled data", kBlockSize);
  } else if (site.op.code() == OpCode::Transpose) {
    const std::span<const std::int64_t> perms = site.integers(Key::Perms);
    site.require(perms.empty() || std::cmp_equal(perms.back(), perms.size() - 1), kWholeBlocks,
                 "'perms' must not move the last dimension of block-scaled data");
  }
}

}  // namespace irvet::tosa
