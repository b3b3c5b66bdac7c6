// getopt_long rather than a C++ parser: those bring in iostreams, whose set-up takes longer than checking a shader.
#include "cli/command_line.h"

#include <getopt.h>

#include <algorithm>

#include "base/format.h"

namespace irvet::cli {
namespace {

constexpr int kOperand = 1;
constexpr int kMissingValue = ':';
constexpr int kRejected = '?';

/// The flags, as getopt_long takes them.
struct Syntax {
  explicit Syntax(FlagGroups groups) {
    for (const FlagGroup* group : groups) {
      for (const Flag& flag : group->flags) {
        flags.push_back(&flag);
        // The name is a whole string literal, so it is null-terminated.
        options.push_back({&flag.name[2], flag.value.empty() ? no_argument : required_argument});
        if (!flag.short_name.empty()) letters.append(flag.short_name.substr(1)).append(flag.value.empty() ? "" : ":");
      }
    }
    options.emplace_back();
  }

  /// Matches only whole names: an abbreviation could change its meaning when a flag is added.
  const Flag* find(std::string_view name) const {
    const auto flag = std::find_if(flags.begin(), flags.end(),
                                   [&](const Flag* each) { return each->name == name || each->short_name == name; });
    return flag == flags.end() ? nullptr : *flag;
  }

  std::vector<const Flag*> flags;
  std::vector<option> options;
  std::string letters = "-:";  // do not reorder operands, and do not print errors
};

std::string_view flag_name_in(std::string_view argument) {
  return argument.substr(0, argument.starts_with("--") ? argument.find('=') : 2);
}

}  // namespace

CommandLine parse_command_line(FlagGroups groups, std::span<const std::string> arguments) {
  const Syntax syntax(groups);
  std::vector<char*> argv{const_cast<char*>("irvet")};
  for (const std::string& argument : arguments) argv.push_back(const_cast<char*>(argument.c_str()));

  const int count = static_cast<int>(argv.size());
  argv.push_back(nullptr);

  CommandLine line;
  optind = 0;
  for (int at = 1;; at = optind) {
    const int found = getopt_long(count, argv.data(), syntax.letters.c_str(), syntax.options.data(), nullptr);
    if (found == -1) break;
    if (found == kOperand) {
      line.operands.emplace_back(optarg);
      continue;
    }
    const std::string_view name = flag_name_in(argv[static_cast<std::size_t>(at)]);
    const Flag* flag = syntax.find(name);
    if (!flag) throw UsageError(engine::describe_unknown_flag(name, groups));
    // C libraries differ in which of the two they return.
    if (found == kMissingValue || found == kRejected || (!flag->value.empty() && !optarg)) {
      throw UsageError(flag->value.empty() ? formatv("{} does not take a value", name)
                                           : formatv("{} requires a value: {}", name, flag->value));
    }
    line.flags.push_back({flag, optarg ? optarg : ""});
  }
  line.operands.insert(line.operands.end(), argv.begin() + optind, argv.begin() + count);
  return line;
}

}  // namespace irvet::cli
