// A Vulkan program for the layer's tests and benchmark. Each line of standard input is a setting, or creates something
// from SPIR-V files. It prints each message, each result, and the CPU time that creating took.
//
//   messenger | failing-messenger | all-features | no-compile | ignore RULE | threads N
//   module FILE | compute FILE [SPEC-VALUE] | inline FILE | graphics|libraries|objects VERTEX FRAGMENT
#include <vulkan/vulkan.h>

#include <cstdio>
#include <ctime>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "../../integrations/vulkan-layer/vulkan.h"

namespace {

using Words = std::vector<std::string>;

struct Script {
  std::map<std::string, std::string> settings;
  std::vector<Words> actions;
  std::map<std::string, std::string> files;
};

void require(VkResult result, const char* what) {
  if (result != VK_SUCCESS) throw std::runtime_error(std::string(what) + " failed: " + std::to_string(result));
}

VKAPI_ATTR VkBool32 VKAPI_CALL print_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                             VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                             const VkDebugUtilsMessengerCallbackDataEXT* data, void* fails) {
  const char* const name = data->objectCount != 0 ? data->pObjects[0].pObjectName : nullptr;
  std::printf("message %s %s\n%s\n", data->pMessageIdName, name ? name : "-", data->pMessage);
  return fails ? VK_TRUE : VK_FALSE;
}

/// An instance and a device of its own.
class Application {
 public:
  explicit Application(const Script& script) : script_(script) {
    create_instance();
    create_device();
    const VkPipelineLayoutCreateInfo layout{VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO};
    require(vkCreatePipelineLayout(device_, &layout, nullptr, &layout_), "vkCreatePipelineLayout");
  }
  Application(const Application&) = delete;
  Application& operator=(const Application&) = delete;
  ~Application() {
    vkDestroyPipelineLayout(device_, layout_, nullptr);
    vkDestroyDevice(device_, nullptr);
    function<PFN_vkDestroyDebugUtilsMessengerEXT>("vkDestroyDebugUtilsMessengerEXT")(instance_, messenger_, nullptr);
    vkDestroyInstance(instance_, nullptr);
  }

