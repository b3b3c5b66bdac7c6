// --scan: runs a task on each SPIR-V module that a file embeds.
#pragma once

#include <string_view>

#include "cli/batch/batch.h"

namespace irvet::cli {

/// The outcomes are in `Outcome::embedded`. A file that is itself a module, of any IR, has an ordinary outcome.
Outcome scan_input(const InputPath& input, std::string_view bytes, Task task, Validator& validator);

/// Adds a hint to the report of a file that failed as a whole, but embeds modules.
void suggest_scan(std::string_view bytes, Report& report);

}  // namespace irvet::cli
