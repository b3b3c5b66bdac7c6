// Reads a device from JSON in the schema of Vulkan profiles, which vulkaninfo and vulkan.gpuinfo.org also write.
#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>
#include <map>
#include <stdexcept>

#include "base/format.h"
#include "base/json.h"
#include "vulkan/device/device.h"

namespace irvet::vulkan {
namespace {

using Kind = JsonValue::Kind;

constexpr std::size_t kMaxFileBytes = std::size_t{4} << 20;
constexpr std::size_t kMaxListLength = 1000;  // of profiles, of capability blocks, and of the references to each

template <typename... Args>
[[noreturn]] void reject(FormatString<Args...> format, const Args&... args) {
  throw std::invalid_argument(formatv(format, args...));
}

/// The members or elements of a value that may be absent.
std::span<const JsonValue> items_of(const JsonValue& value, Kind kind) {
  if (value.kind != kind && value.kind != Kind::Null)
    reject("'{}' must be {}", value.key, kind == Kind::Array ? "an array" : "an object");
  return value.items;
}

/// Some exports write numbers as strings, and "no limit" as the largest 64-bit number.
std::optional<std::int64_t> scalar_of(const JsonValue& value) {
  constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();
  if (value.kind == Kind::Boolean) return value.boolean ? 1 : 0;
  if (value.integer) return std::min<std::uint64_t>(*value.integer, kLargest);
  if (value.kind == Kind::Number && value.number == std::floor(value.number))
    return static_cast<std::int64_t>(std::clamp(value.number, -0x1p62, 0x1p62));
  if (value.kind != Kind::String || value.string.empty()) return std::nullopt;
  if (const Constant* constant = find_constant(value.string)) return constant->value;
  std::int64_t number = value.string.starts_with('-') ? -kLargest : kLargest;  // kept if it is out of range
  const char* const end = std::to_address(value.string.end());
  if (std::from_chars(std::to_address(value.string.begin()), end, number).ptr == end) return number;
  return std::nullopt;
}

/// gpuinfo.org lists VK_SHADER_STAGE_ALL whenever any stage is supported, so single bits take precedence.
std::optional<std::int64_t> mask_of(const JsonValue& bits) {
  std::int64_t single = 0;
  std::int64_t combined = 0;
  for (const JsonValue& bit : bits.items) {
    if (bit.kind != Kind::String) return std::nullopt;
    if (const Constant* constant = find_constant(bit.string))
      (std::has_single_bit(static_cast<std::uint32_t>(constant->value)) ? single : combined) |= constant->value;
  }
  return single != 0 ? single : combined;
}

void read_member(Device& device, const Structure& structure, std::string_view name, const JsonValue& value) {
  const Member* member = structure.find(name);
  if (!member || value.kind == Kind::Null) return;
  const FactKind kind = info_of(member->fact).kind;
  const std::optional<std::int64_t> number =
      is_mask(kind) && value.kind == Kind::Array ? mask_of(value) : scalar_of(value);
  if (!number)
    reject("{}.{} must be {}", structure.name.view(), name,
           is_mask(kind)                    ? "a list of flag names"
           : is_limit(kind)                 ? "an integer"
           : kind == FactKind::Independence ? "a VkShaderFloatControlsIndependence"
                                            : "true or false");
  device.state(member->fact, to_fact_value(kind, *number));
}

void read_structure(Device& device, std::string_view name, const JsonValue& members) {
  const Structure* structure = find_structure(name);
  if (!structure) return;
  for (const JsonValue& member : items_of(members, Kind::Object)) {
    read_member(device, *structure, member.key, member);
    for (std::size_t i = 0; i < std::min<std::size_t>(member.items.size(), 3); ++i) {
      const JsonValue& part = member.items[i];
      read_member(
          device, *structure,
          member.kind == Kind::Array ? formatv("{}[{}]", member.key, i) : formatv("{}.{}", member.key, part.key), part);
    }
  }
}

void read_combinations(Device& device, const JsonValue& list) {
  for (const JsonValue& combination : list.items) {
    if (!device.add_combination(list.key)) return;
    for (const JsonValue& member : combination.items)
      device.set(list.key, member.key, scalar_of(member).value_or(-1));  // an unknown type matches nothing
  }
}

void read_core_properties(Device& device, const JsonValue& properties) {
  read_structure(device, "VkPhysicalDeviceLimits", properties["limits"]);
  if (device.name.empty()) device.name = properties["deviceName"].string;
}

Device read_block(const JsonValue& block) {
  Device device;
  items_of(block, Kind::Object);
  for (const JsonValue& extension : items_of(block["extensions"], Kind::Object)) device.add_extension(extension.key);
  for (const std::string_view section : {"features", "properties"})
    for (const JsonValue& structure : items_of(block[section], Kind::Object)) {
      if (structure.key == "VkPhysicalDeviceFeatures2")
        read_structure(device, "VkPhysicalDeviceFeatures", structure["features"]);
      else if (structure.key == "VkPhysicalDeviceProperties2")
        read_core_properties(device, structure["properties"]);
      else if (structure.key == "VkPhysicalDeviceProperties")
        read_core_properties(device, structure);
      else if (structure.kind == Kind::Array && structure.key.starts_with("VkCooperative"))
        read_combinations(device, structure);
      else
        read_structure(device, structure.key, structure);
    }
  return device;
}

std::int64_t minor_version_of(const JsonValue& profile) {
  const std::string_view text = profile["api-version"].string;
  std::uint16_t minor = 0;
  if (!text.starts_with("1.") ||
      std::from_chars(std::to_address(text.begin()) + 2, std::to_address(text.end()), minor).ec != std::errc())
    reject("the profile '{}' needs an 'api-version' such as \"1.3.280\"", profile.key);
  return minor;
}

/// The profile of an exported device has a generated name, and a label such as "Apple M1 driver 0.2 on Macos 26".
std::string_view name_of(const JsonValue& profile) {
  const std::string_view label = profile["label"].string;
  const bool is_export = profile.key.starts_with("VP_GPUINFO") || profile.key.starts_with("VP_VULKANINFO");
  const std::string_view name = is_export ? label.substr(0, label.find(" driver ")) : "";
  return name.empty() ? profile.key : name;
}

class ProfileReader {
 public:
  explicit ProfileReader(const JsonValue& root) : profiles_(root["profiles"]), blocks_(root["capabilities"]) {
    if (profiles_.kind != Kind::Object || profiles_.items.empty() || blocks_.kind != Kind::Object)
      reject(
          "not a device or profile: it must have the objects 'profiles' and 'capabilities', as the output of "
          "`vulkaninfo --json` does");
    if (std::max(profiles_.items.size(), blocks_.items.size()) > kMaxListLength)
      reject("more than {} profiles or capability blocks", kMaxListLength);
  }

