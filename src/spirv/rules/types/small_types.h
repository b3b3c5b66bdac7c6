// What lets a module declare 8-bit and 16-bit types that it may store, but not compute with.
#pragma once

#include "spirv/check/checker.h"

namespace irvet::spirv {

inline bool stores_8_bits(const Checker& checker) {
  return checker.has(Capability::StorageBuffer8BitAccess, Capability::StoragePushConstant8,
                     Capability::WorkgroupMemoryExplicitLayout8BitAccessKHR);
}

inline bool stores_16_bits(const Checker& checker) {
  return checker.has(Capability::StorageBuffer16BitAccess, Capability::StoragePushConstant16,
                     Capability::StorageInputOutput16, Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR);
}

inline bool stores_halves(const Checker& checker) {
  return stores_16_bits(checker) || checker.has(Capability::Float16Buffer, Extension::AMD_gpu_shader_half_float,
                                                Extension::AMD_gpu_shader_half_float_fetch);
}

}  // namespace irvet::spirv
