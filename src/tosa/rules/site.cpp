#include "tosa/rules/site.h"

#include "tosa/rules/rules.h"

namespace irvet::tosa {

bool Site::fetch_types() {
  bool has_all = true;
  std::size_t count = 0;
  const auto note = [&](const Type* type) {
    has_all &= type != nullptr;
    if (count < types_.size()) types_[count++] = type;
  };
  for (const Value value : operands) note(value.type());
  for (const Value value : results) note(value.type());
  return has_all;
}

const Type& Site::later_type(std::size_t among_all) const {
  return *(among_all < operands.size() ? operands[among_all] : results[among_all - operands.size()]).type();
}

std::string Argument::name() const {
  return parameter.is_list ? formatv("{} {}", parameter.name, position + 1) : std::string(parameter.name);
}

std::string describe(const Argument& argument) { return formatv("{} ({})", argument.name(), argument.type); }

std::optional<std::span<const std::int64_t>> Site::sizes(std::size_t operand) {
  const Values* const known = values(operand);
  if (!known) return std::nullopt;
  has_computed_sizes_ |= known->is_computed;
  return known->sizes;
}

Finding Site::vfail(const Rule& rule, fmt::string_view format, FormatArgs args) const {
  const Rule& reported = has_computed_sizes_ && rule.tier == RuleTier::Reference ? kComputedShape : rule;
  const Finding finding = model.sink.report({reported, tier_.value_or(reported.tier)}, op.place(), "{}: {}", spec.name,
                                            Deferred{format, args});
  if (!finding.is_kept()) return finding;
  if (const std::string context = model.origin.context(op); !context.empty()) finding.note({}, "{}", context);
  return finding;
}

Site Site::with_tier(RuleTier tier) const {
  Site copy = *this;
  copy.tier_ = tier;
  return copy;
}

void Site::fail_if_run(const Rule& rule, fmt::string_view format, FormatArgs args) const {
  const Op guard = find_guard(*this);
  const Finding finding = with_tier(guard ? RuleTier::Tolerated : rule.tier).vfail(rule, format, args);
  if (guard) finding.note(guard.place(), "the result is unpredictable only if this operation runs the region");
}

void Site::point_to(const Finding& finding, const Argument& argument) const {
  const Op producer = argument.value.producer();
  if (finding.is_kept() && producer && producer != op && producer.place().exists())
    finding.note(producer.place(), "{} is defined here", argument.name());
}

}  // namespace irvet::tosa
