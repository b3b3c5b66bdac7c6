// Writes the minimum device for some modules as a Vulkan profile.
#include <algorithm>
#include <map>

#include "base/format.h"
#include "vulkan/device/minimum.h"

namespace irvet::vulkan {
namespace {

constexpr std::string_view kProfileSchema = "https://schema.khronos.org/vulkan/profiles-0.8-latest.json#";

/// An indented JSON object, since people read profiles and keep them under version control. Only Vulkan's names and
/// numbers go in, so nothing needs escaping.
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
  if (!is_mask(kind)) return is_limit(kind) ? formatv("{}", value) : "true";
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

}  // namespace
}  // namespace irvet::vulkan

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

  Object root;
  root["$schema"].value = formatv("\"{}\"", kProfileSchema);
  Object& block = root["capabilities"]["shaders"];
  for (const Choice& choice : choices) add_fact(block, choice.fact, device);
  Object& profile = root["profiles"]["VP_IRVET_shaders"];
  profile["version"].value = "1";
  profile["api-version"].value = formatv("\"1.{}.0\"", all.minor_version);
  profile["label"].value = "\"Shader requirements\"";
  profile["description"].value = "\"What a device needs to run the shaders that were given to irvet requires\"";
  profile["capabilities"].value = "[\"shaders\"]";
  return root.text() + '\n';
}
