// The operators that move data about.
#include <algorithm>
#include <bitset>

#include "tosa/rules/rules.h"

namespace irvet::tosa {
namespace {

constexpr Rule kShapeLength{"tosa.layout.shape-length", "A shape operand has an entry, or two, for each dimension",
                            "TOSA 1.0, 2.10"};
constexpr Rule kPlaceholder{"tosa.layout.placeholder", "A shape operand states each size, and has no -1 in its place",
                            "TOSA 1.0, RESHAPE, SLICE and TILE", RuleTier::Tolerated};
constexpr Rule kConcatInputs{"tosa.concat.inputs", "concat has inputs, which differ only along the axis",
                             "TOSA 1.0, CONCAT"};
constexpr Rule kConcatOutput{"tosa.concat.output-shape", "The output of concat is its inputs laid along the axis",
                             "TOSA 1.0, CONCAT"};
constexpr Rule kNegativePadding{"tosa.pad.negative", "Padding is not negative", "TOSA 1.0, PAD"};
constexpr Rule kPadOutput{"tosa.pad.output-shape", "The output of pad is its input with the padding", "TOSA 1.0, PAD"};
constexpr Rule kReshapeShape{"tosa.reshape.shape", "The shape operand of reshape is its output's shape",
                             "TOSA 1.0, RESHAPE"};
constexpr Rule kReshapeCount{"tosa.reshape.element-count", "reshape keeps the number of elements", "TOSA 1.0, RESHAPE"};
constexpr Rule kReshapeOpenCount{"tosa.reshape.open-size",
                                 "Where reshape leaves sizes open, some sizes of 1 or more keep the number of elements",
                                 "TOSA 1.0, RESHAPE", RuleTier::SpecOnly};
constexpr Rule kLayoutSliceBounds{"tosa.slice.bounds", "A slice is not empty, and lies within its input",
                                  "TOSA 1.0, SLICE", RuleTier::SpecOnly};
constexpr Rule kSliceOutput{"tosa.slice.output-shape", "The output of slice has the shape that 'size' gives",
                            "TOSA 1.0, SLICE", RuleTier::SpecOnly};
constexpr Rule kMultiples{"tosa.tile.multiples", "Each multiple of tile is at least 1", "TOSA 1.0, TILE"};
constexpr Rule kTileOutput{"tosa.tile.output-shape", "The output of tile is its input's shape times the multiples",
                           "TOSA 1.0, TILE", RuleTier::SpecOnly};
constexpr Rule kPermutation{"tosa.transpose.permutation", "'perms' names each axis of the input once",
                            "TOSA 1.0, TRANSPOSE"};
constexpr Rule kTransposeOutput{"tosa.transpose.output-shape", "The output of transpose is its input's shape, permuted",
                                "TOSA 1.0, TRANSPOSE"};

using Integers = std::span<const std::int64_t>;

// MLIR's word for "whatever fits".
constexpr std::int64_t kOpenSize = -1;

bool is_open(std::int64_t size) { return size == kOpenSize || !is_known(size); }

void check_placeholders(const Site& site, std::size_t operand, Integers sizes) {
  site.require(std::ranges::none_of(sizes, is_open), kPlaceholder,
               "'{}' is {}, but TOSA has no sizes that are left open", site.input(operand).parameter.name,
               Sizes{sizes});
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
    if (size > 0 && __builtin_mul_overflow(stated, Wide{size}, &stated)) stated = count + 1;
  const bool is_whole = std::ranges::all_of(sizes, [](std::int64_t size) { return size > 0; });
  if (!site.require(is_whole ? stated == count : stated <= count, kReshapeCount,
                    "{} has {} elements, which do not fill the shape {}", input, count, Sizes{sizes}))
    return;
  Wide known = 1;
  for (std::size_t axis = 0; axis < sizes.size() && known <= count; ++axis) {
    const std::int64_t size = is_open(sizes[axis]) ? output.dim(axis) : sizes[axis];
    if (is_known(size) && __builtin_mul_overflow(known, Wide{size}, &known)) known = count + 1;
  }
  site.require(known > 0 && count % known == 0, kReshapeOpenCount, "{} has {} elements, which do not fill the shape {}",
               input, count, Sizes{sizes});
}

}  // namespace

extern constexpr RuleList kLayoutRules{&kShapeLength,      &kPlaceholder,       &kConcatInputs,   &kConcatOutput,
                                       &kNegativePadding,  &kPadOutput,         &kReshapeShape,   &kReshapeCount,
                                       &kReshapeOpenCount, &kLayoutSliceBounds, &kSliceOutput,    &kMultiples,
                                       &kTileOutput,       &kPermutation,       &kTransposeOutput};

void check_concat(const Site& site) {
  const std::size_t count = site.operands.size();
  if (!site.require(count > 0, kConcatInputs, "it has no input")) return;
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
                        "{} and {} differ in dimension {}, which is not the axis", site.input(sized), site.input(i), d))
        return;
    }
    const std::int64_t common = site.input(sized).dim(d);
    if (d == *axis ? is_sum_known && !require_size(site, kConcatOutput, d, sum, "the sum of the inputs'")
                   : is_known(common) && !require_size(site, kConcatOutput, d, common, "as the inputs' is"))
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
  const std::int64_t least = site.is_strict() ? 0 : kOpenSize;
  if (!site.require(std::ranges::min(*padding) >= least || (!site.is_strict() && !has_ranks), kNegativePadding,
                    "the padding is {}, but cannot be negative", Sizes{*padding}))
    return;
  for (std::size_t axis = 0; has_ranks && axis < input.rank() && 2 * axis + 1 < padding->size(); ++axis) {
    const std::int64_t before = (*padding)[2 * axis];
    const std::int64_t after = (*padding)[2 * axis + 1];
    if (is_known(input.dim(axis)) &&
        !require_size(site, kPadOutput, axis, Wide{before} + input.dim(axis) + after, "the input's with its padding"))
      return;
  }
}

