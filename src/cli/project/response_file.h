// @FILE: arguments that are read from a file.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace irvet::cli {

/// Replaces each @FILE before `--` with the arguments in FILE. Throws UsageError.
std::vector<std::string> expand_response_files(std::span<const std::string> arguments);

}  // namespace irvet::cli
