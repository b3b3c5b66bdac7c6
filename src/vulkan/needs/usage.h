// The workgroup size and the memory that an entry point uses.
#pragma once

#include "vulkan/needs/collector.h"

namespace irvet::vulkan {

struct WorkgroupSize {
  std::array<std::uint64_t, 3> sizes;
  Inst source;  ///< the execution mode or the WorkgroupSize constant

  std::uint64_t invocations() const;
};

/// Nothing if the stage has no workgroups, or the module does not determine their size.
std::optional<WorkgroupSize> workgroup_size_of(Checker& checker, const EntryPoint& entry);

struct MemoryUse {
  std::uint64_t bytes = 0;
  Inst largest;  ///< variable
};

/// The memory of the variables in `storage` that `entry` uses.
MemoryUse memory_use(NeedCollector& needs, const EntryPoint& entry, StorageClass storage);

}  // namespace irvet::vulkan
