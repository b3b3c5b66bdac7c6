#include "cli/inputs.h"

#include <map>

#include "base/format.h"
#include "cli/commands.h"

namespace irvet::cli {
namespace {

/// Files that match the same overrides share their options, and so their validators.
void assign_overrides(const Settings& settings, std::vector<InputPath>& paths) {
  std::map<std::vector<const Override*>, std::shared_ptr<const Options>> known;
  for (InputPath& input : paths) {
    std::vector<const Override*> matching;
    for (const Override& each : settings.config.overrides)
      if (input.kind != InputPath::Kind::StandardInput && matches_any(each.files, input.path))
        matching.push_back(&each);
    if (matching.empty()) continue;
    std::shared_ptr<const Options>& options = known[matching];
    if (!options) options = std::make_shared<Options>(options_with(settings, matching).options);
    input.options = options;
  }
}

}  // namespace

Inputs inputs_of(const Settings& settings) {
  if (settings.operands.empty()) throw UsageError("no input given; pass a file, a folder, or - for standard input");
  if (settings.scan && settings.input_format) throw UsageError("--scan cannot be combined with --input-format");
  if (settings.scan && settings.pipeline) throw UsageError("--scan cannot be combined with --pipeline");
  Inputs inputs{settings.scan ? find_all_files(settings.operands) : find_inputs(settings.operands)};
  if (inputs.paths.empty() && !settings.scan) {
    throw UsageError(
        formatv("no input found in {}: folders are searched for files with the suffixes {}; "
                "use --scan to look for embedded SPIR-V",
                join_list(settings.operands, "or"), join_list(engine::kFormatNames, "and")));
  }
  inputs.excluded = std::erase_if(inputs.paths, [&](const InputPath& input) {
    return input.kind != InputPath::Kind::StandardInput && matches_any(settings.exclude, input.path);
  });
  assign_overrides(settings, inputs.paths);
  return inputs;
}

Batch batch_of(const Settings& settings, const Inputs& inputs, Task task) {
  return {inputs.paths, settings.check.options, task, settings.input_format, settings.jobs, settings.scan};
}

int exit_status(const Settings& settings, const Inputs& inputs, const report::Tally& tally) {
  const bool excluded_all = inputs.paths.empty() && inputs.excluded != 0;
  if (tally.files() == 0 && !excluded_all)
    throw UsageError(formatv("no SPIR-V module found in {}", join_list(settings.operands, "or")));
  if (tally.unchecked != 0) return kFailure;
  return tally.invalid != 0 ? kSomeInvalid : kAllValid;
}

}  // namespace irvet::cli
