// Runs the SPIR-V rules on the modules of a VGF file. It is built only where both IRs are.
#pragma once

#include <memory>

#include "base/backend.h"

namespace irvet::engine {

/// Passes every other format on to `tosa`.
std::unique_ptr<Backend> with_vgf_modules(std::unique_ptr<Backend> tosa);

extern const RuleList kVgfJoinRules;

}  // namespace irvet::engine
