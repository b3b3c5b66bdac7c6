// The inputs that a command line selects, and the exit status that their reports give.
#pragma once

#include <vector>

#include "cli/batch/batch.h"
#include "cli/settings.h"
#include "report/tally.h"

namespace irvet::cli {

struct Inputs {
  std::vector<InputPath> paths;  ///< each with the options of its overrides
  std::size_t excluded = 0;
};

/// Throws UsageError if there are none, unless they were all excluded.
Inputs inputs_of(const Settings& settings);

Batch batch_of(const Settings& settings, const Inputs& inputs, Task task);

/// Throws UsageError if --scan found no module.
int exit_status(const Settings& settings, const Inputs& inputs, const report::Tally& tally);

}  // namespace irvet::cli
