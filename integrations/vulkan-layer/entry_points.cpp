// The functions that the layer intercepts. Each passes its call on unchanged, unless a callback asks for it to fail.
#include <algorithm>
#include <string_view>
#include <utility>

#include "logical_device.h"
#include "shader_tracker.h"

namespace irvet::layer {
namespace {

/// The next layer's function, in the two structs below.
#define IRVET_NEXT(name) reinterpret_cast<PFN_##name>(next(handle, #name))

struct InstanceState {
  InstanceState(VkInstance created, PFN_vkGetInstanceProcAddr lookup, const VkInstanceCreateInfo& info)
      : handle(created),
        next(lookup),
        version(std::max(info.pApplicationInfo ? info.pApplicationInfo->apiVersion : 0, VK_API_VERSION_1_0)),
        settings(info) {}

  VkInstance handle;
  PFN_vkGetInstanceProcAddr next;
  std::uint32_t version;
  Settings settings;
  Messengers messengers;
  // Once the instance is created, the loader answers with the first layer's functions rather than the next one's.
  PFN_vkDestroyInstance destroy = IRVET_NEXT(vkDestroyInstance);
  PFN_vkCreateDebugUtilsMessengerEXT create_messenger = IRVET_NEXT(vkCreateDebugUtilsMessengerEXT);
  PFN_vkDestroyDebugUtilsMessengerEXT destroy_messenger = IRVET_NEXT(vkDestroyDebugUtilsMessengerEXT);
  PFN_vkGetPhysicalDeviceProperties get_properties = IRVET_NEXT(vkGetPhysicalDeviceProperties);
  PFN_vkGetPhysicalDeviceProperties2 get_properties2 =
      version >= VK_API_VERSION_1_1 ? IRVET_NEXT(vkGetPhysicalDeviceProperties2) : nullptr;
  PFN_vkGetPhysicalDeviceProperties2 get_properties2_khr = IRVET_NEXT(vkGetPhysicalDeviceProperties2KHR);
};

struct DeviceState {
  DeviceState(VkDevice created, PFN_vkGetDeviceProcAddr lookup, std::shared_ptr<InstanceState> parent,
              std::shared_ptr<const Device> description)
      : handle(created),
        next(lookup),
        instance(std::move(parent)),
        checker(std::move(description), instance->settings, instance->messengers) {}

