#pragma once

#include "spirv/module/module.h"

namespace irvet::spirv {

/// The least SPIR-V version that `extension` may be declared in.
Version least_version(Extension extension);

/// Whether the module declares an extension that brings `token` to versions before its first.
bool has_extension_for(const Module& module, const Token& token);

}  // namespace irvet::spirv
