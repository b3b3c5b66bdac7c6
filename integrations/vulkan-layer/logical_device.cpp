#include "logical_device.h"

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <vector>

namespace irvet::layer {
namespace {

enum class Scalar : std::uint8_t { U32, I32, U64 };

/// The tables have offsets, rather than the headers' types, so that the layer knows structures newer than its headers.
struct Member {
  const char* structure;  ///< the innermost one
  const char* name;
  std::uint16_t offset;
  Scalar scalar;
};

struct Structure {
  std::uint32_t type;
  std::uint16_t size;
  std::uint16_t first_member;
  std::uint16_t member_count;
  std::uint8_t minor_version;  ///< of the core version that has it; 0 if there is none
  const char* extension;       ///< that has it, or ""
  const char* lister;          ///< the function that lists combinations, or ""
};

#include "structures.inc"

static_assert(kPhysicalDeviceProperties2.size == sizeof(VkPhysicalDeviceProperties2));

void add_members(DeviceBuilder& builder, const Structure& structure, const void* data) {
  for (const Member& member : std::span(kMembers).subspan(structure.first_member, structure.member_count)) {
    const auto read = [&](auto value) {
      std::memcpy(&value, static_cast<const char*>(data) + member.offset, sizeof value);
      return value;
    };
    builder.set(member.structure, member.name,
                member.scalar == Scalar::U32 ? read(std::uint32_t{})
                : member.scalar == Scalar::I32
                    ? read(std::int32_t{})
                    : static_cast<std::int64_t>(std::min<std::uint64_t>(read(std::uint64_t{}), INT64_MAX)));
  }
}

/// Zeroed structures with their sType set, for the driver to fill.
class Output {
 public:
  explicit Output(const Structure& structure, std::size_t count = 1)
      : size_(structure.size), words_(count * size_ / sizeof(std::uint64_t)) {
    for (std::size_t index = 0; index < count; ++index) std::memcpy(at(index), &structure.type, sizeof structure.type);
  }
  void* at(std::size_t index) { return &words_[index * size_ / sizeof(std::uint64_t)]; }

 private:
  std::size_t size_;
  std::vector<std::uint64_t> words_;
};

void add_features(DeviceBuilder& builder, const VkDeviceCreateInfo& info) {
  if (info.pEnabledFeatures) {
    const VkPhysicalDeviceFeatures2 core{.features = *info.pEnabledFeatures};
    add_members(builder, kPhysicalDeviceFeatures2, &core);
  }
  for (const void* each = info.pNext; each; each = next_of(each)) {
    const Structure* known = std::ranges::find(kFeatureStructures, type_of(each), &Structure::type);
    if (known != std::end(kFeatureStructures)) add_members(builder, *known, each);
  }
}

void add_combinations(DeviceBuilder& builder, const PhysicalDevice& physical, const Structure& structure) {
  using List = VkResult(VKAPI_PTR*)(VkPhysicalDevice, std::uint32_t*, void*);
  const auto list = reinterpret_cast<List>(physical.find_function(structure.lister));
  std::uint32_t count = 0;
  if (!list || list(physical.handle, &count, nullptr) != VK_SUCCESS || count == 0) return;
  Output combinations(structure, count);
  if (list(physical.handle, &count, combinations.at(0)) < VK_SUCCESS) return;
  for (std::uint32_t index = 0; index < count; ++index)
    if (builder.add_combination(kMembers[structure.first_member].structure))
      add_members(builder, structure, combinations.at(index));
}

}  // namespace

std::shared_ptr<const Device> describe_device(const PhysicalDevice& physical, const VkDeviceCreateInfo& info) {
  VkPhysicalDeviceProperties2 core{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
  physical.get_properties(physical.handle, &core.properties);
  const std::uint32_t version = std::min(core.properties.apiVersion, physical.instance_version);
  const std::uint32_t minor = VK_API_VERSION_MINOR(version);
  DeviceBuilder builder(core.properties.deviceName, version, DeviceFeatures::Enabled);
  add_members(builder, kPhysicalDeviceProperties2, &core);
  add_features(builder, info);
  const std::span extensions(info.ppEnabledExtensionNames, info.enabledExtensionCount);
  for (const char* extension : extensions) builder.add_extension(extension);

  const auto is_available = [&](const Structure& structure) {
    return (structure.minor_version != 0 && structure.minor_version <= minor) ||
           std::ranges::count(extensions, std::string_view(structure.extension)) != 0;
  };
  for (const Structure& structure : kPropertyStructures) {
    if (!physical.get_properties2 || !is_available(structure)) continue;
    Output properties(structure);
    core.pNext = properties.at(0);
    physical.get_properties2(physical.handle, &core);
    add_members(builder, structure, properties.at(0));
  }
  for (const Structure& structure : kCombinationStructures)
    if (is_available(structure)) add_combinations(builder, physical, structure);
  return builder.build();
}

}  // namespace irvet::layer
