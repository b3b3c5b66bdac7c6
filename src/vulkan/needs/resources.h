// The storage buffers and storage images that an entry point may write.
#pragma once

#include "vulkan/needs/collector.h"

namespace irvet::vulkan {

struct WritableResources {
  std::uint64_t count = 0;  ///< of descriptors
  Inst first;
};

/// Those that `entry` uses and that are not NonWritable.
WritableResources writable_resources(NeedCollector& needs, const EntryPoint& entry);

}  // namespace irvet::vulkan
