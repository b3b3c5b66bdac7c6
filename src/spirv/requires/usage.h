// The device resources that entry points use.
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
  std::string requirement;  ///< "maxComputeSharedMemorySize >= 65536"
  const EntryPoint* entry;  ///< the one that needs the most
};

std::vector<DeviceLimit> exceeded_limits(const Module& module, std::span<const EntryPointUsage> usage, Version vulkan);

}  // namespace irvet::spirv
