// What enables a SPIR-V capability or extension on a Vulkan device.
#pragma once

#include <algorithm>

#include "spirv/grammar/grammar.h"
#include "vulkan/device/registry.h"

namespace irvet::vulkan {

/// Any one of the tests is enough. There are none for what Vulkan does not know.
std::span<const Test> enablers_of(spirv::Capability key);
std::span<const Test> enablers_of(spirv::Extension key);
/// For an extension that Vulkan may know, although the grammar does not.
std::span<const Test> enablers_of_other_extension(std::string_view name);

/// For the generated tables, which are sorted by key.
struct EnablerRow {
  std::uint16_t key;
  std::uint16_t first;
  std::uint16_t count;
};

template <typename Key>
std::span<const Test> find_enablers(std::span<const EnablerRow> rows, const Test* pool, Key key) {
  const auto number = static_cast<std::uint32_t>(key);
  const auto row = std::partition_point(rows.begin(), rows.end(), [&](EnablerRow other) { return other.key < number; });
  return row != rows.end() && row->key == number ? std::span(pool + row->first, row->count) : std::span<const Test>();
}

}  // namespace irvet::vulkan
