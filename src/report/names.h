// The names that reports give to IRs, severities and kinds of rule.
#pragma once

#include <array>
#include <string_view>

#include "irvet/report.h"

namespace irvet::report {

/// Indexed by Ir. Each name is also the prefix of the IR's rule ids.
inline constexpr std::array<std::string_view, 3> kIrNames{"spirv", "tosa", "tint"};

constexpr std::string_view name_of(Ir ir) { return kIrNames[static_cast<std::size_t>(ir)]; }
constexpr std::string_view name_of(Severity severity) { return severity == Severity::Error ? "error" : "warning"; }
constexpr std::string_view name_of(std::optional<Severity> severity) { return severity ? name_of(*severity) : "off"; }

/// Whether the rule means that the input could not be checked, rather than that it is invalid.
constexpr bool is_io_rule(std::string_view id) { return id.starts_with("io."); }

}  // namespace irvet::report
