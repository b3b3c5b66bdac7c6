// A module as a picture.
#pragma once

#include "base/drawing.h"
#include "tint/ir/module.h"

namespace irvet::tint {

/// Draws the control flow of each function, valid or not. The module must have been read from text.
void draw_module(const Module& module, Locator& locator, Drawing& drawing);

}  // namespace irvet::tint
