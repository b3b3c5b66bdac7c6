// Running the rules on a graph.
#pragma once

#include "base/sink.h"
#include "irvet/requirements.h"
#include "tosa/graph/graph.h"

namespace irvet::tosa {

/// Checks against the sink's options, over the graph's `tosa.target_env` or else over `default_target`.
/// The caller locates the findings.
void check_graph(const Graph& graph, Origin& origin, Features default_target, Sink& sink);

/// The least target that the graph needs. Faults that no target would allow go to the sink.
Requirements requirements_of(const Graph& graph, Origin& origin, Sink& sink);

}  // namespace irvet::tosa
