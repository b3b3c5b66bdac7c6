// The program's commands.
#pragma once

#include <span>
#include <string_view>

#include "cli/settings.h"

namespace irvet::cli {

/// Exit statuses. The highest that applies is returned.
inline constexpr int kAllValid = 0;
inline constexpr int kSomeInvalid = 1;
inline constexpr int kFailure = 2;

struct UsageExample {
  std::string_view arguments;
  std::string_view purpose;
};

struct Command {
  std::string_view name;
  std::string_view operands;
  std::string_view summary;
  FlagGroups groups;
  std::span<const UsageExample> examples;
  int (*run)(const Settings& settings);  ///< returns the exit status; throws UsageError and WriteError
  int failure_status = kFailure;
};

std::span<const Command> all_commands();
/// Throws UsageError.
const Command& find_command(std::string_view name);

int run_check(const Settings& settings);
int run_requires(const Settings& settings);
int run_print(const Settings& settings);
int run_explain(const Settings& settings);
int run_rules(const Settings& settings);
int run_spirv_val(const Settings& settings);
int run_generate(const Settings& settings);

}  // namespace irvet::cli
