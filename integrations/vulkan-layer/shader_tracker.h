// Follows one device's shader modules and pipeline libraries, and finds the stages in what the application creates.
#pragma once

#include "handle_map.h"
#include "shader_checker.h"

namespace irvet::layer {

/// What checking one call has found so far.
struct Call {
  const char* name;
  bool fails = false;  ///< a callback asked for that
};

class ShaderTracker {
 public:
  explicit ShaderTracker(ShaderChecker& checker) : checker_(checker) {}

  /// These check what is about to be created. The results are for `keep`.
  std::shared_ptr<const std::string> check(Call& call, const VkShaderModuleCreateInfo& info);
  /// Null unless it is a library.
  std::shared_ptr<const Stages> check(Call& call, const VkGraphicsPipelineCreateInfo& info);
  std::shared_ptr<const Stages> check(Call& call, const VkComputePipelineCreateInfo& info);
  std::shared_ptr<const Stages> check(Call& call, const VkRayTracingPipelineCreateInfoKHR& info);
  std::shared_ptr<const Stages> check(Call& call, const VkRayTracingPipelineCreateInfoNV& info);
  void check(Call& call, std::span<const VkShaderCreateInfoEXT> shaders);

  void keep(VkShaderModule handle, std::shared_ptr<const std::string> code);
  void keep(VkPipeline handle, std::shared_ptr<const Stages> library) { libraries_.add(handle, std::move(library)); }
  void forget(VkShaderModule handle) { modules_.remove(handle); }
  void forget(VkPipeline handle) { libraries_.remove(handle); }
  void set_name(const VkDebugUtilsObjectNameInfoEXT& info);

 private:
  Shader check_code(Call& call, const void* code, std::size_t size, Subject subject);
  void add_stage(Call& call, const VkPipelineShaderStageCreateInfo& info, Stages& stages);
  void check_stages(Call& call, std::span<const VkPipelineShaderStageCreateInfo> infos, bool is_partial);

  ShaderChecker& checker_;
  HandleMap<VkShaderModule, Shader> modules_;
  HandleMap<VkPipeline, const Stages> libraries_;
  std::mutex names_mutex_;  // a module can be renamed while another thread makes a pipeline from it
};

}  // namespace irvet::layer
