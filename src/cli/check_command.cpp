// `irvet check`: applies the baseline to each report, writes it, and ends with a summary.
#include <algorithm>
#include <set>

#include "base/format.h"
#include "cli/batch/pipeline.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/inputs.h"
#include "cli/project/baseline.h"
#include "cli/project/source_root.h"
#include "engine/registry.h"
#include "irvet/device.h"
#include "report/devices.h"
#include "report/github.h"
#include "report/json.h"
#include "report/printable.h"
#include "report/repeats.h"
#include "report/sarif.h"
#include "report/text.h"

namespace irvet::cli {
namespace {

constexpr std::size_t kDefaultMaxRepeats = 5;
/// How far past --max-errors the findings of one input are recorded. It bounds memory.
constexpr std::size_t kMaxExtraRecorded = 100'000;

void warn_about_ineffective_overrides(const Options& options) {
  for (const auto& [pattern, severity] : options.overrides) {
    const std::vector<const Rule*> rules = engine::rules_matching(pattern);
    const auto is_essential = [](const Rule* rule) { return rule->tier == RuleTier::Essential; };
    if (severity != Severity::Error && !rules.empty() && std::all_of(rules.begin(), rules.end(), is_essential)) {
      print_error(formatv("{} {} has no effect, because other rules depend on the rules that it matches",
                          severity ? "--warn" : "--ignore", pattern));
    }
  }
}

/// With a baseline, the check runs past --max-errors, so that old findings cannot crowd out new ones.
void apply_max_errors(Report& report, std::size_t max_errors) {
  std::size_t errors = 0;
  std::size_t warnings = 0;
  report.omitted += std::erase_if(report.diagnostics, [&](const Diagnostic& diagnostic) {
    return max_errors != 0 && ++(diagnostic.severity == Severity::Error ? errors : warnings) > max_errors;
  });
}

std::string describe_constant(const SpecValue& value) {
  return value.name.empty() ? formatv("with SpecId {}", value.id) : formatv("named '{}'", value.name);
}

class CheckRun {
 public:
  explicit CheckRun(const Settings& settings)
      : settings_(settings),
        inputs_(inputs_of(settings)),
        progress_(settings.quiet ? 0 : inputs_.paths.size()),
        repeats_(settings.max_repeats.value_or(settings.check.options.max_errors == 0 ? 0 : kDefaultMaxRepeats)),
        colored_(is_colored(settings.color, stdout)) {
    if (settings.baseline_to_write) {
      baseline_.emplace(*settings.baseline_to_write).require_replaceable();
    } else if (settings.baseline) {
      baseline_.emplace(*settings.baseline).read();
    }
    if (settings.output_format == OutputFormat::Sarif) sarif_.emplace(out_);
  }

  int run() {
    Batch batch = batch_of(settings_, inputs_, check_module);
    if (baseline_) batch.extra_errors = settings_.baseline_to_write ? kMaxExtraRecorded : baseline_->finding_count();
    const auto run_inputs = settings_.pipeline ? run_pipeline : run_batch;
    run_inputs(batch, [&](const InputPath& input, Outcome&& outcome) { add(input, outcome.report); });
    progress_.hide();
    if (sarif_) sarif_->finish(engine::version(), engine::all_rules());
    write_out(out_ + repeats_.describe_hidden() + (settings_.quiet ? "" : devices_.describe()));
    flush_out();
    warn_about_unused_spec_values();

    const int status = exit_status(settings_, inputs_, tally_);
    if (settings_.baseline_to_write && status != kFailure) baseline_->write();
    if (!settings_.quiet) write_err(summary());
    if (settings_.baseline_to_write && status == kFailure)
      print_error("the baseline was not written, because some inputs could not be checked");
    return status;
  }

 private:
  void add(const InputPath& input, Report& report) {
    const Options& options = input.options ? *input.options : settings_.check.options;
    for (const std::size_t index : report.spec_values_used)
      spec_constants_.insert(describe_constant(options.spec_values[index]));
    const bool shows_devices =
        settings_.output_format == OutputFormat::Text && report.ir == Ir::Spirv && !options.devices.empty();
    if (shows_devices)
      for (const auto& device : options.devices) devices_.add(device_name(*device), report);
    if (baseline_) {
      if (settings_.baseline_to_write) baseline_->record(input, report);
      baseline_->filter(input, report);
      apply_max_errors(report, options.max_errors);
    }
    if (shows_devices) report::merge_devices(report);
    tally_.add(report);
    if (report.ir == Ir::Spirv && options.devices.empty() && options.spirv.target_env == SpirvOptions().target_env)
      used_default_target_ = true;
    write(input, report);
    if (!out_.empty()) print_(out_);
    out_.clear();
    progress_.advance();
  }

  void write(const InputPath& input, Report& report) {
    if (settings_.output_format == OutputFormat::Json) return report::write_json(out_, input.path, report, print_);
    if (report.diagnostics.empty() && report.omitted == 0) return;
    if (settings_.output_format == OutputFormat::Text) {
      repeats_.filter(input.path, report);
      return report::write_text(out_, input.path, report, colored_, print_);
    }
    const std::string path = make_paths_relative(input, settings_.source_root, report);
    sarif_ ? sarif_->add(path, report) : report::write_github(out_, path, report, print_);
  }

  void warn_about_unused_spec_values() {
    for (const SpecValue& value : settings_.check.options.spec_values)
      if (spec_constants_.insert(describe_constant(value)).second)
        print_error(formatv("warning: --spec: no input has a specialisation constant {}", describe_constant(value)));
  }

  std::string summary() const {
    std::string text = formatv("{}{}", repeats_.describe_counts(), tally_);
    text += inputs_.excluded == 0 ? "\n" : formatv("; {} excluded\n", inputs_.excluded);
    if (baseline_ && !(settings_.baseline_to_write && tally_.unchecked != 0))
      text += report::printable(describe_baseline()) + '\n';
    if (used_default_target_ && tally_.checked_spirv && !settings_.check.target_env_given)
      text += "note: Vulkan's rules were not checked, because no --target-env was given\n";
    return text;
  }

  std::string describe_baseline() const {
    const Counted findings{tally_.baselined, "finding"};
    if (settings_.baseline_to_write) return formatv("baseline {}: {} recorded", baseline_->path(), findings);
    const std::size_t stale = baseline_->count_stale_entries();
    return formatv("baseline {}: {} hidden, {} stale {}", baseline_->path(), findings, stale,
                   stale == 1 ? "entry" : "entries");
  }

  const Settings& settings_;
  Inputs inputs_;
  Progress progress_;
  report::RepeatFilter repeats_;
  report::DeviceTable devices_;
  bool colored_;
  std::optional<Baseline> baseline_;
  std::string out_;
  TextWriter print_ = [this](std::string_view text) {
    progress_.hide();
    write_out(text);
  };
  std::optional<report::SarifLog> sarif_;
  report::Tally tally_;
  std::set<std::string> spec_constants_;  // those that --spec names and an input has
  bool used_default_target_ = false;
};

}  // namespace

int run_check(const Settings& settings) {
  warn_about_ineffective_overrides(settings.check.options);
  return CheckRun(settings).run();
}

}  // namespace irvet::cli
