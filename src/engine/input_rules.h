// Rules about an input as a whole. `io.` rules mean that it could not be checked, `input.` rules that it is not a
// module.
#pragma once

#include <cstdint>

#include "base/rule.h"

namespace irvet::engine {

/// So that an offset fits in 32 bits.
inline constexpr std::uint64_t kMaxInputBytes = UINT32_MAX;
/// A pipe cannot be mapped, so all of it is kept in memory.
inline constexpr std::uint64_t kMaxStreamBytes = std::uint64_t{1} << 30;

constexpr Rule input_rule(std::string_view id, std::string_view summary) {
  return {id, summary, "irvet's command line manual, Inputs", RuleTier::Essential};
}

// clang-format off
inline constexpr Rule kUnreadable = input_rule("io.file.unreadable", "An input must be readable");
inline constexpr Rule kTooLarge = input_rule("io.file.too-large",
    "An input must be smaller than 4 GiB, or 1 GiB if it is read from a pipe");
inline constexpr Rule kChanged = input_rule("io.file.changed", "A file must not change while it is being checked");
inline constexpr Rule kOutOfMemory = input_rule("io.memory.exhausted", "There must be enough memory to check the input");
inline constexpr Rule kUnknownFormat = input_rule("io.format.unknown",
    "An input's format must be specified, or detectable from its magic number or suffix");
inline constexpr Rule kUnsupportedFormat = input_rule("io.format.unsupported",
    "This build of irvet must support the command for the input's format");
inline constexpr Rule kNoEmbeddedModule = input_rule("io.scan.no-module",
    "A file that is passed to --scan must contain a SPIR-V module");

inline constexpr Rule kEmpty = input_rule("input.content.empty", "A binary module must not be empty");
inline constexpr Rule kUtf16 = input_rule("input.content.utf16", "An input must not be UTF-16 text");
inline constexpr Rule kLineEnds = input_rule("input.content.line-ends", "Lines of text must end in LF or CRLF");
inline constexpr Rule kLfsPointer = input_rule("input.content.lfs-pointer",
    "An input must be the module itself, not a Git LFS pointer to it");
inline constexpr Rule kGlslSource = input_rule("input.content.glsl", "An input must be a compiled module, not GLSL source");
inline constexpr Rule kAssemblyAsBinary = input_rule("input.content.assembly",
    "A binary SPIR-V input must not be assembly text");

inline constexpr const Rule* kInputRules[] = {
    &kUnreadable, &kTooLarge, &kChanged, &kOutOfMemory, &kUnknownFormat, &kUnsupportedFormat, &kNoEmbeddedModule,
    &kEmpty, &kUtf16, &kLineEnds, &kLfsPointer, &kGlslSource, &kAssemblyAsBinary,
};
// clang-format on

}  // namespace irvet::engine
