// Flags as data. Parsing, help, the manual page, completions and the C interface's options all come from it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace irvet::engine {

struct OptionsBuilder;

/// The flags cannot be followed. The message says why.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

using Names = std::span<const std::string_view>;

struct Flag {
  std::string_view name;   ///< with its dashes
  std::string_view value;  ///< what help calls its value; empty for a switch
  std::string_view help;
  /// Throws UsageError. Null for a flag that concerns the program and not the check.
  void (*apply)(OptionsBuilder& builder, std::string_view value) = nullptr;
  Names choices;  ///< the values to offer, where they are few
  std::string_view short_name;
};

struct FlagGroup {
  std::string_view title;
  std::span<const Flag> flags;
};

/// These throw a UsageError that says what would do.
std::size_t parse_choice(std::string_view value, Names names);
std::uint32_t parse_number(std::string_view value);

std::string describe_unknown_flag(std::string_view name, std::span<const FlagGroup* const> groups);

template <typename Enum>
Enum choose(std::string_view value, Names names) {
  return static_cast<Enum>(parse_choice(value, names));
}

}  // namespace irvet::engine
