// Running the rules on a graph.
#pragma once

#include "base/sink.h"
#include "tosa/graph/graph.h"

namespace irvet::tosa {

class Needs;

/// What a graph does not say about itself.
struct GraphContext {
  Features default_target = kDefaultTarget;  ///< for operations whose modules have no `tosa.target_env`
  bool is_fragment = false;                  ///< a part of a module, so its symbols may be defined elsewhere
};

/// The sink's options override the fields of each target. The caller locates the findings.
void check_graph(const Graph& graph, Origin& origin, GraphContext context, Sink& sink);

/// Adds what the graph needs of a target to `needs`. Faults that no target would allow go to the sink.
void collect_needs(const Graph& graph, Origin& origin, GraphContext context, Sink& sink, Needs& needs);

/// The module that contains everything else, if there is one.
Op outermost_module(const Graph& graph);
/// The `tosa.target_env` of `module`, if it has one.
std::optional<Features> stated_target(Op module);

}  // namespace irvet::tosa
