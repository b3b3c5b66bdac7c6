// The commands that describe modules: requires and print.
#include "base/format.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/inputs.h"
#include "cli/os/os.h"
#include "irvet/device.h"
#include "report/json.h"
#include "report/printable.h"
#include "report/text.h"

namespace irvet::cli {
namespace {

/// Runs `task` on each input, and writes what `report(file, outcome)` adds to `out`. Returns the exit status.
template <typename Report>
int process(const Settings& settings, const Inputs& inputs, Task task, std::string& out, const Report& report) {
  report::Tally tally;
  Progress progress(inputs.paths.size());
  run_batch(batch_of(settings, inputs, task), [&](const InputPath& input, const Outcome& outcome) {
    tally.add(outcome.report);
    report(input.path, outcome);
    if (!out.empty()) {
      progress.hide();
      write_out(out);
      out.clear();
    }
    progress.advance();
  });
  return exit_status(settings, inputs, tally);
}

Outcome print_module(Validator& validator, std::string_view bytes, std::optional<Format> format) {
  // A pipe gets the module's strings unescaped, so that the text can be read back.
  return {validator.print(bytes, format, [](std::string_view lines) {
    write_out(os::is_terminal(stdout) ? report::printable_lines(lines) : lines);
  })};
}

Outcome draw_module(Validator& validator, std::string_view bytes, std::optional<Format> format) {
  PrintResult result = validator.draw(bytes, format);
  write_out(result.text);
  result.report.valid |= !result.text.empty();  // as with text, the status says whether the module could be shown
  return {std::move(result.report)};
}

/// A profile that left out an input would be misleading, so any input without Vulkan needs is an error.
int write_profile(const Settings& settings) {
  std::vector<Requirements> shaders;
  bool is_complete = true;
  std::string out;
  const auto collect = [&](std::string_view file, const Outcome& outcome) {
    std::string errors;
    report::write_text(errors, file, outcome.report, is_colored(settings.color, stderr));
    write_err(errors);
    shaders.push_back({.vulkan_needs = outcome.requirements.vulkan_needs});
    if (shaders.back().vulkan_needs) return;
    if (outcome.report.valid) print_error(formatv("{}: no Vulkan device can run this module", file));
    is_complete = false;
  };
  const int status = process(settings, inputs_of(settings), find_requirements, out, collect);
  if (is_complete) write_out(vulkan_profile(shaders));
  return is_complete ? status : std::max<int>(status, kSomeInvalid);
}

}  // namespace

int run_requires(const Settings& settings) {
  if (settings.writes_profile) return write_profile(settings);
  const bool colored = is_colored(settings.color, stdout);
  std::string out;
  const auto report = [&](std::string_view file, const Outcome& outcome) {
    if (settings.output_format == OutputFormat::Json)
      return report::write_json(out, file, outcome.report, outcome.requirements);
    report::write_text(out, file, outcome.report, colored);
    if (outcome.report.valid) report::write_text(out, file, outcome.requirements, colored);
  };
  return process(settings, inputs_of(settings), find_requirements, out, report);
}

int run_print(const Settings& given) {
  Settings settings = given;
  settings.exclude.clear();  // a file that the project does not check can still be printed
  const Inputs inputs = inputs_of(settings);
  if (inputs.paths.size() != 1)
    throw UsageError(formatv("print takes one module, but {} were given", inputs.paths.size()));
  std::string out;
  const auto report = [&](std::string_view file, const Outcome& outcome) {
    std::string errors;
    report::write_text(errors, file, outcome.report, is_colored(settings.color, stderr));
    write_err(errors);
  };
  const Task task = settings.print_format == PrintFormat::Dot ? draw_module : print_module;
  return process(settings, inputs, task, out, report);
}

}  // namespace irvet::cli
