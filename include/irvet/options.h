// What to check a module against.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "irvet/export.h"
#include "irvet/report.h"
#include "irvet/spirv_options.h"
#include "irvet/tint_options.h"
#include "irvet/tosa_options.h"

namespace irvet {

enum class Format : std::uint8_t { Spv, Spvasm, Mlir, Mlirbc, Tosa, Tir, Vgf, Json };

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

class Device;  // see irvet/device.h

/// Which rules a SPIR-V module is checked against. A Vulkan layer can check a module once when it is created, and
/// then check only the rest for each pipeline.
enum class RuleScope : std::uint8_t {
  All,
  Module,    ///< the module's own rules, and whether the devices have its version, capabilities and extensions
  Pipeline,  ///< the other rules for devices, and those for specialisation and pipelines
};

/// The value of a SPIR-V specialisation constant.
struct SpecValue {
  using Bytes = std::vector<std::uint8_t>;  ///< as in VkSpecializationInfo: exactly the constant's size

  std::uint32_t id = 0;                                                  ///< its SpecId
  std::variant<std::int64_t, std::uint64_t, double, bool, Bytes> value;  ///< a number is converted to its type
  std::string name;  ///< if not empty, selects the constant by name instead of by `id`
};

struct Options {
  Strictness strictness = Strictness::Default;
  std::vector<std::string> ignore;  ///< patterns to turn off, as in RuleOverride
  std::size_t max_errors = 1000;    ///< per input, for errors and for warnings; 0 means no limit
  SpirvOptions spirv;
  TosaOptions tosa;
  TintOptions tint;
  std::vector<RuleOverride> overrides;  ///< applied after `ignore`; the last one that matches wins
  /// The Vulkan devices that a SPIR-V module must run on. They imply the target environment and its feature flags.
  std::vector<std::shared_ptr<const Device>> devices;
  std::vector<std::string> entry_points;  ///< the entry points that devices and pipelines use; all, if empty
  RuleScope scope = RuleScope::All;
  bool number_instructions = false;    ///< printed SPIR-V shows the instruction numbers that findings cite
  std::vector<SpecValue> spec_values;  ///< the last one for a constant wins
};

/// From the flags of `irvet check` that concern rules and targets, such as "--pedantic" or "--target-env=vulkan1.3".
/// Throws std::invalid_argument, whose message names the cause.
IRVET_API Options parse_options(std::span<const std::string> flags);

}  // namespace irvet
