// Reads irvet.toml. Its keys are the long flags of `check`, so a new flag needs no code here.
#pragma once

#include <string>
#include <vector>

#include "cli/command_line.h"
#include "cli/project/glob.h"

namespace irvet::cli {

struct Override {
  std::vector<Glob> files;
  std::vector<GivenFlag> flags;
};

struct ConfigFile {
  std::vector<GivenFlag> flags;
  std::vector<Override> overrides;
};

/// Checks the keys and the types of their values, and resolves paths. Throws UsageError.
ConfigFile read_config_file(const std::string& path, const std::vector<const Flag*>& keys);

}  // namespace irvet::cli
