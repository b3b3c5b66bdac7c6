// Completion scripts. Both ask the program for its rule ids when they need them.
#include "base/format.h"
#include "cli/help.h"

namespace irvet::cli {
namespace {

constexpr std::string_view kRuleIds = "$(irvet rules | cut -d' ' -f1)";

bool takes_paths(const Command& command) { return command.operands.find("PATH") != std::string_view::npos; }

/// The possible values of an operand that is not a path.
std::string operand_words(const Command& command) {
  return std::string(command.run == run_generate ? "man bash zsh" : kRuleIds);
}

std::string value_words(const Flag& flag) {
  std::string words(flag.value == "RULE" ? kRuleIds : "");
  for (const std::string_view choice : flag.choices) words.append(words.empty() ? "" : " ").append(choice);
  return words;
}

std::string bash_case(const Command& command) {
  std::string names;
  std::string text = formatv("    {})\n      case $previous in\n", command.name);
  for (const FlagGroup* group : command.groups) {
    for (const Flag& flag : group->flags) {
      names.append(names.empty() ? "" : " ").append(flag.name);
      if (!flag.value.empty()) text += formatv("        {}) words=\"{}\" ;;\n", flag.name, value_words(flag));
    }
  }
  const std::string operands = takes_paths(command) ? "return" : formatv("words=\"{}\"", operand_words(command));
  return text + formatv("        *) if [[ $word == -* ]]; then words=\"{}\"; else {}; fi ;;\n      esac ;;\n", names,
                        operands);
}

/// `text` as part of a single-quoted word.
std::string quoted(std::string_view text) {
  std::string result;
  for (const char letter : text) result += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return result;
}

/// An action in braces is run only when it is needed.
std::string zsh_action(std::string_view words) {
  return words.empty() ? " " : formatv("{{compadd -- {}}}", quoted(words));
}

std::string zsh_case(const Command& command) {
  std::string text = formatv("  {})\n    _arguments", command.name);
  for (const FlagGroup* group : command.groups) {
    for (const Flag& flag : group->flags) {
      const std::string value = flag.value.empty() ? "" : formatv(":value:{}", zsh_action(value_words(flag)));
      text += formatv(" \\\n      '*{}[{}]{}'", flag.name, quoted(flag.help), value);
    }
  }
  const std::string operands = takes_paths(command) ? "_files" : zsh_action(operand_words(command));
  return text + formatv(" \\\n      '*:operand:{}' ;;\n", operands);
}

}  // namespace

std::string bash_completion() {
  std::string names;
  std::string cases;
  for (const Command& command : all_commands()) {
    names.append(command.name).append(" ");
    cases += bash_case(command);
  }
  return formatv(R"sh(_irvet() {{
  local word=$2 previous=$3 words=
  if ((COMP_CWORD == 1)); then
    words="{}help --version"
  else case ${{COMP_WORDS[1]}} in
{}  esac; fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _irvet irvet
)sh",
                 names, cases);
}

std::string zsh_completion() {
  std::string names;
  std::string cases;
  for (const Command& command : all_commands()) {
    names += formatv("    '{}:{}'\n", command.name, quoted(command.summary));
    cases += zsh_case(command);
  }
  return formatv(R"sh(#compdef irvet
if ((CURRENT == 2)); then
  local -a irvet_commands=(
{}  )
  _describe command irvet_commands
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)sh",
                 names, cases);
}

}  // namespace irvet::cli
