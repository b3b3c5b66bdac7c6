// Checks a module against the devices of its options.
#pragma once

#include "vulkan/needs/collector.h"

namespace irvet::vulkan {

/// The entry points of `stages` that have one of `names`, or any name if it is empty. Reports if there are none.
std::vector<const EntryPoint*> select_entry_points(Checker& checker, std::span<const std::string> names,
                                                   StageSet stages);
/// The entry points that `Options::entry_points` selects. Reports a module that has none of them.
std::vector<const EntryPoint*> selected_entry_points(Checker& checker);

/// Does nothing without devices. Call it after the module's own rules; it may restart the checker on the same sink.
void check_devices(Checker& checker, EntryPoints entries);

/// Parts of `check_devices`, for what cannot be a Need: the device's own lists of types, and its descriptor sizes.
void check_combinations(Checker& checker, EntryPoints entries);
void check_layouts(Checker& checker);

}  // namespace irvet::vulkan
