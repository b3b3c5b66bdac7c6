// spirv-val's command line, output and exit status.
#include "base/format.h"
#include "cli/batch/batch.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "engine/registry.h"
#include "report/names.h"
#include "report/printable.h"

namespace irvet::cli {
namespace {

std::string describe_error(std::string_view file, bool names_file, const Diagnostic& error) {
  const Location& location = error.location;
  std::string head =
      names_file ? formatv("{}:{}", file, location.instruction) : formatv("line {}", location.instruction);
  if (report::is_io_rule(error.rule)) head = file;
  const std::string vuid = error.vuid.empty() ? "" : formatv("[{}] ", error.vuid);
  const std::string text = report::printable(formatv("error: {}: {}{}", head, vuid, error.message));
  if (location.excerpt.text.empty()) return text + '\n';
  return formatv("{}\n  {}\n\n", text, report::printable(location.excerpt.text));
}

std::string describe_version() {
  std::string text = formatv("irvet {}, with the command line of spirv-val 2026.4\nTargets:\n", engine::version());
  for (const std::string_view name : kTargetEnvNames) text += formatv("  {}\n", name);
  return text;
}

}  // namespace

int run_spirv_val(const Settings& settings) {
  if (settings.wants_version) {
    write_out(describe_version());
    return kAllValid;
  }
  if (settings.operands.size() > 1) throw UsageError("spirv-val takes one file or folder");
  const std::string path = settings.operands.empty() ? "-" : settings.operands.front();
  const std::vector<InputPath> inputs = find_inputs({&path, 1}, Format::Spv);
  Options options = settings.check.options;
  options.strictness = Strictness::Compat;
  // spirv-val takes this flag, but never lowers the limit.
  std::uint32_t& max_cases = options.spirv.limits.max_switch_branches;
  max_cases = std::max(max_cases, SpirvLimits().max_switch_branches);

  int status = kAllValid;
  const auto report = [&](const InputPath& input, const Outcome& outcome) {
    if (outcome.report.valid) return;
    status = kSomeInvalid;
    for (const Diagnostic& diagnostic : outcome.report.diagnostics)
      if (diagnostic.severity == Severity::Error) write_err(describe_error(input.path, input.path != path, diagnostic));
  };
  run_batch({inputs, options, check_module, Format::Spv}, report);
  return status;
}

}  // namespace irvet::cli
