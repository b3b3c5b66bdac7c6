// Changes to a SPIR-V binary that keep its word counts right.
#include <algorithm>
#include <cstring>
#include <vector>

#include "mutate.h"
#include "spirv/grammar/grammar.h"

namespace irvet::fuzz {
namespace {

using namespace spirv;

/// The opcode without the word count, and then the other words.
using Instruction = std::vector<Word>;

class Mutator {
 public:
  Mutator(std::span<const Word> words, Random& random)
      : random_(random), header_(words.begin(), words.begin() + kHeaderWords) {
    for (words = words.subspan(kHeaderWords); !words.empty(); words = words.subspan(code_.back().size())) {
      code_.emplace_back(words.begin(), words.begin() + std::clamp<std::size_t>(words[0] >> 16, 1, words.size()));
      code_.back()[0] &= 0xFFFF;
    }
  }

  void change() {
    const auto at = code_.begin() + random_.below(code_.size());
    if (random_.one_in(kRepeatOdds)) return repeat(at);
    switch (random_.below(16)) {
      case 0: code_.erase(at); break;
      case 1: code_.insert(at, renamed(random_.pick(code_))); break;
      case 2: std::swap(*at, random_.pick(code_)); break;
      case 3: code_.insert(at, make(random_.one_in(2) ? random_.pick(core_instructions()) : info_near(*at))); break;
      case 4: at->front() = info_near(*at).opcode; break;
      case 5: remake(*at); break;
      case 6: resize(*at); break;
      case 7:
        if (random_.one_in(4)) header_[1] = 0x10000 | random_.below(7) << 8;
        code_.insert(code_.begin(), make(info_of(Op::Capability)));
        break;
      case 8: annotate(); break;
      default:
        if (at->size() > 1) change_operand((*at)[1 + random_.below(at->size() - 1)]);
    }
  }

  std::vector<Word> words() const {
    std::vector<Word> all = header_;
    for (const Instruction& instruction : code_) {
      all.push_back(instruction[0] | instruction.size() << 16);
      all.insert(all.end(), instruction.begin() + 1, instruction.end());
    }
    return all;
  }

 private:
  Word& bound() { return header_[3]; }

  /// Where the result id stands, or 0.
  static std::size_t result_index(const Instruction& instruction) {
    const InstructionInfo* info = find_instruction(instruction[0]);
    const std::size_t index = info && info->has_result ? 1 + info->has_result_type : 0;
    return index < instruction.size() ? index : 0;
  }

  /// An id that the module defines, if possible with an instruction that `fits`.
  template <typename Fits>
  Id draw_id(const Fits& fits) {
    for (int tries = 0; tries < 32; ++tries) {
      const Instruction& instruction = random_.pick(code_);
      if (const std::size_t index = result_index(instruction); index && fits(*find_instruction(instruction[0])))
        return instruction[index];
    }
    return random_.below(bound());
  }

  Id draw_id_like(Id id) {
    const auto definition = std::find_if(code_.begin(), code_.end(), [&](const Instruction& instruction) {
      return result_index(instruction) && instruction[result_index(instruction)] == id;
    });
    if (definition == code_.end()) return random_.below(bound());
    const InstructionInfo& old = *find_instruction(definition->front());
    return draw_id([&](const InstructionInfo& info) {
      return info.declares_type == old.declares_type && info.has_result_type == old.has_result_type;
    });
  }

  void change_operand(Word& word) {
    switch (random_.below(8)) {
      case 0: word = random_.below(bound()); break;
      case 1: word ^= Word{1} << random_.below(random_.one_in(2) ? 8 : 32); break;
      case 2: word += random_.below(7) - 3; break;
      case 3:
      case 4: word = random_.edge(32); break;
      default: word = draw_id_like(word);
    }
  }

