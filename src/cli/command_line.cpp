// The only unit that includes CLI11, which is slow to compile: keep it clear of headers that change.
#include "cli/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

namespace irvet::cli {
namespace {

bool looks_like_flag(std::string_view argument) { return argument.size() > 1 && argument.front() == '-'; }

/// Declaring every flag to CLI11 would take longer than checking a shader, so only those in use are declared.
std::vector<const Flag*> flags_named_in(std::span<const std::string> arguments, FlagGroups groups) {
  std::vector<const Flag*> named;
  for (const std::string_view argument : arguments) {
    if (!looks_like_flag(argument)) continue;
    const std::string_view name = argument.substr(0, argument[1] == '-' ? argument.find('=') : 2);
    for (const FlagGroup* group : groups) {
      for (const Flag& flag : group->flags)
        if ((flag.name == name || flag.short_name == name) && std::count(named.begin(), named.end(), &flag) == 0)
          named.push_back(&flag);
    }
  }
  return named;
}

void declare(CLI::App& app, const Flag& flag, std::vector<GivenFlag>& given) {
  std::string names(flag.name);
  if (!flag.short_name.empty()) names.append(",").append(flag.short_name);
  const CLI::callback_t record = [&given, &flag](const CLI::results_t& values) {
    given.push_back({&flag, flag.value.empty() ? std::string() : values.back()});
    return true;
  };
  CLI::Option* option = app.add_option(names, record)->type_name(std::string(flag.value))->trigger_on_parse();
  if (flag.value.empty()) option->expected(0)->disable_flag_override();
}

}  // namespace

CommandLine parse_command_line(FlagGroups groups, std::span<const std::string> arguments) {
  CommandLine line;
  const auto separator = std::find(arguments.begin(), arguments.end(), "--");
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  for (const Flag* flag : flags_named_in({arguments.begin(), separator}, groups)) declare(app, *flag, line.flags);
  try {
    app.parse(std::vector<std::string>(std::make_reverse_iterator(separator), arguments.rend()));
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  line.operands = app.remaining();
  if (const auto unknown = std::find_if(line.operands.begin(), line.operands.end(), looks_like_flag);
      unknown != line.operands.end())
    throw UsageError(engine::describe_unknown_flag(unknown->substr(0, unknown->find('=')), groups));
  if (separator != arguments.end()) line.operands.insert(line.operands.end(), separator + 1, arguments.end());
  return line;
}

}  // namespace irvet::cli
