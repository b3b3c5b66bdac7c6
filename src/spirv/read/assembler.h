// SPIR-V assembly text to words.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/sink.h"
#include "spirv/grammar/grammar.h"

namespace irvet::spirv {

/// Ids are numbered from 1 in the order in which the text mentions them, numeric ones too, as spirv-as does.
struct Assembly {
  static constexpr std::uint32_t kNotInText = ~std::uint32_t{0};

  std::vector<Word> words;
  std::vector<std::uint32_t> offsets;   ///< for each word, where the token that it came from starts
  std::vector<std::string_view> names;  ///< by id, without the '%'; views of the text
};

/// Assembles `text` into `out`, for the version in its `; Version:` comment, or else the target's.
/// Returns false if it reported errors; their places are spans of `text`.
bool assemble(std::string_view text, Assembly& out, Sink& sink);

}  // namespace irvet::spirv
