// SPIR-V as hexadecimal words or bytes, as in the body of a C array or the output of `xxd -p`.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "irvet/options.h"

namespace irvet::cli {

/// Nothing if `text` is not a dump of a module. Words come out big-endian, which is also a valid byte order.
std::optional<std::string> decode_hex_dump(std::string_view text);

/// Like `detect_format`, but takes the start of a dump for SPIR-V.
std::optional<Format> detect_input_format(std::string_view head, std::string_view file_name);

}  // namespace irvet::cli
