// The flags for Vulkan devices that need no file. The program's --device also reads files.
#pragma once

#include "engine/option_flags.h"
#include "irvet/device.h"

namespace irvet::engine {

inline constexpr std::string_view kMinimumDeviceNames[] = {"vulkan1.0", "vulkan1.1", "vulkan1.2", "vulkan1.3",
                                                           "vulkan1.4"};

inline constexpr Flag kMinimumDeviceFlag{"--device", "VERSION", "The minimum device of a Vulkan version; repeatable",
                                         [](OptionsBuilder& builder, std::string_view value) {
                                           builder.options.devices.push_back(minimum_device(
                                               static_cast<std::uint32_t>(parse_choice(value, kMinimumDeviceNames))));
                                         }};

inline constexpr Flag kEntryPointFlag{
    "--entry-point", "NAME", "Check only this entry point against devices and pipelines; repeatable",
    [](OptionsBuilder& builder, std::string_view name) { builder.options.entry_points.emplace_back(name); }};

}  // namespace irvet::engine
