// TOSA: MLIR text and bytecode, and flatbuffers.
#pragma once

#include <memory>
#include <vector>

#include "base/backend.h"
#include "base/rule.h"

namespace irvet::tosa {

std::unique_ptr<Backend> make_backend();
std::vector<const Rule*> all_rules();

}  // namespace irvet::tosa