  Device read(std::string_view name) {
    const JsonValue& selected = select(name);
    device_.state(Fact::apiVersion, minor_version_of(selected));
    std::vector<const JsonValue*> required{&selected};
    for (std::size_t i = 0; i < required.size(); ++i) {
      for (const JsonValue& entry : items_of((*required[i])["capabilities"], Kind::Array)) add_capabilities(entry);
      for (const JsonValue& other : items_of((*required[i])["profiles"], Kind::Array))
        if (const JsonValue* profile = &resolve(profiles_, other);
            std::ranges::find(required, profile) == required.end())
          required.push_back(profile);
    }
    if (device_.name.empty()) device_.name = name_of(selected);
    return std::move(device_);
  }

 private:
  const JsonValue& select(std::string_view name) const {
    if (name.empty() && profiles_.items.size() == 1) return profiles_.items[0];
    if (const JsonValue& profile = profiles_[name]; profile.kind != Kind::Null) return profile;
    std::vector<std::string_view> names;
    for (const JsonValue& profile : profiles_.items) names.push_back(profile.key);
    if (name.empty()) reject("there are several profiles; select one with #PROFILE: {}", join_list(names, "or"));
    reject("there is no profile '{}'; select {}", name, join_list(names, "or"));
  }

  const JsonValue& resolve(const JsonValue& table, const JsonValue& reference) {
    if (++references_ > kMaxListLength) reject("more than {} references to profiles and capabilities", kMaxListLength);
    const JsonValue& found = table[reference.string];
    if (reference.kind != Kind::String || found.kind == Kind::Null)
      reject("a profile requires '{}', which is not among this file's '{}'", reference.string, table.key);
    return found;
  }

  const Device& block_named(const JsonValue& reference) {
    const JsonValue& block = resolve(blocks_, reference);
    const auto [entry, is_new] = read_blocks_.try_emplace(&block);
    if (is_new) entry->second = read_block(block);
    return entry->second;
  }

  /// `entry` names a block, or lists alternatives, which guarantee only what they have in common.
  void add_capabilities(const JsonValue& entry) {
    const std::span<const JsonValue> alternatives = entry.kind == Kind::Array ? entry.items : std::span(&entry, 1);
    if (alternatives.empty()) return;
    Device common = block_named(alternatives[0]);
    for (const JsonValue& other : alternatives.subspan(1)) common.intersect(block_named(other));
    device_.unite(common);
    if (device_.name.empty() && alternatives.size() == 1) device_.name = common.name;
    if (device_.combinations.size() > Device::kMaxCombinations)
      reject("more than {} combinations of cooperative matrix and vector types", Device::kMaxCombinations);
  }

  const JsonValue& profiles_;
  const JsonValue& blocks_;
  std::map<const JsonValue*, Device> read_blocks_;
  std::size_t references_ = 0;
  Device device_;
};

}  // namespace
}  // namespace irvet::vulkan

std::shared_ptr<const irvet::Device> irvet::parse_device(std::string_view json, std::string_view profile,
                                                         std::string_view name) {
  if (json.size() > vulkan::kMaxFileBytes) vulkan::reject("too large for a device file: the limit is 4 MiB");
  if (json.starts_with("\xFF\xFE") || json.starts_with("\xFE\xFF"))
    vulkan::reject("the text is UTF-16; save it as UTF-8");
  const JsonDocument document(json);
  if (const auto& error = document.error()) vulkan::reject("invalid JSON on line {}: {}", error->line, error->message);
  auto device = std::make_shared<Device>(vulkan::ProfileReader(document.root()).read(profile));
  if (!name.empty()) device->name = name;
  device->is_from_file = true;
  device->complete();
  return device;
}
