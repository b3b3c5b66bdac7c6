// The only unit that includes CLI11, which is slow to compile: keep it clear of headers that change.
#include "cli/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

namespace irvet::cli {

CommandLine parse_command_line(std::span<const FlagGroup> groups, std::span<char* const> arguments) {
  CommandLine line;
  const auto separator = std::find(arguments.begin(), arguments.end(), std::string_view("--"));
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  for (const FlagGroup& group : groups) {
    for (const Flag& flag : group.flags) {
      std::string names(flag.name);
      if (!flag.short_name.empty()) names.append(",").append(flag.short_name);
      const CLI::callback_t record = [&line, &flag](const CLI::results_t& values) {
        line.flags.push_back({&flag, flag.value.empty() ? std::string() : values.back()});
        return true;
      };
      CLI::Option* option = app.add_option(names, record)->trigger_on_parse();
      if (flag.value.empty()) option->expected(0)->disable_flag_override();
    }
  }
  try {
    app.parse(std::vector<std::string>(std::make_reverse_iterator(separator), arguments.rend()));
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  for (std::string& rest : app.remaining()) {
    const bool is_flag = rest.size() > 1 && rest.front() == '-';
    if (!is_flag)
      line.operands.push_back(std::move(rest));
    else if (line.unknown_flag.empty())
      line.unknown_flag = rest.substr(0, rest.find('='));
  }
  if (separator != arguments.end()) line.operands.insert(line.operands.end(), separator + 1, arguments.end());
  return line;
}

}  // namespace irvet::cli
