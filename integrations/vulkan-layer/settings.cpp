#include "settings.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace irvet::layer {
namespace {

/// Those of the application come first, and then the environment's.
std::vector<std::string> values_of(std::string_view name, const char* variable, const VkInstanceCreateInfo& info) {
  const auto next_list = [](const void* chain) {
    return find_in_chain<VkLayerSettingsCreateInfoEXT>(chain, VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT);
  };
  std::vector<std::string> values;
  for (const auto* list = next_list(info.pNext); list; list = next_list(list->pNext)) {
    for (const VkLayerSettingEXT& setting : std::span(list->pSettings, list->settingCount)) {
      if (setting.pLayerName != std::string_view(kLayerName) || setting.pSettingName != name) continue;
      const auto* const strings = static_cast<const char* const*>(setting.pValues);
      if (setting.type == VK_LAYER_SETTING_TYPE_STRING_EXT) {
        values.insert(values.end(), strings, strings + setting.valueCount);
      } else {
        std::fprintf(stderr, "%s: the setting %s must be a string\n", kLayerName, setting.pSettingName);
      }
    }
  }
  if (const char* const value = std::getenv(variable); value && *value != '\0') values.emplace_back(value);
  return values;
}

}  // namespace

Settings::Settings(const VkInstanceCreateInfo& info) {
  for (const std::string& folder : values_of("dump_folder", "VK_IRVET_DUMP_FOLDER", info)) dump_folder = folder;
  for (const std::string& list : values_of("ignore", "VK_IRVET_IGNORE", info)) {
    for (std::size_t at = 0, end = 0; at < list.size(); at = end + 1) {
      end = std::min(list.find(',', at), list.size());
      const std::string flag = "--ignore=" + list.substr(at, end - at);
      try {
        parse_options({&flag, 1});
        flags.push_back(flag);
      } catch (const std::invalid_argument& error) {
        std::fprintf(stderr, "%s: ignore: %s\n", kLayerName, error.what());
      }
    }
  }
}

}  // namespace irvet::layer
