// A module as a picture.
#pragma once

#include "base/drawing.h"
#include "spirv/module/module.h"

namespace irvet::spirv {

/// Draws the control flow of each function and the operators of each graph, valid or not.
void draw_module(const Module& module, Locator& locator, Drawing& drawing);

}  // namespace irvet::spirv
