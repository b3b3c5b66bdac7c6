// Drawings in Graphviz's language.
#pragma once

#include <string>

#include "base/drawing.h"

namespace irvet::report {

std::string to_dot(const Drawing& drawing);

}  // namespace irvet::report
