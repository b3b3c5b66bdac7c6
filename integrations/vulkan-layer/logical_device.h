// Describes a logical device to irvet: what the application enabled, with the physical device's limits.
#pragma once

#include <irvet/device.h>

#include <functional>

#include "vulkan.h"

namespace irvet::layer {

struct PhysicalDevice {
  VkPhysicalDevice handle;
  std::uint32_t instance_version;
  PFN_vkGetPhysicalDeviceProperties get_properties;
  PFN_vkGetPhysicalDeviceProperties2 get_properties2;  ///< null if the instance does not have it
  /// For the functions of device extensions.
  std::function<PFN_vkVoidFunction(const char* name)> find_function;
};

std::shared_ptr<const Device> describe_device(const PhysicalDevice& physical, const VkDeviceCreateInfo& info);

}  // namespace irvet::layer
