#include "tosa/read/reading.h"

#include <algorithm>

#include "base/suggest.h"

namespace irvet::tosa {

constexpr Rule kLimit{"tosa.read.limit", "A model must stay within irvet's limits on nesting, rank and size",
                      "irvet, docs/tosa.md", RuleTier::Essential};
constexpr Rule kOldDialect{"tosa.read.before-1-0", "A model must be written for TOSA 1.0 or later", "TOSA 1.0, 1.5",
                           RuleTier::Essential};
constexpr Rule kUnknownOperator{"tosa.read.unknown-operator", "Each operator must be one that TOSA defines",
                                "TOSA 1.0, 2", RuleTier::Essential};
constexpr Rule kUncheckedOperations{"tosa.read.unchecked",
                                    "Reports the parts of an input that are not TOSA, and so are not checked",
                                    "irvet, docs/tosa.md", RuleTier::Notice};
constexpr Rule kDataLength{"tosa.constant.data-length", "The length of a constant's data must match its type",
                           "TOSA 1.0, CONST", RuleTier::SpecOnly};

namespace {

constexpr Rule kNothingChecked{"tosa.read.nothing-checked", "An input must contain something that irvet can check",
                               "irvet, docs/tosa.md", RuleTier::SpecOnly};

constexpr Rule kMissingData{"tosa.constant.missing-data", "Reports constants whose resource is elided or missing",
                            "MLIR Builtin Dialect, DenseResourceElementsAttr", RuleTier::Notice};

constexpr std::string_view kRemovedOperators[] = {"div",   "fully_connected", "int_div",       "reduce_prod",
                                                  "reluN", "variable.read",   "variable.write"};

/// How many operands an operator took before TOSA 1.0 added its zero points, shift or padding value.
std::size_t old_operand_count(OpCode code) {
  switch (code) {
    case OpCode::AvgPool2d:
    case OpCode::Negate: return 1;
    case OpCode::MatMul:
    case OpCode::Mul:
    case OpCode::Pad: return 2;
    case OpCode::Conv2d:
    case OpCode::Conv3d:
    case OpCode::DepthwiseConv2d:
    case OpCode::TransposeConv2d: return 3;
    default: return SIZE_MAX;
  }
}

bool has_old_form(Op op) {
  if (op.code() == OpCode::Const || op.code() == OpCode::ConstShape)
    return !op.attribute(Key::Values) && op.attribute(Key::Value);
  const std::size_t count = op.operands().size();
  const std::size_t expected = operator_of(op.code()).operands.size();
  if (count == expected) {
    if (op.code() == OpCode::Pad) return op.operands()[1].type() && op.operands()[1].type()->is_tensor();
    return op.code() == OpCode::Clamp && !op.attribute(Key::MaxVal) && op.attribute(Key::Legacy);
  }
  if (op.code() == OpCode::Transpose) return count == 2 && !op.attribute(Key::Perms);
  return count < expected && (op.attribute(Key::Legacy) || count == old_operand_count(op.code()));
}

/// Whether one letter is wrong, missing or extra, or two are swapped.
bool is_typo_of_tosa(std::string_view dialect) {
  constexpr std::string_view kTosa = "tosa";
  if (dialect == "TOSA") return true;
  const auto [typed, meant] = std::ranges::mismatch(dialect, kTosa);
  const std::string_view a(typed, dialect.end());
  const std::string_view b(meant, kTosa.end());
  if (a.empty() || b.empty()) return a.size() + b.size() == 1;
  const bool is_swapped =
      a.size() == b.size() && a.size() > 1 && a[0] == b[1] && a[1] == b[0] && a.substr(2) == b.substr(2);
  return is_swapped || a.substr(1) == b.substr(1) || a.substr(1) == b || a == b.substr(1);
}

std::string type_list(const ValueList& values) {
  constexpr std::size_t kMaxShown = 8;
  std::string text;
  for (std::size_t i = 0; i < values.size() && i <= kMaxShown; ++i) {
    const Type* const type = values[i].type();
    text += i > 0 ? ", " : "";
    text += i == kMaxShown ? "..." : type ? describe(*type) : "?";
  }
  return text;
}

}  // namespace

extern constexpr RuleList kReadingRules{&kLimit,      &kOldDialect,     &kUnknownOperator, &kUncheckedOperations,
                                        &kDataLength, &kNothingChecked, &kMissingData};

void reject_over_limit(Sink& sink, Place place, std::string_view what, std::size_t limit) {
  sink.report(kLimit, place, "too many {}: irvet's limit is {}", what, limit);
  throw BadInput{};
}

void report_old_dialect(Sink& sink, Place place, std::string_view dialect, std::string_view name) {
  sink.report(kOldDialect, place, "this form of '{}.{}' is from before TOSA 1.0, which irvet does not validate",
              dialect, name)
      .help("export the model again with a converter that is built on LLVM 21 or later");
  throw BadInput{};
}

bool report_misspelt_dialect(std::string_view dialect, std::string_view name, Place place, Sink& sink) {
  if (!is_typo_of_tosa(dialect) || !op_named("tosa", name)) return false;
  sink.report(kUnknownOperator, place, "unknown dialect '{}'", dialect).help("did you mean 'tosa.{}'?", name);
  return true;
}

void reject_old_dialect(Op op, Sink& sink) {
  if (is_tosa(op.code()) && has_old_form(op)) report_old_dialect(sink, op.place(), "tosa", operator_of(op.code()).name);
}

void report_unknown_operator(std::string_view name, Place place, Sink& sink) {
  if (std::ranges::count(kRemovedOperators, name) != 0) report_old_dialect(sink, place, "tosa", name);
  const Finding finding = sink.report(kUnknownOperator, place, "TOSA has no operator '{}'", name);
  if (!finding.is_kept()) return;
  NearestName nearest(name);
  for (int code = 0; is_tosa(static_cast<OpCode>(code)); ++code)
    nearest.offer(operator_of(static_cast<OpCode>(code)).name);
  if (!nearest.best().empty()) finding.help("did you mean 'tosa.{}'?", nearest.best());
}

bool adopt_dense(Constant& constant, Constant::Encoding encoding, std::string_view data, std::uint64_t size) {
  const std::uint32_t bits = constant.type->element().bits;
  if (bits == 0 || bits > 64) return true;
  const std::uint32_t stored_bits = bits == 1 ? 1 : (bits + 7) / 8 * 8;
  const auto is_uniform = [&] {
    constexpr std::string_view kUniformBytes[] = {{"\0", 1}, "\xFF", "00", "FF", "ff", "Ff", "fF"};
    return constant.type->count() == 1 || std::ranges::count(kUniformBytes, data) != 0;
  };
  constant.is_splat = bits == 1 ? size == 1 && is_uniform() : size * 8 == stored_bits;
  if (!constant.is_splat && constant.bytes_at(stored_bits) != size) return false;
  constant.encoding = encoding;
  constant.data = data;
  constant.stored_bits = static_cast<std::uint8_t>(stored_bits);
  return true;
}

void adopt_or_report(Constant& constant, Constant::Encoding encoding, std::string_view data, std::string_view name,
                     Place place, Sink& sink) {
  const std::uint64_t size = encoding == Constant::Encoding::Hex ? data.size() / 2 : data.size();
  if (constant.adopt(encoding, data, size)) return;
  sink.report(kDataLength, place, "'{}' has {} of data, but {} requires {}", shortened(name), Counted{size, "byte"},
              *constant.type, constant.bytes_at((constant.type->element().bits + 7) / 8 * 8));
}

void MissingData::note(std::string_view name, Place place) {
  if (count_++ != 0) return;
  first_name_ = name;
  first_ = place;
}

void MissingData::report(Sink& sink) const {
  if (count_ == 0) return;
  const Finding finding = sink.report(kMissingData, first_, "resource '{}' has no data, so its values are not checked",
                                      shortened(first_name_));
  if (count_ > 1) finding.note({}, "{} in all have no data", Counted{count_, "constant"});
}

void Unchecked::note(std::string_view name, Place place) {
  constexpr std::size_t kMaxNamed = 16;
  if (names_.empty()) first_ = place;
  ++count_;
  name = shortened(name);
  if (names_.size() <= kMaxNamed && std::ranges::count(names_, name) == 0)
    names_.emplace_back(names_.size() == kMaxNamed ? "more" : name);
}

void Unchecked::report(Sink& sink, std::string_view what) const {
  if (count_ == 0) return;
  sink.count_operators({.skipped = count_});
  sink.report(kUncheckedOperations, first_, "{}: {}", what, join_list(names_, "and"));
}

void report_nothing_checked(Sink& sink, std::string_view why) {
  if (sink.error_count() == 0) sink.report(kNothingChecked, {}, "nothing was checked: {}", why);
}

std::string outline(Op op) {
  return formatv("{}{} : ({}) -> ({})", is_tosa(op.code()) ? "tosa." : "", operator_of(op.code()).name,
                 type_list(op.operands()), type_list(op.results()));
}

}  // namespace irvet::tosa
