// Reports as one SARIF 2.1.0 log, for code scanning.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "irvet/report.h"
#include "report/json_writer.h"

namespace irvet::report {

/// The results come first and the rules that they name last, so the caller may empty `out` as the log grows.
class SarifLog {
 public:
  explicit SarifLog(std::string& out);

  void add(std::string_view file, const Report& report);
  void finish();

 private:
  std::string& out_;
  JsonWriter json_;
  std::set<std::string_view> rule_ids_;
  bool checked_all_ = true;
};

}  // namespace irvet::report
