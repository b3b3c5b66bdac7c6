// The minimum target that a module needs.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "irvet/report.h"

namespace irvet {

struct Requirement {
  std::string kind;           ///< such as "version", "profile", "extension", "level" or "feature"
  std::string value;          ///< such as "pro_int"; alternatives are joined by " or "
  std::vector<Note> reasons;  ///< the first places that need it
};

/// The device resources that one entry point uses.
struct EntryPointUsage {
  std::string name;
  std::string stage;
  std::vector<std::uint32_t> workgroup_size;  ///< x, y and z; empty for a stage that has none
  std::uint64_t shared_memory_bytes = 0;
  std::uint64_t push_constant_bytes = 0;
};

namespace vulkan {
struct ModuleNeeds;
}

struct Requirements {
  std::vector<Requirement> needs;
  std::vector<EntryPointUsage> entry_points;
  std::vector<std::string> flags;                           ///< the arguments of `irvet check` that select this target
  std::shared_ptr<const vulkan::ModuleNeeds> vulkan_needs;  ///< for `vulkan_profile`; null unless it is a Vulkan shader
};

}  // namespace irvet
