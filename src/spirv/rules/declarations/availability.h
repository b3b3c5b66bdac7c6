#pragma once

#include "spirv/module/module.h"

namespace irvet::spirv {

/// Whether the module declares an extension that brings `token` to versions before its first.
bool has_extension_for(const Module& module, const Token& token);

}  // namespace irvet::spirv
