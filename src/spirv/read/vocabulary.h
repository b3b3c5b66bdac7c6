// The grammar's instructions and enumerants by name. Aliases count as names.
#pragma once

#include <span>
#include <string_view>

#include "base/suggest.h"
#include "spirv/grammar/grammar.h"

namespace irvet::spirv {

/// Null if there is none. `name` lacks the "Op".
const InstructionInfo* instruction_named(std::string_view name);
const InstructionInfo* ext_instruction_named(ExtSet set, std::string_view name);
const EnumerantInfo* enumerant_named(OperandKind kind, std::string_view name);

/// The name among `tokens` that `typed` is a misspelling of, or nothing.
template <typename Rows>
std::string_view nearest_token(std::string_view typed, const Rows& tokens) {
  NearestName nearest(typed);
  for (const Token& token : tokens) nearest.offer(token.name.view());
  return nearest.best();
}

}  // namespace irvet::spirv
