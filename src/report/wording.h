// Text that several report formats share.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "irvet/report.h"
#include "report/names.h"

namespace irvet::report {

/// A place that an editor can open. The line and the column are 0 where unknown.
struct FilePlace {
  std::string_view file;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

/// Whether to point at the module's source rather than at the module: nobody edits a binary.
inline bool leads_to_source(const Location& location) {
  return location.line == 0 && location.source && location.source->line != 0 && !location.source->file.empty();
}

FilePlace place_to_open(std::string_view file, const Location& location);

/// Such as "a.mlir:3:9 (from conv1)" or "light.frag:41:17 (light.frag.spv, instruction 212)".
std::string describe_location(std::string_view file, const Location& location);

/// Whether the location is more precise than a file name.
bool has_place(const Location& location);

/// The whole diagnostic except its rule id, as plain text, for formats that have only one message field.
std::string describe_in_full(std::string_view file, const Diagnostic& diagnostic);

std::string describe_omitted(const Report& report);

}  // namespace irvet::report