  VkDevice handle;
  PFN_vkGetDeviceProcAddr next;
  std::shared_ptr<InstanceState> instance;
  ShaderChecker checker;
  ShaderTracker tracker{checker};
  PFN_vkDestroyDevice destroy = IRVET_NEXT(vkDestroyDevice);
  PFN_vkSetDebugUtilsObjectNameEXT set_object_name = IRVET_NEXT(vkSetDebugUtilsObjectNameEXT);
  PFN_vkCreateShaderModule create_module = IRVET_NEXT(vkCreateShaderModule);
  PFN_vkDestroyShaderModule destroy_module = IRVET_NEXT(vkDestroyShaderModule);
  PFN_vkCreateGraphicsPipelines create_graphics = IRVET_NEXT(vkCreateGraphicsPipelines);
  PFN_vkCreateComputePipelines create_compute = IRVET_NEXT(vkCreateComputePipelines);
  PFN_vkCreateRayTracingPipelinesKHR create_ray_tracing = IRVET_NEXT(vkCreateRayTracingPipelinesKHR);
  PFN_vkCreateRayTracingPipelinesNV create_ray_tracing_nv = IRVET_NEXT(vkCreateRayTracingPipelinesNV);
  PFN_vkDestroyPipeline destroy_pipeline = IRVET_NEXT(vkDestroyPipeline);
  PFN_vkCreateShadersEXT create_shaders = IRVET_NEXT(vkCreateShadersEXT);
};

HandleMap<void*, InstanceState> instances;
HandleMap<void*, DeviceState> devices;

/// The loader's dispatch table, which an object shares with its children.
void* key_of(void* dispatchable) { return *static_cast<void**>(dispatchable); }

/// Returns false if `action` throws, which can only be for lack of memory.
template <typename Action>
bool completes(const Action& action) noexcept {
  try {
    action();
    return true;
  } catch (...) {
    return false;
  }
}

/// Takes this layer's link out of the loader's list, so that the next layer finds its own.
template <typename LayerCreateInfo>
auto take_link(const void* chain, VkStructureType type) {
  const LayerCreateInfo* info = find_in_chain<LayerCreateInfo>(chain, type);
  while (info->function != VK_LAYER_LINK_INFO) info = find_in_chain<LayerCreateInfo>(info->pNext, type);
  auto*& link = const_cast<LayerCreateInfo*>(info)->u.pLayerInfo;
  return *std::exchange(link, link->pNext);
}

VKAPI_ATTR VkResult VKAPI_CALL create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                                               VkInstance* instance) {
  const auto next = take_link<VkLayerInstanceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
                        .pfnNextGetInstanceProcAddr;
  const VkResult result =
      reinterpret_cast<PFN_vkCreateInstance>(next(nullptr, "vkCreateInstance"))(info, allocator, instance);
  if (result != VK_SUCCESS ||
      completes([&] { instances.add(key_of(*instance), std::make_shared<InstanceState>(*instance, next, *info)); }))
    return result;
  reinterpret_cast<PFN_vkDestroyInstance>(next(*instance, "vkDestroyInstance"))(*instance, allocator);
  return VK_ERROR_OUT_OF_HOST_MEMORY;
}

VKAPI_ATTR void VKAPI_CALL destroy_instance(VkInstance instance, const VkAllocationCallbacks* allocator) {
  const auto state = instances.find(key_of(instance));
  instances.remove(key_of(instance));
  state->destroy(instance, allocator);
}

VKAPI_ATTR VkResult VKAPI_CALL create_messenger(VkInstance instance, const VkDebugUtilsMessengerCreateInfoEXT* info,
                                                const VkAllocationCallbacks* allocator,
                                                VkDebugUtilsMessengerEXT* handle) {
  const auto state = instances.find(key_of(instance));
  const VkResult result = state->create_messenger(instance, info, allocator, handle);
  if (result == VK_SUCCESS) completes([&] { state->messengers.add(*handle, *info); });
  return result;
}

VKAPI_ATTR void VKAPI_CALL destroy_messenger(VkInstance instance, VkDebugUtilsMessengerEXT handle,
                                             const VkAllocationCallbacks* allocator) {
  const auto state = instances.find(key_of(instance));
  state->messengers.remove(handle);
  state->destroy_messenger(instance, handle, allocator);
}

VKAPI_ATTR VkResult VKAPI_CALL create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo* info,
                                             const VkAllocationCallbacks* allocator, VkDevice* device) {
  const auto instance = instances.find(key_of(physical));
  const auto link = take_link<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
  const auto find_function = [&](const char* name) { return link.pfnNextGetInstanceProcAddr(instance->handle, name); };
  const VkResult result =
      reinterpret_cast<PFN_vkCreateDevice>(find_function("vkCreateDevice"))(physical, info, allocator, device);
  const auto keep = [&] {
    const auto get_properties2 = instance->get_properties2 ? instance->get_properties2 : instance->get_properties2_khr;
    const auto description =
        describe_device({physical, instance->version, instance->get_properties, get_properties2, find_function}, *info);
    devices.add(key_of(*device),
                std::make_shared<DeviceState>(*device, link.pfnNextGetDeviceProcAddr, instance, description));
  };
  if (result != VK_SUCCESS || completes(keep)) return result;
  reinterpret_cast<PFN_vkDestroyDevice>(link.pfnNextGetDeviceProcAddr(*device, "vkDestroyDevice"))(*device, allocator);
  return VK_ERROR_OUT_OF_HOST_MEMORY;
}

VKAPI_ATTR void VKAPI_CALL destroy_device(VkDevice device, const VkAllocationCallbacks* allocator) {
  const auto state = devices.find(key_of(device));
  devices.remove(key_of(device));
  state->destroy(device, allocator);
}

