// The commands that read modules: check, requires and print.
#include <algorithm>

#include "base/format.h"
#include "cli/batch/batch.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "engine/registry.h"
#include "report/github.h"
#include "report/json.h"
#include "report/printable.h"
#include "report/sarif.h"
#include "report/tally.h"
#include "report/text.h"

namespace irvet::cli {
namespace {

std::vector<InputPath> inputs_of(const Settings& settings) {
  if (settings.operands.empty()) throw UsageError("no input given; pass a file, a folder, or - for standard input");
  std::vector<InputPath> inputs = find_inputs(settings.operands);
  if (inputs.empty()) {
    throw UsageError(formatv("no input found in {}: folders are searched for files with the suffixes {}",
                             join_list(settings.operands, "or"), join_list(engine::kFormatNames, "and")));
  }
  return inputs;
}

/// Runs `task` on each input, and writes what `report(file, outcome)` adds to `out`.
template <typename Report>
report::Tally process(const Settings& settings, std::span<const InputPath> inputs, Task task, std::string& out,
                      const Report& report) {
  report::Tally tally;
  Progress progress(inputs.size());
  const Batch batch{inputs, settings.check.options, task, settings.input_format, settings.jobs};
  run_batch(batch, [&](const InputPath& input, const Outcome& outcome) {
    tally.add(outcome.report);
    report(input.path, outcome);
    if (!out.empty()) {
      progress.hide();
      write_out(out);
      out.clear();
    }
    progress.advance();
  });
  return tally;
}

int status_of(const report::Tally& tally) {
  if (tally.unchecked != 0) return kFailure;
  return tally.invalid != 0 ? kSomeInvalid : kAllValid;
}

void warn_about_ineffective_ignores(const Options& options) {
  for (const std::string& pattern : options.ignore) {
    const std::vector<const Rule*> rules = engine::rules_under(pattern);
    const auto is_essential = [](const Rule* rule) { return rule->tier == RuleTier::Essential; };
    if (!rules.empty() && std::all_of(rules.begin(), rules.end(), is_essential))
      print_error(
          formatv("--ignore {} has no effect, because other rules depend on the rules that it matches", pattern));
  }
}

Outcome print_module(Validator& validator, std::string_view bytes, std::optional<Format> format) {
  // A pipe gets the module's strings unescaped, so that the text can be read back.
  return {validator.print(bytes, format, [](std::string_view lines) {
    write_out(is_terminal(stdout) ? report::printable_lines(lines) : lines);
  })};
}

}  // namespace

int run_check(const Settings& settings) {
  const std::vector<InputPath> inputs = inputs_of(settings);
  warn_about_ineffective_ignores(settings.check.options);
  const bool colored = is_colored(settings.color, stdout);
  std::string out;
  std::optional<report::SarifLog> sarif;
  if (settings.output_format == OutputFormat::Sarif) sarif.emplace(out);

  const auto report = [&](std::string_view file, const Outcome& outcome) {
    switch (settings.output_format) {
      case OutputFormat::Text: return report::write_text(out, file, outcome.report, colored);
      case OutputFormat::Json: return report::write_json(out, file, outcome.report);
      case OutputFormat::Sarif: return sarif->add(file, outcome.report);
      case OutputFormat::Github: return report::write_github(out, file, outcome.report);
    }
  };
  const report::Tally tally = process(settings, inputs, check_module, out, report);
  if (sarif) sarif->finish(engine::version(), engine::all_rules());
  write_out(out);
  flush_out();

  const bool lacks_target = tally.checked_spirv && !settings.check.target_env_given;
  write_err(formatv("{}\n{}", tally,
                    lacks_target ? "note: Vulkan's rules were not checked, because no --target-env was given\n" : ""));
  return status_of(tally);
}

int run_requires(const Settings& settings) {
  const bool colored = is_colored(settings.color, stdout);
  std::string out;
  const auto report = [&](std::string_view file, const Outcome& outcome) {
    if (settings.output_format == OutputFormat::Json)
      return report::write_json(out, file, outcome.report, outcome.requirements);
    report::write_text(out, file, outcome.report, colored);
    if (outcome.report.valid) report::write_text(out, file, outcome.requirements, colored);
  };
  return status_of(process(settings, inputs_of(settings), find_requirements, out, report));
}

int run_print(const Settings& settings) {
  const std::vector<InputPath> inputs = inputs_of(settings);
  if (inputs.size() != 1) throw UsageError(formatv("print takes one module, but {} were given", inputs.size()));
  std::string out;
  const auto report = [&](std::string_view file, const Outcome& outcome) {
    std::string errors;
    report::write_text(errors, file, outcome.report, is_colored(settings.color, stderr));
    write_err(errors);
  };
  return status_of(process(settings, inputs, print_module, out, report));
}

}  // namespace irvet::cli
