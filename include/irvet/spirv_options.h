// The target of a SPIR-V module. Each field corresponds to spirv-val's flag of the same name.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace irvet {

// clang-format off
enum class TargetEnv : std::uint8_t {
  Spv1_0, Spv1_1, Spv1_2, Spv1_3, Spv1_4, Spv1_5, Spv1_6,
  Vulkan1_0, Vulkan1_1, Vulkan1_1Spv1_4, Vulkan1_2, Vulkan1_3, Vulkan1_4,
  OpenCl1_2, OpenCl1_2Embedded, OpenCl2_0, OpenCl2_0Embedded, OpenCl2_1, OpenCl2_1Embedded,
  OpenCl2_2, OpenCl2_2Embedded, OpenCl3_0,
  OpenGl4_0, OpenGl4_1, OpenGl4_2, OpenGl4_3, OpenGl4_5,
};

/// The values of `--target-env`, indexed by TargetEnv.
inline constexpr std::array<std::string_view, 27> kTargetEnvNames{
    "spv1.0", "spv1.1", "spv1.2", "spv1.3", "spv1.4", "spv1.5", "spv1.6",
    "vulkan1.0", "vulkan1.1", "vulkan1.1spv1.4", "vulkan1.2", "vulkan1.3", "vulkan1.4",
    "opencl1.2", "opencl1.2embedded", "opencl2.0", "opencl2.0embedded", "opencl2.1", "opencl2.1embedded",
    "opencl2.2", "opencl2.2embedded", "opencl3.0",
    "opengl4.0", "opengl4.1", "opengl4.2", "opengl4.3", "opengl4.5",
};
// clang-format on

/// The universal limits of the specification, section 2.17.
struct SpirvLimits {
  std::uint32_t max_struct_members = 16383;
  std::uint32_t max_struct_depth = 255;
  std::uint32_t max_local_variables = 524287;
  std::uint32_t max_global_variables = 65535;
  std::uint32_t max_switch_branches = 16383;
  std::uint32_t max_function_args = 255;
  std::uint32_t max_control_flow_nesting_depth = 1023;
  std::uint32_t max_access_chain_indexes = 255;
  std::uint32_t max_id_bound = 4194303;
};

/// The size and alignment, in bytes, of one kind of descriptor in a descriptor heap.
struct DescriptorLayout {
  std::uint32_t size = 0;
  std::uint32_t alignment = 0;
};

struct SpirvOptions {
  TargetEnv target_env = TargetEnv::Spv1_6;
  SpirvLimits limits;
  bool relax_logical_pointer = false;
  bool relax_block_layout = false;
  bool uniform_buffer_standard_layout = false;
  bool scalar_block_layout = false;
  bool workgroup_scalar_block_layout = false;
  bool skip_block_layout = false;
  bool relax_struct_store = false;
  bool allow_localsizeid = false;
  bool allow_offset_texture_operand = false;
  bool allow_vulkan_32_bit_bitwise = false;
  bool before_hlsl_legalization = false;
  std::optional<DescriptorLayout> buffer_descriptor_layout;
  std::optional<DescriptorLayout> image_descriptor_layout;
  std::optional<DescriptorLayout> sampler_descriptor_layout;
  std::optional<DescriptorLayout> tensor_descriptor_layout;
  /// For testing irvet itself: false takes the general path everywhere, which must give the same findings.
  bool fast_paths = true;
};

}  // namespace irvet