  VkResult perform(const Words& action) const {
    if (action[0] == "objects") return create_objects(action);
    if (action[0] == "inline") {
      const VkShaderModuleCreateInfo code = code_of(action[1]);
      return create_compute({.pNext = &code}, nullptr);
    }
    const bool is_pair = action[0] == "graphics" || action[0] == "libraries";
    std::vector<VkPipelineShaderStageCreateInfo> stages(is_pair ? 2 : 1);
    VkResult result = VK_SUCCESS;
    for (std::size_t index = 0; index < stages.size() && result == VK_SUCCESS; ++index) {
      stages[index] = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, kPair[index], nullptr, "main"};
      result = create_module(action[index + 1], stages[index].module);
    }
    if (result == VK_SUCCESS && action[0] == "compute")
      result = create_compute(stages[0], action.size() > 2 ? &action[2] : nullptr);
    if (result == VK_SUCCESS && is_pair) result = action[0] == "graphics" ? create_whole(stages) : link(stages);
    for (const auto& stage : stages) vkDestroyShaderModule(device_, stage.module, nullptr);
    return result;
  }

 private:
  static constexpr VkShaderStageFlagBits kPair[] = {VK_SHADER_STAGE_VERTEX_BIT, VK_SHADER_STAGE_FRAGMENT_BIT};

  bool has(const char* setting) const { return script_.settings.contains(setting); }
  VkPipelineCreateFlags flags() const {
    return has("no-compile") ? VK_PIPELINE_CREATE_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT : 0;
  }
  template <typename Function>
  Function function(const char* name) const {
    return reinterpret_cast<Function>(vkGetInstanceProcAddr(instance_, name));
  }

  void create_instance() {
    const char* const rule = has("ignore") ? script_.settings.at("ignore").c_str() : nullptr;
    const VkLayerSettingEXT setting{"VK_LAYER_IRVET_validation", "ignore", VK_LAYER_SETTING_TYPE_STRING_EXT, 1,
                                    static_cast<const void*>(&rule)};
    const VkLayerSettingsCreateInfoEXT settings{VkStructureType(VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT),
                                                nullptr, 1, &setting};
    const char* const extensions[] = {"VK_EXT_debug_utils", "VK_EXT_layer_settings"};
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pNext = rule ? &settings : nullptr,
                                    .pApplicationInfo = &application,
                                    .enabledExtensionCount = rule ? 2U : 1U,
                                    .ppEnabledExtensionNames = extensions};
    require(vkCreateInstance(&info, nullptr, &instance_), "vkCreateInstance");
    if (!has("messenger") && !has("failing-messenger")) return;
    const VkDebugUtilsMessengerCreateInfoEXT messenger{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
                                                       .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
                                                       .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
                                                       .pfnUserCallback = print_message,
                                                       .pUserData = has("failing-messenger") ? this : nullptr};
    require(function<PFN_vkCreateDebugUtilsMessengerEXT>("vkCreateDebugUtilsMessengerEXT")(instance_, &messenger,
                                                                                           nullptr, &messenger_),
            "vkCreateDebugUtilsMessengerEXT");
  }

  void create_device() {
    VkPhysicalDevice physical = nullptr;
    std::uint32_t count = 1;
    vkEnumeratePhysicalDevices(instance_, &count, &physical);
    if (count == 0) throw std::runtime_error("there is no Vulkan device");
    constexpr auto kShaderObjectFeatures = static_cast<VkStructureType>(1000482000);
    // This has the layout of VkPhysicalDeviceShaderObjectFeaturesEXT, which older headers lack.
    VkPhysicalDeviceGraphicsPipelineLibraryFeaturesEXT objects{kShaderObjectFeatures, nullptr, VK_TRUE};
    VkPhysicalDeviceGraphicsPipelineLibraryFeaturesEXT libraries{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_GRAPHICS_PIPELINE_LIBRARY_FEATURES_EXT, &objects, VK_TRUE};
    VkPhysicalDeviceVulkan13Features v13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                         .pNext = &libraries,
                                         .dynamicRendering = VK_TRUE,
                                         .maintenance4 = VK_TRUE};
    VkPhysicalDeviceVulkan12Features v12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &v13};
    VkPhysicalDeviceVulkan11Features v11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &v12};
    VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &v11};
    if (has("all-features")) vkGetPhysicalDeviceFeatures2(physical, &features);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, 0, 1, &priority};
    const char* const extensions[] = {"VK_KHR_pipeline_library", "VK_EXT_graphics_pipeline_library",
                                      "VK_EXT_shader_object"};
    const VkDeviceCreateInfo info{
        VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features, 0, 1, &queue, 0, nullptr, 3, extensions};
    require(vkCreateDevice(physical, &info, nullptr, &device_), "vkCreateDevice");
    set_name_ = function<PFN_vkSetDebugUtilsObjectNameEXT>("vkSetDebugUtilsObjectNameEXT");
  }

  VkShaderModuleCreateInfo code_of(const std::string& file) const {
    const std::string& code = script_.files.at(file);
    return {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, code.size(),
            reinterpret_cast<const std::uint32_t*>(code.data())};
  }

  VkResult create_module(const std::string& file, VkShaderModule& module) const {
    const VkShaderModuleCreateInfo info = code_of(file);
    const VkResult result = vkCreateShaderModule(device_, &info, nullptr, &module);
    const VkDebugUtilsObjectNameInfoEXT name{VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT, nullptr,
                                             VK_OBJECT_TYPE_SHADER_MODULE, reinterpret_cast<std::uintptr_t>(module),
                                             file.c_str()};
    return result == VK_SUCCESS ? set_name_(device_, &name) : result;
  }

  VkResult create_compute(VkPipelineShaderStageCreateInfo stage, const std::string* spec_value) const {
    const int value = spec_value ? std::stoi(*spec_value) : 0;
    const VkSpecializationMapEntry entry{0, 0, sizeof value};
    const VkSpecializationInfo spec{1, &entry, sizeof value, &value};
    stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
             stage.pNext,
             0,
             VK_SHADER_STAGE_COMPUTE_BIT,
             stage.module,
             "main",
             spec_value ? &spec : nullptr};
    const VkComputePipelineCreateInfo info{VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, nullptr, flags(), stage,
                                           layout_};
    VkPipeline pipeline = nullptr;
    const VkResult result = vkCreateComputePipelines(device_, nullptr, 1, &info, nullptr, &pipeline);
    vkDestroyPipeline(device_, pipeline, nullptr);
    return result;
  }

  VkResult create_graphics(std::span<const VkPipelineShaderStageCreateInfo> stages, const void* chain,
                           VkPipelineCreateFlags more_flags, VkPipeline& pipeline) const {
    const VkPipelineRenderingCreateInfo rendering{VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, chain};
    const VkPipelineVertexInputStateCreateInfo input{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                                                          nullptr, 0, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkViewport viewport{0, 0, 1, 1, 0, 1};
    const VkRect2D scissor{{0, 0}, {1, 1}};
    const VkPipelineViewportStateCreateInfo viewports{
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &viewport, 1, &scissor};
    const VkPipelineRasterizationStateCreateInfo rasterization{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                       nullptr, 0, VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineDepthStencilStateCreateInfo depth{VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &rendering,
                                            .flags = flags() | more_flags,
                                            .stageCount = static_cast<std::uint32_t>(stages.size()),
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewports,
                                            .pRasterizationState = &rasterization,
                                            .pMultisampleState = &samples,
                                            .pDepthStencilState = &depth,
                                            .layout = layout_};
    return vkCreateGraphicsPipelines(device_, nullptr, 1, &info, nullptr, &pipeline);
  }

  VkResult create_whole(std::span<const VkPipelineShaderStageCreateInfo> stages, const void* chain = nullptr) const {
    VkPipeline pipeline = nullptr;
    const VkResult result = create_graphics(stages, chain, 0, pipeline);
    vkDestroyPipeline(device_, pipeline, nullptr);
    return result;
  }

  /// The modules are destroyed before their libraries are linked.
  VkResult link(std::span<VkPipelineShaderStageCreateInfo> stages) const {
    VkPipeline libraries[2] = {};
    VkResult result = VK_SUCCESS;
    for (std::size_t index = 0; index < 2 && result == VK_SUCCESS; ++index) {
      const VkGraphicsPipelineLibraryCreateInfoEXT subsets{VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT,
                                                           nullptr, 3U << 2 * index};
      result =
          create_graphics(stages.subspan(index, 1), &subsets, VK_PIPELINE_CREATE_LIBRARY_BIT_KHR, libraries[index]);
      vkDestroyShaderModule(device_, std::exchange(stages[index].module, nullptr), nullptr);
    }
    const VkPipelineLibraryCreateInfoKHR linked{VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR, nullptr, 2,
                                                libraries};
    if (result == VK_SUCCESS) result = create_whole({}, &linked);
    for (const VkPipeline library : libraries) vkDestroyPipeline(device_, library, nullptr);
    return result;
  }

  VkResult create_objects(const Words& action) const {
    VkShaderCreateInfoEXT infos[2];
    for (std::size_t index = 0; index < 2; ++index) {
      const std::string& code = script_.files.at(action[index + 1]);
      infos[index] = {.sType = VkStructureType(VK_STRUCTURE_TYPE_SHADER_CREATE_INFO_EXT),
                      .flags = VK_SHADER_CREATE_LINK_STAGE_BIT_EXT,
                      .stage = kPair[index],
                      .nextStage = index == 0 ? VkFlags{kPair[1]} : 0,
                      .codeType = VK_SHADER_CODE_TYPE_SPIRV_EXT,
                      .codeSize = code.size(),
                      .pCode = code.data(),
                      .pName = "main"};
    }
    VkShaderEXT shaders[2] = {};
    const VkResult result = function<PFN_vkCreateShadersEXT>("vkCreateShadersEXT")(device_, 2, infos, nullptr, shaders);
    for (const VkShaderEXT shader : shaders)
      function<void (*)(VkDevice, VkShaderEXT, const void*)>("vkDestroyShaderEXT")(device_, shader, nullptr);
    return result;
  }

  const Script& script_;
  VkInstance instance_ = nullptr;
  VkDebugUtilsMessengerEXT messenger_ = nullptr;
  VkDevice device_ = nullptr;
  VkPipelineLayout layout_ = nullptr;
  PFN_vkSetDebugUtilsObjectNameEXT set_name_ = nullptr;
};

Script read_script() {
  Script script;
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream stream(line);
    Words words;
    for (std::string word; stream >> word;) words.push_back(word);
    if (line.find(".spv") == std::string::npos) {
      script.settings[words.at(0)] = words.back();
      continue;
    }
    for (const std::string& word : words)
      if (word.ends_with(".spv")) script.files[word] = (std::ostringstream() << std::ifstream(word).rdbuf()).str();
    script.actions.push_back(words);
  }
  return script;
}

void perform_all(const Application& application, const Script& script) {
  for (const Words& action : script.actions) std::printf("result %d\n", application.perform(action));
}

}  // namespace

int main() {
  const Script script = read_script();
  const Application shared(script);
  const std::clock_t start = std::clock();
  if (script.settings.contains("threads")) {
    // Half of them share a device, and the others have an instance each.
    std::vector<std::jthread> threads(std::stoul(script.settings.at("threads")));
    for (std::size_t index = 0; index < threads.size(); ++index)
      threads[index] = std::jthread(
          [&, index] { index % 2 == 0 ? perform_all(shared, script) : perform_all(Application(script), script); });
  } else {
    perform_all(shared, script);
  }
  std::printf("seconds %f\n", static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
}
