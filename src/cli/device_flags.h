// --device, which reads files and so belongs to the program.
#pragma once

#include "engine/flag.h"

namespace irvet::cli {

extern const engine::FlagGroup kDeviceFlags;

}  // namespace irvet::cli
