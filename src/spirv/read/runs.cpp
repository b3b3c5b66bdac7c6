#include "spirv/read/runs.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "spirv/read/definitions.h"

namespace irvet::spirv {
namespace {

using K = OperandKind;
using Kinds = std::array<OperandKind, Module::kKindsSlack>;

/// So that the number of a block fits a tag.
constexpr std::size_t kMaxRunWords = std::size_t{1} << 25;

/// The first block dominates all others, so its scope is the whole function. That of kNone is the whole module.
constexpr std::uint64_t scope_of(Word entry_block, Word block) {
  return std::uint64_t{entry_block} << 40 | std::uint64_t{(block == entry_block ? kNone : block) & 0xFFFFFF} << 16;
}

void write_kinds(OperandKind* to, const Kinds& kinds) { std::memcpy(to, kinds.data(), sizeof kinds); }

bool is_string(const Definition& definition) { return definition.op == Op::String && definition.kind == IdKind::Other; }

bool is_ordinary_line(const Module& module, const Word* inst) {
  return inst[0] == (4 << 16 | static_cast<Word>(Op::Line)) && is_string(module.ids.peek(inst[1])) &&
         module.uses_opcode(Op::Line);
}

/// The row of a decoration that has at most one parameter, a number; else null.
const EnumerantInfo* plain_decoration(Word decoration) {
  const EnumerantInfo* info = find_enumerant(K::Decoration, decoration);
  if (!info || info->operands.empty()) return info;
  return info->operands.size() == 1 && info->operands[0].kind == K::LiteralInteger ? info : nullptr;
}

}  // namespace

void RunReader::begin(Module& module, LayoutTracker& layout) {
  module_ = &module;
  layout_ = &layout;
  sections_ = module.uses_fast_paths && module.words.size() < kMaxRunWords ? ~Word{0} : 0;
  words_ = module.words.data();
  kinds_ = module.kinds.data();
  size_ = static_cast<Word>(module.words.size());
  bound_ = sections_ != 0 ? module.ids.direct_count() : 0;
  tags_.reset_to_zero(bound_);
  forms_.reset(module.words.size());
}

Word RunReader::read(Word at, const OpcodeShape& shape) {
  if (shape.section == Section::Names) return read_names(at);
  if (shape.section == Section::Annotations) return read_decorations(at);
  ids_ = module_->ids.edit_all().data();
  block_ = layout_->block();
  here_ = scope_of(layout_->entry_block(), block_);
  if (layout_->usual() == Section::Declarations) return read_values<Section::Declarations>(at);
  if (shape.section == Section::Variable) return layout_->admits_variables() ? read_values<Section::Variable>(at) : at;
  const Word end = read_values<Section::Plain>(at);
  if (end != at) layout_->pass_code();
  return end;
}

void RunReader::forget(Id id) {
  if (id < bound_) tags_[id] = 0;
  // Forms have the ids of types and sets.
  if (const Op op = module_->ids[id].op; declares_type(op) || op == Op::ExtInstImport) forms_.close();
}

/// For an operand whose tag does not reach this far. Extends the tag, or returns false if the operand is unusual.
inline bool RunReader::record_use(Word at, Word inst_at) {
  const Id id = words_[at];
  const Definition& value = ids_[id];
  const Word entry_block = layout_->entry_block();
  if (value.kind != IdKind::Value || value.home < entry_block) {  // or another function's
    tags_[id] = here_ | 1;
    return is_string(value) && entry_block == kNone && kinds_[inst_at + 4] == K::LiteralExtInstInteger;
  }
  const ValueClass value_class =
      tags_[id] != 0 ? static_cast<ValueClass>(tags_[id]) : forms_.class_of(*value.type, value.op);
  Tag scope = scope_of(value.home == kNone ? kNone : entry_block, value.home);
  if (layout_->is_far(value)) {
    module_->cross_block_uses.push_back({at, block_});
    scope = here_;
  }
  if (value.is_tracked) {
    module_->uses.push_back({at, inst_at, layout_->function()});
    scope = scope_of(entry_block, entry_block);
  }
  tags_[id] = scope | value_class;
  return value_class != 0;
}

bool RunReader::read_with_records(const Word* inst, const RunPlan& plan, Read retry) {
  const Word at = place_of(inst);
  write_kinds(kinds_ + at, plan.kinds);
  Word unseen = 0;
  for (Word rest = plan.values; rest != 0; rest &= rest - 1) {
    const Id id = inst[std::countr_zero(rest)];
    if (id >= bound_) return false;
    if (tags_[id] <= here_) unseen |= rest & -rest;
  }
  bool is_read = true;
  for (Word rest = unseen; rest != 0 && is_read; rest &= rest - 1)
    is_read = record_use(at + static_cast<Word>(std::countr_zero(rest)), at);
  is_read = is_read && retry(*this, inst, plan);
  for (Word rest = unseen; rest != 0; rest &= rest - 1) {
    const Id id = inst[std::countr_zero(rest)];
    const Definition& value = ids_[id];
    if (!is_read || value.kind != IdKind::Value || (value.is_tracked && (block_ == kNone || lists_every_use(value))))
      tags_[id] = 0;
  }
  if (!is_read) take_back_uses(at);
  return is_read;
}

/// The general stages will record them again.
void RunReader::take_back_uses(Word inst_at) {
  for (auto& uses = module_->uses; !uses.empty() && uses.back().at > inst_at;) uses.pop_back();
  for (auto& uses = module_->cross_block_uses; !uses.empty() && uses.back().at > inst_at;) uses.pop_back();
}

/// Also notes the first use of an extended instruction or an enumerant.
inline bool RunReader::meets_condition(const Word* inst, const RunPlan& plan) {
  if (plan.condition == RunPlan::Condition::OneWordNumber) return has_one_word_literals(ids_[inst[1]]);
  if (plan.condition == RunPlan::Condition::UsualEnumerant) {
    const Word* const enumerant = inst + std::countr_zero(plan.literals);
    if (*enumerant != kEnumerants[plan.enumerant_row].value) return false;
    module_->enumerants_used.note(plan.enumerant_row, place_of(enumerant));
    return true;
  }
  const ExtendedShape* extended = shapes_.find(module_->ids.peek(inst[3]), inst[4]);
  if (!extended || extended->section != section_ || !extended->allows(inst[0] >> 16)) return false;
  module_->instructions_used.note(extended->row, place_of(inst));
  return true;
}

/// The rest of `read_value`, unless an earlier instruction had the same form. It has none if `head` is 0.
bool RunReader::read_new_form(const Word* inst, const RunPlan& plan, std::uint64_t head, std::uint64_t values,
                              Word literals) {
  if (plan.has_result && (inst[1] >= bound_ || !ids_[inst[1]].is_plain_type())) return false;
  const Word at = place_of(inst);
  const auto op = static_cast<Op>(inst[0] & 0xFFFF);
  module_->instructions_used.note(kInstructionOfOpcode[static_cast<Word>(op)], at);
  if (plan.condition != RunPlan::Condition::None && !meets_condition(inst, plan)) return false;
  write_kinds(kinds_ + at, plan.kinds);
  const Type& type = plan.has_result ? *ids_[inst[1]].type : kNoType;
  ValueClass result_class = 0;
  if (plan.has_result) {
    Definition& result = ids_[inst[2]] = plain_value(type, at, op, block_, block_ != kNone);
    if (is_tracked_result(*module_, Inst(*module_, at, op, 3), type)) {
      result.is_tracked = true;
      return true;
    }
    result_class = forms_.class_of(type, op);
    if (result_class == 0) return true;
    tags_[inst[2]] = here_ | result_class;
  }
  if (head != 0) forms_.add({head, values, literals}, result_class, type);
  return true;
}

/// It ends in any call that it makes, and so keeps all it needs in registers.
template <std::size_t kPatternRow>
bool RunReader::read_value(RunReader& self, const Word* inst, const RunPlan& plan) {
  constexpr OperandPattern kPattern = kOperandPatterns[kPatternRow];
  constexpr bool kIsAny = kPattern.values == OperandPattern::kAny;
  const bool has_result = kIsAny ? plan.has_result : kPattern.has_result;
  Form form{has_result ? std::uint64_t{inst[1]} << 32 | inst[0] : inst[0]};
  IRVET_UNROLL
  for (Word rest = kIsAny ? plan.values : kPattern.values; rest != 0; rest &= rest - 1) {
    const Id id = inst[static_cast<Word>(std::countr_zero(rest))];
    if (id >= self.bound_ || self.tags_[id] <= self.here_) [[unlikely]]
      return self.read_with_records(inst, plan, read_value<kPatternRow>);
    form.add_value(static_cast<ValueClass>(self.tags_[id]));
  }
  if (has_result && (inst[2] - 1 >= self.bound_ - 1 || self.ids_[inst[2]].at != 0)) return false;

  if (!kPattern.has_form) return self.read_new_form(inst, plan, 0, 0, 0);
  IRVET_UNROLL
  for (Word rest = kIsAny ? plan.literals : kPattern.literals; rest != 0; rest &= rest - 1)
    if (!form.add_literal(inst[static_cast<Word>(std::countr_zero(rest))])) [[unlikely]]
      return self.read_new_form(inst, plan, 0, 0, 0);
  const Forms::Entry& known = self.forms_.entry_for(form);
  if (!known.holds(form)) [[unlikely]]
    return self.read_new_form(inst, plan, form.head, form.values, form.literals);

  const Word at = self.place_of(inst);
  if (has_result) {
    const Id id = inst[2];
    self.ids_[id] = plain_value(*known.result_type, at, static_cast<Op>(form.head & 0xFFFF), self.block_, true);
    self.tags_[id] = self.here_ | known.result_class;
  }
  OperandKind* const kinds = self.kinds_ + at;
  write_kinds(kinds, plan.kinds);
  *kinds = K::RepeatedOpcode;
  return true;
}

template <Section kSection>
Word RunReader::read_values(Word at) {
  static constexpr auto kReaders = []<std::size_t... kRow>(std::index_sequence<kRow...>) {
    return std::array<Read, sizeof...(kRow)>{read_value<kRow>...};
  }(std::make_index_sequence<std::size(kOperandPatterns)>());
  section_ = kSection;
  const Word* inst = words_ + at;
  // The last instruction is left alone, so the first word of the next can always be read.
  for (std::size_t rest = size_ - at, count = 0; (count = *inst >> 16) < rest; inst += count, rest -= count) {
    const RunPlan& plan = plans_[*inst];
    if (plan.runs_in(kSection)) [[likely]] {
      if (!kReaders[kSection == Section::Declarations ? 0 : plan.pattern](*this, inst, plan)) break;
    } else {
      if (!is_ordinary_line(*module_, inst)) break;
      write_kinds(kinds_ + place_of(inst), plan.kinds);
    }
  }
  return place_of(inst);
}

Word RunReader::read_names(Word at) {
  Module& module = *module_;
  const Word* words = module.words.data();
  while (at < module.words.size()) {
    const auto op = static_cast<Op>(words[at] & 0xFFFF);
    const Word end = at + (words[at] >> 16);
    const Word string = at + (op == Op::Name ? 2 : 3);
    if (!is_one_of(op, Op::Name, Op::MemberName) || end > module.words.size() ||
        after_string(words, string, end) != end || module.ids[words[at + 1]].at != 0)
      break;
    const Word row = kInstructionOfOpcode[static_cast<Word>(op)];
    if (!module.instructions_used.has(row)) break;
    write_kinds(&module.kinds[at], shapes_.of_opcode[row].kinds);
    if (end > at + Module::kKindsSlack)
      std::fill(&module.kinds[at + Module::kKindsSlack], &module.kinds[end], K::Continuation);
    forward_uses_.push_back({at + 1, 1, op == Op::Name ? Expect::Target : Expect::Anything, true});
    at = end;
  }
  return at;
}

Word RunReader::read_decorations(Word at) {
  Module& module = *module_;
  const Word* words = module.words.data();
  const EnumerantInfo* decoration = nullptr;
  constexpr Word kMaxWords = 5;
  while (at + kMaxWords < module.words.size()) {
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
    forward_uses_.push_back({at + 1, 1, op == Op::Decorate ? Expect::Target : Expect::Anything, true});
    module.annotations.push_back(at);
    at += count;
  }
  return at;
}

}  // namespace irvet::spirv
