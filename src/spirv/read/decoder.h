// Phase 1: decodes words by the grammar. Afterwards, every operand that the grammar requires is present.
#pragma once

#include <cstring>

#include "base/platform.h"
#include "base/sink.h"
#include "spirv/module/module.h"
#include "spirv/read/shape.h"

namespace irvet::spirv {

enum class Decoded : std::uint8_t {
  Valid,
  Faulty,   ///< the instruction is unusable, but those after it can be read
  Damaged,  ///< nothing from here on can be trusted
};

/// Records the kind of each word, and the first use of each instruction and enumerant.
class Decoder {
 public:
  Decoder(Module& module, Sink& sink, Shapes& shapes);

  /// The shape of the instruction that starts at `at`. Reports an error and returns null if it is unknown or truncated.
  const OpcodeShape* identify(Word at) {
    const Word opcode = words_[at] & 0xFFFF;
    if (!find_instruction(opcode) || (words_[at] >> 16) - 1 >= size_ - at) [[unlikely]] {
      report_bad_opcode_word(at);
      return nullptr;
    }
    module_.instructions_used.note(kInstructionOfOpcode[opcode], at);
    return &shapes_.of(kInstructionOfOpcode[opcode]);
  }

  /// Decodes that instruction. Earlier ones are in the module's tables.
  Decoded decode(Word at, Word word_count, const OpcodeShape& shape) {
    std::memcpy(kinds_ + at, shape.kinds.data(), sizeof shape.kinds);
    return shape.has_only_plain_operands(word_count) ? Decoded::Valid : decode_complex(at, word_count, shape);
  }

 private:
  IRVET_COLD void report_bad_opcode_word(Word at);
  Decoded decode_complex(Word at, Word word_count, const OpcodeShape& shape);
  IRVET_NOINLINE Decoded walk_grammar(Word at);
  bool operands(std::span<const OperandInfo> expected);
  bool operand(OperandKind kind);
  bool other_operand(OperandKind kind);
  bool enumerant(OperandKind kind, Word at, Word value);
  bool string();
  bool number(const Type& type);
  bool extended_operands();
  bool spec_constant_operands();
  bool switch_targets();

  bool take_rest_as(OperandKind kind);
  bool missing(OperandKind kind);
  Place here() const { return {start_, 0}; }

  Module& module_;
  Sink& sink_;
  const Word* words_;
  OperandKind* kinds_;
  Shapes& shapes_;
  Word size_;
  const InstructionInfo* info_ = nullptr;
  Word start_ = 0;
  Word next_ = 0;
  Word end_ = 0;
  bool faulty_ = false;
};

}  // namespace irvet::spirv
