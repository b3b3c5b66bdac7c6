// Collects the findings of rules.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "base/format.h"
#include "base/place.h"
#include "base/platform.h"
#include "base/rule.h"
#include "irvet/options.h"
#include "irvet/report.h"

namespace irvet {

/// The severity that `options` give to a finding, or nothing if it is off or ignored.
std::optional<Severity> severity_of(Citation cited, const Options& options);

/// Whether `pattern` is `id`, or a prefix of it that ends at a dot.
bool rule_matches(std::string_view id, std::string_view pattern);
/// Whether `pattern` is `vuid`, a prefix of it that ends at a hyphen, or its number.
bool vuid_matches(std::string_view vuid, std::string_view pattern);

/// A diagnostic whose places are not located yet.
struct PendingDiagnostic {
  struct PendingNote {
    Place place;
    std::string message;
  };
  /// What few findings have.
  struct Details {
    std::string device;
    std::string obstacle;
    Table table;
    std::vector<Place> declarations;
  };

  std::string_view rule;
  Severity severity = Severity::Error;
  Place place;
  std::string message;
  std::string vuid;
  std::string help;
  std::vector<PendingNote> notes;
  std::unique_ptr<Details> details;

  Details& edit_details();
  Diagnostic located(Locator& locator) const;
};

/// A finding that was just reported, to add details to. If the finding was dropped, they are not even formatted.
class Finding {
 public:
  Finding() = default;
  Finding(PendingDiagnostic* pending, bool is_error) : pending_(pending), is_error_(is_error) {}

  template <typename... Args>
  Finding note(Place place, FormatString<Args...> format, const Args&... args) const {
    return add_note(place, format_text(format), {format_arg(args)...});
  }
  template <typename... Args>
  Finding help(FormatString<Args...> format, const Args&... args) const {
    return set_help(format_text(format), {format_arg(args)...});
  }

  /// False for a warning and for a rule that is off or ignored: those must not hide the checks that follow.
  bool is_error() const { return is_error_; }
  /// Whether details will be shown; check this before computing an expensive one.
  bool is_kept() const { return pending_ != nullptr; }
  Finding table(const Table& table) const;
  /// If the finding's own place has no position in the user's source, that of the first such `place` is used.
  Finding declared_at(Place place) const;
  /// Marks the finding as specific to one device.
  Finding on_device(std::string_view device, std::string_view obstacle) const;

 private:
  Finding add_note(Place place, fmt::string_view format, FormatArgs args) const;
  Finding set_help(fmt::string_view format, FormatArgs args) const;

  PendingDiagnostic* pending_ = nullptr;
  bool is_error_ = false;
};

/// Collects the findings of one input.
class Sink {
 public:
  explicit Sink(const Options& options) : options_(options) {}

  template <typename... Args>
  IRVET_COLD Finding report(Citation cited, Place place, FormatString<Args...> format, const Args&... args) {
    return vreport(cited, place, format_text(format), {format_arg(args)...});
  }
  IRVET_COLD Finding vreport(Citation cited, Place place, fmt::string_view format, FormatArgs args);

  const Options& options() const { return options_; }
  /// Whether a finding would be reported; check this before an analysis that only it needs.
  bool wants(Citation cited) const;
  std::size_t error_count() const { return errors_; }
  /// The findings that are not located yet, in the order in which they were reported.
  const std::vector<std::unique_ptr<PendingDiagnostic>>& pending() const { return pending_; }

  /// Until the next `locate`, drops any finding that `earlier` has pending for the same rule and place.
  void drop_repeats_of(const Sink& earlier);
  void set_spec_values_used(std::vector<std::size_t> used) { report_.spec_values_used = std::move(used); }

  /// Locates what was reported since the last call, and adds it to the report in the order of its places.
  /// Each IR calls this before its module goes away.
  void locate(Locator& locator);
  Report take_report();

  /// Adds the report of a module that is embedded in the input.
  void merge(Report embedded);
  void count_operators(OperatorCounts more) { report_.operators = more += operators(); }
  OperatorCounts operators() const { return report_.operators.value_or(OperatorCounts{}); }

 private:
  const Options& options_;
  std::vector<std::unique_ptr<PendingDiagnostic>> pending_;        // a Finding stays valid while others are reported
  std::vector<std::pair<std::uint64_t, std::string_view>> known_;  // sorted offsets and rule ids
  Report report_;
  std::size_t errors_ = 0;
  std::size_t warnings_ = 0;
};

}  // namespace irvet
