// Splits arguments into flags and operands.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/flag.h"

namespace irvet::cli {

using engine::Flag;
using engine::FlagGroup;
using engine::UsageError;
using FlagGroups = std::span<const FlagGroup* const>;

struct GivenFlag {
  const Flag* flag;
  std::string value;
  std::string origin;        ///< FILE:LINE in irvet.toml; empty on the command line
  std::string folder = ".";  ///< where a glob starts
  bool is_reset = false;     ///< `false` or `[]` in irvet.toml: it only cancels the flag's earlier values
};

struct CommandLine {
  std::vector<GivenFlag> flags;  ///< in the order given
  std::vector<std::string> operands;
};

/// Throws UsageError if a flag is unknown or its value is missing, or if a switch is given a value.
CommandLine parse_command_line(FlagGroups groups, std::span<const std::string> arguments);

}  // namespace irvet::cli
