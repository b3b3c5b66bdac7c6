// Phase 1: words against the grammar. After it, each operand that the grammar demands is there.
#pragma once

#include "base/sink.h"
#include "spirv/module/module.h"

namespace irvet::spirv {

enum class Decoded : std::uint8_t {
  Sound,
  Faulty,   ///< the instruction is unusable, but those after it can be read
  Damaged,  ///< nothing from here on can be trusted
};

/// Records the kind of each word, and the first use of each instruction and enumerant.
class Decoder {
 public:
  Decoder(Module& module, Sink& sink) : module_(module), sink_(sink), words_(module.words.data()) {}

  /// Decodes the instruction that starts at `at`. Earlier ones are in the module's tables.
  Decoded decode(Word at);

 private:
  bool operands(std::span<const OperandInfo> expected);
  bool operand(OperandKind kind);
  bool other_operand(OperandKind kind);
  bool enumerant(OperandKind kind, Word at, Word value);
  bool string();
  bool number(const Type& type);
  bool extended_operands();
  bool spec_constant_operands();
  bool switch_targets();
  bool take_rest_as_literals();
  void note_use(const InstructionInfo& info);
  bool missing(OperandKind kind);
  Place here() const { return {start_, 0}; }

  Module& module_;
  Sink& sink_;
  const Word* words_;
  const InstructionInfo* info_ = nullptr;
  Word start_ = 0;
  Word next_ = 0;
  Word end_ = 0;
  bool faulty_ = false;
};

RuleList decoder_rules();

}  // namespace irvet::spirv
