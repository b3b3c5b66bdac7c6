// Vulkan's headers, with the few newer declarations that the layer needs and that Debian 12's lack.
#pragma once

#include <vulkan/vk_layer.h>
#include <vulkan/vulkan.h>

#include <cstdint>
#include <span>

#ifndef VK_EXT_shader_object
VK_DEFINE_NON_DISPATCHABLE_HANDLE(VkShaderEXT)
struct VkShaderCreateInfoEXT {
  VkStructureType sType;
  const void* pNext;
  VkFlags flags;
  VkShaderStageFlagBits stage;
  VkShaderStageFlags nextStage;
  uint32_t codeType;
  size_t codeSize;
  const void* pCode;
  const char* pName;
  uint32_t setLayoutCount;
  const VkDescriptorSetLayout* pSetLayouts;
  uint32_t pushConstantRangeCount;
  const VkPushConstantRange* pPushConstantRanges;
  const VkSpecializationInfo* pSpecializationInfo;
};
using PFN_vkCreateShadersEXT = VkResult(VKAPI_PTR*)(VkDevice, uint32_t, const VkShaderCreateInfoEXT*,
                                                    const VkAllocationCallbacks*, VkShaderEXT*);
inline constexpr uint32_t VK_STRUCTURE_TYPE_SHADER_CREATE_INFO_EXT = 1000482002;
inline constexpr uint32_t VK_SHADER_CODE_TYPE_SPIRV_EXT = 1, VK_SHADER_CREATE_LINK_STAGE_BIT_EXT = 1;
#endif

#ifndef VK_KHR_maintenance5
struct VkPipelineCreateFlags2CreateInfoKHR {
  VkStructureType sType;
  const void* pNext;
  uint64_t flags;
};
inline constexpr uint32_t VK_STRUCTURE_TYPE_PIPELINE_CREATE_FLAGS_2_CREATE_INFO_KHR = 1000470005;
#endif

#ifndef VK_EXT_layer_settings
struct VkLayerSettingEXT {
  const char* pLayerName;
  const char* pSettingName;
  uint32_t type;
  uint32_t valueCount;
  const void* pValues;
};
struct VkLayerSettingsCreateInfoEXT {
  VkStructureType sType;
  const void* pNext;
  uint32_t settingCount;
  const VkLayerSettingEXT* pSettings;
};
inline constexpr uint32_t VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT = 1000496000;
inline constexpr uint32_t VK_LAYER_SETTING_TYPE_STRING_EXT = 7;
#endif

namespace irvet::layer {

/// The type of any structure, as a number: it may be newer than these headers.
inline std::uint32_t type_of(const void* structure) { return *static_cast<const std::uint32_t*>(structure); }
inline const void* next_of(const void* structure) { return static_cast<const VkBaseInStructure*>(structure)->pNext; }

/// The first structure of that type in a pNext chain, or null.
template <typename Structure>
const Structure* find_in_chain(const void* chain, std::uint32_t type) {
  while (chain && type_of(chain) != type) chain = next_of(chain);
  return static_cast<const Structure*>(chain);
}

}  // namespace irvet::layer
