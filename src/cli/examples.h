// Modules that break a rule, taken from the case files.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "irvet/report.h"

namespace irvet::cli {

struct Example {
  std::string file_name;  ///< ends in .hex for a binary, whose text is then hexadecimal bytes with comments
  std::string flags;
  std::string text;
  Report report;  ///< empty for a binary
};

/// `key` is a rule id, optionally followed by a space and a VUID. The module is reduced
/// to the lines that its report needs.
std::optional<Example> find_example(std::string_view key);

}  // namespace irvet::cli
