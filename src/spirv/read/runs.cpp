#include "spirv/read/runs.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "spirv/read/definitions.h"

namespace irvet::spirv {
namespace {

using K = OperandKind;
using Kinds = std::array<OperandKind, Module::kKindsSlack>;

constexpr Kinds kIds{K::IdRef, K::IdRef, K::IdRef, K::IdRef, K::IdRef, K::IdRef, K::IdRef, K::IdRef};

void write_kinds(OperandKind* to, const Kinds& kinds) { std::memcpy(to, kinds.data(), sizeof kinds); }

/// The uses of values that are tracked, or belong to another block. They are listed after the run, so that its loop
/// makes no call.
struct PendingUses {
  static constexpr std::size_t kCapacity = 256;

  struct Entry {
    Word at;
    Word inst_at;
  };
  std::array<Entry, kCapacity + ExtendedShape::kMaxWords> all;
  std::size_t size = 0;
};

/// The first time, the general stages note the use of the enumerant.
IRVET_ALWAYS_INLINE inline bool is_only_aligned(const Module& module, const OpcodeShape& shape, const Word* inst) {
  constexpr auto kAligned = static_cast<Word>(MemoryAccess::Aligned);
  return shape.kinds[shape.complex_at] == K::MemoryAccess && shape.complex_at == shape.min_words &&
         inst[0] >> 16 == shape.complex_at + 2U && inst[shape.complex_at] == kAligned &&
         module.enumerants_used.has(EnumerantUses::row_of(info_of(K::MemoryAccess).enumerants[kAligned]));
}

/// The shape of an OpExtInst whose result is not tracked, and which can be part of a run of `section`; else null.
IRVET_ALWAYS_INLINE inline const ExtendedShape* ordinary_extended(const Module& module, Shapes& shapes, Section section,
                                                                  Word at) {
  const Word* const inst = &module.words[at];
  const Definition& set = module.ids.peek(inst[3]);
  const ExtendedShape* shape = shapes.find(set, inst[4]);
  const Word count = inst[0] >> 16;
  if (!shape || shape->section != section || !shape->allows(count) || count > module.words.size() - at) return nullptr;
  return is_tracked_result(module, static_cast<ExtSet>(set.home), *module.ids.peek(inst[1]).type) ? nullptr : shape;
}

/// `block` and `entry_block` are kNone among the declarations. Without debug information, extended instructions are too
/// few to pay for the registers that they take.
template <Section kSection, bool kHasDebugInfo>
IRVET_NOINLINE Word read_until_full(Module& module, Shapes& shapes, Word block, Word entry_block, Word at,
                                    PendingUses& pending) {
  Definition* const ids = module.ids.edit_all().data();
  const Word bound = module.ids.direct_count();
  const Word* const words = module.words.data();
  OperandKind* const kinds = module.kinds.data();
  PendingUses::Entry* entry = pending.all.data();
  // No short instruction can run past the module's end.
  for (const Word last = static_cast<Word>(module.words.size()) - Module::kKindsSlack;
       at <= last && entry < pending.all.data() + PendingUses::kCapacity;) {
    const Word* const inst = words + at;
    const Word count = inst[0] >> 16;
    const Word opcode = inst[0] & 0xFFFF;
    if (opcode >= kOpcodeLimit) break;
    const Word row = kInstructionOfOpcode[opcode];
    const OpcodeShape& shape = shapes.of_opcode[row];
    const Word* operand = inst + shape.head;
    const Word* end = inst + std::min<Word>(count, shape.values_end);
    Word extended_row = row;
    write_kinds(kinds + at, shape.kinds);
    if (shape.section != kSection || shape.values_end == 0) {
      const ExtendedShape* extended = kHasDebugInfo && opcode == static_cast<Word>(Op::ExtInst)
                                          ? ordinary_extended(module, shapes, kSection, at)
                                          : nullptr;
      if (!extended || !module.instructions_used.has(row)) break;
      write_kinds(kinds + at + ExtendedShape::kFirstOperand, kIds);
      write_kinds(kinds + at + ExtendedShape::kMaxWords - kIds.size(), kIds);
      operand = inst + ExtendedShape::kFirstOperand;
      end = inst + count;
      extended_row = extended->row;
    } else if (count - shape.min_words >= shape.plain_counts) {
      if (kSection == Section::Declarations) {
        const bool is_number = shape.complex == OpcodeShape::FirstComplexOperand::Number && count == 4;
        if (!is_number || !has_one_word_literals(module.ids.peek(inst[1]))) break;
      } else {
        if (count > Module::kKindsSlack || !is_only_aligned(module, shape, inst)) break;
        kinds[at + count - 1] = K::LiteralInteger;
      }
    }

    PendingUses::Entry* next_entry = entry;
    for (; operand < end && *operand < bound; ++operand) {
      const Definition& value = ids[*operand];
      if (value.kind != IdKind::Value || value.home < entry_block) {  // or another function's
        const bool is_debug_text = kSection == Section::Declarations && extended_row != row && value.op == Op::String &&
                                   value.kind == IdKind::Other;
        if (!is_debug_text) break;
      }
      if (value.is_tracked || (value.home < block && value.home != entry_block))
        *next_entry++ = {static_cast<Word>(operand - words), at};
    }
    if (operand < end) break;
    if (shape.head == 3) {
      if (inst[1] >= bound || inst[2] - 1 >= bound - 1) break;
      const Definition& type = ids[inst[1]];
      Definition& result = ids[inst[2]];
      if (!type.is_plain_type() || result.at != 0) break;
      result = plain_value(*type.type, at, static_cast<Op>(opcode), block, kSection == Section::Plain);
    }
    module.instructions_used.note(extended_row, at);
    entry = next_entry;
    at += count;
  }

  pending.size = static_cast<std::size_t>(entry - pending.all.data());
  return at;
}

/// The row of a decoration that has at most one parameter, a number; else null.
const EnumerantInfo* plain_decoration(Word decoration) {
  const EnumerantInfo* info = find_enumerant(K::Decoration, decoration);
  if (!info || info->operands.empty()) return info;
  return info->operands.size() == 1 && info->operands[0].kind == K::LiteralInteger ? info : nullptr;
}

}  // namespace

Word read_values(Module& module, Shapes& shapes, const LayoutTracker& layout, Word at) {
  PendingUses pending;
  using enum Section;
  const bool has_debug_info = module.imports(ExtSet::ShaderDebugInfo);
  const auto read = layout.usual() == Plain
                        ? (has_debug_info ? read_until_full<Plain, true> : read_until_full<Plain, false>)
                        : (has_debug_info ? read_until_full<Declarations, true> : read_until_full<Declarations, false>);
  at = read(module, shapes, layout.block(), layout.entry_block(), at, pending);
  for (const PendingUses::Entry& entry : std::span(pending.all).first(pending.size)) {
    const Definition& value = module.ids.all()[module.words[entry.at]];
    if (value.is_tracked) module.uses.push_back({entry.at, entry.inst_at, layout.function()});
    if (layout.is_far(value)) module.cross_block_uses.push_back({entry.at, layout.block()});
  }
  return at;
}

Word read_variables(Module& module, Word block, Word at) {
  constexpr Word kWords = 4;
  constexpr auto kLocal = static_cast<Word>(StorageClass::Function);
  if (!module.enumerants_used.has(EnumerantUses::row_of(info_of(K::StorageClass).enumerants[kLocal]))) return at;
  const Word* const words = module.words.data();
  for (; at + kWords <= module.words.size() && words[at] == (kWords << 16 | static_cast<Word>(Op::Variable));
       at += kWords) {
    const Definition& type = module.ids.peek(words[at + 1]);
    if (words[at + 3] != kLocal || !type.is_plain_type() || !module.ids.is_plainly_free(words[at + 2])) break;
    write_kinds(&module.kinds[at], {K::Opcode, K::IdResultType, K::IdResult, K::StorageClass});
    module.ids.edit_all()[words[at + 2]] = plain_value(*type.type, at, Op::Variable, block, true);
    module.instructions_used.note(kInstructionOfOpcode[static_cast<Word>(Op::Variable)], at);
  }
  return at;
}

Word read_names(Module& module, FlatVector<ForwardUse>& forward_uses, Word at) {
  const Word* words = module.words.data();
  while (at < module.words.size()) {
    const auto op = static_cast<Op>(words[at] & 0xFFFF);
    const Word end = at + (words[at] >> 16);
    const Word string = at + (op == Op::Name ? 2 : 3);
    if (!is_one_of(op, Op::Name, Op::MemberName) || end > module.words.size() ||
        after_string(words, string, end) != end || module.ids[words[at + 1]].at != 0)
      break;
    write_kinds(&module.kinds[at], {K::Opcode, K::IdRef, K::LiteralInteger, K::Continuation, K::Continuation,
                                    K::Continuation, K::Continuation, K::Continuation});
    module.kinds[string] = K::LiteralString;
    if (end > at + Module::kKindsSlack)
      std::fill(&module.kinds[at + Module::kKindsSlack], &module.kinds[end], K::Continuation);
    module.instructions_used.note(kInstructionOfOpcode[static_cast<Word>(op)], at);
    forward_uses.push_back({at + 1, 1, op == Op::Name ? Expect::Target : Expect::Anything, true});
    at = end;
  }
  return at;
}

Word read_decorations(Module& module, FlatVector<ForwardUse>& forward_uses, Word at) {
  const Word* words = module.words.data();
  const EnumerantInfo* decoration = nullptr;
  for (const Word last = static_cast<Word>(module.words.size()) - Module::kKindsSlack; at <= last;) {
    const auto op = static_cast<Op>(words[at] & 0xFFFF);
    if (!is_one_of(op, Op::Decorate, Op::MemberDecorate)) break;
    const Word count = words[at] >> 16;
    const Word position = op == Op::Decorate ? 2 : 3;
    if (!decoration || decoration->value != words[at + position]) decoration = plain_decoration(words[at + position]);
    if (!decoration || count != position + 1 + decoration->operands.size() || module.ids[words[at + 1]].at != 0) break;
    write_kinds(&module.kinds[at], {K::Opcode, K::IdRef, K::LiteralInteger, K::LiteralInteger, K::LiteralInteger});
    module.kinds[at + position] = K::Decoration;
    module.instructions_used.note(kInstructionOfOpcode[static_cast<Word>(op)], at);
    module.enumerants_used.note(EnumerantUses::row_of(*decoration), at + position);
    forward_uses.push_back({at + 1, 1, op == Op::Decorate ? Expect::Target : Expect::Anything, true});
    module.annotations.push_back(at);
    at += count;
  }
  return at;
}

}  // namespace irvet::spirv
