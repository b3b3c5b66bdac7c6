#include "vulkan/device_check.h"

#include <algorithm>

#include "base/brief.h"
#include "vulkan/need_text.h"

namespace irvet::vulkan {
namespace {

constexpr Rule kSelectedEntryPoint{"spirv.device.entry-point",
                                   "A module must have an entry point that --entry-point names", "Vulkan, Pipelines",
                                   RuleTier::Reference, "VUID-VkPipelineShaderStageCreateInfo-pName-00707"};

/// What has been reported as missing on one device. One missing extension often fails many needs.
class Reported {
 public:
  void add(const Need& need, const Device& device) {
    for (const Test test : need.any_of) {
      if (need.amount && !is_mask(info_of(test.fact).kind)) continue;  // another entry point may exceed a limit too
      mark(test.fact);
      if (device.defines(test.fact)) continue;
      for (const Structure& structure : all_structures())
        if (structure.provider.fact != Fact::apiVersion && structure.find(test.fact)) mark(structure.provider.fact);
    }
  }

  bool explains(const Need& need, const Device& device) const {
    if (facts_.none() || need.any_of.empty()) return false;
    return std::ranges::all_of(need.any_of, [&](Test test) {
      const Test gate = info_of(test.fact).gate;
      if (has(test.fact) || (has(gate.fact) && !device.has(gate))) return true;
      return !device.defines(test.fact) && std::ranges::any_of(all_structures(), [&](const Structure& structure) {
        return has(structure.provider.fact) && structure.provider.fact != Fact::apiVersion && structure.find(test.fact);
      });
    });
  }

 private:
  void mark(Fact fact) { facts_.set(static_cast<std::size_t>(fact)); }
  bool has(Fact fact) const { return facts_[static_cast<std::size_t>(fact)]; }

  std::bitset<kFactCount> facts_;
};

void compare(Checker& checker, std::span<const Need> needs) {
  const auto& devices = checker.sink().options().devices;
  std::vector<Reported> reported;
  for (const Need& need : needs) {
    std::optional<NeedText> text;
    for (std::size_t i = 0; i < devices.size(); ++i) {
      const Device& device = *devices[i];
      if (need.is_met_by(device)) continue;
      reported.resize(devices.size());
      if (reported[i].explains(need, device)) continue;
      if (!text) text.emplace(checker.module, need);
      const Finding finding =
          checker.sink().report({*need.rule, need.kind->vuid}, need.place, "{}", OnDevice{*text, device});
      if (finding.is_kept()) text->add_details(finding, device);
      if (finding.is_error()) reported[i].add(need, device);
    }
  }
}

}  // namespace

std::vector<const EntryPoint*> select_entry_points(Checker& checker, std::span<const std::string> names,
                                                   StageSet stages) {
  const auto& all = checker.module.entry_points;
  std::vector<const EntryPoint*> entries;
  for (const EntryPoint& entry : all)
    if (stages.contains(entry.stage) && (names.empty() || std::ranges::find(names, entry.name) != names.end()))
      entries.push_back(&entry);
  // A faulty entry point has its own error.
  if (!entries.empty() || all.size() != checker.module.entry_point_insts.size()) return entries;
  const Finding finding = checker.sink().report(
      kSelectedEntryPoint, all.empty() ? Place() : all[0], "the module has no {}entry point{}",
      stages == StageSet::all() ? "" : describe(stages) + " ", names.empty() ? "" : " named " + join_list(names, "or"));
  if (!all.empty()) finding.help("its {} is the {}", all.size() == 1 ? "only one" : "first", all[0]);
  return entries;
}

std::vector<const EntryPoint*> selected_entry_points(Checker& checker) {
  if (checker.module.entry_points.empty() || checker.sink().options().scope == RuleScope::Module) return {};
  return select_entry_points(checker, checker.sink().options().entry_points, StageSet::all());
}

void check_devices(Checker& checker, EntryPoints entries) {
  if (checker.sink().options().devices.empty()) return;
  compare(checker, checker.analysis<NeedCollector>().collect(entries));
  if (checker.sink().options().scope == RuleScope::Module) return;
  check_combinations(checker, entries);
  check_layouts(checker);
}

extern constexpr RuleList kEntryPointRules{&kSelectedEntryPoint};

}  // namespace irvet::vulkan
