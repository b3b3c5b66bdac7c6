// What a Vulkan device needs for a SPIR-V capability or extension.
#pragma once

#include <algorithm>
#include <span>

#include "spirv/grammar/grammar.h"

namespace irvet::spirv {

/// One way to get it: a Vulkan version or else a device extension, and then perhaps a feature.
struct VulkanEnabler {
  Version version;          ///< kNever if no version has it
  const char* extension;    ///< may be empty
  const char* feature;      ///< a feature, a property or a property's bit; may be empty
  Version extension_needs;  ///< the least Vulkan version that the extension works on
};

template <typename Key>
struct VulkanRow {
  Key key;
  VulkanEnabler enabler;
};

template <typename Key>
using VulkanRows = std::span<const VulkanRow<Key>>;

/// Any one of the rows will do. There is none for what Vulkan does not know.
VulkanRows<Capability> vulkan_rows(Capability key);
VulkanRows<Extension> vulkan_rows(Extension key);

template <typename Key>
VulkanRows<Key> rows_of(VulkanRows<Key> sorted, Key key) {
  const auto first = std::partition_point(sorted.begin(), sorted.end(), [&](const auto& row) { return row.key < key; });
  return {first, std::find_if(first, sorted.end(), [&](const auto& row) { return row.key != key; })};
}

}  // namespace irvet::spirv