VKAPI_ATTR VkResult VKAPI_CALL set_object_name(VkDevice device, const VkDebugUtilsObjectNameInfoEXT* info) {
  const auto state = devices.find(key_of(device));
  completes([&] { state->tracker.set_name(*info); });
  return state->set_object_name ? state->set_object_name(device, info) : VK_SUCCESS;
}

template <typename Handle>
VkResult refuse(Handle* handles, std::uint32_t count) {
  std::fill_n(handles, count, nullptr);
  return VK_ERROR_VALIDATION_FAILED_EXT;
}

VKAPI_ATTR VkResult VKAPI_CALL create_module(VkDevice device, const VkShaderModuleCreateInfo* info,
                                             const VkAllocationCallbacks* allocator, VkShaderModule* module) {
  const auto state = devices.find(key_of(device));
  Call call{"vkCreateShaderModule"};
  std::shared_ptr<const std::string> code;
  completes([&] { code = state->tracker.check(call, *info); });
  if (call.fails) return refuse(module, 1);
  const VkResult result = state->create_module(device, info, allocator, module);
  if (result == VK_SUCCESS && code) completes([&] { state->tracker.keep(*module, std::move(code)); });
  return result;
}

VKAPI_ATTR void VKAPI_CALL destroy_module(VkDevice device, VkShaderModule module,
                                          const VkAllocationCallbacks* allocator) {
  const auto state = devices.find(key_of(device));
  state->tracker.forget(module);
  state->destroy_module(device, module, allocator);
}

template <typename CreateInfo, typename PassOn>
VkResult create_pipelines(const char* name, VkDevice device, std::span<const CreateInfo> infos, VkPipeline* pipelines,
                          const PassOn& pass_on) {
  const auto state = devices.find(key_of(device));
  Call call{name};
  std::vector<std::shared_ptr<const Stages>> libraries;
  completes([&] {
    for (const CreateInfo& info : infos) libraries.push_back(state->tracker.check(call, info));
  });
  if (call.fails) return refuse(pipelines, static_cast<std::uint32_t>(infos.size()));
  const VkResult result = pass_on(*state);
  // Some pipelines may exist even if the call failed.
  for (std::size_t index = 0; index < libraries.size(); ++index)
    if (libraries[index] && pipelines[index])
      completes([&] { state->tracker.keep(pipelines[index], libraries[index]); });
  return result;
}

template <const char* kName, typename CreateInfo, auto kNext>
VKAPI_ATTR VkResult VKAPI_CALL create_at_once(VkDevice device, VkPipelineCache cache, uint32_t count,
                                              const CreateInfo* infos, const VkAllocationCallbacks* allocator,
                                              VkPipeline* pipelines) {
  return create_pipelines(kName, device, std::span(infos, count), pipelines, [&](DeviceState& state) {
    return (state.*kNext)(device, cache, count, infos, allocator, pipelines);
  });
}

constexpr char kCreateGraphics[] = "vkCreateGraphicsPipelines";
constexpr char kCreateCompute[] = "vkCreateComputePipelines";
constexpr char kCreateRayTracingNv[] = "vkCreateRayTracingPipelinesNV";
constexpr char kCreateRayTracing[] = "vkCreateRayTracingPipelinesKHR";

VKAPI_ATTR VkResult VKAPI_CALL create_ray_tracing(VkDevice device, VkDeferredOperationKHR deferred,
                                                  VkPipelineCache cache, uint32_t count,
                                                  const VkRayTracingPipelineCreateInfoKHR* infos,
                                                  const VkAllocationCallbacks* allocator, VkPipeline* pipelines) {
  return create_pipelines(kCreateRayTracing, device, std::span(infos, count), pipelines, [&](DeviceState& state) {
    return state.create_ray_tracing(device, deferred, cache, count, infos, allocator, pipelines);
  });
}

VKAPI_ATTR void VKAPI_CALL destroy_pipeline(VkDevice device, VkPipeline pipeline,
                                            const VkAllocationCallbacks* allocator) {
  const auto state = devices.find(key_of(device));
  state->tracker.forget(pipeline);
  state->destroy_pipeline(device, pipeline, allocator);
}

