// What to check a module against.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "irvet/report.h"
#include "irvet/spirv_options.h"
#include "irvet/tint_options.h"
#include "irvet/tosa_options.h"

namespace irvet {

enum class Format : std::uint8_t { Spv, Spvasm, Mlir, Mlirbc, Tosa, Tir };

/// How to treat the rules that the reference validators do not check.
enum class Strictness : std::uint8_t {
  Default,   ///< errors, but warnings where mainstream compilers break the rule
  Pedantic,  ///< all are errors
  Compat,    ///< all are off
};

/// What `--ignore`, `--warn` and `--deny` do. Rules that others depend on remain errors.
struct RuleOverride {
  std::string pattern;               ///< a rule id or a VUID, a prefix of either, or a VUID's number
  std::optional<Severity> severity;  ///< empty turns the findings off
};

struct Options {
  Strictness strictness = Strictness::Default;
  std::vector<std::string> ignore;  ///< patterns to turn off, as in RuleOverride
  std::size_t max_errors = 1000;    ///< per input, for errors and for warnings; 0 means no limit
  SpirvOptions spirv;
  TosaOptions tosa;
  TintOptions tint;
  std::vector<RuleOverride> overrides;  ///< applied after `ignore`; the last one that matches wins
};

}  // namespace irvet
