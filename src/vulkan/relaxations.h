// The flags of SpirvOptions that stand for a feature of the device.
#pragma once

#include "irvet/spirv_options.h"
#include "vulkan/device/need.h"

namespace irvet::vulkan {

struct Relaxation {
  bool SpirvOptions::* option;
  std::string_view flag;
  NeedKind need;
};

/// A layout comes before those that it includes.
// clang-format off
inline constexpr Relaxation kRelaxations[] = {
    {&SpirvOptions::scalar_block_layout,            "--scalar-block-layout",            {.any_of = {Fact::scalarBlockLayout}}},
    {&SpirvOptions::uniform_buffer_standard_layout, "--uniform-buffer-standard-layout", {.any_of = {Fact::uniformBufferStandardLayout}}},
    {&SpirvOptions::relax_block_layout,             "--relax-block-layout",             {.any_of = {vulkan_1(1), Fact::KHR_relaxed_block_layout}}},
    {&SpirvOptions::workgroup_scalar_block_layout,  "--workgroup-scalar-block-layout",  {.any_of = {Fact::workgroupMemoryExplicitLayoutScalarBlockLayout}}},
    {&SpirvOptions::allow_localsizeid,              "--allow-localsizeid",              {.any_of = {Fact::maintenance4}}},
    {&SpirvOptions::allow_offset_texture_operand,   "--allow-offset-texture-operand",   {.any_of = {Fact::maintenance8}}},
    {&SpirvOptions::allow_vulkan_32_bit_bitwise,    "--allow-vulkan-32-bit-bitwise",    {.any_of = {Fact::maintenance9}}},
};
// clang-format on

/// The block layout rules decide which of these a module needs. The others are ordinary needs too.
inline constexpr std::span kLayoutRelaxations = std::span(kRelaxations).first<4>();

inline Need need_of(const Relaxation& relaxation) { return {nullptr, &relaxation.need, relaxation.need.any_of}; }

}  // namespace irvet::vulkan
