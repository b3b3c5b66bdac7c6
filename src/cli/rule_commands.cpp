// The commands that describe rules: rules and explain.
#include <algorithm>

#include "base/format.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/examples.h"
#include "engine/registry.h"
#include "irvet/rules.h"
#include "report/printable.h"
#include "report/spec_link.h"
#include "report/text.h"
#include "report/wording.h"

namespace irvet::cli {
namespace {

std::string_view describe_tier(RuleTier tier) {
  switch (tier) {
    case RuleTier::Essential: return "error; other rules rely on it, so it cannot be ignored";
    case RuleTier::Reference: return "error; the reference validator checks it too";
    case RuleTier::SpecOnly: return "error; only irvet checks it, so --compat turns it off";
    case RuleTier::Tolerated:
      return "warning, because mainstream compilers break it; error under --pedantic, off under --compat";
    case RuleTier::DebugInfo:
      return "warning, because mainstream compilers break it in debug information; error under --pedantic and --compat";
    case RuleTier::Pedantic:
      return "off, because it is harmless and shader authors cannot avoid it; error under --pedantic";
    case RuleTier::Notice: break;
  }
  return "warning; it is only informational";
}

std::string describe_example(const Example& example, bool colored) {
  const std::string_view text = example.text;
  std::string out = formatv("\n{} breaks this rule", example.file_name);
  out += example.flags.empty() ? ":\n\n" : formatv(" with {}:\n\n", example.flags);
  for (std::size_t at = 0, end = 0, number = 1; at < text.size(); at = end + 1, ++number) {
    end = std::min(text.find('\n', at), text.size());
    out += formatv("{:4}  {}\n", number, report::printable(text.substr(at, end - at)));
  }
  report::write_text(out += '\n', example.file_name, example.report, colored);
  return out;
}

/// `vuid` is the one that was asked for, if any.
std::string explain(const Rule& rule, std::string_view vuid, bool colored) {
  std::string out = formatv("{}\n  {}.\n\n  source:    {}\n", rule.id, rule.summary, rule.spec);
  if (const std::string link = report::spec_link(rule, vuid); !link.empty()) out += formatv("  link:      {}\n", link);
  out += formatv("  severity:  {}\n", describe_tier(rule.tier));
  for (const std::string& own : engine::vuids_of(rule))
    if (vuid.empty() || own == vuid) out += formatv("  vuid:      {}\n", own);
  std::optional<Example> example = vuid.empty() ? std::nullopt : find_example(formatv("{} {}", rule.id, vuid));
  if (!example) example = find_example(rule.id);
  return out + (example ? describe_example(*example, colored) : "\n");
}

/// A VUID may be abbreviated to any suffix, down to its number.
std::string explain_vuid(std::string_view name, bool colored) {
  std::string out;
  for (const Rule* rule : engine::all_rules())
    for (const std::string& vuid : engine::vuids_of(*rule))
      if (vuid == name || vuid.ends_with(formatv("-{}", name))) out += explain(*rule, vuid, colored);
  if (out.empty()) throw UsageError(engine::describe_unknown_rule(name));
  return out;
}

}  // namespace

int run_rules(const Settings& settings) {
  std::vector<RuleInfo> rules = settings.operands.empty() ? list_rules() : std::vector<RuleInfo>();
  for (const std::string& prefix : settings.operands) {
    const std::vector<RuleInfo> found = list_rules(prefix);
    if (found.empty()) throw UsageError(engine::describe_unknown_rule(prefix));
    rules.insert(rules.end(), found.begin(), found.end());
  }
  std::size_t id_width = 0;
  for (const RuleInfo& rule : rules) id_width = std::max(id_width, rule.id.size());
  std::string out;
  for (const RuleInfo& rule : rules) {
    out += settings.output_format == OutputFormat::Json
               ? render_json(rule)
               : formatv("{:{}}  {:7}  {}\n", rule.id, id_width, report::name_of(rule.severity), rule.summary);
  }
  write_out(out);
  return kAllValid;
}

int run_explain(const Settings& settings) {
  if (settings.operands.empty()) throw UsageError("expected a rule or a VUID; run `irvet rules` for a list");
  const bool colored = is_colored(settings.color, stdout);
  for (const std::string& name : settings.operands) {
    const std::vector<const Rule*> rules = engine::rules_under(name);
    if (!rules.empty() && rules.front()->id != name) {
      throw UsageError(formatv("'{0}' is the prefix of {1}; run `irvet rules {0}` to list them", name,
                               Counted{rules.size(), "rule"}));
    }
    write_out(rules.empty() ? explain_vuid(name, colored) : explain(*rules.front(), {}, colored));
  }
  return kAllValid;
}

}  // namespace irvet::cli
