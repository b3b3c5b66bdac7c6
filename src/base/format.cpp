// The only unit that compiles {fmt}'s formatter. Debian ships it as a shared library only, which costs start-up time.
#define FMT_HEADER_ONLY
// No message uses a locale, and these leave that code out: of {fmt} 9 and 10, and of later versions.
#define FMT_STATIC_THOUSANDS_SEPARATOR ','
#define FMT_USE_LOCALE 0
#include "base/format.h"

#include <fmt/format.h>

namespace irvet {

std::string vformatv(fmt::string_view format, fmt::format_args args) { return fmt::vformat(format, args); }

std::string describe(Counted counted) {
  return formatv("{} {}{}", counted.count, counted.noun, counted.count == 1 ? "" : "s");
}

}  // namespace irvet
