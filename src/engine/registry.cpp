// The only unit that knows which IRs are built.
#include "engine/registry.h"

#include <algorithm>
#include <iterator>

#include "engine/input_rules.h"

#ifdef IRVET_WITH_SPIRV
#include "spirv/spirv.h"
#endif
#ifdef IRVET_WITH_TINT
#include "tint/tint.h"
#endif
#ifdef IRVET_WITH_TOSA
#include "tosa/tosa.h"
#endif

namespace irvet::engine {

std::unique_ptr<Backend> make_backend([[maybe_unused]] Ir ir) {
#ifdef IRVET_WITH_SPIRV
  if (ir == Ir::Spirv) return spirv::make_backend();
#endif
#ifdef IRVET_WITH_TINT
  if (ir == Ir::Tint) return tint::make_backend();
#endif
#ifdef IRVET_WITH_TOSA
  if (ir == Ir::Tosa) return tosa::make_backend();
#endif
  return nullptr;
}

std::vector<const Rule*> all_rules() {
  std::vector<const Rule*> rules;
  const auto add = [&](RuleList more) { std::copy(more.begin(), more.end(), std::back_inserter(rules)); };
  add(kInputRules);
#ifdef IRVET_WITH_SPIRV
  add(spirv::all_rules());
#endif
#ifdef IRVET_WITH_TINT
  add(tint::all_rules());
#endif
#ifdef IRVET_WITH_TOSA
  add(tosa::all_rules());
#endif
  std::sort(rules.begin(), rules.end(), [](const Rule* a, const Rule* b) { return a->id < b->id; });
  return rules;
}

}  // namespace irvet::engine
