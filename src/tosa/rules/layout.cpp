// The data layout operators.
#include <algorithm>
#include <bitset>

#include "tosa/rules/rules.h"

namespace irvet::tosa {
namespace {

constexpr Rule kShapeLength{"tosa.layout.shape-length",
                            "A shape operand must have one entry for each dimension, or two for pad", "TOSA 1.0, 2.10"};
constexpr Rule kPlaceholder{"tosa.layout.placeholder",
                            "A shape operand must state each size, and not use -1 as a placeholder",
                            "TOSA 1.0, RESHAPE, SLICE and TILE", RuleTier::Tolerated};
constexpr Rule kConcatInputs{"tosa.concat.inputs",
                             "concat must have at least one input, and its inputs may differ only along the axis",
                             "TOSA 1.0, CONCAT"};
constexpr Rule kConcatOutput{"tosa.concat.output-shape",
                             "The output of concat must have the shape of its inputs joined along the axis",
                             "TOSA 1.0, CONCAT"};
constexpr Rule kNegativePadding{"tosa.pad.negative", "Padding must not be negative", "TOSA 1.0, PAD"};
constexpr Rule kPadOutput{"tosa.pad.output-shape", "The output of pad must have the input's shape plus the padding",
                          "TOSA 1.0, PAD"};
constexpr Rule kReshapeShape{"tosa.reshape.shape", "The shape operand of reshape must match the output's shape",
                             "TOSA 1.0, RESHAPE"};
constexpr Rule kReshapeCount{"tosa.reshape.element-count", "reshape must preserve the number of elements",
                             "TOSA 1.0, RESHAPE"};
constexpr Rule kReshapeOpenCount{"tosa.reshape.open-size",
                                 "The known sizes of a reshape with inferred sizes must divide the number of elements",
                                 "TOSA 1.0, RESHAPE", RuleTier::SpecOnly};
constexpr Rule kLayoutSliceBounds{"tosa.slice.bounds",
                                  "A slice must not be empty, and must be within the bounds of its input",
                                  "TOSA 1.0, SLICE", RuleTier::SpecOnly};
constexpr Rule kSliceOutput{"tosa.slice.output-shape", "The output of slice must have the shape given by 'size'",
                            "TOSA 1.0, SLICE", RuleTier::SpecOnly};
constexpr Rule kMultiples{"tosa.tile.multiples", "Each multiple of tile must be at least 1", "TOSA 1.0, TILE"};
constexpr Rule kTileOutput{"tosa.tile.output-shape",
                           "The output of tile must have the input's shape times the multiples", "TOSA 1.0, TILE",
                           RuleTier::SpecOnly};
constexpr Rule kPermutation{"tosa.transpose.permutation", "'perms' must be a permutation of the input's axes",
                            "TOSA 1.0, TRANSPOSE"};
constexpr Rule kTransposeOutput{"tosa.transpose.output-shape",
                                "The output of transpose must have the permuted shape of its input",
                                "TOSA 1.0, TRANSPOSE"};

using Integers = std::span<const std::int64_t>;

// MLIR's placeholder for a size that is to be inferred.
constexpr std::int64_t kInferredSize = -1;

bool is_inferred(std::int64_t size) { return size == kInferredSize || !is_known(size); }

void check_placeholders(const Site& site, std::size_t operand, Integers sizes) {
  if (std::ranges::none_of(sizes, is_inferred)) return;
  // The validators that know the current draft reject it.
  const bool is_rejected = site.model.edition() >= Edition::V1_1Draft && site.is_strict();
  site.with_tier(is_rejected ? RuleTier::SpecOnly : kPlaceholder.tier)
      .fail(kPlaceholder, "'{}' is {}, but TOSA does not allow placeholders for sizes",
            site.input(operand).parameter.name, Sizes{sizes});
}

bool require_length(const Site& site, const Argument& shape, const Argument& tensor, std::size_t each = 1) {
  return site.require(!tensor.is_ranked() || shape.type.length() == each * tensor.rank(), kShapeLength,
                      "{} must have {} entries for {}", shape, each * tensor.rank(), tensor);
}

bool require_size(const Site& site, const Rule& rule, std::size_t axis, Wide expected, std::string_view reason) {
  const Argument output = site.output();
  return site.require(!is_known(output.dim(axis)) || output.dim(axis) == expected, rule,
                      "dimension {} of {} must be {}, {}", axis, output, expected, reason);
}

void check_reshape_count(const Site& site, Integers sizes) {
  const Argument input = site.input();
  const Argument output = site.output();
  if (!input.type.is_static()) return;
  const Wide count = input.type.count();
  if (output.type.is_static()) {
    site.require(output.type.count() == count, kReshapeCount, "{} has {} elements, but {} has {}", input, count, output,
                 output.type.count());
    return;
  }
  Wide stated = 1;
  for (const std::int64_t size : sizes)
    if (size > 0) stated = saturating_product(stated, size, count + 1);
  const bool is_whole = std::ranges::all_of(sizes, [](std::int64_t size) { return size > 0; });
  if (!site.require(is_whole ? stated == count : stated <= count, kReshapeCount,
                    "{} has {} elements, which cannot be reshaped to {}", input, count, Sizes{sizes}))
    return;
  Wide known = 1;
  for (std::size_t axis = 0; axis < sizes.size() && known <= count; ++axis) {
    const std::int64_t size = is_inferred(sizes[axis]) ? output.dim(axis) : sizes[axis];
    if (is_known(size)) known = saturating_product(known, size, count + 1);
  }
  site.require(known > 0 && count % known == 0, kReshapeOpenCount, "{} has {} elements, which cannot be reshaped to {}",
               input, count, Sizes{sizes});
}

}  // namespace

extern constexpr RuleList kLayoutRules{&kShapeLength,      &kPlaceholder,       &kConcatInputs,   &kConcatOutput,
                                       &kNegativePadding,  &kPadOutput,         &kReshapeShape,   &kReshapeCount,
                                       &kReshapeOpenCount, &kLayoutSliceBounds, &kSliceOutput,    &kMultiples,
                                       &kTileOutput,       &kPermutation,       &kTransposeOutput};

void check_concat(const Site& site) {
  const std::size_t count = site.operands.size();
  if (!site.require(count > 0, kConcatInputs, "expected at least one input")) return;
  std::size_t ranked = 0;
  while (ranked < count && !site.input(ranked).is_ranked()) ++ranked;
  if (ranked == count) return;
  const Argument first = site.input(ranked);
  const std::optional<std::size_t> axis = checked_axis(site, first);
  if (!axis) return;
  for (std::size_t i = ranked + 1; i < count; ++i)
    if (!require_same_rank(site, first, site.input(i))) return;
  if (!require_same_rank(site, first, site.output())) return;

  for (std::size_t d = 0; d < first.rank(); ++d) {
    Wide sum = 0;
    bool is_sum_known = true;
    std::size_t sized = ranked;
    for (std::size_t i = 0; i < count; ++i) {
      const std::int64_t size = site.input(i).dim(d);
      sum += size;
      is_sum_known &= is_known(size);
      if (!is_known(site.input(sized).dim(d))) sized = i;
      if (!site.require(d == *axis || sizes_agree(size, site.input(sized).dim(d)), kConcatInputs,
                        "{} and {} differ in dimension {}, which is not the concatenation axis", site.input(sized),
                        site.input(i), d))
        return;
    }
    const std::int64_t common = site.input(sized).dim(d);
    if (d == *axis ? is_sum_known && !require_size(site, kConcatOutput, d, sum, "the sum of the input sizes")
                   : is_known(common) && !require_size(site, kConcatOutput, d, common, "the same as in the inputs"))
      return;
  }
}

void check_pad(Site& site) {
  const Argument input = site.input();
  const Argument output = site.output();
  const bool has_ranks = input.is_ranked() && output.is_ranked();
  if (has_ranks && !(require_same_rank(site, input, output) && require_length(site, site.input(1), input, 2))) return;
  const std::optional<Integers> padding = site.sizes(1);
  if (!padding || padding->empty()) return;
  const std::int64_t minimum = site.is_strict() ? 0 : kInferredSize;
  if (!site.require(std::ranges::min(*padding) >= minimum || (!site.is_strict() && !has_ranks), kNegativePadding,
                    "the padding is {}, but must not be negative", Sizes{*padding}))
    return;
  for (std::size_t axis = 0; has_ranks && axis < input.rank() && 2 * axis + 1 < padding->size(); ++axis) {
    const std::int64_t before = (*padding)[2 * axis];
    const std::int64_t after = (*padding)[2 * axis + 1];
    if (is_known(input.dim(axis)) && !require_size(site, kPadOutput, axis, Wide{before} + input.dim(axis) + after,
                                                   "the input size plus the padding"))
      return;
  }
}

void check_reshape(Site& site) {
  const Argument output = site.output();
  const std::size_t last = site.operands.size() - 1;
  const Argument shape = site.input(last);
  const std::optional<Integers> sizes = site.sizes(last);
  if (!sizes) {
    // This is wrong for any value of the shape, but mlir-opt does not check it.
    const Type& input = site.input().type;
    site.require((!output.is_ranked() || shape.type.length() == output.rank()) &&
                     (!input.is_static() || !output.type.is_static() || input.count() == output.type.count()),
                 kComputedShape, "no value of {} can reshape {} to {}", shape, site.input(), output);
    return;
  }
  if (!site.require(std::ranges::count(*sizes, kInferredSize) <= 1, kReshapeShape,
                    "shape {} has more than one inferred size (-1)", Sizes{*sizes}) ||
      !require_length(site, shape, output))
    return;
  for (std::size_t axis = 0; axis < std::min(output.rank(), sizes->size()); ++axis) {
    const std::int64_t size = (*sizes)[axis];
    if (!site.require(is_inferred(size) || (size >= 0 && sizes_agree(size, output.dim(axis))), kReshapeShape,
                      "{} does not match the shape operand {}", output, Sizes{*sizes}))
      return;
  }
  if (output.is_ranked()) check_reshape_count(site, *sizes);
  check_placeholders(site, last, *sizes);
}

void check_reverse(const Site& site) {
  const Argument input = site.input();
  const Argument output = site.output();
  if (checked_axis(site, input.is_ranked() ? input : output) && require_same_rank(site, input, output))
    require_same_shape(site, kPreservedShape, input, output);
}

void check_slice(Site& site) {
  const Argument input = site.input();
  if (!require_same_rank(site, input, site.output()) || !require_length(site, site.input(1), input) ||
      !require_length(site, site.input(2), input))
    return;
  const std::optional<Integers> starts = site.sizes(1);
  const std::optional<Integers> sizes = site.sizes(2);
  const std::size_t rank = site.input(2).type.length();
  if (!site.require(site.input(1).type.length() == rank && (!site.output().is_ranked() || site.output().rank() == rank),
                    kSliceOutput, "{}, {} and {} must agree in rank", site.input(1), site.input(2), site.output()))
    return;
  if ((!starts && !sizes) || site.input(1).type.length() != rank) return;
  for (std::size_t axis = 0; axis < rank; ++axis) {
    const std::int64_t start = starts ? (*starts)[axis] : 0;
    const std::int64_t whole = input.dim(axis);
    const bool is_stated = sizes && !is_inferred((*sizes)[axis]);
    const std::int64_t size = is_stated ? (*sizes)[axis] : 1;
    if (!site.require(start >= 0 && size > 0, kLayoutSliceBounds,
                      "in dimension {}, the start ({}) must be at least 0, and the size ({}) at least 1", axis, start,
                      size) ||
        !site.require(!is_known(whole) || Wide{start} + size <= whole, kLayoutSliceBounds,
                      "in dimension {}, a slice of {} starting at {} is out of bounds for {}", axis,
                      Counted{static_cast<std::uint64_t>(size), "element"}, start, input))
      return;
    if (is_stated ? !require_size(site, kSliceOutput, axis, size, "as given by 'size'")
                  : starts && sizes && is_known(whole) &&
                        !require_size(site, kSliceOutput, axis, whole - start, "the input size minus 'start'"))
      return;
  }
  if (sizes) check_placeholders(site, 2, *sizes);
}

void check_tile(Site& site) {
  const Argument input = site.input();
  if (!require_length(site, site.input(1), input.is_ranked() ? input : site.output()) ||
      !require_same_rank(site, input, site.output()))
    return;
  const std::optional<Integers> multiples = site.sizes(1);
  if (!multiples) return;
  const auto is_legal = [](std::int64_t multiple) { return multiple > 0 || multiple == kInferredSize; };
  if (!site.require(std::ranges::all_of(*multiples, is_legal), kMultiples,
                    "the multiples are {}, but each must be at least 1", Sizes{*multiples}))
    return;
  for (std::size_t axis = 0; axis < multiples->size(); ++axis) {
    const std::int64_t multiple = (*multiples)[axis];
    if (multiple > 0 && is_known(input.dim(axis)) &&
        !require_size(site, kTileOutput, axis, Wide{input.dim(axis)} * multiple, "the input size times the multiple"))
      return;
  }
  check_placeholders(site, 1, *multiples);
}

void check_transpose(const Site& site) {
  const Argument input = site.input();
  const Argument output = site.output();
  const Integers perms = site.integers(Key::Perms);
  if (!require_same_rank(site, input, output)) return;
  const std::size_t rank = input.is_ranked() ? input.rank() : output.is_ranked() ? output.rank() : perms.size();
  std::bitset<kMaxRank> named;
  for (const std::int64_t axis : perms)
    if (axis >= 0 && std::cmp_less(axis, std::min(rank, kMaxRank))) named.set(static_cast<std::size_t>(axis));
  if (perms.size() != rank || named.count() != rank) {
    site.fail(kPermutation, "'perms' is {}, but must be a permutation of the axes of {}", Sizes{perms}, input);
    return;
  }
  for (std::size_t axis = 0; axis < rank; ++axis) {
    const std::int64_t size = input.dim(static_cast<std::size_t>(perms[axis]));
    if (is_known(size) &&
        !require_size(site, kTransposeOutput, axis, size, "the size of the input axis that 'perms' selects"))
      return;
  }
}

}  // namespace irvet::tosa
