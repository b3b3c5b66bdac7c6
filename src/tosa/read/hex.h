// The scan that most of a model's text goes through.
#pragma once

namespace irvet::tosa {

/// The first character from `begin` on that is no hexadecimal digit, or `end`.
const char* skip_hex_digits(const char* begin, const char* end);

}  // namespace irvet::tosa
