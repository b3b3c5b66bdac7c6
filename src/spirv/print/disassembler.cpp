#include "spirv/print/disassembler.h"

#include <algorithm>

#include "base/format.h"
#include "spirv/grammar/numbers.h"
#include "spirv/grammar/spelling.h"
#include "spirv/module/names.h"

namespace irvet::spirv {
namespace {

/// Appends the parts of one instruction to a text.
class InstructionWriter {
 public:
  InstructionWriter(Inst inst, std::string& text) : inst_(inst), module_(inst.module()), text_(text) {}

  void id(Id id) { text_.append("%").append(module_.names().of(id)); }

  /// The words of the operand that starts at `at`, up to `limit`.
  std::span<const Word> words_of(Word at, Word limit) const {
    const Word end = std::min(inst_.at() + inst_.word_count(), at + limit);
    Word next = at + 1;
    while (next < end && module_.kinds[next] == OperandKind::Continuation) ++next;
    return module_.words.subspan(at, next - at);
  }

  void operand(Word at, std::span<const Word> words) {
    const OperandKind kind = module_.kinds[at];
    if (is_id_use(kind)) return id(words[0]);
    const std::optional<std::string> spelled = is_raw_ ? std::nullopt : spell(kind, words);
    if (spelled) {
      text_ += *spelled;
      return;
    }
    // After one raw word, an assembler no longer knows what the others are.
    is_raw_ = true;
    for (const Word& word : words) text_ += formatv("{}!{:#x}", &word == words.data() ? "" : " ", word);
  }

  void shortened_string(std::span<const Word> words) {
    const std::string_view string = string_in(words);
    std::string_view shown = string.substr(0, string.find_first_of("\r\n"));
    const bool is_cut = shown.size() < string.size() || string.size() == words.size_bytes();
    while (is_cut && !shown.empty() && (shown.back() & 0x80) != 0) shown.remove_suffix(1);  // do not split a character
    text_ += quoted(shown) + (is_cut ? "..." : "");
  }

 private:
  /// Empty if assembly can express the operand only as raw words.
  std::optional<std::string> spell(OperandKind kind, std::span<const Word> words) const {
    switch (kind) {
      case OperandKind::LiteralString: {
        const std::string_view string = string_in(words);
        const bool is_padded_with_zeros = words.back() >> 8 * (string.size() % sizeof(Word)) == 0;
        return is_padded_with_zeros ? std::optional(quoted(string)) : std::nullopt;
      }
      case OperandKind::LiteralInteger:
        // The targets of a switch with an invalid selector were not decoded.
        return inst_.op() == Op::Switch ? std::nullopt : std::optional(std::to_string(words[0]));
      case OperandKind::LiteralFloat: return spell_number(words, kLiteralFloat);
      case OperandKind::LiteralContextDependentNumber: return spell_number(words, literal_type());
      case OperandKind::LiteralExtInstInteger:
        if (const InstructionInfo* info = find_ext_instruction(inst_.ext_set(), words[0]))
          return std::string(info->name.view());
        return is_non_semantic(inst_.ext_set()) ? std::optional(std::to_string(words[0])) : std::nullopt;
      case OperandKind::LiteralSpecConstantOpInteger:
        if (inst_.is_faulty()) return std::nullopt;
        return std::string(describe(static_cast<Op>(words[0])).substr(2));
      default: return enumerants(kind, words[0]);
    }
  }

  static std::optional<std::string> enumerants(OperandKind kind, Word value) {
    if (value == 0 && !find_enumerant(kind, 0)) return std::nullopt;  // a mask that has no name for no bits
    return enumerant_name(kind, value);
  }

  NumberType literal_type() const {
    const Inst type = (inst_.op() == Op::Switch ? inst_[0].type() : inst_.type()).declaration();
    return type ? number_type(type.op(), module_.words.subspan(type[0].at(), type.size())) : NumberType{};
  }

  static std::string quoted(std::string_view string) {
    std::string text = "\"";
    for (const char character : string) {
      // A colour code in a string is split, or it would be stripped when the text is read.
      if (character == '"' || character == '\\' || text.ends_with('\x1b')) text += '\\';
      text += character;
    }
    return text + '"';
  }

  Inst inst_;
  const Module& module_;
  std::string& text_;
  bool is_raw_ = false;
};

void append_instruction(Inst inst, std::string& text) {
  constexpr std::size_t kOpcodeColumn = 20;
  const Operand result = inst.result();
  const std::string lead = result.exists() ? describe(result) + " = " : "";
  text.append(kOpcodeColumn - std::min(kOpcodeColumn, lead.size()), ' ').append(lead).append(describe(inst.op()));
  InstructionWriter writer(inst, text);
  for (Word at = inst.at() + 1; at < inst.at() + inst.word_count();) {
    const std::span<const Word> words = writer.words_of(at, inst.word_count());
    if (at != result.at()) {
      text += ' ';
      writer.operand(at, words);
    }
    at += static_cast<Word>(words.size());
  }
}

}  // namespace

void disassemble(const Module& module, bool is_numbered, const TextWriter& write) {
  std::string text = formatv("; SPIR-V\n; Version: {}\n; Generator: {:#010x}\n; Bound: {}\n; Schema: {}\n",
                             module.version, module.words[2], module.bound, module.words[4]);
  constexpr std::size_t kNumberColumn = 88;
  Word number = 0;
  for (Inst inst = module.first_inst(); inst; inst = inst.next()) {
    if (is_one_of(inst.op(), Op::Function, Op::GraphARM)) text += '\n';
    const std::size_t start = text.size();
    append_instruction(inst, text);
    if (is_numbered) {
      text.resize(std::max(text.size(), start + kNumberColumn), ' ');
      text += formatv(" ; instruction {}", ++number);
    }
    text += '\n';
    flush_if_large(text, write);
  }
  write(text);
}

Excerpt excerpt_of(Inst inst, Word marked) {
  constexpr Word kReach = 24;  // in words: how far from the mark operands are shown, and how much of each
  const Module& module = inst.module();
  Excerpt excerpt;
  std::string& text = excerpt.text;
  InstructionWriter writer(inst, text);
  const auto append = [&](Word at, std::size_t count, auto write) {
    const std::size_t begin = text.size();
    write();
    if (marked < at || marked >= at + count) return;
    excerpt.mark_begin = static_cast<std::uint32_t>(begin);
    excerpt.mark_length = static_cast<std::uint32_t>(text.size() - begin);
  };

  const Operand result = inst.result();
  if (result.exists()) {
    append(result.at(), 1, [&] { writer.id(result.id()); });
    text += " = ";
  }
  append(inst.at(), 1, [&] { text += describe(inst.op()); });

  const Word end = inst.at() + inst.word_count();
  Word at = std::max(inst.at() + 1, marked - std::min(marked, kReach));
  if (at > inst.at() + 1) text += " ...";
  for (; at < std::min(end, marked + kReach); ++at) {
    if (module.kinds[at] == OperandKind::Continuation || at == result.at()) continue;
    const std::span<const Word> words = writer.words_of(at, kReach);
    const bool is_string = module.kinds[at] == OperandKind::LiteralString;
    text += ' ';
    append(at, words.size(), [&] { is_string ? writer.shortened_string(words) : writer.operand(at, words); });
  }
  if (at < end && module.kinds[end - 1] != OperandKind::Continuation) text += " ...";
  return excerpt;
}

}  // namespace irvet::spirv
