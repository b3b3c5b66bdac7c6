#include "base/sink.h"

#include <algorithm>
#include <utility>

namespace irvet {
namespace {

constexpr std::optional<Severity> kError = Severity::Error;
constexpr std::optional<Severity> kWarning = Severity::Warning;
constexpr std::optional<Severity> kOff;

/// By RuleTier, then by Strictness: default, --pedantic, --compat.
constexpr std::optional<Severity> kSeverities[][3] = {
    {kError, kError, kError},        // Essential
    {kError, kError, kError},        // Reference
    {kWarning, kError, kError},      // DebugInfo
    {kError, kError, kOff},          // SpecOnly
    {kWarning, kError, kOff},        // Tolerated
    {kOff, kError, kOff},            // Pedantic
    {kWarning, kWarning, kWarning},  // Notice
};

}  // namespace

bool rule_matches(std::string_view id, std::string_view pattern) {
  if (pattern.ends_with('.')) pattern.remove_suffix(1);
  return id.starts_with(pattern) && (id.size() == pattern.size() || id[pattern.size()] == '.');
}

bool vuid_matches(std::string_view vuid, std::string_view pattern) {
  if (vuid.empty()) return false;
  if (pattern == vuid.substr(vuid.rfind('-') + 1)) return true;
  if (pattern.ends_with('-')) pattern.remove_suffix(1);
  return vuid.starts_with(pattern) && (vuid.size() == pattern.size() || vuid[pattern.size()] == '-');
}

std::optional<Severity> severity_of(Citation cited, const Options& options) {
  if (cited.tier == RuleTier::Essential) return Severity::Error;
  const auto matches = [&](std::string_view pattern) {
    return rule_matches(cited.rule.id, pattern) || vuid_matches(cited.vuid, pattern);
  };
  for (auto each = options.overrides.rbegin(); each != options.overrides.rend(); ++each)
    if (matches(each->pattern)) return each->severity;
  if (std::any_of(options.ignore.begin(), options.ignore.end(), matches)) return std::nullopt;
  return kSeverities[static_cast<std::size_t>(cited.tier)][static_cast<std::size_t>(options.strictness)];
}

PendingDiagnostic::Details& PendingDiagnostic::edit_details() {
  if (!details) details = std::make_unique<Details>();
  return *details;
}

Diagnostic PendingDiagnostic::located(Locator& locator) const {
  const auto location_of = [&](Place at) { return at.exists() ? locator.locate(at) : Location{}; };
  Diagnostic diagnostic{.rule = rule,
                        .severity = severity,
                        .message = message,
                        .vuid = vuid,
                        .location = location_of(place),
                        .help = help};
  diagnostic.notes.reserve(notes.size());
  for (const PendingNote& note : notes) diagnostic.notes.push_back({note.message, location_of(note.place)});
  if (!details) return diagnostic;
  diagnostic.device = details->device;
  diagnostic.obstacle = details->obstacle;
  diagnostic.table = details->table;
  for (const Place declaration : details->declarations)
    if (!diagnostic.location.source) diagnostic.location.source = location_of(declaration).source;
  return diagnostic;
}

Finding Finding::on_device(std::string_view device, std::string_view obstacle) const {
  if (pending_) pending_->edit_details().device = device;
  if (pending_) pending_->edit_details().obstacle = obstacle;
  return *this;
}

Finding Finding::table(const Table& table) const {
  if (pending_) pending_->edit_details().table = table;
  return *this;
}

Finding Finding::declared_at(Place place) const {
  if (pending_) pending_->edit_details().declarations.push_back(place);
  return *this;
}

Finding Finding::add_note(Place place, fmt::string_view format, FormatArgs args) const {
  if (pending_) pending_->notes.push_back({place, vformatv(format, args)});
  return *this;
}

Finding Finding::set_help(fmt::string_view format, FormatArgs args) const {
  if (pending_) pending_->help = vformatv(format, args);
  return *this;
}

Finding Sink::vreport(Citation cited, Place place, fmt::string_view format, FormatArgs args) {
  const std::optional<Severity> severity = severity_of(cited, options_);
  if (!severity) return {};
  const bool is_error = *severity == Severity::Error;
  if (std::binary_search(known_.begin(), known_.end(), std::pair(place.offset, cited.rule.id)))
    return {nullptr, is_error};
  const std::size_t count = ++(is_error ? errors_ : warnings_);
  if (options_.max_errors != 0 && count > options_.max_errors) {
    ++report_.omitted;
    return {nullptr, is_error};
  }
  PendingDiagnostic& pending = *pending_.emplace_back(std::make_unique<PendingDiagnostic>());
  pending.place = place;
  pending.rule = cited.rule.id;
  pending.severity = *severity;
  pending.message = vformatv(format, args);
  pending.vuid = cited.vuid;
  return {&pending, is_error};
}

bool Sink::wants(Citation cited) const {
  // The findings may have no VUID, as outside Vulkan, or any of those in the rule's table.
  if (severity_of(cited, options_) || severity_of({cited.rule, cited.tier, ""}, options_)) return true;
  if (options_.overrides.empty() || !cited.rule.table_vuids) return false;
  const std::vector<std::string> vuids = cited.rule.table_vuids();
  return std::any_of(vuids.begin(), vuids.end(), [&](const std::string& vuid) {
    return severity_of({cited.rule, cited.tier, vuid}, options_).has_value();
  });
}

void Sink::drop_repeats_of(const Sink& earlier) {
  for (const auto& pending : earlier.pending_) known_.emplace_back(pending->place.offset, pending->rule);
  std::sort(known_.begin(), known_.end());
}

void Sink::locate(Locator& locator) {
  known_.clear();
  std::stable_sort(pending_.begin(), pending_.end(),
                   [](const auto& a, const auto& b) { return a->place.offset < b->place.offset; });
  if (report_.diagnostics.empty()) report_.diagnostics.reserve(pending_.size());
  for (auto& pending : pending_) {
    report_.diagnostics.push_back(pending->located(locator));
    pending.reset();
  }
  pending_.clear();
}

void Sink::merge(Report embedded) {
  for (Diagnostic& diagnostic : embedded.diagnostics) {
    const std::size_t count = ++(diagnostic.severity == Severity::Error ? errors_ : warnings_);
    if (options_.max_errors != 0 && count > options_.max_errors) {
      ++report_.omitted;
    } else {
      report_.diagnostics.push_back(std::move(diagnostic));
    }
  }
  report_.omitted += embedded.omitted;
  if (embedded.operators) count_operators(*embedded.operators);
}

Report Sink::take_report() {
  // Findings that no IR located, such as those about the input as a whole, have no location.
  struct : Locator {
    Location locate(Place /*place*/) override { return {}; }
  } nowhere;
  locate(nowhere);
  report_.valid = errors_ == 0;
  return std::move(report_);
}

}  // namespace irvet
