// Vulkan devices, for `Options::devices`. A device is immutable, so any number of threads can share it.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "irvet/export.h"
#include "irvet/requirements.h"

namespace irvet {

class Device;

/// Reads the output of `vulkaninfo --json`, a profile export of vulkan.gpuinfo.org, or a Vulkan profile.
/// `profile` selects one of several profiles. `name` replaces the name that the file gives to the device.
/// Throws std::invalid_argument, whose message names the cause.
IRVET_API std::shared_ptr<const Device> parse_device(std::string_view json, std::string_view profile = {},
                                                     std::string_view name = {});

/// The device that has only what Vulkan 1.`minor` guarantees.
IRVET_API std::shared_ptr<const Device> minimum_device(std::uint32_t minor);

/// The name that diagnostics use.
IRVET_API const std::string& device_name(const Device& device);

/// All that irvet knows of the device, as a Vulkan profile that `parse_device` and `--device` read back.
IRVET_API std::string device_profile(const Device& device);

/// What a device's features describe.
enum class DeviceFeatures : std::uint8_t {
  Supported,  ///< a physical device: it also has the features that its version and extensions make mandatory
  Enabled,    ///< a logical device: it has only the features that were set
};

/// Builds a device from Vulkan's own names and values. A limit that is not set has its guaranteed value.
/// The functions that return a bool give false for a name that no rule depends on, and ignore it.
class IRVET_API DeviceBuilder {
 public:
  /// `api_version` is encoded as by VK_MAKE_API_VERSION.
  DeviceBuilder(std::string_view name, std::uint32_t api_version, DeviceFeatures features = DeviceFeatures::Supported);
  DeviceBuilder(DeviceBuilder&& other) noexcept;
  DeviceBuilder& operator=(DeviceBuilder&& other) noexcept;
  ~DeviceBuilder();

  bool add_extension(std::string_view extension);
  /// Sets a feature or a property, such as "VkPhysicalDeviceVulkan12Features", "shaderInt8", 1. Any alias of the
  /// structure will do. Parts of a member are named as in C: "maxComputeWorkGroupSize[0]", "maxTileShadingRate.width".
  /// If a value is set twice, the better one counts.
  bool set(std::string_view structure, std::string_view member, std::int64_t value);
  /// Starts another supported combination of cooperative matrix or vector types, whose members `set` then fills in.
  /// `structure` is one that Vulkan lists them with, such as "VkCooperativeMatrixPropertiesKHR".
  bool add_combination(std::string_view structure);

  std::shared_ptr<const Device> build() const;

 private:
  std::unique_ptr<Device> device_;
};

/// A Vulkan profile, as JSON, for the minimum device that runs all of `modules`.
/// Those without `vulkan_needs` are left out.
IRVET_API std::string vulkan_profile(std::span<const Requirements> modules);

}  // namespace irvet
