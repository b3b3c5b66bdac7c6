// Reports as one SARIF 2.1.0 log, for code scanning.
#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>

#include "base/json.h"
#include "base/rule.h"
#include "irvet/report.h"

namespace irvet::report {

/// Results are written first and rule metadata last, so the caller can flush and clear `out` as the log grows.
class SarifLog {
 public:
  explicit SarifLog(std::string& out);

  void add(std::string_view file, const Report& report);
  /// Describes the tool: its version, and those of its `rules` that the results refer to.
  void finish(std::string_view version, std::span<const Rule* const> rules);

 private:
  std::string& out_;
  JsonWriter json_;
  std::set<std::string_view> rule_ids_;
  std::size_t result_count_ = 0;
  std::size_t omitted_ = 0;
  bool checked_all_ = true;
};

}  // namespace irvet::report