VKAPI_ATTR VkResult VKAPI_CALL create_shaders(VkDevice device, uint32_t count, const VkShaderCreateInfoEXT* infos,
                                              const VkAllocationCallbacks* allocator, VkShaderEXT* shaders) {
  const auto state = devices.find(key_of(device));
  Call call{"vkCreateShadersEXT"};
  completes([&] { state->tracker.check(call, {infos, count}); });
  if (call.fails) return refuse(shaders, count);
  return state->create_shaders(device, count, infos, allocator, shaders);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL find_instance_function(VkInstance instance, const char* name);
VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL find_device_function(VkDevice device, const char* name);

template <typename Function>
PFN_vkVoidFunction untyped(Function function) {
  return reinterpret_cast<PFN_vkVoidFunction>(function);
}

/// The layer's function of that name, if the layers below have one too.
PFN_vkVoidFunction intercept(std::string_view name, PFN_vkVoidFunction next) {
  static const std::pair<std::string_view, PFN_vkVoidFunction> functions[] = {
      {"vkGetInstanceProcAddr", untyped(find_instance_function)},
      {"vkGetDeviceProcAddr", untyped(find_device_function)},
      {"vkDestroyInstance", untyped(destroy_instance)},
      {"vkCreateDebugUtilsMessengerEXT", untyped(create_messenger)},
      {"vkDestroyDebugUtilsMessengerEXT", untyped(destroy_messenger)},
      {"vkCreateDevice", untyped(create_device)},
      {"vkDestroyDevice", untyped(destroy_device)},
      {"vkSetDebugUtilsObjectNameEXT", untyped(set_object_name)},
      {"vkCreateShaderModule", untyped(create_module)},
      {"vkDestroyShaderModule", untyped(destroy_module)},
      {kCreateGraphics,
       untyped(create_at_once<kCreateGraphics, VkGraphicsPipelineCreateInfo, &DeviceState::create_graphics>)},
      {kCreateCompute,
       untyped(create_at_once<kCreateCompute, VkComputePipelineCreateInfo, &DeviceState::create_compute>)},
      {kCreateRayTracingNv,
       untyped(
           create_at_once<kCreateRayTracingNv, VkRayTracingPipelineCreateInfoNV, &DeviceState::create_ray_tracing_nv>)},
      {kCreateRayTracing, untyped(create_ray_tracing)},
      {"vkDestroyPipeline", untyped(destroy_pipeline)},
      {"vkCreateShadersEXT", untyped(create_shaders)},
  };
  const auto* found = std::ranges::find_if(functions, [&](const auto& row) { return row.first == name; });
  return next && found != std::end(functions) ? found->second : next;
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL find_instance_function(VkInstance instance, const char* name) {
  if (std::string_view(name) == "vkCreateInstance") return untyped(create_instance);
  const auto state = instance ? instances.find(key_of(instance)) : nullptr;
  return state ? intercept(name, state->next(instance, name)) : nullptr;
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL find_device_function(VkDevice device, const char* name) {
  const auto state = devices.find(key_of(device));
  return state ? intercept(name, state->next(device, name)) : nullptr;
}

}  // namespace
}  // namespace irvet::layer

VKAPI_ATTR VkResult VKAPI_CALL vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface* pVersionStruct) {
  constexpr std::uint32_t kInterfaceVersion = 2;
  if (pVersionStruct->loaderLayerInterfaceVersion < kInterfaceVersion) return VK_ERROR_INITIALIZATION_FAILED;
  pVersionStruct->loaderLayerInterfaceVersion = kInterfaceVersion;
  pVersionStruct->pfnGetInstanceProcAddr = irvet::layer::find_instance_function;
  pVersionStruct->pfnGetDeviceProcAddr = irvet::layer::find_device_function;
  pVersionStruct->pfnGetPhysicalDeviceProcAddr = nullptr;
  return VK_SUCCESS;
}
