// The minimum target that a SPIR-V module needs.
#pragma once

#include "irvet/requirements.h"
#include "spirv/loaded_module.h"

namespace irvet::vulkan {

/// For a module that has been read. Its errors go to `sink` if no target accepts it.
Requirements find_requirements(spirv::LoadedModule& loaded, Sink& sink);

}  // namespace irvet::vulkan
