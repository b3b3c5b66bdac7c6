// Paths for code scanning and annotations, which are matched against the files of a repository.
#pragma once

#include <string>
#include <string_view>

#include "cli/batch/find_inputs.h"
#include "irvet/report.h"

namespace irvet::cli {

/// Makes the paths in `report` that are under `root` relative to it, and returns the input's own path in that form.
/// The findings of an embedded module are located in its container, unless the module records its source.
std::string make_paths_relative(const InputPath& input, std::string_view root, Report& report);

}  // namespace irvet::cli
