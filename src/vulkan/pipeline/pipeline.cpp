#include "vulkan/pipeline/pipeline.h"

#include <deque>

#include "spirv/loaded_module.h"
#include "vulkan/device_check.h"
#include "vulkan/pipeline/stage.h"
#include "vulkan/stage_flags.h"

namespace irvet::vulkan {
namespace {

constexpr Rule kPipelineLimit{
    "spirv.limit.pipeline",
    "Comparing the stages of a pipeline must take at most a million steps, in types at most 512 deep",
    "A limit of irvet", RuleTier::Essential};

/// The flags of vendors' stages, such as cluster culling, have no execution model of their own, and select any.
StageSet stages_of_flags(std::uint32_t flags) {
  StageSet stages;
  for (std::size_t bit = 0; bit < std::size(kStagesOfBit); ++bit)
    if ((flags >> bit & 1) != 0) stages = stages | kStagesOfBit[bit];
  return stages.empty() ? StageSet::all() : stages;
}

/// Locates the findings of one input, whose notes may point into the others.
class PipelineLocator : public Locator {
 public:
  PipelineLocator(std::span<const PipelineMember> members, std::deque<LoadedModule>& modules, std::size_t own)
      : members_(members), modules_(modules), own_(own) {}

  Location locate(Place place) override {
    const std::uint64_t number = place.offset >> Stage::kInputShift;
    const std::size_t input = number == 0 ? own_ : number - 1;
    Location location = modules_[input].locator().locate({place.offset - (number << Stage::kInputShift), place.length});
    if (input != own_) location.file = members_[input].name;
    return location;
  }

 private:
  std::span<const PipelineMember> members_;
  std::deque<LoadedModule>& modules_;
  std::size_t own_;
};

void check_between_stages(LinkedStages& stages) {
  link_stages(stages);
  for (std::size_t i = 1; i < stages.graphics.size(); ++i) {
    const Stage& producer = *stages.graphics[i - 1];
    const Stage& consumer = *stages.graphics[i];
    if (!are_adjacent(stages, producer, consumer)) continue;
    check_locations(producer, consumer, stages.budget);
    check_built_in_inputs(producer, consumer);
  }
  check_point_size(stages);
  check_execution_modes(stages);
  check_payloads(stages);
  check_descriptors(stages);
  if (stages.budget.is_exhausted())
    stages.all.back().sink().report(
        kPipelineLimit, stages.all.back().entry,
        "the stages have too many variables to compare, or types that are too large or too deeply nested");
}

class VulkanPipelineBackend : public PipelineBackend {
 public:
  explicit VulkanPipelineBackend(const GraphRules* graph_rules) : graph_rules_(graph_rules) {}

  void check(std::span<const PipelineMember> members, bool is_partial) override {
    while (modules_.size() < members.size()) modules_.emplace_back();
    LinkedStages stages{.is_complete = !is_partial};
    for (std::size_t input = 0; input < members.size(); ++input) {
      const std::vector<const EntryPoint*> entries = check_member(members[input], modules_[input]);
      if (entries.empty()) stages.is_complete = false;
      for (const EntryPoint* entry : entries) stages.all.push_back({modules_[input].checker, *entry, input});
    }
    check_between_stages(stages);
    for (std::size_t input = 0; input < members.size(); ++input) {
      PipelineLocator locator(members, modules_, input);
      members[input].sink.locate(locator);
    }
  }

 private:
  /// Checks what concerns one module alone, and returns its entry points that are stages.
  std::vector<const EntryPoint*> check_member(const PipelineMember& member, LoadedModule& loaded) const {
    Sink& sink = member.sink;
    const Options& options = sink.options();
    if (!loaded.check(member.input, sink)) return {};
    std::vector<const EntryPoint*> entries;
    if (options.scope != RuleScope::Module) {
      std::vector<SpecValue> values = options.spec_values;
      values.insert(values.end(), member.given.spec_values.begin(), member.given.spec_values.end());
      loaded.specialize(values, sink);
      const std::string& name = member.given.entry_point;
      entries =
          select_entry_points(loaded.checker, name.empty() ? std::span(options.entry_points) : std::span(&name, 1),
                              stages_of_flags(member.given.stage));
    }
    check_devices(loaded.checker, entries);
    if (graph_rules_ && options.scope != RuleScope::Pipeline)
      graph_rules_->check(loaded.module, loaded.locator(), sink);
    return entries;
  }

  const GraphRules* graph_rules_;
  std::deque<LoadedModule> modules_;  // by input; kept for the next pipeline
};

}  // namespace

std::unique_ptr<PipelineBackend> make_pipeline_backend(const GraphRules* graph_rules) {
  return std::make_unique<VulkanPipelineBackend>(graph_rules);
}

extern constexpr RuleList kPipelineRules{&kPipelineLimit};

}  // namespace irvet::vulkan
