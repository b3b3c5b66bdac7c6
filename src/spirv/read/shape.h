// What the reader's stages need to know of an opcode, in one row, so that most instructions take no other look-up.
#pragma once

#include <array>
#include <cstdint>

#include "spirv/module/module.h"
#include "spirv/read/layout.h"

namespace irvet::spirv {

/// A single word that is no enumerant.
constexpr bool is_plain(OperandKind kind) {
  return kind >= OperandKind::IdResultType && kind <= OperandKind::LiteralInteger;
}

struct alignas(8) OpcodeShape {
  /// The first operand that is not plain. For any other, and whatever is odd about one of these, the grammar is walked.
  enum class FirstComplexOperand : std::uint8_t { Other, Enumerant, Mask, String, Number };

  std::array<OperandKind, Module::kKindsSlack> kinds{};  ///< of its first words
  std::uint8_t min_words = 0;
  std::uint8_t plain_counts = 0;  ///< how many word counts, from the least on, hold only plain operands
  std::uint8_t known_words = 0;   ///< how many `kinds` hold, if the turn is an enumerant without parameters
  std::uint8_t complex_at = 0;
  FirstComplexOperand complex = FirstComplexOperand::Other;
  std::uint8_t head = 1;  ///< see head_words
  Section section{};
  std::uint8_t id_row = 0;  ///< see id_row_of
  /// Of plain code whose operands are values and then literals: how many of `kinds` come before those. Else 0.
  std::uint8_t values_end = 0;
};

/// By the row of the instruction in the grammar; one more stands for unknown opcodes.
const OpcodeShape* all_shapes();

}  // namespace irvet::spirv
