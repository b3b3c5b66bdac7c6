// The only unit that knows which IRs are built.
#include "engine/registry.h"

#include <algorithm>
#include <iterator>

#include "base/suggest.h"
#include "engine/input_rules.h"
#include "report/names.h"

#ifdef IRVET_WITH_SPIRV
#include "spirv/spirv.h"
#include "vulkan/pipeline/pipeline.h"
#include "vulkan/vulkan.h"
#endif
#ifdef IRVET_WITH_TINT
#include "tint/tint.h"
#endif
#ifdef IRVET_WITH_TOSA
#include "tosa/tosa.h"
#endif
#if defined(IRVET_WITH_SPIRV) && defined(IRVET_WITH_TOSA)
#include "engine/graph_join.h"
#include "engine/vgf_join.h"
#endif

namespace irvet::engine {

const char* version() { return IRVET_VERSION; }

std::unique_ptr<PipelineBackend> make_pipeline_backend() {
#if defined(IRVET_WITH_SPIRV) && defined(IRVET_WITH_TOSA)
  return vulkan::make_pipeline_backend(&kTosaGraphRules);
#elif defined(IRVET_WITH_SPIRV)
  return vulkan::make_pipeline_backend();
#else
  return nullptr;
#endif
}

std::unique_ptr<Backend> make_backend([[maybe_unused]] Ir ir) {
#if defined(IRVET_WITH_SPIRV) && defined(IRVET_WITH_TOSA)
  if (ir == Ir::Spirv) return spirv::make_backend(vulkan::kVulkanRules, &kTosaGraphRules);
  if (ir == Ir::Tosa) return with_vgf_modules(tosa::make_backend());
#elif defined(IRVET_WITH_SPIRV)
  if (ir == Ir::Spirv) return spirv::make_backend(vulkan::kVulkanRules);
#endif
#ifdef IRVET_WITH_TINT
  if (ir == Ir::Tint) return tint::make_backend();
#endif
#ifdef IRVET_WITH_TOSA
  if (ir == Ir::Tosa) return tosa::make_backend();
#endif
  return nullptr;
}

Options with_implied_target(Options options) {
#ifdef IRVET_WITH_SPIRV
  return vulkan::with_device_target(std::move(options));
#else
  return options;
#endif
}

std::vector<const Rule*> all_rules() {
  std::vector<const Rule*> rules;
  const auto add = [&](const auto& more) {
    for (const Rule* rule : more) rules.push_back(rule);
  };
  add(kInputRules);
#ifdef IRVET_WITH_SPIRV
  add(spirv::all_rules());
  add(vulkan::all_rules());
#endif
#ifdef IRVET_WITH_TINT
  add(tint::all_rules());
#endif
#ifdef IRVET_WITH_TOSA
  add(tosa::all_rules());
#endif
#if defined(IRVET_WITH_SPIRV) && defined(IRVET_WITH_TOSA)
  add(kGraphJoinRules);
  add(kVgfJoinRules);
#endif
  std::sort(rules.begin(), rules.end(), [](const Rule* a, const Rule* b) { return a->id < b->id; });
  return rules;
}

std::vector<const Rule*> rules_under(std::string_view pattern) {
  std::vector<const Rule*> rules = all_rules();
  std::erase_if(rules, [&](const Rule* rule) { return !rule_matches(rule->id, pattern); });
  return rules;
}

std::vector<const Rule*> rules_matching(std::string_view pattern) {
  if (std::vector<const Rule*> rules = rules_under(pattern); !rules.empty()) return rules;
  std::vector<const Rule*> rules = all_rules();
  std::erase_if(rules, [&](const Rule* rule) {
    const std::vector<std::string> vuids = vuids_of(*rule);
    return std::none_of(vuids.begin(), vuids.end(), [&](std::string_view vuid) { return vuid_matches(vuid, pattern); });
  });
  return rules;
}

bool belongs_to_disabled_ir(std::string_view pattern) {
  if (pattern.starts_with("VUID-")) pattern = report::name_of(Ir::Spirv);
  return std::any_of(report::kIrNames.begin(), report::kIrNames.end(),
                     [&](std::string_view ir) { return rule_matches(pattern, ir) && rules_under(ir).empty(); });
}

std::string describe_unknown_rule(std::string_view pattern) {
  if (pattern.starts_with("VUID-")) {
    std::vector<std::string> known;
    for (const Rule* rule : all_rules())
      for (std::string& vuid : vuids_of(*rule)) known.push_back(std::move(vuid));
    const std::string_view near = nearest_name(pattern, known);
    return formatv("no rule checks {}{}{}", pattern, near.empty() ? "" : "; the closest match is ", near);
  }
  NearestName nearest(pattern);
  for (const Rule* rule : all_rules()) {
    nearest.offer(rule->id);
    nearest.offer(rule->id.substr(0, rule->id.rfind('.')));
    nearest.offer(rule->id.substr(0, rule->id.find('.')));
  }
  if (nearest.best().empty()) return formatv("unknown rule '{}'; run `irvet rules` for a list", pattern);
  return formatv("unknown rule '{}'; did you mean '{}'?", pattern, nearest.best());
}

std::vector<std::string> vuids_of(const Rule& rule) {
  std::vector<std::string> vuids;
  if (rule.table_vuids) vuids = rule.table_vuids();
  vuids.emplace_back(rule.vuid);
  std::erase(vuids, "");
  std::sort(vuids.begin(), vuids.end());
  vuids.erase(std::unique(vuids.begin(), vuids.end()), vuids.end());
  return vuids;
}

}  // namespace irvet::engine
