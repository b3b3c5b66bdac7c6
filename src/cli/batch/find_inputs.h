// Turns the paths of a command line into a list of inputs.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "irvet/options.h"

namespace irvet::cli {

/// The file in which --scan found a module.
struct Container {
  std::string path;
  std::string array;       ///< empty if the module is not in a named array
  std::uint32_t line = 0;  ///< of the array; 0 in a binary
};

struct InputPath {
  enum class Kind : std::uint8_t { RegularFile, Stream, StandardInput };

  std::string path;
  Kind kind = Kind::RegularFile;
  int error = 0;  ///< an errno value, if it is already known to be unreadable
  bool is_from_folder = false;
  std::shared_ptr<const Options> options;  ///< if an override in irvet.toml applies
  std::shared_ptr<const Container> container;
};

/// Folders are searched recursively, in name order, for regular files with the suffix of `only`, or of any format by
/// default. Inside a folder, links to files are followed and links to folders are not. "-" is standard input.
std::vector<InputPath> find_inputs(std::span<const std::string> paths, std::optional<Format> only = {});
/// The same, but folders give all their regular files, except those in `.git`.
std::vector<InputPath> find_all_files(std::span<const std::string> paths);

}  // namespace irvet::cli