  /// Repeats an instruction, or one of its operands, up to thousands of times.
  void repeat(std::vector<Instruction>::iterator at) {
    const std::size_t count = std::size_t{1} << random_.below(15);
    if (at->size() > 1 && at->size() + count <= 0xFFFF && random_.one_in(2)) {
      const auto operand = at->begin() + 1 + random_.below(at->size() - 1);
      at->insert(operand, count, Word{*operand});
      return;
    }
    std::vector<Instruction> copies(std::min(count, 0xFFFF / at->size()), *at);
    if (const std::size_t index = result_index(*at))
      for (Instruction& copy : copies) copy[index] = bound()++;
    code_.insert(at, copies.begin(), copies.end());
  }

  void resize(Instruction& instruction) {
    if (instruction.size() > 1 && random_.one_in(2)) return instruction.pop_back();
    instruction.push_back(random_.one_in(2) ? draw_id_like(instruction.back()) : random_.edge(32));
  }

  /// Neighbours in the grammar mostly take alike operands.
  const InstructionInfo& info_near(const Instruction& instruction) {
    const InstructionInfo* info = find_instruction(instruction[0]);
    const std::size_t index = info ? info - kInstructions : 0;
    return kInstructions[(index + kInstructionCount + random_.below(13) - 6) % kInstructionCount];
  }

  Instruction renamed(Instruction instruction) {
    if (const std::size_t index = result_index(instruction); index && !random_.one_in(8))
      instruction[index] = bound()++;
    return instruction;
  }

  /// Draws all operands anew; what used the result still does.
  void remake(Instruction& instruction) {
    const InstructionInfo* same = find_instruction(instruction[0]);
    Instruction made = make(same && random_.one_in(2) ? *same : info_near(instruction));
    if (result_index(made) && result_index(instruction))
      made[result_index(made)] = instruction[result_index(instruction)];
    instruction = std::move(made);
  }

  /// Annotations end where the first type stands.
  void annotate() {
    const auto first_type = std::find_if(code_.begin(), code_.end(), [](const Instruction& instruction) {
      const InstructionInfo* info = find_instruction(instruction[0]);
      return info && info->declares_type;
    });
    constexpr Op kAnnotations[] = {Op::Decorate, Op::Decorate, Op::MemberDecorate, Op::DecorateId};
    code_.insert(first_type, make(info_of(random_.pick(kAnnotations))));
  }

  Instruction make(const InstructionInfo& info) {
    Instruction made{info.opcode};
    if (info.has_result_type) made.push_back(draw_id([](const InstructionInfo& other) { return other.declares_type; }));
    if (info.has_result) made.push_back(bound()++);
    append_operands(made, info.operands);
    return made;
  }

  void append_operands(Instruction& made, OperandInfos operands) {
    for (const OperandInfo& operand : operands) {
      if (operand.kind == OperandKind::IdResultType || operand.kind == OperandKind::IdResult) continue;
      if (operand.quantifier == Quantifier::Optional && random_.one_in(2)) return;
      for (std::size_t count = operand.quantifier == Quantifier::Any ? random_.below(4) : 1; count > 0; --count)
        append_operand(made, operand.kind);
    }
  }

  void append_operand(Instruction& made, OperandKind kind) {
    const KindInfo& info = info_of(kind);
    if (!info.enumerants.empty()) {
      const EnumerantInfo& enumerant = random_.pick(info.enumerants);
      made.push_back(enumerant.value);
      append_operands(made, enumerant.operands);
    } else if (info.category == Category::Literal) {
      made.push_back(random_.edge(32));
    } else {
      const bool any = random_.one_in(2);
      made.push_back(draw_id([&](const InstructionInfo& other) { return any || other.has_result_type; }));
    }
  }

  Random& random_;
  std::vector<Word> header_;
  std::vector<Instruction> code_;
};

}  // namespace

void mutate_spirv_words(std::string& module, Random& random) {
  std::vector<Word> words(module.size() / sizeof(Word));
  if (words.size() <= kHeaderWords) return;
  std::memcpy(words.data(), module.data(), words.size() * sizeof(Word));
  Mutator mutator(words, random);
  mutator.change();
  words = mutator.words();
  module.assign(reinterpret_cast<const char*>(words.data()), words.size() * sizeof(Word));
}

}  // namespace irvet::fuzz
