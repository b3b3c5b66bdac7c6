// Phase 1: words against the grammar. After it, each operand that the grammar demands is there.
#pragma once

#include <array>
#include <cstring>

#include "base/sink.h"
#include "spirv/module/module.h"

namespace irvet::spirv {

enum class Decoded : std::uint8_t {
  Sound,
  Faulty,   ///< the instruction is unusable, but those after it can be read
  Damaged,  ///< nothing from here on can be trusted
};

/// Most instructions are a few words whose kinds follow from the opcode alone.
struct QuickShape {
  std::array<OperandKind, Module::kKindsSlack> kinds{};
  Word least_words = 0x10000;  ///< more than any instruction has, if the opcode has no such form
  Word more_words = 0;
};

/// Records the kind of each word, and the first use of each instruction and enumerant.
class Decoder {
 public:
  Decoder(Module& module, Sink& sink);

  /// Decodes the instruction that starts at `at`. Earlier ones are in the module's tables.
  Decoded decode(Word at) {
    const Word word_count = words_[at] >> 16;
    const InstructionInfo* info = find_instruction(words_[at] & 0xFFFF);
    if (!info || word_count - 1 >= size_ - at) [[unlikely]]
      return refuse(at);
    const auto row = kInstructionOfOpcode[words_[at] & 0xFFFF];
    if (!module_.instruction_seen[row]) [[unlikely]]
      note_use(*info, at);
    const QuickShape& shape = shapes_[row];
    std::memcpy(kinds_ + at, shape.kinds.data(), sizeof shape.kinds);
    return word_count - shape.least_words <= shape.more_words ? Decoded::Sound : walk_grammar(*info, at);
  }

 private:
  [[gnu::cold]] Decoded refuse(Word at);
  Decoded walk_grammar(const InstructionInfo& info, Word at);
  bool operands(std::span<const OperandInfo> expected);
  bool operand(OperandKind kind);
  bool other_operand(OperandKind kind);
  bool enumerant(OperandKind kind, Word at, Word value);
  bool string();
  bool number(const Type& type);
  bool extended_operands();
  bool spec_constant_operands();
  bool switch_targets();

  void note_use(const InstructionInfo& info, Word at);
  bool take_rest_as(OperandKind kind);
  bool missing(OperandKind kind);
  Place here() const { return {start_, 0}; }

  Module& module_;
  Sink& sink_;
  const Word* words_;
  OperandKind* kinds_;
  const QuickShape* shapes_;  // by instruction
  Word size_;
  const InstructionInfo* info_ = nullptr;
  Word start_ = 0;
  Word next_ = 0;
  Word end_ = 0;
  bool faulty_ = false;
};

RuleList decoder_rules();

}  // namespace irvet::spirv