void check_reshape(Site& site) {
  const Argument output = site.output();
  const std::optional<Integers> sizes = site.sizes(1);
  if (!sizes) {
    // No value of the shape would mend this, but mlir-opt looks no further.
    const Type& input = site.input().type;
    site.require((!output.is_ranked() || site.input(1).type.length() == output.rank()) &&
                     (!input.is_static() || !output.type.is_static() || input.count() == output.type.count()),
                 kComputedShape, "no {} can turn {} into {}", site.input(1), site.input(), output);
    return;
  }
  if (!site.require(std::ranges::count(*sizes, kOpenSize) <= 1, kReshapeShape,
                    "the shape {} leaves more than one size open", Sizes{*sizes}) ||
      !require_length(site, site.input(1), output))
    return;
  for (std::size_t axis = 0; axis < std::min(output.rank(), sizes->size()); ++axis) {
    const std::int64_t size = (*sizes)[axis];
    if (!site.require(is_open(size) || (size >= 0 && sizes_agree(size, output.dim(axis))), kReshapeShape,
                      "{} cannot have the shape {}", output, Sizes{*sizes}))
      return;
  }
  if (output.is_ranked()) check_reshape_count(site, *sizes);
  check_placeholders(site, 1, *sizes);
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
    const bool is_stated = sizes && !is_open((*sizes)[axis]);
    const std::int64_t size = is_stated ? (*sizes)[axis] : 1;
    if (!site.require(start >= 0 && size > 0, kLayoutSliceBounds,
                      "in dimension {}, the start {} must be 0 or more, and the size {} 1 or more", axis, start,
                      size) ||
        !site.require(!is_known(whole) || Wide{start} + size <= whole, kLayoutSliceBounds,
                      "in dimension {}, {} from {} on run past the end of {}", axis,
                      Counted{static_cast<std::uint64_t>(size), "element"}, start, input))
      return;
    if (is_stated ? !require_size(site, kSliceOutput, axis, size, "as 'size' says")
                  : starts && sizes && is_known(whole) &&
                        !require_size(site, kSliceOutput, axis, whole - start, "all from 'start' on"))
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
  const auto is_legal = [](std::int64_t multiple) { return multiple > 0 || multiple == kOpenSize; };
  if (!site.require(std::ranges::all_of(*multiples, is_legal), kMultiples,
                    "the multiples are {}, but each must be at least 1", Sizes{*multiples}))
    return;
  for (std::size_t axis = 0; axis < multiples->size(); ++axis) {
    const std::int64_t multiple = (*multiples)[axis];
    if (multiple > 0 && is_known(input.dim(axis)) &&
        !require_size(site, kTileOutput, axis, Wide{input.dim(axis)} * multiple, "the input's times its multiple"))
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
    site.fail(kPermutation, "'perms' is {}, but must name each axis of {} once", Sizes{perms}, input);
    return;
  }
  for (std::size_t axis = 0; axis < rank; ++axis) {
    const std::int64_t size = input.dim(static_cast<std::size_t>(perms[axis]));
    if (is_known(size) && !require_size(site, kTransposeOutput, axis, size, "that of the axis that 'perms' puts there"))
      return;
  }
}

}  // namespace irvet::tosa
