// The level limits that apply to every operator. Kernel, stride and scale limits are checked with their operators.
#include <algorithm>

#include "tosa/rules/needs.h"
#include "tosa/rules/rules.h"

namespace irvet::tosa {

constexpr std::string_view kLevelSpec = "TOSA 1.0, 1.7";

constexpr Rule kLevelKernel{"tosa.level.kernel",
                            "At level 8k, a kernel, its dilation and its padding must be at most 8192", kLevelSpec};
constexpr Rule kLevelStride{"tosa.level.stride", "At level 8k, a stride must be at most 8192", kLevelSpec};
constexpr Rule kLevelScale{"tosa.level.scale", "At level 8k, the scale factor of resize must be at most 256",
                           kLevelSpec};

namespace {

constexpr Rule kLevelRank{"tosa.level.rank",
                          "At level 8k, a tensor must have at most 6 dimensions, and a shape 16 entries", kLevelSpec};
constexpr Rule kSize{"tosa.level.size", "At level 8k, a tensor must be smaller than 2 GiB", kLevelSpec};
constexpr Rule kUnranked{"tosa.level.unranked", "At level 8k, each tensor must be ranked", kLevelSpec};
constexpr Rule kDynamicSize{"tosa.level.dynamic-size",
                            "At level 8k of TOSA 1.0, each dimension must have a static size", kLevelSpec};
constexpr Rule kListLength{"tosa.level.list-length", "At level 8k, a list must have at most 64 tensors", kLevelSpec};
constexpr Rule kNesting{"tosa.level.nesting", "At level 8k, cond_if and while_loop must be nested at most 6 deep",
                        kLevelSpec};
constexpr Rule kWholeValue{"tosa.level.whole-value",
                           "The limits of level 8k also apply to values that overflow 32 or 64 bits", kLevelSpec,
                           RuleTier::SpecOnly};
constexpr Rule kNone{"tosa.level.none",
                     "A model must stay within the limits of level none, such as rank 32 and 256 tensors in a list",
                     kLevelSpec, RuleTier::SpecOnly};

constexpr Bound kMaxTensorRank{&Level::rank, "MAX_RANK"};
constexpr Bound kMaxShapeLength{&Level::shape_length, "MAX_SHAPE_LEN"};
constexpr Bound kMaxBytes{&Level::bytes, "the maximum tensor size"};
constexpr Bound kMaxNestingDepth{&Level::nesting, "MAX_NESTING"};
constexpr Bound kMaxListLength{&Level::list_length, "MAX_TENSOR_LIST_SIZE"};

bool is_at_8k(const Model& model) { return !model.needs && !(model.target & kLevelNone); }

template <typename Name>
bool require_known_shape(const Site& site, const Type& type, const Name& name) {
  Model& model = site.model;
  const bool is_ranked = type.is_ranked();
  if (model.needs) {
    model.needs->add(is_ranked ? Needs::kVersionOrLevel : kLevelNone, site,
                     [&] { return formatv("{} has {}", name, is_ranked ? "a dynamic dimension" : "no rank"); });
  }
  if (!is_at_8k(model) || (is_ranked && (model.target & kVersion1_1))) return true;
  const Finding finding =
      is_ranked ? site.fail(kDynamicSize, "{} has a dynamic dimension, which level 8k of TOSA 1.0 forbids", name)
                      .help("infer the shapes first, or check with --level none or --tosa-version 1.1.draft")
                : site.fail(kUnranked, "{} is unranked, which level 8k forbids", name)
                      .help("infer the shapes first, or check with --level none");
  return !finding.is_error();
}

Wide size_in_bytes(const Type& type) { return type.count() * std::max<std::uint32_t>(type.element().bits / 8, 1); }

bool is_small(const Type& type) {
  return type.is_static() && std::cmp_less_equal(type.rank(), kLevel8kBounds.rank) &&
         size_in_bytes(type) <= kLevel8kBounds.bytes;
}

template <typename Name>
bool check_tensor(const Site& site, const Type& type, const Name& name, bool has_rank_limit) {
  if (has_rank_limit && !site.within(kLevelRank, kMaxTensorRank, type.rank(), "the rank of {}", name)) return false;
  if (!type.is_static()) return require_known_shape(site, type, name);
  return site.within(kSize, kMaxBytes, size_in_bytes(type), "the size in bytes of {}", name);
}

void check_arguments(const Site& site) {
  // The specification does not limit the ranks in a list of tensors, except for concat.
  const bool has_open_lists = site.spec.topic == Topic::ControlFlow || site.op.code() == OpCode::Custom;
  bool has_failed = false;
  for (std::size_t i = 0; i < site.argument_count(); ++i) {
    const Argument argument = site.argument(i);
    if (argument.type.kind == Type::Kind::Shape) {
      if (site.spec.topic != Topic::Shape || has_failed) continue;
      const Bound bound = site.model.newest == Edition::Mlir22Draft ? kMaxTensorRank : kMaxShapeLength;
      has_failed = !site.within(kLevelRank, bound, argument.type.length(), "the length of {}", argument);
    } else if (!is_small(argument.type)) {
      const bool has_rank_limit = !has_open_lists || !argument.parameter.is_list;
      const bool is_new = site.model.is_first_report(argument.value, has_rank_limit ? Once::Rank : Once::Size);
      if (is_new && !has_failed) has_failed = !check_tensor(site, argument.type, argument, has_rank_limit);
    }
  }
}

}  // namespace

extern constexpr RuleList kLevelRules{&kLevelKernel, &kLevelStride, &kLevelScale, &kLevelRank,  &kSize, &kUnranked,
                                      &kDynamicSize, &kListLength,  &kNesting,    &kWholeValue, &kNone};

bool Site::beyond_8k(const Rule& rule, Bound bound, Wide value, fmt::string_view what, FormatArgs args) const {
  const Deferred subject{what, args};
  const std::int64_t at_none = kLevelNoneBounds.*bound.member;
  if (!is_at_8k(model)) {
    if (model.needs) model.needs->add(kLevelNone, *this, [&] { return formatv("{} is {}", subject, value); });
    return require(value <= at_none, kNone, "{} is {}, but {} is {} even at level none", subject, value, bound.name,
                   at_none);
  }
  // mlir-opt compares only the low bits with the limit.
  const std::int64_t at_8k = kLevel8kBounds.*bound.member;
  const Wide wrapped = &rule == &kSize ? Wide{static_cast<std::int64_t>(value)} : static_cast<std::int32_t>(value);
  const Finding finding = fail(wrapped > at_8k ? rule : kWholeValue, "{} is {}, but {} is {} at level 8k", subject,
                               value, bound.name, at_8k);
  if (value <= at_none) finding.help("if the device has no such limit, check with --level none");
  return !finding.is_error();
}

void check_tensor_level(const Site& site, const Type& type, const Deferred& name, Value value) {
  if (is_small(type)) return;
  if (!value || (site.model.is_first_report(value, Once::Rank) && site.model.is_first_report(value, Once::Size)))
    check_tensor(site, type, name, true);
}

void check_level(const Site& site) {
  const Op op = site.op;
  if (op.code() == OpCode::Yield || op.code() == OpCode::ApplyScale || op.code() == OpCode::ConstShape) return;
  if (site.spec.topic == Topic::ControlFlow)
    site.within(kNesting, kMaxNestingDepth, op.block().nesting() + 1, "the nesting depth");
  const std::size_t inputs = op.operands().size() - (op.code() == OpCode::CondIf);
  if (site.within(kListLength, kMaxListLength, inputs, "the number of inputs"))
    site.within(kListLength, kMaxListLength, op.results().size(), "the number of outputs");
  check_arguments(site);
}

}  // namespace irvet::tosa
