// Saves failing modules, so that `irvet check` can reproduce a finding.
#pragma once

#include <irvet/device.h>

#include "settings.h"
#include "stage.h"

namespace irvet::layer {

/// Writes the modules, the device and the command to the folder of the settings. Returns a line for the message.
/// The values of later stages override those of earlier ones, as the command line has one set for all.
std::string dump(const Settings& settings, const Device& device, std::span<const Stage* const> stages);

}  // namespace irvet::layer
