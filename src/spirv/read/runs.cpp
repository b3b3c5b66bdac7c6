#include "spirv/read/runs.h"

#include <array>
#include <utility>

#include "spirv/read/definitions.h"

namespace irvet::spirv {
namespace {

/// So that the number of a block fits a tag.
constexpr std::size_t kMaxRunWords = std::size_t{1} << 25;

Op opcode_of(const Word* inst) { return static_cast<Op>(inst[0] & 0xFFFF); }

/// The first word, and the result type.
std::uint64_t head_of(const Word* inst) { return std::uint64_t{inst[1]} << 32 | inst[0]; }

/// The position of the lowest bit.
Word first_of(Word positions) { return static_cast<Word>(std::countr_zero(positions)); }

bool is_string(const Definition& definition) { return definition.op == Op::String && definition.kind == IdKind::Other; }

bool is_ordinary_line(const Module& module, const Word* inst) {
  return inst[0] == (4 << 16 | static_cast<Word>(Op::Line)) && is_string(module.ids.peek(inst[1])) &&
         module.uses_opcode(Op::Line);
}

}  // namespace

void RunReader::begin(Module& module, LayoutTracker& layout, IdResolver& resolver) {
  module_ = &module;
  layout_ = &layout;
  resolver_ = &resolver;
  words_ = module.words.data();
  kinds_ = module.kinds.data();
  size_ = static_cast<Word>(module.words.size());
  bound_ = module.uses_fast_paths && size_ < kMaxRunWords ? module.ids.direct_count() : 0;
  tags_.reset_to_zero(bound_);
  forms_.reset(size_);
  last_number_ = 0;
  decoration_forms_ = {};
}

void RunReader::forget(Id id) {
  if (id < bound_) tags_[id] = 0;
  // Forms have the ids of types and sets.
  if (const Op op = module_->ids[id].op; declares_type(op) || op == Op::ExtInstImport) forms_.close();
}

inline bool RunReader::is_debug_text(const Word* inst, Id id) const {
  return block_ == kNone && id < bound_ && is_string(ids_[id]) && opcode_of(inst) == Op::ExtInst;
}

/// For an operand whose tag does not reach this far. Extends the tag, or returns false if the operand is unusual.
inline bool RunReader::record_use(Word at, Word inst_at) {
  const Id id = words_[at];
  const Definition& value = ids_[id];
  const Word entry_block = layout_->entry_block();
  if (value.kind != IdKind::Value || value.home < entry_block) return false;  // or another function's
  const ValueClass value_class =
      tags_[id] != 0 ? static_cast<ValueClass>(tags_[id]) : forms_.class_of(*value.type, Forms::variant_of(value.op));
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
  return true;
}

/// Records the uses that need it, and tries again. If that fails too, the general stages will record them.
bool RunReader::read_with_records(const Word* inst, const RunPlan& plan, Read retry) {
  Word unseen = 0;
  for (Word rest = plan.values; rest != 0; rest &= rest - 1) {
    const Id id = inst[first_of(rest)];
    if (id >= bound_) return false;
    if (!needs_no_record(id) && !is_debug_text(inst, id)) unseen |= rest & -rest;
  }
  const Word at = place_of(inst);
  bool is_read = true;
  for (Word rest = unseen; rest != 0 && is_read; rest &= rest - 1) is_read = record_use(at + first_of(rest), at);
  is_read = is_read && retry(*this, inst, plan);
  // Some tags served only this instruction.
  for (Word rest = unseen; rest != 0; rest &= rest - 1) {
    const Definition& value = ids_[inst[first_of(rest)]];
    if (!is_read || (value.is_tracked && (block_ == kNone || lists_every_use(value)))) tags_[inst[first_of(rest)]] = 0;
  }
  const auto take_back = [&](auto& uses) {
    while (!is_read && !uses.empty() && uses.back().at > at) uses.pop_back();
  };
  take_back(module_->uses);
  take_back(module_->cross_block_uses);
  return is_read;
}

inline void RunReader::note_use(const Word* inst) {
  module_->instructions_used.note(kInstructionOfOpcode[inst[0] & 0xFFFF], place_of(inst));
}

/// Also notes the first use of an extended instruction or an enumerant.
inline bool RunReader::meets_condition(const Word* inst, const RunPlan& plan) {
  using enum RunPlan::Condition;
  const Word at = place_of(inst);
  if (plan.condition == None) return true;
  if (plan.condition == OrdinaryExtended) {
    const ExtendedShape* extended = shapes_.find(module_->ids.peek(inst[3]), inst[4]);
    const Section section = block_ != kNone ? Section::Plain : Section::Declarations;
    if (!extended || extended->section != section || !extended->allows(inst[0] >> 16)) return false;
    module_->instructions_used.note(extended->row, at);
    return true;
  }
  const Word position = first_of(plan.literals);
  const OperandKind kind = plan.kinds[position];
  if (inst[position] == 0 && info_of(kind).category == Category::BitEnum) return plan.condition == Enumerant;
  const EnumerantInfo* info = find_enumerant(kind, inst[position]);
  if (!info || info->operands.size() != (plan.condition == Enumerant ? 0 : 1) ||
      (!info->operands.empty() && info->operands[0].kind != plan.kinds[position + 1]))
    return false;
  module_->enumerants_used.note(EnumerantUses::row_of(*info), at + position);
  return true;
}

/// Anything but plain code, constants and OpFunctionEnd. `kOtherIds` is for the ids that are not values, if it can have
/// any.
template <Section kSection, Expect kOtherIds>
bool RunReader::read_structural(RunReader& self, const Word* inst, const RunPlan& plan) {
  constexpr bool kIsBranch = is_one_of(kSection, Section::Merge, Section::Terminator);
  constexpr Word kHead = kIsBranch ? 1 : is_one_of(kSection, Section::Declarations, Section::Label) ? 2 : 3;
  for (Word rest = kSection != Section::Label ? plan.values : 0; rest != 0; rest &= rest - 1)
    if (!self.needs_no_record(inst[first_of(rest)])) [[unlikely]]
      return self.read_with_records(inst, plan, read_structural<kSection, kOtherIds>);
  if ((kHead == 3 && !self.is_plain_type(inst[1])) || (kHead > 1 && !self.is_free(inst[kHead - 1]))) return false;
  self.note_use(inst);
  constexpr bool kMayHaveEnumerant =
      is_one_of(kSection, Section::Declarations, Section::Variable, Section::Function, Section::Merge);
  if (kMayHaveEnumerant && !self.meets_condition(inst, plan)) return false;

  Module& module = *self.module_;
  const Inst whole(module, self.place_of(inst), opcode_of(inst), kHead);
  const std::size_t forward_count = self.forward_uses_.size();
  for (Word rest = kOtherIds != Expect::Value ? plan.other_ids : 0; rest != 0; rest &= rest - 1) {
    if (self.resolver_->admit_usual_use(whole, whole.at() + first_of(rest), kOtherIds)) continue;
    self.forward_uses_.truncate(forward_count);
    return false;
  }
  self.write_kinds(whole.at(), plan.kinds);

  LayoutTracker& layout = *self.layout_;
  if constexpr (kIsBranch || kSection == Section::Label) self.admitted_ = layout.admit_control_flow<kSection>(whole);
  if constexpr (kSection == Section::Function) {
    layout.open_function(whole);
    self.follow_layout();
    self.admitted_ = layout.admitted();
  }
  if constexpr (kSection == Section::Label) {
    self.follow_layout();
    define_label(self.ids_[inst[1]], whole, self.block_);
  } else if constexpr (kSection == Section::Declarations) {
    define_type(module, self.ids_[inst[1]], whole);
  } else if constexpr (is_one_of(kSection, Section::Plain, Section::Phi)) {
    define_in_block(module, self.ids_[inst[2]], whole, *self.ids_[inst[1]].type, self.block_);
  } else if constexpr (!kIsBranch) {
    define_outside_block(module, self.ids_[inst[2]], whole, *self.ids_[inst[1]].type, layout);
  }
  if constexpr (kHead == 3 && !is_one_of(kSection, Section::Variable, Section::Function)) {
    const Definition& result = self.ids_[inst[2]];
    if (Forms::has_usual_class(*result.type, plan.variant))
      self.tags_[inst[2]] =
          scope_of(layout.entry_block(), result.home) | Forms::usual_class(*result.type, plan.variant);
  }
  return true;
}

bool RunReader::read_function_end(RunReader& self, const Word* inst, const RunPlan& plan) {
  self.note_use(inst);
  self.write_kinds(self.place_of(inst), plan.kinds);
  self.layout_->end_function(Inst(*self.module_, self.place_of(inst), Op::FunctionEnd, 1));
  self.admitted_ = code_sections(Section::Function);
  return true;
}

/// A constant of one word. Its form leaves out the number.
bool RunReader::read_number(RunReader& self, const Word* inst, const RunPlan& plan) {
  if (!self.is_plain_type(inst[1]) || !has_one_word_literals(self.ids_[inst[1]]) || !self.is_free(inst[2]))
    return false;
  const Word at = self.place_of(inst);
  const bool is_repeat = std::exchange(self.last_number_, head_of(inst)) == head_of(inst);
  if (!is_repeat) self.note_use(inst);
  self.ids_[inst[2]] = plain_value(*self.ids_[inst[1]].type, at, opcode_of(inst), kNone, false);
  self.tags_[inst[2]] = self.here_ | self.forms_.class_of(*self.ids_[inst[1]].type, plan.variant);
  self.write_kinds(at, plan.kinds);
  if (is_repeat) self.kinds_[at] = OperandKind::RepeatedOpcode;
  return true;
}

/// The rest of `read_code`, unless an earlier instruction had the same form. The form comes in registers.
bool RunReader::read_new_form(const Word* inst, const RunPlan& plan, std::uint64_t head, std::uint64_t values,
                              Word literals) {
  if (plan.has_result_type() && (!is_plain_type(inst[1]) || !is_free(inst[2]))) return false;
  note_use(inst);
  if (!meets_condition(inst, plan)) return false;
  const Word at = place_of(inst);
  ValueClass result_class = 0;
  bool is_usual = false;
  if (plan.has_result_type()) {
    const Op op = opcode_of(inst);
    const Type& type = *ids_[inst[1]].type;
    Definition& result = ids_[inst[2]] = plain_value(type, at, op, block_, block_ != kNone);
    if (is_tracked_result(*module_, Inst(*module_, at, op, 3), type)) {
      result.is_tracked = true;
    } else {
      is_usual = Forms::has_usual_class(type, plan.variant);
      result_class = forms_.class_of(type, plan.variant);
      tags_[inst[2]] = here_ | result_class;
    }
  }
  if (head != 0) forms_.add({head, values, literals}, result_class, is_usual);
  write_kinds(at, plan.kinds);
  return true;
}

/// Plain code, a constant, or the debug information of either. It ends in any call that it makes, and so keeps all that
/// it needs in registers.
template <std::size_t kReader>
bool RunReader::read_code(RunReader& self, const Word* inst, const RunPlan& plan) {
  OperandPattern pattern{plan.has_result_type(), plan.values, plan.literals};
  if constexpr (kReader > RunPlan::kCode) pattern = kOperandPatterns[kReader - RunPlan::kCode - 1];
  Form form{pattern.has_result ? head_of(inst) : inst[0]};
  IRVET_UNROLL
  for (Word rest = pattern.values; rest != 0; rest &= rest - 1) {
    const Id id = inst[first_of(rest)];
    if (!self.needs_no_record(id) && !(kReader == RunPlan::kFormless && self.is_debug_text(inst, id))) [[unlikely]]
      return self.read_with_records(inst, plan, read_code<kReader>);
    form.add_value(static_cast<ValueClass>(self.tags_[id]));
  }

  if (kReader == RunPlan::kFormless) return self.read_new_form(inst, plan, 0, 0, 0);
  IRVET_UNROLL
  for (Word rest = pattern.literals; rest != 0; rest &= rest - 1)
    if (!form.add_literal(inst[first_of(rest)])) [[unlikely]]
      return self.read_new_form(inst, plan, 0, 0, 0);
  const Forms::Entry& known = self.forms_.entry_for(form);
  if (known.head != form.head || known.values != form.values ||
      (pattern.literals != 0 && known.literals != form.literals)) [[unlikely]]
    return self.read_new_form(inst, plan, form.head, form.values, form.literals);

  const Word at = self.place_of(inst);
  if (pattern.has_result) {
    const Id id = inst[2];
    if (!self.is_free(id)) [[unlikely]]
      return false;
    const Type& type = *self.ids_[form.head >> 32].type;
    self.ids_[id] = plain_value(type, at, static_cast<Op>(form.head & 0xFFFF), self.block_, true);
    // The next instruction most likely uses the result, and need not wait for the entry.
    if (known.has_usual_result) [[likely]]
      self.tags_[id] = self.here_ | Forms::usual_class(type, plan.variant);
    else if (known.result_class != 0)
      self.tags_[id] = self.here_ | known.result_class;
    else
      self.ids_[id].is_tracked = true;
  }
  OperandKind* const kinds = self.kinds_ + at;
  std::memcpy(kinds, plan.kinds.data(), sizeof plan.kinds);
  *kinds = OperandKind::RepeatedOpcode;
  return true;
}

template <bool kInFunction>
Word RunReader::read_planned(Word at) {
  static constexpr auto kReaders = []<std::size_t... kCode>(std::index_sequence<kCode...>) {
    // By RunPlan::Reader.
    // clang-format off
    return std::to_array<Read>({
        nullptr,
        read_structural<Section::Declarations, Expect::Type>,
        read_structural<Section::Variable, Expect::Value>,
        read_structural<Section::Function, Expect::FunctionType>,
        read_function_end,
        read_structural<Section::Parameter, Expect::Value>,
        read_structural<Section::Label, Expect::Value>,
        read_structural<Section::Merge, Expect::Label>,
        read_structural<Section::Terminator, Expect::Label>,
        read_structural<Section::Phi, Expect::PhiOperand>,
        read_structural<Section::Plain, Expect::Function>,
        read_number,
        read_code<RunPlan::kFormless + kCode>...});
    // clang-format on
  }(std::make_index_sequence<2 + std::size(kOperandPatterns)>());
  const Word* inst = words_ + at;
  RunPlan* next_plan = &plans_.slot_for(inst[0]);
  // The last instruction is left alone, so the first word of the next can always be read.
  std::ptrdiff_t words_left = size_ - at;
  for (const Word* next = nullptr; (words_left -= inst[0] >> 16) > 0; inst = next) {
    RunPlan& plan = *next_plan;
    next = inst + (inst[0] >> 16);
    next_plan = &plans_.slot_for(next[0]);
    if (plan.first_word != inst[0]) [[unlikely]]
      plans_.make(plan, inst[0]);
    if (kInFunction ? (plan.section & admitted_) != 0 : plan.among_declarations != RunPlan::kUnusual) [[likely]] {
      if (!kReaders[kInFunction ? plan.in_function : plan.among_declarations](*this, inst, plan)) break;
      if (kInFunction) admitted_ &= plan.followers;
    } else {
      if ((kInFunction && (admitted_ & code_sections(Section::Plain)) == 0) || !is_ordinary_line(*module_, inst)) break;
      write_kinds(place_of(inst), plan.kinds);
    }
  }
  return place_of(inst);
}

Word RunReader::read_any(Word at) {
  ids_ = module_->ids.edit_all().data();
  if (layout_->usual() < Section::Declarations) at = read_annotations(at);
  if (layout_->usual() < Section::Declarations) return at;
  follow_layout();
  if (layout_->usual() == Section::Declarations) at = read_planned<false>(at);
  admitted_ = layout_->admitted();
  if (admitted_ != 0) at = read_planned<true>(at);
  if (admitted_ == kAfterBlockHead) layout_->pass_code();
  return at;
}

}  // namespace irvet::spirv
