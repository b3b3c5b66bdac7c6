// Writes Vulkan profiles: of the minimum device for some modules, or of a given device.
#include <algorithm>
#include <map>

#include "base/format.h"
#include "base/json.h"
#include "vulkan/device/minimum.h"

namespace irvet::vulkan {
namespace {

constexpr std::string_view kProfileSchema = "https://schema.khronos.org/vulkan/profiles-0.8-latest.json#";

/// An indented JSON object, since people read profiles and keep them under version control. Keys are Vulkan's names,
/// and values are JSON already.
struct Object {
  std::map<std::string_view, Object> members;
  std::string value;  ///< if it is not an object after all

  std::string text(std::size_t depth = 1) const {
    if (!value.empty()) return value;
    std::string out;
    for (const auto& [key, member] : members)
      out +=
          formatv("{}\n{}\"{}\": {}", out.empty() ? "" : ",", std::string(2 * depth, ' '), key, member.text(depth + 1));
    return out.empty() ? "{}" : formatv("{{{}\n{}}}", out, std::string(2 * depth - 2, ' '));
  }
  Object& operator[](std::string_view key) { return members[key]; }
};

/// The structure to name a fact by: a core one if the version has it, and otherwise the extension's.
const Structure* structure_for(Fact fact, const Device& device) {
  const Structure* found = nullptr;
  for (const Structure& structure : all_structures())
    if (structure.find(fact) && device.has(structure.provider) &&
        (!found || structure.provider.fact == Fact::apiVersion))
      found = &structure;
  return found;
}

std::string value_text(FactKind kind, std::int64_t value) {
  if (kind == FactKind::Independence) return formatv("\"{}\"", constant_name(kind, value));
  if (!is_mask(kind)) return is_limit(kind) ? formatv("{}", value) : formatv("{}", value != 0);
  std::string names;
  for (std::int64_t bit = 1; bit <= value; bit *= 2)
    if ((value & bit) != 0) names += formatv("{}\"{}\"", names.empty() ? "" : ", ", constant_name(kind, bit));
  return formatv("[{}]", names);
}

void add_fact(Object& block, Fact fact, const Device& device) {
  const FactKind kind = info_of(fact).kind;
  if (kind == FactKind::Extension) block["extensions"][describe(fact)].value = "1";
  const Structure* structure = structure_for(fact, device);
  if (!structure) return;
  Object& section = block[kind == FactKind::Feature ? "features" : "properties"];
  Object& members = structure->name.view() == "VkPhysicalDeviceLimits" ? section["VkPhysicalDeviceProperties"]["limits"]
                                                                       : section[structure->name.view()];
  const std::string_view name = structure->find(fact)->name.view();
  const std::string_view whole = name.substr(0, name.find_first_of("[."));
  if (whole == name) {
    members[name].value = value_text(kind, device[fact]);
    return;
  }
  // An array or an extent is written as a whole.
  std::string elements;
  for (const Member& part : structure->members()) {
    const std::string_view other = part.name.view();
    if (!other.starts_with(name.substr(0, whole.size() + 1))) continue;
    if (other[whole.size()] == '.')
      members[whole][other.substr(whole.size() + 1)].value = formatv("{}", device[part.fact]);
    if (other[whole.size()] == '[') elements += formatv("{}{}", elements.empty() ? "" : ", ", device[part.fact]);
  }
  if (!elements.empty()) members[whole].value = formatv("[{}]", elements);
}

std::string json_string(std::string_view text) {
  std::string out;
  JsonWriter(out).string(text);
  return out;
}

void add_combination(Object& block, const Combination& combination) {
  std::string& list = block["properties"][kCombinationLists[static_cast<std::size_t>(combination.list)].first].value;
  std::string members;
  for (std::size_t field = 0; field < combination.fields.size(); ++field) {
    const auto* name = std::ranges::find_if(kCombinationFields, [&](const auto& row) { return row.second == field; });
    members += formatv("{}\"{}\": {}", field == 0 ? "" : ", ", name->first, combination.fields[field]);
  }
  if (!list.empty()) list.pop_back();
  list += formatv("{}{{{}}}]", list.empty() ? "[" : ", ", members);
}

std::string profile_text(Object block, std::string_view name, std::int64_t minor_version, std::string_view label,
                         std::string_view description) {
  Object root;
  root["$schema"].value = json_string(kProfileSchema);
  root["capabilities"][name] = std::move(block);
  const std::string profile_name = formatv("VP_IRVET_{}", name);
  Object& profile = root["profiles"][profile_name];
  profile["version"].value = "1";
  profile["api-version"].value = formatv("\"1.{}.0\"", minor_version);
  profile["label"].value = json_string(label);
  profile["description"].value = json_string(description);
  profile["capabilities"].value = formatv("[\"{}\"]", name);
  return root.text() + '\n';
}

}  // namespace
}  // namespace irvet::vulkan

std::string irvet::device_profile(const Device& device) {
  using namespace vulkan;
  Object block;
  block["properties"]["VkPhysicalDeviceProperties"]["deviceName"].value = vulkan::json_string(device.name);
  for (std::size_t index = 0; index < kFactCount; ++index) {
    // A feature that is off is written too, as it could otherwise count as mandatory.
    const auto fact = static_cast<Fact>(index);
    if (device.states(fact) || info_of(fact).kind == FactKind::Feature) add_fact(block, fact, device);
  }
  for (const Combination& combination : device.combinations) add_combination(block, combination);
  return profile_text(std::move(block), "device", device[Fact::apiVersion], device.name,
                      "The device as irvet knows it");
}

std::string irvet::vulkan_profile(std::span<const Requirements> modules) {
  using namespace vulkan;
  ModuleNeeds all;
  for (const Requirements& module : modules) {
    if (!module.vulkan_needs) continue;
    all.minor_version = std::max(all.minor_version, module.vulkan_needs->minor_version);
    all.needs.insert(all.needs.end(), module.vulkan_needs->needs.begin(), module.vulkan_needs->needs.end());
  }
  const std::vector<Choice> choices = choose_facts(all.needs, all.minor_version);
  Device device;
  device.state(Fact::apiVersion, all.minor_version);
  for (const Choice& choice : choices) {
    const FactInfo& info = info_of(choice.fact);
    device.state(choice.fact, is_mask(info.kind) ? choice.value | info.guaranteed : choice.value);
  }
  device.complete();

  Object block;
  for (const Choice& choice : choices) add_fact(block, choice.fact, device);
  return profile_text(std::move(block), "shaders", all.minor_version, "Shader requirements",
                      "What a device needs to run the shaders that were given to irvet requires");
}
