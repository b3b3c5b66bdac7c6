// Block layouts on each device. The module's own rules have run with every layout allowed; here only the layout rules
// run again, once for each kind of device that allows less.
#include <algorithm>

#include "spirv/check/topic.h"
#include "vulkan/device_check.h"
#include "vulkan/need_text.h"
#include "vulkan/relaxations.h"

namespace irvet {
namespace spirv {
extern const Topic kBlockLayoutTopic, kPointerLayoutTopic;
}

namespace vulkan {
namespace {

struct DescriptorRow {
  std::optional<DescriptorLayout> SpirvOptions::* option;
  Fact size;
  Fact alignment;
};

constexpr DescriptorRow kDescriptorRows[] = {
    {&SpirvOptions::buffer_descriptor_layout, Fact::bufferDescriptorSize, Fact::bufferDescriptorAlignment},
    {&SpirvOptions::image_descriptor_layout, Fact::imageDescriptorSize, Fact::imageDescriptorAlignment},
    {&SpirvOptions::sampler_descriptor_layout, Fact::samplerDescriptorSize_DescriptorHeapPropertiesEXT,
     Fact::samplerDescriptorAlignment},
    {&SpirvOptions::tensor_descriptor_layout, Fact::tensorDescriptorSize_DescriptorHeapTensorPropertiesARM,
     Fact::tensorDescriptorAlignment},
};

/// A bit for each of kLayoutRelaxations.
using LayoutSet = Word;
constexpr LayoutSet kAllLayouts = (1U << kLayoutRelaxations.size()) - 1;

LayoutSet layouts_of(const Device& device) {
  LayoutSet set = 0;
  for (std::size_t i = 0; i < kLayoutRelaxations.size(); ++i)
    if (need_of(kLayoutRelaxations[i]).is_met_by(device)) set |= 1U << i;
  return set;
}

/// Runs the layout rules alone, and keeps the findings that the module's own rules did not have.
class LayoutTrial {
 public:
  /// The descriptor sizes are those of `device`, if there is one.
  LayoutTrial(Checker& checker, LayoutSet layouts, const Device* device) {
    Sink& main = checker.sink();
    options_.strictness = main.options().strictness;
    options_.spirv = main.options().spirv;
    options_.spirv.target_env = TargetEnv::Vulkan1_0;
    for (std::size_t i = 0; i < kLayoutRelaxations.size(); ++i)
      options_.spirv.*kLayoutRelaxations[i].option = (layouts >> i & 1) != 0;
    for (const auto& [option, size, alignment] : kDescriptorRows)
      if (device && device->states(size) && device->states(alignment))
        options_.spirv.*option = {static_cast<Word>((*device)[size]), static_cast<Word>((*device)[alignment])};
    sink_.drop_repeats_of(main);
    checker.begin(sink_);
    run_topic(checker, kPointerLayoutTopic);
    run_topic(checker, kBlockLayoutTopic);
    checker.begin(main);
  }

  const auto& findings() const { return sink_.pending(); }

 private:
  static void run_topic(Checker& checker, const Topic& topic) {
    if (!topic.applies(checker)) return;
    for (Inst inst = checker.module.first_inst(); inst && !topic.instructions.empty(); inst = inst.next())
      for (const InstructionCheck& row : topic.instructions)
        if (!inst.is_faulty() && std::ranges::find(row.ops, inst.op()) != row.ops.end()) row.check(checker, inst);
    if (topic.whole_module) topic.whole_module(checker);
  }

  Options options_;
  Sink sink_{options_};
};

/// The weakest missing relaxation that would remove all findings; null if none would.
const Relaxation* find_obstacle(Checker& checker, LayoutSet layouts, const Device* device) {
  for (std::size_t i = kLayoutRelaxations.size(); i-- > 0;) {
    const LayoutSet before = std::exchange(layouts, layouts | 1U << i);
    if (layouts != before && LayoutTrial(checker, layouts, device).findings().empty()) return &kLayoutRelaxations[i];
  }
  return nullptr;
}

void report_on_device(Sink& sink, const PendingDiagnostic& found, const Relaxation* obstacle, const Device& device) {
  if (found.vuid.find("DescriptorAlignment") != std::string::npos) return;  // that is a need
  const Rule& rule = **std::ranges::find(kBlockLayoutTopic.rules, found.rule, &Rule::id);
  const RuleTier tier = found.severity == Severity::Error ? RuleTier::Reference : RuleTier::Tolerated;
  const std::string cause = obstacle ? "; this layout needs " + describe_lack(need_of(*obstacle), device)
                                     : ", with the descriptor sizes of " + device.name;
  const Finding finding = sink.report({rule, tier, found.vuid}, found.place, "{}{}", found.message, cause);
  finding.on_device(device.name, obstacle ? obstacle_of(need_of(*obstacle)) : "descriptor sizes");
  for (const auto& note : found.notes) finding.note(note.place, "{}", note.message);
  if (!found.details) return;
  for (const Place place : found.details->declarations) finding.declared_at(place);
  finding.table(found.details->table);
}

}  // namespace

void check_layouts(Checker& checker) {
  const auto& devices = checker.sink().options().devices;
  const bool has_heaps = checker.has(Capability::DescriptorHeapEXT);
  LayoutSet common = kAllLayouts;
  for (const auto& device : devices) common &= layouts_of(*device);
  if (!has_heaps && (common == kAllLayouts || LayoutTrial(checker, common, nullptr).findings().empty())) return;

  std::array<std::optional<LayoutTrial>, kAllLayouts + 1> trials;
  std::array<const Relaxation*, kAllLayouts + 1> obstacles{};
  for (const auto& device : devices) {
    const LayoutSet layouts = layouts_of(*device);
    if (!trials[layouts] || has_heaps) {
      const Device* sizes = has_heaps ? device.get() : nullptr;
      if (!trials[layouts].emplace(checker, layouts, sizes).findings().empty())
        obstacles[layouts] = find_obstacle(checker, layouts, sizes);
    }
    for (const auto& found : trials[layouts]->findings())
      report_on_device(checker.sink(), *found, obstacles[layouts], *device);
  }
}

}  // namespace vulkan
}  // namespace irvet
