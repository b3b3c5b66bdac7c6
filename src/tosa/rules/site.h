// The operator that is being checked: its arguments, and helpers that report on it.
#pragma once

#include "base/platform.h"
#include "tosa/rules/model.h"

namespace irvet::tosa {

/// An operand or a result. A message shows it as "weight (tensor<8x3x3x4xi8>)".
struct Argument {
  const Parameter& parameter;
  Value value;
  const Type& type;
  std::size_t position;  ///< in its parameter's list

  Scalar scalar() const { return type.element().scalar; }
  bool is_ranked() const { return type.is_ranked(); }
  std::size_t rank() const { return type.rank(); }
  std::int64_t dim(std::size_t axis) const { return type.dim(axis); }
  std::string name() const;
};
std::string describe(const Argument& argument);

/// A member of Level, and its name in the specification.
struct Bound {
  std::int64_t Level::* member;
  std::string_view name;
};

/// Once `check_signature` has passed, each argument and required attribute is present and well-formed.
class Site {
 public:
  Site(Model& whole, Op checked)
      : model(whole), op(checked), spec(operator_of(op.code())), operands(op.operands()), results(op.results()) {}

  /// Must be called before any argument is accessed. False if a type is unknown; then no argument may be accessed.
  bool fetch_types();
  Argument input(std::size_t index = 0) const { return argument(spec.operands, index, operands[index], index); }
  Argument output(std::size_t index = 0) const {
    return argument(spec.results, index, results[index], operands.size() + index);
  }
  /// The operands, then the results.
  Argument argument(std::size_t index) const {
    return index < operands.size() ? input(index) : output(index - operands.size());
  }
  std::size_t argument_count() const { return operands.size() + results.size(); }

  std::int64_t integer(Key key) const { return op.attribute(key)->number().integer; }
  bool flag(Key key) const { return integer(key) != 0; }
  std::span<const std::int64_t> integers(Key key) const { return op.attribute(key)->integers(); }
  std::string_view text(Key key) const { return op.attribute(key)->text(); }

  const Values* values(std::size_t operand) const { return model.values_of(operands[operand]); }
  /// The entries of a shape operand, if they are known. After a computed shape is read, findings are SpecOnly.
  std::optional<std::span<const std::int64_t>> sizes(std::size_t operand);
  void forget_computed_sizes() { has_computed_sizes_ = false; }

  /// False under `--relaxed`.
  bool is_strict() const { return !model.options.relaxed; }

  /// Reports on the operator. The message follows its name.
  template <typename... Args>
  IRVET_COLD Finding fail(const Rule& rule, FormatString<Args...> format, const Args&... args) const {
    return vfail(rule, format_text(format), {format_arg(args)...});
  }
  /// Reports unless `condition` is true. False if an error was reported, so that dependent checks can stop.
  template <typename... Args>
  bool require(bool condition, const Rule& rule, FormatString<Args...> format, const Args&... args) const {
    return condition || !fail(rule, format, args...).is_error();
  }
  /// For a REQUIRE of the specification, which applies only if the operator runs. Returns `condition`.
  template <typename... Args>
  bool require_if_run(bool condition, const Rule& rule, FormatString<Args...> format, const Args&... args) const {
    if (!condition) fail_if_run(rule, format_text(format), {format_arg(args)...});
    return condition;
  }
  /// The same operator, with all findings in `tier`.
  Site with_tier(RuleTier tier) const;
  /// Notes where `argument` comes from, if that is another operator.
  void point_to(const Finding& finding, const Argument& argument) const;

  /// Checks `value`, which `what` describes, against the level. False if an error was reported.
  template <typename... Args>
  bool within(const Rule& rule, Bound bound, Wide value, FormatString<Args...> what, const Args&... args) const {
    return value <= kLevel8kBounds.*bound.member ||
           beyond_8k(rule, bound, value, format_text(what), {format_arg(args)...});
  }

  Model& model;
  const Op op;
  const Operator& spec;
  const ValueList operands;
  const ValueList results;

 private:
  template <typename Parameters>
  Argument argument(const Parameters& parameters, std::size_t index, Value value, std::size_t among_all) const {
    const std::size_t parameter = index < parameters.size() ? index : std::max<std::size_t>(parameters.size(), 1) - 1;
    return {parameters[parameter], value, among_all < types_.size() ? *types_[among_all] : later_type(among_all),
            index - parameter};
  }
  IRVET_PURE const Type& later_type(std::size_t among_all) const;
  Finding vfail(const Rule& rule, fmt::string_view format, FormatArgs args) const;
  void fail_if_run(const Rule& rule, fmt::string_view format, FormatArgs args) const;
  bool beyond_8k(const Rule& rule, Bound bound, Wide value, fmt::string_view what, FormatArgs args) const;

  std::array<const Type*, 8> types_{};  // of the first arguments, which rules read repeatedly
  bool has_computed_sizes_ = false;
  std::optional<RuleTier> tier_;
};

/// A part of a message that is formatted only if the message is.
struct Deferred {
  fmt::string_view format;
  FormatArgs args;
};
inline std::string describe(const Deferred& text) { return vformatv(text.format, text.args); }

}  // namespace irvet::tosa
