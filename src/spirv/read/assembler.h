// SPIR-V assembly text to words.
#pragma once

#include <string_view>
#include <vector>

#include "base/sink.h"
#include "spirv/grammar/grammar.h"

namespace irvet::spirv {

struct Assembly {
  std::vector<Word> words;
};

/// Assembles `text` into `out`, for the version in its `; Version:` comment, or else the target's.
/// Returns false if it reported errors; their places are spans of `text`.
bool assemble(std::string_view text, Assembly& out, Sink& sink);

RuleList assembly_rules();

}  // namespace irvet::spirv
