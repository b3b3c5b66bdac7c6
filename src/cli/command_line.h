// A command line described as data, and its parser. Help, the manual page and completions come from the same data.
#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace irvet::cli {

struct Settings;

/// The command line cannot be followed. The message says why.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Flag {
  std::string_view name;   ///< with its dashes
  std::string_view value;  ///< what help calls its value; empty for a switch
  std::string_view help;
  void (*apply)(Settings& settings, std::string_view value);  ///< throws UsageError
  std::span<const std::string_view> choices;                  ///< the values to offer, where they are few
  std::string_view short_name;
};

struct FlagGroup {
  std::string_view title;
  std::span<const Flag> flags;
};

struct GivenFlag {
  const Flag* flag;
  std::string value;
};

struct CommandLine {
  std::vector<GivenFlag> flags;  ///< in the order given
  std::vector<std::string> operands;
  std::string unknown_flag;  ///< the first, if there is any
};

/// Throws UsageError if a flag lacks its value, or a switch has one.
CommandLine parse_command_line(std::span<const FlagGroup> groups, std::span<char* const> arguments);

}  // namespace irvet::cli
