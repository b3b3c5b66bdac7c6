// What a Vulkan device needs for a SPIR-V capability or extension.
#pragma once

#include <algorithm>
#include <span>

#include "spirv/grammar/grammar.h"

namespace irvet::spirv {

/// One way to enable it: a Vulkan version or a device extension, and optionally a feature.
struct VulkanEnabler {
  Version version;          ///< kNever if no version has it
  const char* extension;    ///< may be empty
  const char* feature;      ///< a feature, a property or a property's bit; may be empty
  Version extension_needs;  ///< the minimum Vulkan version for the extension
};

template <typename Key>
struct VulkanRow {
  Key key;
  VulkanEnabler enabler;
};

template <typename Key>
using VulkanRows = std::span<const VulkanRow<Key>>;

/// Any one row is sufficient. Empty for what Vulkan does not support.
VulkanRows<Capability> vulkan_rows(Capability key);
VulkanRows<Extension> vulkan_rows(Extension key);

template <typename Key>
VulkanRows<Key> rows_of(VulkanRows<Key> sorted, Key key) {
  const auto first = std::partition_point(sorted.begin(), sorted.end(), [&](const auto& row) { return row.key < key; });
  return {first, std::find_if(first, sorted.end(), [&](const auto& row) { return row.key != key; })};
}

}  // namespace irvet::spirv
