// Tint IR, as the engine sees it.
#pragma once

#include <memory>
#include <vector>

#include "base/backend.h"
#include "base/rule.h"

namespace irvet::tint {

std::unique_ptr<Backend> make_backend();
std::vector<const Rule*> all_rules();

}  // namespace irvet::tint
