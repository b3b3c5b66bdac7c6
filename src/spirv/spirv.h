// SPIR-V, as the engine sees it.
#pragma once

#include <memory>
#include <vector>

#include "base/backend.h"

namespace irvet::spirv {

std::unique_ptr<Backend> make_backend();
std::vector<const Rule*> all_rules();

}  // namespace irvet::spirv
