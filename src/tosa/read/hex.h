// A vectorised scan of hexadecimal strings, which make up most of a model's text.
#pragma once

namespace irvet::tosa {

/// The first character from `begin` on that is not a hexadecimal digit, or `end`.
const char* skip_hex_digits(const char* begin, const char* end);

}  // namespace irvet::tosa
