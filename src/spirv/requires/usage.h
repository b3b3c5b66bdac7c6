// What entry points take from the device.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "irvet/requirements.h"
#include "spirv/check/checker.h"

namespace irvet::spirv {

/// One for each of the module's entry points. Specialisation constants have their default values.
std::vector<EntryPointUsage> entry_point_usage(Checker& checker, Sink& sink);

/// A limit that some Vulkan devices set lower than the module needs.
struct DeviceLimit {
  std::string demand;       ///< "maxComputeSharedMemorySize >= 65536"
  const EntryPoint* entry;  ///< the one that needs most
};

std::vector<DeviceLimit> exceeded_limits(const Module& module, std::span<const EntryPointUsage> usage, Version vulkan);

}  // namespace irvet::spirv
