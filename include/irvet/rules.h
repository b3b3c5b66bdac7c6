// What this build of irvet checks.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "irvet/export.h"
#include "irvet/report.h"

namespace irvet {

struct RuleInfo {
  std::string_view id;
  std::string_view summary;  ///< what it requires, as one sentence with no full stop
  std::string_view spec;     ///< the section of the specification
  std::string url;           ///< a link to it, if there is one
  /// By default, under `Strictness::Pedantic` and under `Strictness::Compat`. Empty means off.
  std::optional<Severity> severity, pedantic, compat;
  bool is_ignorable = true;
  std::vector<std::string> vuids;  ///< every VUID that it can report
};

/// The rules whose id is `prefix` or starts with it, sorted by id. By default, all rules.
IRVET_API std::vector<RuleInfo> list_rules(std::string_view prefix = {});

/// One line, as in `irvet rules --format json`.
IRVET_API std::string render_json(const RuleInfo& rule);

}  // namespace irvet
