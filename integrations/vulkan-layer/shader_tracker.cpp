#include "shader_tracker.h"

namespace irvet::layer {
namespace {

constexpr VkGraphicsPipelineLibraryFlagsEXT kEarlyStages =
    VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT;
constexpr VkGraphicsPipelineLibraryFlagsEXT kFragmentStage = VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT;

/// An entry that lies outside the data is left out; that is for Khronos's layer to report.
std::vector<SpecValue> spec_values_of(const VkSpecializationInfo* info) {
  std::vector<SpecValue> values;
  if (!info) return values;
  for (const VkSpecializationMapEntry& entry : std::span(info->pMapEntries, info->mapEntryCount)) {
    if (entry.offset > info->dataSize || entry.size > info->dataSize - entry.offset) continue;
    const std::uint8_t* const first = static_cast<const std::uint8_t*>(info->pData) + entry.offset;
    SpecValue& constant = values.emplace_back();
    constant.id = entry.constantID;
    constant.value.emplace<SpecValue::Bytes>(first, first + entry.size);
  }
  return values;
}

std::string name_in_chain(const void* chain) {
  const auto* info =
      find_in_chain<VkDebugUtilsObjectNameInfoEXT>(chain, VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT);
  return info && info->pObjectName ? info->pObjectName : "";
}

template <typename CreateInfo>
bool is_library(const CreateInfo& info) {
  const auto* newer = find_in_chain<VkPipelineCreateFlags2CreateInfoKHR>(
      info.pNext, VK_STRUCTURE_TYPE_PIPELINE_CREATE_FLAGS_2_CREATE_INFO_KHR);
  return ((newer ? newer->flags : info.flags) & VK_PIPELINE_CREATE_LIBRARY_BIT_KHR) != 0;
}

}  // namespace

Shader ShaderTracker::check_code(Call& call, const void* code, std::size_t size, Subject subject) {
  Shader shader{std::make_shared<std::string>(static_cast<const char*>(code), size), std::move(subject)};
  call.fails |= checker_.check_module(call.name, shader);
  return shader;
}

std::shared_ptr<const std::string> ShaderTracker::check(Call& call, const VkShaderModuleCreateInfo& info) {
  return check_code(call, info.pCode, info.codeSize, {VK_OBJECT_TYPE_SHADER_MODULE}).code;
}

void ShaderTracker::keep(VkShaderModule handle, std::shared_ptr<const std::string> code) {
  const Subject subject{VK_OBJECT_TYPE_SHADER_MODULE, reinterpret_cast<std::uintptr_t>(handle)};
  modules_.add(handle, std::make_shared<Shader>(Shader{std::move(code), subject}));
}

void ShaderTracker::set_name(const VkDebugUtilsObjectNameInfoEXT& info) {
  if (info.objectType != VK_OBJECT_TYPE_SHADER_MODULE) return;
  const std::lock_guard lock(names_mutex_);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how Vulkan passes the handle
  if (const std::shared_ptr<Shader> shader = modules_.find(reinterpret_cast<VkShaderModule>(info.objectHandle)))
    shader->subject.name = info.pObjectName ? info.pObjectName : "";
}

void ShaderTracker::add_stage(Call& call, const VkPipelineShaderStageCreateInfo& info, Stages& stages) {
  Shader shader;
  if (const std::shared_ptr<Shader> module = modules_.find(info.module)) {
    const std::lock_guard lock(names_mutex_);
    shader = *module;
  } else if (const auto* code =
                 find_in_chain<VkShaderModuleCreateInfo>(info.pNext, VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO)) {
    shader =
        check_code(call, code->pCode, code->codeSize, {VK_OBJECT_TYPE_SHADER_MODULE, 0, name_in_chain(info.pNext)});
  } else {
    stages.is_partial = true;  // the application gave only an identifier, or a binary
    return;
  }
  stages.all.push_back({std::move(shader), info.pName, info.stage, spec_values_of(info.pSpecializationInfo)});
}

std::shared_ptr<const Stages> ShaderTracker::check(Call& call, const VkGraphicsPipelineCreateInfo& info) {
  const auto* linked =
      find_in_chain<VkPipelineLibraryCreateInfoKHR>(info.pNext, VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR);
  const auto libraries = linked ? std::span(linked->pLibraries, linked->libraryCount) : std::span<const VkPipeline>();
  const auto* subsets = find_in_chain<VkGraphicsPipelineLibraryCreateInfoEXT>(
      info.pNext, VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT);
  const VkFlags own = subsets                                  ? subsets->flags
                      : is_library(info) || !libraries.empty() ? 0
                                                               : kEarlyStages | kFragmentStage;

  Stages stages;
  // Without a subset that has shaders, pStages is ignored, and may point anywhere.
  if ((own & (kEarlyStages | kFragmentStage)) != 0)
    for (const VkPipelineShaderStageCreateInfo& stage : std::span(info.pStages, info.stageCount))
      if ((own & (stage.stage == VK_SHADER_STAGE_FRAGMENT_BIT ? kFragmentStage : kEarlyStages)) != 0)
        add_stage(call, stage, stages);
  std::size_t sources = stages.all.empty() ? 0 : 1;
  const bool has_own_stages = sources != 0;
  for (const VkPipeline handle : libraries) {
    const std::shared_ptr<const Stages> library = libraries_.find(handle);
    stages.is_partial |= !library || library->is_partial;
    if (!library || library->all.empty()) continue;
    stages.all.insert(stages.all.end(), library->all.begin(), library->all.end());
    ++sources;
  }
  if (has_own_stages || sources > 1) {
    const bool is_fragment_alone = stages.all.size() == 1 && stages.all[0].kind == VK_SHADER_STAGE_FRAGMENT_BIT;
    call.fails |=
        checker_.check_stages(call.name, stages.all, stages.is_partial || (is_library(info) && is_fragment_alone));
  }
  if (!is_library(info)) return nullptr;
  for (Stage& stage : stages.all) stage.is_from_library = true;
  return std::make_shared<Stages>(std::move(stages));
}

void ShaderTracker::check_stages(Call& call, std::span<const VkPipelineShaderStageCreateInfo> infos, bool is_partial) {
  Stages stages{.is_partial = is_partial};
  for (const VkPipelineShaderStageCreateInfo& info : infos) add_stage(call, info, stages);
  call.fails |= checker_.check_stages(call.name, stages.all, stages.is_partial);
}

std::shared_ptr<const Stages> ShaderTracker::check(Call& call, const VkComputePipelineCreateInfo& info) {
  check_stages(call, {&info.stage, 1}, false);
  return nullptr;
}

// Ray tracing libraries are not kept: only a warning on payloads could come of linking them.
std::shared_ptr<const Stages> ShaderTracker::check(Call& call, const VkRayTracingPipelineCreateInfoKHR& info) {
  check_stages(call, {info.pStages, info.stageCount}, is_library(info) || info.pLibraryInfo);
  return nullptr;
}

std::shared_ptr<const Stages> ShaderTracker::check(Call& call, const VkRayTracingPipelineCreateInfoNV& info) {
  check_stages(call, {info.pStages, info.stageCount}, false);
  return nullptr;
}

void ShaderTracker::check(Call& call, std::span<const VkShaderCreateInfoEXT> shaders) {
  constexpr auto kShaderObject = static_cast<VkObjectType>(1000482000);
  std::vector<Stage> linked;
  for (const VkShaderCreateInfoEXT& info : shaders) {
    if (info.codeType != VK_SHADER_CODE_TYPE_SPIRV_EXT) continue;
    Stage stage{check_code(call, info.pCode, info.codeSize, {kShaderObject}), info.pName, info.stage,
                spec_values_of(info.pSpecializationInfo)};
    if ((info.flags & VK_SHADER_CREATE_LINK_STAGE_BIT_EXT) != 0) {
      linked.push_back(std::move(stage));
    } else {
      call.fails |= checker_.check_stages(call.name, {&stage, 1}, true);
    }
  }
  // Linked stages have no gaps, so they are a whole pipeline if they have its first and last stages.
  VkShaderStageFlags kinds = 0;
  for (const Stage& stage : linked) kinds |= stage.kind;
  const bool is_whole = (kinds & (VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_TASK_BIT_NV)) != 0 &&
                        (kinds & VK_SHADER_STAGE_FRAGMENT_BIT) != 0;
  call.fails |= checker_.check_stages(call.name, linked, !is_whole);
}

}  // namespace irvet::layer
