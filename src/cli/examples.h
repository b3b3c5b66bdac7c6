// Modules that break a rule, taken from the case files when the program is built.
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

/// `key` is a rule's id or a VUID. The module is cut down to the lines that its report needs.
std::optional<Example> find_example(std::string_view key);

/// tests/embed_examples.py defines these. They hold no pointers, which the loader would have to relocate.
/// A row of the index is a key, a suffix, flags, and the offset and length of each piece of the text, between tabs.
extern const std::string_view kExampleIndex;
extern const std::string_view kExampleText;

}  // namespace irvet::cli
