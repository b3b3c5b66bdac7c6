#include "spirv/read/quick_path.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace irvet::spirv {
namespace {

using K = OperandKind;
using Kinds = std::array<OperandKind, Module::kKindsSlack>;

constexpr Word kQuickOpcodes = 256;

/// An instruction whose operands are values and then literal numbers.
struct CodeShape {
  Kinds kinds{};
  std::uint16_t least_words = 0;
  std::uint16_t word_counts = 0;  // how many are right, from the least on; 0 if the opcode has no such form
  std::uint8_t head = 1;
  std::uint8_t ids_end = 1;
  std::uint16_t row = 0;
};

CodeShape shape_of(const InstructionInfo& info) {
  const auto op = static_cast<Op>(info.opcode);
  CodeShape shape{.head = static_cast<std::uint8_t>(head_words(op)), .row = kInstructionOfOpcode[info.opcode]};
  // The results of these are tracked, or no values.
  if (!is_plain_code(op) || !uses_only_values(op) || op == Op::SampledImage || shape.head == 2) return shape;
  Word least = 1;
  Word most = 1;
  shape.kinds.fill(K::Opcode);
  for (const OperandInfo& operand : info.operands) least += operand.quantifier == Quantifier::One;
  for (const OperandInfo& operand : info.operands) {
    const bool is_id = operand.kind >= K::IdResultType && operand.kind <= K::IdRef && most == shape.ids_end;
    if ((!is_id && operand.kind != K::LiteralInteger) || most == shape.kinds.size()) break;
    do shape.kinds[most++] = operand.kind;
    while (operand.quantifier == Quantifier::Any && most < shape.kinds.size());
    if (is_id) shape.ids_end = static_cast<std::uint8_t>(most);
  }
  shape.least_words = static_cast<std::uint16_t>(least);
  shape.word_counts = static_cast<std::uint16_t>(least <= most ? most - least + 1 : 0);
  return shape;
}

const std::array<CodeShape, kQuickOpcodes>& code_shapes() {
  static const auto kShapes = [] {
    std::array<CodeShape, kQuickOpcodes> shapes;
    for (const InstructionInfo& info : core_instructions())
      if (info.opcode < kQuickOpcodes) shapes[info.opcode] = shape_of(info);
    return shapes;
  }();
  return kShapes;
}

void write_kinds(Module& module, Word at, const Kinds& kinds) {
  std::memcpy(&module.kinds[at], kinds.data(), sizeof kinds);
}

[[gnu::noinline]] Word unlist_uses(Module& module, Word inst_at) {
  while (!module.uses.empty() && module.uses.back().at > inst_at) module.uses.pop_back();
  while (!module.cross_block_uses.empty() && module.cross_block_uses.back().at > inst_at)
    module.cross_block_uses.pop_back();
  return inst_at;
}

[[gnu::noinline]] Word read_code(Module& module, const LayoutTracker& layout, Word at) {
  const CodeShape* shapes = code_shapes().data();
  const std::span<Definition> ids = module.ids.direct();
  const Word* words = module.words.data();
  const Word block = layout.block();
  const Word entry_block = layout.entry_block();
  // No instruction that is taken can run over the module's end.
  for (const Word end = static_cast<Word>(module.words.size()) - Module::kKindsSlack; at <= end;) {
    const Word* inst = words + at;
    const Word count = inst[0] >> 16;
    const auto op = static_cast<Op>(inst[0] & 0xFFFF);
    if (static_cast<Word>(op) >= kQuickOpcodes) break;
    const CodeShape& shape = shapes[static_cast<Word>(op)];
    if (count - shape.least_words >= shape.word_counts || !module.instruction_seen[shape.row]) break;

    for (Word i = shape.head, ids_end = std::min<Word>(count, shape.ids_end); i < ids_end; ++i) {
      if (inst[i] >= ids.size() || ids[inst[i]].kind != IdKind::Value) return unlist_uses(module, at);
      const Definition& value = ids[inst[i]];
      const bool is_near = (value.home == block) | (value.home == entry_block) | (value.home == kNone);
      if (!is_near) {
        if (value.home < entry_block) return unlist_uses(module, at);  // another function's
        module.cross_block_uses.push_back({at + i, block});
      }
      if (value.is_tracked) module.uses.push_back({at + i, at, layout.function()});
    }
    if (shape.head == 3) {
      if (inst[1] >= ids.size() || inst[2] - 1 >= ids.size() - 1) return unlist_uses(module, at);
      const Definition& type = ids[inst[1]];
      Definition& result = ids[inst[2]];
      if (type.kind != IdKind::Type || type.at == 0 || type.is_tracked || result.kind != IdKind::Undefined)
        return unlist_uses(module, at);
      result.type = type.type;
      result.at = at;
      result.home = block;
      result.op = op;
      result.kind = IdKind::Value;
      result.has_result_type = result.is_local = true;
    }
    write_kinds(module, at, shape.kinds);
    at += count;
  }
  return at;
}

/// The place after the string that starts at `at`, or 0 if it does not end before `end`.
Word after_string(const Word* words, Word at, Word end) {
  while (at < end)
    if (has_zero_byte(words[at++])) return at;
  return 0;
}

[[gnu::noinline]] Word read_names(Module& module, std::vector<ForwardUse>& forward_uses, Word at) {
  const Word* words = module.words.data();
  while (at < module.words.size()) {
    const auto op = static_cast<Op>(words[at] & 0xFFFF);
    const Word end = at + (words[at] >> 16);
    const Word string = at + (op == Op::Name ? 2 : 3);
    if (!is_one_of(op, Op::Name, Op::MemberName) || end > module.words.size() || !module.uses_opcode(op) ||
        after_string(words, string, end) != end || module.ids[words[at + 1]].at != 0)
      break;
    write_kinds(module, at,
                {K::Opcode, K::IdRef, K::LiteralInteger, K::Continuation, K::Continuation, K::Continuation,
                 K::Continuation, K::Continuation});
    module.kinds[string] = K::LiteralString;
    if (end > at + Module::kKindsSlack)
      std::fill(&module.kinds[at + Module::kKindsSlack], &module.kinds[end], K::Continuation);
    forward_uses.push_back({at + 1, at, kNone, Expect::Anything, true});
    at = end;
  }
  return at;
}

/// How many parameters a decoration has that was used before and has at most one, a number; else kNone.
Word plain_parameters(const Module& module, Word decoration) {
  const EnumerantInfo* info = find_enumerant(K::Decoration, decoration);
  if (!info || !module.enumerant_seen[static_cast<std::size_t>(info - kEnumerants)]) return kNone;
  if (info->operands.empty()) return 0;
  return info->operands.size() == 1 && info->operands[0].kind == K::LiteralInteger ? 1 : kNone;
}

[[gnu::noinline]] Word read_decorations(Module& module, std::vector<ForwardUse>& forward_uses, Word at) {
  const Word* words = module.words.data();
  Word decoration = kNone;
  Word parameters = kNone;
  for (const Word last = static_cast<Word>(module.words.size()) - Module::kKindsSlack; at <= last;) {
    const auto op = static_cast<Op>(words[at] & 0xFFFF);
    if (!is_one_of(op, Op::Decorate, Op::MemberDecorate) || !module.uses_opcode(op)) break;
    const Word count = words[at] >> 16;
    const Word position = op == Op::Decorate ? 2 : 3;
    if (std::exchange(decoration, words[at + position]) != words[at + position])
      parameters = plain_parameters(module, decoration);
    if (parameters == kNone || count != position + 1 + parameters || module.ids[words[at + 1]].at != 0) break;
    write_kinds(module, at, {K::Opcode, K::IdRef, K::LiteralInteger, K::LiteralInteger, K::LiteralInteger});
    module.kinds[at + position] = K::Decoration;
    forward_uses.push_back({at + 1, at, kNone, Expect::Anything, true});
    module.annotations.emplace_back(module, at, op, 1);
    at += count;
  }
  return at;
}

}  // namespace

Word read_usual_run(Module& module, LayoutTracker& layout, std::vector<ForwardUse>& forward_uses, Word at) {
  if (module.words.size() - at < Module::kKindsSlack) return at;
  switch (layout.usual()) {
    case Section::Names: return read_names(module, forward_uses, at);
    case Section::Annotations: return read_decorations(module, forward_uses, at);
    case Section::Plain: {
      const Word opcode = module.words[at] & 0xFFFF;
      if (opcode >= kQuickOpcodes || code_shapes()[opcode].word_counts == 0) return at;
      const Word next = read_code(module, layout, at);
      if (next != at) layout.pass_code();
      return next;
    }
    default: return at;
  }
}

}  // namespace irvet::spirv
