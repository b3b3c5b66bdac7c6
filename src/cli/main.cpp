#include <cstring>

#include "base/format.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/help.h"
#include "cli/os/os.h"
#include "engine/registry.h"

namespace irvet::cli {
namespace {

class Program {
 public:
  /// Turns any exception into a message and an exit status.
  int run(std::span<const std::string> arguments) {
    try {
      const int status = dispatch(arguments);
      flush_out();
      return status;
    } catch (const UsageError& error) {
      print_error(error.what());
      write_err(formatv("See `irvet {}--help`.\n", command_ ? formatv("{} ", command_->name) : ""));
    } catch (const WriteError& failure) {
      // A closed pipe, as with `| head`, needs no message.
      if (!os::is_closed_pipe(failure.error))
        print_error(formatv("cannot write the output: {}", std::strerror(failure.error)));
    } catch (const std::exception& error) {
      print_error(formatv("fatal error: {}", error.what()));
    }
    return command_ ? command_->failure_status : kFailure;
  }

 private:
  int dispatch(std::span<const std::string> arguments) {
    if (arguments.empty()) {
      write_err(program_help());
      return kFailure;
    }
    const std::string_view first = arguments.front();
    if (first == kVersionFlag.name) {
      write_out(formatv("irvet {}\n", engine::version()));
    } else if (first == "help" || first == kHelpFlag.name || first == kHelpFlag.short_name) {
      write_out(arguments.size() > 1 ? command_help(find_command(arguments[1])) : program_help());
    } else {
      command_ = &find_command(first);
      const Settings settings = read_settings(command_->groups, arguments.subspan(1));
      if (!settings.wants_help) return command_->run(settings);
      write_out(command_help(*command_));
    }
    return kAllValid;
  }

  const Command* command_ = nullptr;
};

}  // namespace
}  // namespace irvet::cli

int main(int argc, char** argv) {
  const std::vector<std::string> arguments = irvet::cli::os::start(argc, argv);
  // When the program is invoked as spirv-val, its name is the command.
  return irvet::cli::Program().run(std::span(arguments).subspan(arguments.front() == "spirv-val" ? 0 : 1));
}
