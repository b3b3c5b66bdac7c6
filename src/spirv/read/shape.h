// What the reader's stages need to know about an opcode, in one row, so that most instructions need no other lookup.
#pragma once

#include <array>
#include <cstdint>

#include "base/platform.h"
#include "spirv/module/module.h"
#include "spirv/read/layout.h"

namespace irvet::spirv {

/// A single word that is not an enumerant.
constexpr bool is_plain(OperandKind kind) {
  return kind >= OperandKind::IdResultType && kind <= OperandKind::LiteralInteger;
}

struct alignas(8) OpcodeShape {
  /// The first operand that is not plain. For `Other`, or an unusual form, the decoder walks the grammar.
  enum class FirstComplexOperand : std::uint8_t { Other, Enumerant, Mask, String, Number };

  std::array<OperandKind, Module::kKindsSlack> kinds{};  ///< of its first words
  std::uint8_t min_words = 0;
  std::uint8_t plain_counts = 0;  ///< how many word counts, from the minimum up, have only plain operands
  std::uint8_t known_words = 0;   ///< how many `kinds` are valid, if `complex` is an enumerant without parameters
  std::uint8_t complex_at = 0;
  FirstComplexOperand complex = FirstComplexOperand::Other;
  std::uint8_t head = 1;  ///< see head_words
  Section section{};
  std::uint8_t id_row = 0;  ///< see id_row_of
  /// For plain code whose operands are values followed by literals, the index of the first literal; otherwise 0.
  std::uint8_t values_end = 0;
};

/// By the row of the instruction in the grammar; an extra row is for unknown opcodes. The decoder fills in a row when
/// it first meets the opcode, since a module uses few of them. Until then `min_words` and `values_end` are 0.
using OpcodeShapes = std::array<OpcodeShape, kInstructionCount + 1>;

IRVET_NOINLINE OpcodeShape shape_of(const InstructionInfo& info);

}  // namespace irvet::spirv
