#include "cli/console.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <utility>

#include "base/format.h"
#include "cli/os/os.h"
#include "report/printable.h"

namespace irvet::cli {
namespace {

constexpr std::chrono::seconds kQuietTime{1};
constexpr std::chrono::milliseconds kRefreshTime{100};
constexpr std::string_view kEraseLine = "\r\x1b[K";

}  // namespace

void write_out(std::string_view text) {
  if (!os::write(stdout, text)) throw WriteError{errno};
}

void flush_out() {
  if (std::fflush(stdout) != 0) throw WriteError{errno};
}

void write_err(std::string_view text) { os::write(stderr, text); }

void print_error(std::string_view message) { write_err(formatv("irvet: {}\n", report::printable(message))); }

bool is_colored(ColorMode mode, std::FILE* stream) {
  if (mode != ColorMode::Auto) return mode == ColorMode::Always;
  const char* const no_color = std::getenv("NO_COLOR");
  return (!no_color || *no_color == 0) && os::supports_escapes(stream);
}

Progress::Progress(std::size_t total)
    : total_(total), next_update_(Clock::now() + kQuietTime), is_enabled_(total > 1 && os::supports_escapes(stderr)) {}

void Progress::advance() {
  ++done_;
  if (!is_enabled_ || Clock::now() < next_update_) return;
  write_err(formatv("{}checked {} of {} files", kEraseLine, std::min(done_, total_), total_));
  next_update_ = Clock::now() + kRefreshTime;
  is_shown_ = true;
}

void Progress::hide() {
  if (std::exchange(is_shown_, false)) write_err(kEraseLine);
}

}  // namespace irvet::cli
