// Runs of strings, of names, and of decorations that have at most one parameter, a number.
#include <algorithm>

#include "spirv/read/runs.h"

namespace irvet::spirv {
namespace {

const EnumerantInfo* plain_decoration(Word decoration) {
  const EnumerantInfo* info = find_enumerant(OperandKind::Decoration, decoration);
  if (!info || info->operands.empty()) return info;
  return info->operands.size() == 1 && info->operands[0].kind == OperandKind::LiteralInteger ? info : nullptr;
}

}  // namespace

template <Op kOp>
Word RunReader::read_texts(Word at) {
  constexpr Word kString = kOp == Op::MemberName ? 3 : 2;
  const Word* const words = words_;
  const Word row = kInstructionOfOpcode[static_cast<Word>(kOp)];
  const auto kinds = shapes_.of(row).kinds;
  module_->instructions_used.note(row, at);
  for (Word end = 0; static_cast<Op>(words[at] & 0xFFFF) == kOp; at = end) {
    end = at + (words[at] >> 16);
    if (end >= size_ || end <= at + kString || after_string(words, at + kString, end) != end || !is_free(words[at + 1]))
      break;
    write_kinds(at, kinds);
    if (end > at + kinds.size()) std::fill(kinds_ + at + kinds.size(), kinds_ + end, OperandKind::Continuation);
    if constexpr (kOp == Op::String)
      ids_[words[at + 1]] = {.at = at, .op = kOp, .kind = IdKind::Other};
    else
      forward_uses_.push_back({at + 1, 1, kOp == Op::Name ? Expect::Target : Expect::Anything, true});
  }
  return at;
}

template <Op kOp>
Word RunReader::read_decorations(Word at) {
  constexpr Word kPosition = kOp == Op::Decorate ? 2 : 3;
  const Word* const words = words_;
  const Word row = kInstructionOfOpcode[static_cast<Word>(kOp)];
  auto kinds = shapes_.of(row).kinds;
  kinds[kPosition + 1] = OperandKind::LiteralInteger;
  module_->instructions_used.note(row, at);
  for (; static_cast<Op>(words[at] & 0xFFFF) == kOp && at + kPosition + 2 < size_; at += words[at] >> 16) {
    const std::uint64_t form = std::uint64_t{words[at + kPosition]} << 32 | words[at];
    std::uint64_t& known = decoration_forms_[(words[at + kPosition] + kPosition) % decoration_forms_.size()];
    if (!is_free(words[at + 1])) break;
    write_kinds(at, kinds);
    if (known != form) {
      const EnumerantInfo* decoration = plain_decoration(words[at + kPosition]);
      if (!decoration || words[at] >> 16 != kPosition + 1 + decoration->operands.size()) break;
      module_->enumerants_used.note(EnumerantUses::row_of(*decoration), at + kPosition);
      known = form;
    } else if (kOp == Op::Decorate) {
      kinds_[at] = OperandKind::RepeatedOpcode;
    }
    forward_uses_.push_back({at + 1, 1, kOp == Op::Decorate ? Expect::Target : Expect::Anything, true});
    module_->annotations.push_back(at);
  }
  return at;
}

Word RunReader::read_annotations(Word at) {
  for (Word start = 0; std::exchange(start, at) != at;) {
    const auto op = static_cast<Op>(words_[at] & 0xFFFF);
    const auto enter = [&](Section section, Word head) {
      if (layout_->usual() < section) layout_->advance_to(section, Inst(*module_, at, op, head));
      return layout_->usual() == section;
    };
    if (op == Op::String && enter(Section::Sources, 2)) at = read_texts<Op::String>(at);
    if (op == Op::Name && enter(Section::Names, 1)) at = read_texts<Op::Name>(at);
    if (op == Op::MemberName && enter(Section::Names, 1)) at = read_texts<Op::MemberName>(at);
    if (op == Op::Decorate && enter(Section::Annotations, 1)) at = read_decorations<Op::Decorate>(at);
    if (op == Op::MemberDecorate && enter(Section::Annotations, 1)) at = read_decorations<Op::MemberDecorate>(at);
    if (op >= Op::TypeVoid && op <= Op::TypeFunction) enter(Section::Declarations, 2);
  }
  return at;
}

}  // namespace irvet::spirv
