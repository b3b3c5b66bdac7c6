// Help, the manual page and completion scripts, generated from the table of commands.
#pragma once

#include <string>

#include "cli/commands.h"

namespace irvet::cli {

std::string program_help();
std::string command_help(const Command& command);
std::string manual_page();

std::string bash_completion();
std::string zsh_completion();

}  // namespace irvet::cli
