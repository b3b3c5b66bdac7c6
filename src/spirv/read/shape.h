// What the reader's stages need to know about an opcode, in one row, so that most instructions need no other lookup.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "base/platform.h"
#include "spirv/module/module.h"
#include "spirv/read/id_resolver.h"
#include "spirv/read/layout.h"

namespace irvet::spirv {

/// A single word that is not an enumerant.
constexpr bool is_plain(OperandKind kind) {
  return kind >= OperandKind::IdResultType && kind <= OperandKind::LiteralInteger;
}

/// The place after the string that starts at `at`, or 0 if it does not end before `end`.
inline Word after_string(const Word* words, Word at, Word end) {
  // Most strings are names, but a debug build embeds its whole source.
  constexpr Word kLongString = 16;
  if (at + kLongString < end) {
    const void* const zero = std::memchr(words + at, 0, (end - at) * sizeof(Word));
    return zero ? static_cast<Word>((static_cast<const char*>(zero) - reinterpret_cast<const char*>(words)) / 4 + 1)
                : 0;
  }
  while (at < end)
    if (has_zero_byte(words[at++])) return at;
  return 0;
}

inline bool has_one_word_literals(const Definition& type) {
  return is_one_of(type.op, Op::TypeInt, Op::TypeFloat) && type.kind == IdKind::Type && type.type->width <= 32;
}

struct alignas(32) OpcodeShape {
  /// The first operand that is not plain. For `Other`, or an unusual form, the decoder walks the grammar.
  enum class FirstComplexOperand : std::uint8_t { Other, Enumerant, Mask, String, Number, Extended };

  std::array<OperandKind, Module::kKindsSlack> kinds{};  ///< of its first words
  std::uint8_t min_words = 0;
  std::uint8_t plain_counts = 0;  ///< how many word counts, from the minimum up, have only plain operands
  std::uint8_t known_words = 0;   ///< how many `kinds` are valid, if `complex` is an enumerant without parameters
  std::uint8_t complex_at = 0;
  FirstComplexOperand complex = FirstComplexOperand::Other;
  std::uint8_t head = 1;  ///< see head_words
  Section section{};
  ExpectRow expected{};

  bool has_only_plain_operands(Word word_count) const { return word_count - min_words < plain_counts; }
};

/// An extended instruction whose operands are all ids.
struct ExtendedShape {
  static constexpr Word kFirstOperand = 5;
  static constexpr Word kMaxWords = Module::kKindsSlack;

  std::uint16_t row = 0;  ///< in the grammar
  std::uint8_t min_words = 0;
  std::uint8_t word_counts = 0;  ///< how many are valid, from the minimum up; 0 if some operand is not an id
  Section section{};             ///< Plain or Declarations: where it needs no more than ordinary code does

  bool allows(Word word_count) const { return word_count - min_words < word_counts; }
};

IRVET_NOINLINE ExtendedShape shape_of(ExtSet set, const InstructionInfo& info);
IRVET_NOINLINE OpcodeShape shape_of(const InstructionInfo& info);

/// A row is filled in when the instruction is first met, since a module uses few of them. Until then it is 0.
struct Shapes {
  /// By the row of the instruction in the grammar.
  std::array<OpcodeShape, kInstructionCount> of_opcode;
  /// For the most used sets, by the instruction's number.
  std::array<std::array<ExtendedShape, 256>, static_cast<std::size_t>(ExtSet::ShaderDebugInfo) + 1> of_extended;

  const OpcodeShape& of(Word row) {
    if (of_opcode[row].min_words == 0) [[unlikely]]
      of_opcode[row] = shape_of(kInstructions[row]);
    return of_opcode[row];
  }

  /// `set` is what the instruction names as its set. Null if there is no row.
  ExtendedShape* find(const Definition& set, Word number) {
    const bool has_row = set.op == Op::ExtInstImport && set.kind != IdKind::Poison && set.home < of_extended.size() &&
                         number < of_extended[0].size();
    return has_row ? &of_extended[set.home][number] : nullptr;
  }
};

}  // namespace irvet::spirv
