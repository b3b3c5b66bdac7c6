#include "cli/settings.h"

#include <algorithm>
#include <cstdlib>
#include <set>
#include <utility>

#include "base/format.h"
#include "cli/commands.h"
#include "cli/project/files.h"
#include "cli/project/response_file.h"

namespace irvet::cli {
namespace {

void apply_flag(const Flag& flag, std::string_view value, Settings& settings) {
  if (flag.apply) return flag.apply(settings.check, value);
  if (flag.choices.data() == kPrintFormatNames)
    settings.print_format = engine::choose<PrintFormat>(value, flag.choices);
  else if (flag.choices.data() == kRequiresFormatNames && value == "profile")
    settings.writes_profile = true;
  else if (flag.name == kFormatFlag.name)
    settings.output_format = engine::choose<OutputFormat>(value, flag.choices);
  if (flag.name == kInputFormatFlag.name) settings.input_format = engine::choose<Format>(value, flag.choices);
  if (flag.name == kColorFlag.name) settings.color = engine::choose<ColorMode>(value, flag.choices);
  if (flag.name == kJobsFlag.name) settings.jobs = engine::parse_number(value);
  if (flag.name == kQuietFlag.name) settings.quiet = true;
  if (flag.name == kPipelineFlag.name) settings.pipeline = true;
  if (flag.name == kScanFlag.name) settings.scan = true;
  if (flag.name == kMaxRepeatsFlag.name) settings.max_repeats = engine::parse_number(value);
  if (flag.name == kBaselineFlag.name) settings.baseline = value;
  if (flag.name == kWriteBaselineFlag.name) settings.baseline_to_write = value;
  if (flag.name == kSourceRootFlag.name) {
    if (!is_folder(value)) throw UsageError(formatv("'{}' is not a folder", value));
    settings.source_root = value;
  }
  if (flag.name == kVersionFlag.name) settings.wants_version = true;
}

void apply_given(const GivenFlag& given, Settings& settings) {
  const Flag& flag = *given.flag;
  try {
    if (flag.name == kExcludeFlag.name) settings.exclude.emplace_back(given.value, given.folder);
    apply_flag(flag, given.value, settings);
  } catch (const UsageError& error) {
    if (given.origin.empty()) throw UsageError(formatv("{}: {}", flag.name, error.what()));
    throw UsageError(formatv("{}: {}: {}", given.origin, flag.name.substr(2), error.what()));
  }
}

/// A flag in `layer` replaces its earlier values, unless it is additive.
void add_layer(std::vector<GivenFlag>& flags, const std::vector<GivenFlag>& layer) {
  std::set<std::string_view> replaced;
  for (const GivenFlag& given : layer)
    if (given.is_reset || !given.flag->is_additive()) replaced.insert(given.flag->name);
  std::erase_if(flags, [&](const GivenFlag& earlier) { return replaced.contains(earlier.flag->name); });
  for (const GivenFlag& given : layer)
    if (!given.is_reset) flags.push_back(given);
}

Settings apply_layers(const std::vector<GivenFlag>& config, const std::vector<const Override*>& overrides,
                      const std::vector<GivenFlag>& command_line) {
  std::vector<GivenFlag> flags;
  add_layer(flags, config);
  for (const Override* each : overrides) add_layer(flags, each->flags);
  add_layer(flags, command_line);
  Settings settings;
  settings.check.options.spirv.fast_paths = std::getenv("IRVET_NO_FAST_PATHS") == nullptr;
  for (const GivenFlag& given : flags) apply_given(given, settings);
  return settings;
}

std::optional<std::string> config_path(const CommandLine& line) {
  for (auto given = line.flags.rbegin(); given != line.flags.rend(); ++given) {
    if (given->flag->name == kConfigFlag.name) return given->value;
    if (given->flag->name == kNoConfigFlag.name) return std::nullopt;
  }
  return find_upwards("irvet.toml");
}

/// Keeps only the keys of the groups that the command shares with `check`.
ConfigFile read_config(const std::string& path, FlagGroups groups) {
  // A configuration that came with a repository must not be able to write files.
  const std::set<std::string_view> not_keys{kHelpFlag.name, kConfigFlag.name, kNoConfigFlag.name,
                                            kWriteBaselineFlag.name};
  std::vector<const Flag*> keys;
  std::set<const Flag*> taken;
  for (const FlagGroup* group : find_command("check").groups) {
    for (const Flag& flag : group->flags) {
      if (!not_keys.contains(flag.name)) keys.push_back(&flag);
      if (std::find(groups.begin(), groups.end(), group) != groups.end()) taken.insert(&flag);
    }
  }
  ConfigFile config = read_config_file(path, keys);
  const auto is_foreign = [&](const GivenFlag& given) { return !taken.contains(given.flag); };
  std::erase_if(config.flags, is_foreign);
  for (Override& each : config.overrides) {
    std::erase_if(each.flags, is_foreign);
    apply_layers({}, {&each}, {});  // to report a bad value even if no file matches
  }
  return config;
}

constexpr Flag kProject[] = {kConfigFlag, kNoConfigFlag, kExcludeFlag, kScanFlag};

}  // namespace

constexpr FlagGroup kProjectFlags{"Project", kProject};

Settings read_settings(FlagGroups groups, std::span<const std::string> arguments) {
  const bool is_project = std::find(groups.begin(), groups.end(), &kProjectFlags) != groups.end();
  CommandLine line =
      is_project ? parse_command_line(groups, expand_response_files(arguments)) : parse_command_line(groups, arguments);
  const auto is = [](const Flag& flag) {
    return [&flag](const GivenFlag& given) { return given.flag->name == flag.name; };
  };
  const auto is_given = [&](const Flag& flag) { return std::any_of(line.flags.begin(), line.flags.end(), is(flag)); };
  if (is_given(kHelpFlag)) return {.wants_help = true};
  ConfigFile config;
  if (is_project)
    if (const std::optional<std::string> path = config_path(line)) config = read_config(*path, groups);
  if (is_given(kInputFormatFlag)) std::erase_if(config.flags, is(kScanFlag));  // they conflict, and flags win

  Settings settings = apply_layers(config.flags, {}, line.flags);
  settings.operands = std::move(line.operands);
  settings.config = std::move(config);
  settings.command_line = std::move(line.flags);
  return settings;
}

engine::OptionsBuilder options_with(const Settings& settings, const std::vector<const Override*>& overrides) {
  return apply_layers(settings.config.flags, overrides, settings.command_line).check;
}

}  // namespace irvet::cli
