// Flags as data. Parsing, help, the manual page, completions and the C interface's options are all derived from it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace irvet::engine {

struct OptionsBuilder;

/// The command line or configuration is invalid.
struct UsageError : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

using Names = std::span<const std::string_view>;

struct Flag {
  std::string_view name;   ///< with its dashes
  std::string_view value;  ///< the name of its value in help; empty for a switch
  std::string_view help;
  /// Throws UsageError. Null for a flag that configures the program rather than the check.
  void (*apply)(OptionsBuilder& builder, std::string_view value) = nullptr;
  Names choices;  ///< the possible values, if there are few
  std::string_view short_name;

  // irvet.toml derives these from the name of the value. One that starts with FILE or DIR is a path.
  bool takes_list() const { return value == "A,B"; }
  bool takes_assignment() const { return value.find('=') != std::string_view::npos; }
  /// Whether the command line adds to the values in irvet.toml, rather than replacing them.
  bool is_additive() const { return value == "RULE" || value == "GLOB" || takes_assignment(); }
  bool is_per_file() const { return apply != nullptr; }
};

struct FlagGroup {
  std::string_view title;
  std::span<const Flag> flags;
};

/// These throw a UsageError that says what was expected.
std::size_t parse_choice(std::string_view value, Names names, std::string_view noun = "value");
std::uint32_t parse_number(std::string_view value);

std::string describe_unknown_flag(std::string_view name, std::span<const FlagGroup* const> groups);

template <typename Enum>
Enum choose(std::string_view value, Names names) {
  return static_cast<Enum>(parse_choice(value, names));
}

}  // namespace irvet::engine
