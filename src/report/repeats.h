// Keeps the text report of a long run short, by showing only the first findings of each rule.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "irvet/report.h"

namespace irvet::report {

class RepeatFilter {
 public:
  /// A `limit` of 0 shows all findings.
  explicit RepeatFilter(std::size_t limit) : limit_(limit) {}

  /// Counts the findings of `report`, and removes those over the limit. Those of `io.` rules always stay.
  void filter(std::string_view file, Report& report);

  /// One line for each rule with findings that were removed.
  std::string describe_hidden() const;
  /// A table of the counts by rule. Empty after a short run.
  std::string describe_counts() const;

 private:
  struct Count {
    std::size_t findings = 0;
    std::size_t files = 0;
    std::size_t last_file = 0;
    std::vector<std::string> first_files;

    void add(std::string_view file, std::size_t file_number);
  };
  struct RuleCounts {
    Count all;
    Count hidden;
  };

  std::size_t limit_;
  std::size_t file_number_ = 0;
  std::map<std::pair<std::string_view, Severity>, RuleCounts> rules_;
};

}  // namespace irvet::report
