#include "cli/settings.h"

#include <cstdlib>
#include <utility>

#include "base/format.h"

namespace irvet::cli {
namespace {

void apply_flag(const Flag& flag, std::string_view value, Settings& settings) {
  if (flag.apply) return flag.apply(settings.check, value);
  if (flag.name == kFormatFlag.name) settings.output_format = engine::choose<OutputFormat>(value, flag.choices);
  if (flag.name == kInputFormatFlag.name) settings.input_format = engine::choose<Format>(value, flag.choices);
  if (flag.name == kColorFlag.name) settings.color = engine::choose<ColorMode>(value, flag.choices);
  if (flag.name == kJobsFlag.name) settings.jobs = engine::parse_number(value);
  if (flag.name == kHelpFlag.name) settings.wants_help = true;
  if (flag.name == kVersionFlag.name) settings.wants_version = true;
}

}  // namespace

Settings read_settings(FlagGroups groups, std::span<const std::string> arguments) {
  CommandLine line = parse_command_line(groups, arguments);
  Settings settings;
  settings.check.options.spirv.fast_paths = std::getenv("IRVET_NO_FAST_PATHS") == nullptr;
  settings.operands = std::move(line.operands);
  for (const auto& [flag, value] : line.flags) {
    try {
      apply_flag(*flag, value, settings);
    } catch (const UsageError& error) {
      throw UsageError(formatv("{}: {}", flag->name, error.what()));
    }
  }
  return settings;
}

}  // namespace irvet::cli
