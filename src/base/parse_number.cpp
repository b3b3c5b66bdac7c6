#include "base/parse_number.h"

#include <fast_float/fast_float.h>

#include <cmath>
#include <string_view>

namespace irvet {
namespace {

/// fast_float 3 gives infinity or zero for a number that is out of range, with no error.
template <typename Float>
std::from_chars_result parse_decimal(const char* first, const char* last, Float& value) {
  Float parsed = 0;
  const auto [end, error] = fast_float::from_chars(first, last, parsed);
  if (error != std::errc()) return {end, error};
  if (parsed == 0 || std::isinf(parsed)) {
    const std::string_view text(first, static_cast<std::size_t>(end - first));
    if (text.find_first_of("123456789") < text.find_first_of("eE")) return {end, std::errc::result_out_of_range};
  }
  value = parsed;
  return {end, error};
}

}  // namespace

std::from_chars_result parse_chars(const char* first, const char* last, float& value) {
  return parse_decimal(first, last, value);
}

std::from_chars_result parse_chars(const char* first, const char* last, double& value) {
  return parse_decimal(first, last, value);
}

}  // namespace irvet
