// The IRs that this build holds, and their rules.
#pragma once

#include <memory>
#include <vector>

#include "base/backend.h"

namespace irvet::engine {

/// Null for an IR that was left out of this build.
std::unique_ptr<Backend> make_backend(Ir ir);

/// Every rule of this build, sorted by id.
std::vector<const Rule*> all_rules();

}  // namespace irvet::engine
