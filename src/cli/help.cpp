#include "cli/help.h"

#include <algorithm>

#include "base/format.h"
#include "cli/console.h"
#include "engine/registry.h"

namespace irvet::cli {
namespace {

constexpr std::size_t kTextColumn = 30;
constexpr std::size_t kPageWidth = 100;

constexpr std::string_view kPurpose = "check SPIR-V, TOSA and Tint IR against a target";
constexpr std::string_view kExitStatus =
    "0 if all inputs are valid, 1 if one is invalid, 2 for a usage error or an unreadable input.";

std::string synopsis(const Flag& flag) {
  return formatv("{}{}{}{}{}", flag.short_name, flag.short_name.empty() ? "" : ", ", flag.name,
                 flag.value.empty() ? "" : " ", flag.value);
}

std::string help_of(const Flag& flag) {
  if (flag.choices.empty()) return std::string(flag.help);
  return formatv("{}. Values: {}", flag.help, join_list(flag.choices, "and"));
}

/// A term and its description, which is word-wrapped in a second column.
std::string row(std::string_view term, std::string_view text) {
  std::string rows;
  std::string line = formatv("  {}  ", term);
  if (line.size() > kTextColumn) {
    rows = formatv("  {}\n", term);
    line.clear();
  }
  while (!text.empty()) {
    constexpr std::size_t kTextWidth = kPageWidth - kTextColumn;
    const std::size_t end = std::min(text.size(), text.size() <= kTextWidth ? kTextWidth : text.rfind(' ', kTextWidth));
    rows += formatv("{:{}}{}\n", line, kTextColumn, text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
    line.clear();
  }
  return rows;
}

std::string synopsis(const Command& command, const UsageExample& example) {
  return formatv("irvet {} {}", command.name, example.arguments);
}

std::string examples_of(const Command& command) {
  std::string text;
  for (const UsageExample& example : command.examples)
    text += formatv("  {:62}# {}\n", synopsis(command, example), example.purpose);
  return text;
}

/// In roff, a bare "-" is a hyphen that cannot be pasted into a shell.
std::string roff(std::string_view text) {
  std::string escaped;
  for (const char letter : text) escaped.append(letter == '-' ? "\\" : "") += letter;
  return escaped;
}

std::string roff_item(std::string_view term, std::string_view text) {
  return formatv(".TP\n\\fB{}\\fR\n{}\n", roff(term), roff(text));
}

std::string roff_items(const FlagGroup& group) {
  std::string text;
  for (const Flag& flag : group.flags) text += roff_item(synopsis(flag), help_of(flag));
  return text;
}

}  // namespace

std::string program_help() {
  std::string text = formatv("irvet: {}\n\nUsage: irvet COMMAND [options] ...\n\nCommands:\n", kPurpose);
  for (const Command& command : all_commands())
    text += row(formatv("{} {}", command.name, command.operands), command.summary);
  text += row("help [COMMAND]", "Print this help, or a command's flags");
  text += row(synopsis(kVersionFlag), kVersionFlag.help);
  return text + formatv("\nExamples:\n{}\nExit status: {}\n", examples_of(all_commands().front()), kExitStatus);
}

std::string command_help(const Command& command) {
  std::string text = formatv("{}\n\nUsage: irvet {} [options] {}\n", command.summary, command.name, command.operands);
  for (const FlagGroup* group : command.groups) {
    text += formatv("\n{}:\n", group->title);
    for (const Flag& flag : group->flags) text += row(synopsis(flag), help_of(flag));
  }
  return text + formatv("\nExamples:\n{}", examples_of(command));
}

std::string manual_page() {
  std::string text =
      formatv(".TH IRVET 1 \"\" \"irvet {}\"\n.nh\n.ad l\n.SH NAME\nirvet \\- {}\n", engine::version(), kPurpose);
  text += ".SH SYNOPSIS\n\\fBirvet\\fR \\fICOMMAND\\fR [\\fIoptions\\fR] ...\n.SH COMMANDS\n";
  for (const Command& command : all_commands())
    text += roff_item(formatv("{} {}", command.name, command.operands), command.summary);
  text +=
      ".SH OPTIONS\nThese are the flags of \\fBcheck\\fR. \\fBirvet help\\fR \\fICOMMAND\\fR lists those of the other "
      "commands.\n";
  for (const FlagGroup* group : all_commands().front().groups)
    text += formatv(".SS {}\n{}", roff(group->title), roff_items(*group));
  text += formatv(".SH EXIT STATUS\n{}\n.SH ENVIRONMENT\n", kExitStatus);
  text += roff_item("NO_COLOR", "If set and not empty, --color auto disables colour");
  text += ".SH EXAMPLES\n";
  for (const Command& command : all_commands())
    for (const UsageExample& example : command.examples) text += roff_item(synopsis(command, example), example.purpose);
  return text;
}

int run_generate(const Settings& settings) {
  constexpr std::string_view kNames[] = {"man", "bash", "zsh"};
  constexpr std::string (*kGenerators[])() = {manual_page, bash_completion, zsh_completion};
  if (settings.operands.size() != 1) throw UsageError(formatv("expected {}", join_list(kNames, "or")));
  write_out(kGenerators[engine::parse_choice(settings.operands.front(), kNames)]());
  return kAllValid;
}

}  // namespace irvet::cli
