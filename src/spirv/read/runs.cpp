#include "spirv/read/runs.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "spirv/read/definitions.h"

namespace irvet::spirv {
namespace {

using K = OperandKind;
using Kinds = std::array<OperandKind, Module::kKindsSlack>;

void write_kinds(OperandKind* to, const Kinds& kinds) { std::memcpy(to, kinds.data(), sizeof kinds); }

/// The uses of values that are tracked, or belong to another block. They are listed after the run, so that its loop
/// makes no call.
struct PendingUses {
  static constexpr std::size_t kCapacity = 256;

  struct Entry {
    Word at;
    Word inst_at;
  };
  std::array<Entry, kCapacity + Module::kKindsSlack> all;
  std::size_t size = 0;
};

/// The first time, the general stages note the use of the enumerant.
bool is_only_aligned(const Module& module, const OpcodeShape& shape, const Word* inst) {
  constexpr auto kAligned = static_cast<Word>(MemoryAccess::Aligned);
  return shape.kinds[shape.complex_at] == K::MemoryAccess && shape.complex_at == shape.min_words &&
         inst[0] >> 16 == shape.complex_at + 2U && inst[shape.complex_at] == kAligned &&
         module.enumerants_used.has(EnumerantUses::row_of(info_of(K::MemoryAccess).enumerants[kAligned]));
}

IRVET_NOINLINE Word read_code_until_full(Module& module, const OpcodeShape* shapes, Word block, Word entry_block,
                                         Word at, PendingUses& pending) {
  Definition* const ids = module.ids.edit_all().data();
  const Word bound = module.bound;
  const Word* const words = module.words.data();
  PendingUses::Entry* entry = pending.all.data();
  // No instruction that this loop accepts can run past the module's end.
  for (const Word last = static_cast<Word>(module.words.size()) - Module::kKindsSlack;
       at <= last && entry < pending.all.data() + PendingUses::kCapacity;) {
    const Word* const inst = words + at;
    const Word count = inst[0] >> 16;
    const Word opcode = inst[0] & 0xFFFF;
    if (opcode >= kOpcodeLimit) break;
    const Word row = kInstructionOfOpcode[opcode];
    const OpcodeShape& shape = shapes[row];
    if (shape.values_end == 0) break;
    write_kinds(&module.kinds[at], shape.kinds);
    if (count - shape.min_words >= shape.plain_counts) {
      if (count > Module::kKindsSlack || !is_only_aligned(module, shape, inst)) break;
      module.kinds[at + count - 1] = K::LiteralInteger;
    }

    PendingUses::Entry* next_entry = entry;
    Word i = shape.head;
    const Word end = std::min<Word>(count, shape.values_end);
    for (; i < end && inst[i] < bound; ++i) {
      const Definition& value = ids[inst[i]];
      if (value.kind != IdKind::Value || value.home < entry_block) break;  // or another function's
      if (value.is_tracked || (value.home < block && value.home != entry_block)) *next_entry++ = {at + i, at};
    }
    if (i < end) break;
    if (shape.head == 3) {
      if (inst[1] >= bound || inst[2] - 1 >= bound - 1) break;
      const Definition& type = ids[inst[1]];
      Definition& result = ids[inst[2]];
      if (type.kind != IdKind::Type || type.at == 0 || type.is_tracked || result.at != 0) break;
      result = local_value(*type.type, at, static_cast<Op>(opcode), block);
    }
    module.instructions_used.note(row, at);
    entry = next_entry;
    at += count;
  }

  pending.size = static_cast<std::size_t>(entry - pending.all.data());
  return at;
}

/// The place after the string that starts at `at`, or 0 if it does not end before `end`.
Word after_string(const Word* words, Word at, Word end) {
  while (at < end)
    if (has_zero_byte(words[at++])) return at;
  return 0;
}

/// The row of a decoration that has at most one parameter, a number; else null.
const EnumerantInfo* plain_decoration(Word decoration) {
  const EnumerantInfo* info = find_enumerant(K::Decoration, decoration);
  if (!info || info->operands.empty()) return info;
  return info->operands.size() == 1 && info->operands[0].kind == K::LiteralInteger ? info : nullptr;
}

}  // namespace

Word read_code(Module& module, const OpcodeShape* shapes, const LayoutTracker& layout, Word at) {
  PendingUses pending;
  at = read_code_until_full(module, shapes, layout.block(), layout.entry_block(), at, pending);
  for (const PendingUses::Entry& entry : std::span(pending.all).first(pending.size)) {
    const Definition& value = module.ids.all()[module.words[entry.at]];
    if (value.is_tracked) module.uses.push_back({entry.at, entry.inst_at, layout.function()});
    if (layout.is_far(value)) module.cross_block_uses.push_back({entry.at, layout.block()});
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
        after_string(words, string, end) != end || module.ids.peek(words[at + 1]).at != 0)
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
    if (!decoration || count != position + 1 + decoration->operands.size() || module.ids.peek(words[at + 1]).at != 0)
      break;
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
