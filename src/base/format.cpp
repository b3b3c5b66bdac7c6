// The only unit that compiles {fmt}'s formatter. Debian ships it as a shared library only, which costs start-up time.
#define FMT_HEADER_ONLY
// No message uses a locale, and these leave that code out: of {fmt} 9 and 10, and of later versions.
#define FMT_STATIC_THOUSANDS_SEPARATOR ','
#define FMT_USE_LOCALE 0
#include "base/format.h"

#include <fmt/format.h>

#include <algorithm>

namespace irvet {

FormatArg format_arg(const char* text) { return format_arg<const char*>(text); }

std::string vformatv(fmt::string_view format, FormatArgs args) {
  return fmt::vformat(format, fmt::format_args(args.begin(), static_cast<int>(args.size())));
}

fmt::format_context::iterator format_to_context(std::string_view text, fmt::format_context& context) {
  return std::copy(text.begin(), text.end(), context.out());
}

std::string describe(Counted counted) {
  return formatv("{} {}{}", counted.count, counted.noun, counted.count == 1 ? "" : "s");
}

}  // namespace irvet
