// Every flag of the program.
#pragma once

#include "cli/command_line.h"

namespace irvet::cli {

extern const FlagGroup kCheckFlags;
extern const FlagGroup kSpirvFlags;
extern const FlagGroup kTosaFlags;
extern const FlagGroup kTintFlags;

}  // namespace irvet::cli
