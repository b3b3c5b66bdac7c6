#include "device_target.h"

#include <stdexcept>
#include <vector>

#include "irvet/device.h"
#include "irvet/validator.h"

namespace irvet::fuzz {
namespace {

/// Its needs take part in the arithmetic on a device's limits.
constexpr std::string_view kShader = R"(
  OpCapability MeshShadingEXT
  OpCapability CooperativeMatrixKHR
  OpCapability VulkanMemoryModel
  OpCapability DescriptorHeapEXT
  OpExtension "SPV_EXT_mesh_shader"
  OpExtension "SPV_KHR_cooperative_matrix"
  OpExtension "SPV_EXT_descriptor_heap"
  OpExtension "SPV_KHR_untyped_pointers"
  OpMemoryModel Logical Vulkan
  OpEntryPoint MeshEXT %mesh "mesh" %color
  OpEntryPoint GLCompute %compute "compute" %shared
  OpExecutionMode %mesh LocalSize 96 1 1
  OpExecutionMode %mesh OutputPoints
  OpExecutionMode %mesh OutputVertices 300
  OpExecutionMode %mesh OutputPrimitivesEXT 1
  OpExecutionMode %compute LocalSize 64 1 1
  OpDecorate %color Location 3
  %void = OpTypeVoid
  %fn = OpTypeFunction %void
  %uint = OpTypeInt 32 0
  %two = OpConstant %uint 2
  %count = OpConstant %uint 300
  %matrix = OpTypeCooperativeMatrixKHR %uint %two %count %count %two
  %array = OpTypeArray %uint %count
  %to_output = OpTypePointer Output %array
  %color = OpVariable %to_output Output
  %to_shared = OpTypePointer Workgroup %array
  %shared = OpVariable %to_shared Workgroup
  %mesh = OpFunction %void None %fn
  %a = OpLabel
  OpReturn
  OpFunctionEnd
  %compute = OpFunction %void None %fn
  %b = OpLabel
  %all = OpLoad %array %shared
  OpReturn
  OpFunctionEnd
)";

}  // namespace

Report check_on_device(std::string_view json, std::string_view profile) {
  // In a block of its own, so that AddressSanitizer guards both of its ends.
  const std::vector<char> copy(json.begin(), json.end());
  Options options;
  try {
    options.devices = {parse_device({copy.data(), copy.size()}, profile), minimum_device(1)};
  } catch (const std::invalid_argument&) {
    return {};
  }
  return Validator(options).check(kShader, Format::Spvasm);
}

}  // namespace irvet::fuzz
