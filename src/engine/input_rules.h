// Rules about an input as a whole. Under `io.`, it could not be checked; under `input.`, it is no module.
#pragma once

#include <cstdint>

#include "base/rule.h"

namespace irvet::engine {

/// So that an offset fits in 32 bits.
inline constexpr std::uint64_t kMaxInputBytes = UINT32_MAX;
/// A pipe cannot be mapped, so all of it is held in memory.
inline constexpr std::uint64_t kMaxStreamBytes = std::uint64_t{1} << 30;

constexpr Rule input_rule(std::string_view id, std::string_view summary) {
  return {id, summary, "irvet's command line manual, Inputs", RuleTier::Essential};
}

// clang-format off
inline constexpr Rule kUnreadable = input_rule("io.file.unreadable", "An input can be opened and read");
inline constexpr Rule kTooLarge = input_rule("io.file.too-large",
    "An input is smaller than 4 GiB, or than 1 GiB if it comes through a pipe");
inline constexpr Rule kChanged = input_rule("io.file.changed", "A file stays as it is while it is checked");
inline constexpr Rule kOutOfMemory = input_rule("io.memory.exhausted", "There is enough memory to check the input");
inline constexpr Rule kUnknownFormat = input_rule("io.format.unknown",
    "An input's format is given, or shown by its magic number or its suffix");
inline constexpr Rule kUnsupportedFormat = input_rule("io.format.unsupported",
    "This build of irvet can do what is asked with the input's format");

inline constexpr Rule kEmpty = input_rule("input.content.empty", "A binary module is not empty");
inline constexpr Rule kUtf16 = input_rule("input.content.utf16", "An input is not text in UTF-16");
inline constexpr Rule kLineEnds = input_rule("input.content.line-ends", "The lines of a text end in LF or CRLF");
inline constexpr Rule kLfsPointer = input_rule("input.content.lfs-pointer",
    "An input is the module itself, and not a Git LFS pointer to it");
inline constexpr Rule kGlslSource = input_rule("input.content.glsl", "An input is a compiled module, and not GLSL");
inline constexpr Rule kAssemblyAsBinary = input_rule("input.content.assembly",
    "A binary SPIR-V input is not assembly text");

inline constexpr const Rule* kInputRules[] = {
    &kUnreadable, &kTooLarge, &kChanged, &kOutOfMemory, &kUnknownFormat, &kUnsupportedFormat,
    &kEmpty, &kUtf16, &kLineEnds, &kLfsPointer, &kGlslSource, &kAssemblyAsBinary,
};
// clang-format on

/// Whether the input was left unchecked, rather than found invalid.
constexpr bool is_io_rule(std::string_view id) { return id.starts_with("io."); }

}  // namespace irvet::engine
