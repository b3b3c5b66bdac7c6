#include "spirv/spirv.h"

#include "spirv/check/topic.h"
#include "spirv/loaded_module.h"
#include "spirv/print/disassembler.h"
#include "spirv/print/draw.h"

namespace irvet::spirv {
namespace {

class SpirvBackend : public Backend {
 public:
  SpirvBackend(const VulkanRules& vulkan_rules, const GraphRules* graph_rules)
      : vulkan_rules_(vulkan_rules), graph_rules_(graph_rules) {}

  void check(Input input, Sink& sink) override {
    run_checks(input, sink);
    sink.locate(loaded_.locator());
  }

  void draw(Input input, Sink& sink, Drawing& drawing) override {
    if (run_checks(input, sink)) {
      draw_module(module_, loaded_.locator(), drawing);
      drawing.mark(sink, loaded_.locator());
    }
    sink.locate(loaded_.locator());
  }

  Requirements requirements(Input input, Sink& sink) override {
    Requirements found;
    with_module(input, sink, [&](Locator& locator) {
      found = vulkan_rules_.requirements(loaded_, sink);
      if (graph_rules_) graph_rules_->add_requirements(module_, locator, sink, found);
    });
    return found;
  }

  void print(Input input, Sink& sink, const TextWriter& write) override {
    // Errors that leave the module readable are not reported.
    Options options = sink.options();
    options.max_errors = 1;
    Sink discarded(options);
    bool is_readable = false;
    with_module(input, discarded, [&](Locator& /*locator*/) {
      is_readable = true;
      disassemble(module_, options.number_instructions, write);
    });
    if (!is_readable) with_module(input, sink, [](Locator& /*locator*/) {});
  }

 private:
  /// Returns false if the input is damaged. The caller locates the findings.
  bool run_checks(Input input, Sink& sink) {
    const Options& options = sink.options();
    if (!loaded_.check(input, sink)) return false;
    const bool is_specialized = !options.spec_values.empty() || !options.devices.empty();
    if (is_specialized && options.scope != RuleScope::Module) loaded_.specialize(options.spec_values, sink);
    const bool selects = !options.devices.empty() || !options.entry_points.empty();
    if (selects) vulkan_rules_.check(loaded_.checker);
    if (graph_rules_ && options.scope != RuleScope::Pipeline) graph_rules_->check(module_, loaded_.locator(), sink);
    return true;
  }

  /// Reads `input`, calls `use` unless it is damaged, and locates the findings.
  template <typename Use>
  void with_module(Input input, Sink& sink, Use use) {
    if (loaded_.read(input, sink)) use(loaded_.locator());
    sink.locate(loaded_.locator());
  }

  const VulkanRules& vulkan_rules_;
  const GraphRules* graph_rules_;
  LoadedModule loaded_;
  Module& module_ = loaded_.module;
};

}  // namespace

std::unique_ptr<Backend> make_backend(const VulkanRules& vulkan_rules, const GraphRules* graph_rules) {
  return std::make_unique<SpirvBackend>(vulkan_rules, graph_rules);
}

#define IRVET_RULES(list) extern const RuleList list;
#include "spirv/rules.def"

std::vector<const Rule*> all_rules() {
  std::vector<const Rule*> rules;
#define IRVET_RULES(list) rules.insert(rules.end(), list);
#include "spirv/rules.def"
  for (const Topic* topic : all_topics()) rules.insert(rules.end(), topic->rules);
  return rules;
}

}  // namespace irvet::spirv
