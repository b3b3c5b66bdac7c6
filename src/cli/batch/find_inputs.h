// Turns the paths of a command line into a list of inputs.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "irvet/options.h"

namespace irvet::cli {

struct InputPath {
  enum class Kind : std::uint8_t { RegularFile, Stream, StandardInput };

  std::string path;
  Kind kind = Kind::RegularFile;
  int error = 0;  ///< an errno value, if it is already known to be unreadable
};

/// Folders are searched recursively, in name order, for regular files with the suffix of `only`, or of any format by
/// default. Inside a folder, links to files are followed and links to folders are not. "-" is standard input.
std::vector<InputPath> find_inputs(std::span<const std::string> paths, std::optional<Format> only = {});

}  // namespace irvet::cli
