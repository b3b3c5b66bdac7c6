// Rules about an input as a whole. Under `io.`, it could not be checked; under `input.`, it is no module.
#pragma once

#include "base/rule.h"

namespace irvet::engine {

constexpr Rule input_rule(std::string_view id, std::string_view summary) {
  return {id, summary, "irvet's manual, \"Inputs\"", Standing::Essential};
}

inline constexpr Rule kUnreadable = input_rule("io.file.unreadable", "An input can be opened and read");
inline constexpr Rule kUnknownFormat =
    input_rule("io.format.unknown", "An input's format is given, or shown by its magic number or its suffix");
inline constexpr Rule kUnsupportedFormat =
    input_rule("io.format.unsupported", "This build of irvet can do what is asked with the input's format");

inline constexpr const Rule* kInputRules[] = {&kUnreadable, &kUnknownFormat, &kUnsupportedFormat};

}  // namespace irvet::engine
