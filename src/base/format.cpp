// Debian ships {fmt} as a shared library only, which costs start-up time, so its compiled part is built in here.
#define FMT_STATIC_THOUSANDS_SEPARATOR ','  // no message asks for a locale, and this leaves their code out
#include <fmt/format-inl.h>

#include "base/format.h"

FMT_BEGIN_NAMESPACE
namespace detail {
template auto dragonbox::to_decimal(float) noexcept -> dragonbox::decimal_fp<float>;
template auto dragonbox::to_decimal(double) noexcept -> dragonbox::decimal_fp<double>;
template auto thousands_sep_impl<char>(locale_ref) -> thousands_sep_result<char>;
template auto decimal_point_impl(locale_ref) -> char;
}  // namespace detail
FMT_END_NAMESPACE

namespace irvet {

std::string describe(Counted counted) {
  return fmt::format("{} {}{}", counted.count, counted.noun, counted.count == 1 ? "" : "s");
}

}  // namespace irvet
