#include "tint/rules/context.h"

#include <algorithm>

namespace irvet::tint {
namespace {

void add_use(FeatureUse& use, Place place) {
  if (use.count < use.places.size()) use.places[use.count++] = place;
}

}  // namespace

void Context::start(Reporter& reporter, TintFeatures allowed) {
  reporter_ = &reporter;
  allowed_ = allowed;
  feature_uses_ = {};
  fallback_uses_.clear();
  values.reset(module.values.size());
  types.reset(module.types.size());
  summaries.reset(module.functions.size());
  globals.clear();
  global_uses.clear();
  calls.clear();
  stage_limits.clear();
  override_ids.clear();
  faulty_items.clear();
}

Finding Context::suggest(TintFeature feature, const Finding& finding) {
  return finding.help("if the target accepts this, pass --allow {}", kTintFeatureNames[index_of(feature)]);
}

bool Context::uses(TintFeature feature, Place place) {
  add_use(feature_uses_[index_of(feature)], place);
  return allows(feature);
}

bool Context::uses_either(TintFeature feature, TintFeature alternative, Place place) {
  if (std::none_of(fallback_uses_.begin(), fallback_uses_.end(),
                   [&](FallbackUse use) { return use.feature == feature; }))
    fallback_uses_.push_back({feature, alternative, place});
  return allows(feature) || allows(alternative);
}

std::array<FeatureUse, kTintFeatureNames.size()> Context::feature_uses() const {
  auto uses = feature_uses_;
  for (const FallbackUse& use : fallback_uses_)
    if (uses[index_of(use.alternative)].count == 0) add_use(uses[index_of(use.feature)], use.place);
  return uses;
}

Finding Context::note_declaration(const Finding& finding, Value value) const {
  const ValueData& data = module[value];
  if (data.is_constant() || data.kind < ValueKind::Result) return finding;
  return finding.note(place(value), "{} is declared here", name(value));
}

}  // namespace irvet::tint
