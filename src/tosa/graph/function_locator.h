// Adds the enclosing function to the locations that a reader gives.
#pragma once

#include <string>

#include "tosa/graph/graph.h"

namespace irvet::tosa {

/// Such as "@main"; empty if `op` has no such attribute.
std::string symbol_name(Op op, Key key = Key::SymName);

class FunctionLocator : public Locator {
 public:
  FunctionLocator(const Graph& graph, Locator& reader) : graph_(graph), reader_(reader) {}
  Location locate(Place place) override;

 private:
  Op op_before(Place place, const Location& location);

  const Graph& graph_;
  Locator& reader_;
  OpFinder finder_;
};

}  // namespace irvet::tosa
