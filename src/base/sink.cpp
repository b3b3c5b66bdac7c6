#include "base/sink.h"

#include <algorithm>
#include <utility>

namespace irvet {

bool rule_matches(std::string_view id, std::string_view pattern) {
  if (pattern.ends_with('.')) pattern.remove_suffix(1);
  return id.starts_with(pattern) && (id.size() == pattern.size() || id[pattern.size()] == '.');
}

std::optional<Severity> severity_of(const Rule& rule, const Options& options) {
  if (rule.standing == Standing::Essential) return Severity::Error;
  for (const std::string& pattern : options.ignore)
    if (rule_matches(rule.id, pattern)) return std::nullopt;
  if (rule.standing == Standing::Reference) return Severity::Error;
  if (rule.standing == Standing::Notice) return Severity::Warning;
  if (options.strictness == Strictness::Compat) return std::nullopt;
  const bool tolerated = rule.standing == Standing::Tolerated && options.strictness != Strictness::Pedantic;
  return tolerated ? Severity::Warning : Severity::Error;
}

Finding Finding::vuid(std::string_view vuid) const {
  if (pending_) pending_->diagnostic.vuid = vuid;
  return *this;
}

Finding Finding::add_note(Place place, fmt::string_view format, fmt::format_args args) const {
  if (!pending_) return *this;
  pending_->diagnostic.notes.push_back({fmt::vformat(format, args), {}});
  pending_->note_places.push_back(place);
  return *this;
}

Finding Finding::set_help(fmt::string_view format, fmt::format_args args) const {
  if (pending_) pending_->diagnostic.help = fmt::vformat(format, args);
  return *this;
}

Finding Sink::vreport(const Rule& rule, Place place, fmt::string_view format, fmt::format_args args) {
  const std::optional<Severity> severity = severity_of(rule, options_);
  if (!severity) return {};
  const bool is_error = *severity == Severity::Error;
  const std::size_t count = ++(is_error ? errors_ : warnings_);
  if (options_.max_errors != 0 && count > options_.max_errors) {
    ++report_.omitted;
    return {nullptr, is_error};
  }
  PendingDiagnostic& pending = *pending_.emplace_back(std::make_unique<PendingDiagnostic>());
  pending.place = place;
  pending.diagnostic.rule = rule.id;
  pending.diagnostic.severity = *severity;
  pending.diagnostic.message = fmt::vformat(format, args);
  pending.diagnostic.vuid = rule.vuid;
  return {&pending, is_error};
}

void Sink::locate(Locator& locator) {
  const auto location_of = [&](Place place) { return place.exists() ? locator.locate(place) : Location{}; };
  std::stable_sort(pending_.begin(), pending_.end(),
                   [](const auto& a, const auto& b) { return a->place.offset < b->place.offset; });
  if (report_.diagnostics.empty()) report_.diagnostics.reserve(pending_.size());
  for (auto& pending : pending_) {
    Diagnostic& diagnostic = report_.diagnostics.emplace_back(std::move(pending->diagnostic));
    diagnostic.location = location_of(pending->place);
    for (std::size_t i = 0; i < diagnostic.notes.size(); ++i)
      diagnostic.notes[i].location = location_of(pending->note_places[i]);
    pending.reset();
  }
  pending_.clear();
}

Report Sink::take_report() {
  // What no IR located, such as a fault of the input as a whole, has no place.
  struct : Locator {
    Location locate(Place /*place*/) override { return {}; }
  } nowhere;
  locate(nowhere);
  report_.valid = errors_ == 0;
  return std::move(report_);
}

}  // namespace irvet
