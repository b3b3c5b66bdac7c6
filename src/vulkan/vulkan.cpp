#include "vulkan/vulkan.h"

#include "vulkan/device_check.h"
#include "vulkan/relaxations.h"
#include "vulkan/requires/requirements.h"

namespace irvet::vulkan {

constexpr spirv::VulkanRules kVulkanRules{
    [](Checker& checker) { check_devices(checker, selected_entry_points(checker)); }, find_requirements};

Options with_device_target(Options options) {
  if (options.devices.empty()) return options;
  if (target_of(options.spirv.target_env).api != Api::Vulkan) options.spirv.target_env = TargetEnv::Vulkan1_4;
  for (const Relaxation& relaxation : kRelaxations) options.spirv.*relaxation.option = true;
  // spirv.device.capability reports the same.
  options.ignore.insert(options.ignore.end(), {"spirv.capability.environment", "spirv.capability.unknown-to-vulkan"});
  return options;
}

#define IRVET_RULES(list) extern const RuleList list;
#include "vulkan/rules.def"

std::vector<const Rule*> all_rules() {
  std::vector<const Rule*> rules;
#define IRVET_RULES(list) rules.insert(rules.end(), list);
#include "vulkan/rules.def"
  return rules;
}

}  // namespace irvet::vulkan
