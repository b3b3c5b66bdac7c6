#pragma once

#include "spirv/module/module.h"

namespace irvet::spirv {

/// Whether the module declares an extension that enables `token` before its first core version.
bool has_extension_for(const Module& module, const Token& token);

}  // namespace irvet::spirv
