// SPIR-V, as the engine sees it.
#pragma once

#include <memory>
#include <vector>

#include "base/backend.h"

namespace irvet::spirv {

class Checker;
class LoadedModule;
struct Module;

/// Rules for the operators in graphs, which are another IR's. They run after SPIR-V's own.
struct GraphRules {
  void (*check)(const Module& module, Locator& locator, Sink& sink);
  void (*add_requirements)(const Module& module, Locator& locator, Sink& sink, Requirements& found);
};

/// What depends on Vulkan's devices. It builds on SPIR-V, so it is passed in.
struct VulkanRules {
  void (*check)(Checker& checker);
  Requirements (*requirements)(LoadedModule& loaded, Sink& sink);
};

std::unique_ptr<Backend> make_backend(const VulkanRules& vulkan_rules, const GraphRules* graph_rules = nullptr);
std::vector<const Rule*> all_rules();

}  // namespace irvet::spirv
