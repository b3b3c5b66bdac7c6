// Standard output and standard error.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdio>
#include <string_view>

#include "cli/settings.h"

namespace irvet::cli {

/// Writing to standard output failed. `error` is an errno value.
struct WriteError {
  int error;
};

/// These throw WriteError.
void write_out(std::string_view text);
void flush_out();

void write_err(std::string_view text);
/// Prints one line to standard error, prefixed with the program's name. `message` may contain any bytes.
void print_error(std::string_view message);

/// `auto` colours a terminal, unless NO_COLOR is set or TERM is dumb.
bool is_colored(ColorMode mode, std::FILE* stream);

/// Shows a file count on standard error, if it is a terminal and the batch takes more than a second.
class Progress {
 public:
  explicit Progress(std::size_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { hide(); }

  void advance();
  /// Call this before writing anything else.
  void hide();

 private:
  using Clock = std::chrono::steady_clock;

  std::size_t total_;
  std::size_t done_ = 0;
  Clock::time_point next_update_;
  bool is_enabled_;
  bool is_shown_ = false;
};

}  // namespace irvet::cli
