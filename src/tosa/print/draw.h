// A model as a picture.
#pragma once

#include "base/drawing.h"
#include "tosa/graph/graph.h"

namespace irvet::tosa {

/// Draws the operators, valid or not, with the types of their results.
void draw_graph(const Graph& graph, Locator& locator, Drawing& drawing);

}  // namespace irvet::tosa
