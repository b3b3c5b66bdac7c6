#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "cli/flags.h"
#include "cli/settings.h"
#include "engine/formats.h"
#include "engine/registry.h"
#include "irvet/validator.h"
#include "report/json.h"
#include "report/text.h"

namespace irvet::cli {
namespace {

std::vector<std::string> find_files(const std::vector<std::string>& operands) {
  std::vector<std::string> files;
  for (const std::string& operand : operands) {
    if (!std::filesystem::is_directory(operand)) {
      files.push_back(operand);
      continue;
    }
    for (const auto& entry : std::filesystem::recursive_directory_iterator(operand))
      if (engine::format_by_suffix(entry.path().native())) files.push_back(entry.path());
  }
  return files;
}

int run(std::string_view command, std::span<char* const> arguments) {
  const FlagGroup groups[] = {kCheckFlags, kSpirvFlags, kTosaFlags, kTintFlags};
  const CommandLine line = parse_command_line(groups, arguments);
  if (!line.unknown_flag.empty()) throw UsageError("unknown flag " + line.unknown_flag);
  Settings settings;
  for (const GivenFlag& given : line.flags) given.flag->apply(settings, given.value);
  if (command == "rules") {
    for (const Rule* rule : engine::all_rules()) fmt::print("{}  {}\n", rule->id, rule->summary);
    return 0;
  }
  Validator validator(settings.options);
  int status = 0;
  for (const std::string& file : find_files(line.operands)) {
    const std::ifstream stream(file == "-" ? "/dev/stdin" : file, std::ios::binary);
    if (!stream) throw UsageError("cannot read " + file);
    const std::string bytes = (std::ostringstream() << stream.rdbuf()).str();
    const std::optional<Format> format = settings.input_format ? settings.input_format : detect_format(bytes, file);
    std::string out;
    Report report;
    if (command == "requires") {
      const RequirementsResult result = validator.requirements(bytes, format);
      report::write_json(out, file, report = result.report, result.requirements);
    } else if (command == "print") {
      const PrintResult result = validator.print(bytes, format);
      report::write_text(out = result.text, file, report = result.report);
    } else if (settings.output_format == OutputFormat::Json) {
      report::write_json(out, file, report = validator.check(bytes, format));
    } else {
      report::write_text(out, file, report = validator.check(bytes, format));
    }
    std::fwrite(out.data(), 1, out.size(), stdout);
    if (!report.valid) status = std::max(status, format ? 1 : 2);
  }
  return status;
}

}  // namespace
}  // namespace irvet::cli

int main(int argc, char** argv) {
  try {
    if (argc < 2) throw irvet::cli::UsageError("name a command: check, requires, print or rules");
    return irvet::cli::run(argv[1], {argv + 2, argv + argc});
  } catch (const irvet::cli::UsageError& error) {
    fmt::print(stderr, "irvet: {}\n", error.what());
    return 2;
  }
}
