// Words that the reports share.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "irvet/report.h"

namespace irvet::report {

constexpr std::string_view name_of(Severity severity) { return severity == Severity::Error ? "error" : "warning"; }

/// A place that an editor can open. The line and the column are 0 where unknown.
struct FilePlace {
  std::string_view file;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

/// Whether a reader is best sent to the module's source: nobody edits a binary.
inline bool leads_to_source(const Location& location) {
  return location.line == 0 && location.source && location.source->line != 0 && !location.source->file.empty();
}

FilePlace place_to_open(std::string_view file, const Location& location);

/// Such as "a.mlir:3:9 (from conv1)" or "light.frag:41:17 (light.frag.spv, instruction 212)".
std::string describe_location(std::string_view file, const Location& location);

/// Whether the location says more than which file.
bool has_place(const Location& location);

/// The whole diagnostic but its rule, as lines of plain text, for a format that has room for one message.
std::string describe_in_full(std::string_view file, const Diagnostic& diagnostic);

std::string describe_omitted(const Report& report);

}  // namespace irvet::report
