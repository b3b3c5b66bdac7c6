#include "base/json.h"
#include "engine/registry.h"
#include "irvet/rules.h"
#include "report/names.h"
#include "report/spec_link.h"

namespace irvet {

std::vector<RuleInfo> list_rules(std::string_view prefix) {
  std::vector<RuleInfo> rules;
  for (const Rule* rule : prefix.empty() ? engine::all_rules() : engine::rules_under(prefix)) {
    const auto severity = [&](Strictness strictness) { return severity_of(*rule, {.strictness = strictness}); };
    rules.push_back({rule->id, rule->summary, rule->spec, report::spec_link(*rule), severity(Strictness::Default),
                     severity(Strictness::Pedantic), severity(Strictness::Compat), rule->tier != RuleTier::Essential,
                     engine::vuids_of(*rule)});
  }
  return rules;
}

std::string render_json(const RuleInfo& rule) {
  using report::name_of;
  std::string out;
  JsonWriter json(out);
  json.open('{').key("id").string(rule.id).key("summary").string(rule.summary).key("spec").string(rule.spec);
  json.optional("url", rule.url).key("severity").string(name_of(rule.severity));
  json.key("pedantic").string(name_of(rule.pedantic)).key("compat").string(name_of(rule.compat));
  json.key("ignorable").boolean(rule.is_ignorable).key("vuids").strings(rule.vuids).close('}');
  return out + '\n';
}

}  // namespace irvet
