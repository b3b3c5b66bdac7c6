// SPIR-V, as the engine sees it.
#pragma once

#include <memory>
#include <vector>

#include "base/backend.h"

namespace irvet::spirv {

struct Module;

/// Rules for the operators in graphs, which are another IR's. They run after SPIR-V's own.
struct GraphRules {
  void (*check)(const Module& module, Locator& locator, Sink& sink);
  void (*add_requirements)(const Module& module, Locator& locator, Sink& sink, Requirements& found);
};

std::unique_ptr<Backend> make_backend(const GraphRules* graph_rules = nullptr);
std::vector<const Rule*> all_rules();

}  // namespace irvet::spirv
