// Running the rules on a graph.
#pragma once

#include "base/sink.h"
#include "irvet/requirements.h"
#include "tosa/graph/graph.h"

namespace irvet::tosa {

/// The target is the graph's `tosa.target_env`, or else `default_target`; the sink's options override its fields.
/// The caller locates the findings.
void check_graph(const Graph& graph, Origin& origin, Features default_target, Sink& sink);

/// The minimum target that the graph needs. Faults that no target would allow go to the sink.
Requirements requirements_of(const Graph& graph, Origin& origin, Sink& sink);

}  // namespace irvet::tosa
