#include "spirv/check/topic.h"

#include <array>
#include <bit>
#include <cstring>
#include <vector>

#include "spirv/check/steps.h"
#include "spirv/module/pointer_access.h"

namespace irvet::spirv {
namespace {

/// What there is to do for one module: the topics that apply, and their steps for the opcodes that it uses.
/// So an instruction costs one look-up, and a topic that does not apply costs nothing. An instruction with a repeated
/// form is skipped, until a step for its opcode has looked at more than the form, or has reported something.
class Dispatcher {
 public:
  void compute(Checker& checker) {
    visits_repeats_ = false;
    unmet_ = has_accessing_ext_inst(checker.module) ? 0 : kExtInstAccesses;
    for (Conditions bit = 1; const auto applies : all_.conditions) {
      unmet_ |= applies(checker) ? 0 : bit;
      bit <<= 1;
    }
    for (const auto& use : checker.module.instructions_used)
      if (use.row < kInstructionCount) prepare(use.info().opcode);
    for (Word sets = checker.module.imported_sets; sets != 0; sets &= sets - 1)
      prepare(kOpcodeLimit + static_cast<Word>(std::countr_zero(sets)));
  }

  void run(Checker& checker) {
    const Module& module = checker.module;
    check_instructions(checker);
    checker.focus({}, nullptr);
    for (const EntryPoint& entry : module.entry_points)
      for (const auto& [check, needs] : all_.on_entry_points)
        if ((needs & unmet_) == 0) check(checker, entry);
    for (const auto& [check, needs] : all_.on_whole_module)
      if ((needs & unmet_) == 0) check(checker);
  }

 private:
  /// A key is an opcode, or after those the set of an OpExtInst, so that no trigger is left to test for those.
  static constexpr std::size_t kKeys = kOpcodeLimit + static_cast<std::size_t>(ExtSet::Unknown) + 1;

  /// The steps for one key. The next module reuses them if it meets the same relevant conditions.
  struct DispatchList {
    bool has_form = false;
    OperandKind first_skipped{};  // when a module begins
    bool visits_repeats = false;  // a step has looked beyond the form in this module
    bool rechecks_forms = false;  // a step that usually does not, so all steps see repeats
    Inst prototype;
    Conditions relevant = 0;
    Conditions unmet = 0;
    std::vector<Step> all_steps;
    std::vector<Step> steps;        // those whose conditions are met
    std::vector<Step> beyond_form;  // those of `steps` that do not look only at the form
  };

  void prepare(Word key) {
    if (list_of_[key] == 0) add_list(key);
    DispatchList& list = lists_[list_of_[key]];
    if ((unmet_ & list.relevant) != list.unmet) select_steps(list);
    list.visits_repeats = list.rechecks_forms = false;
    first_skipped_[static_cast<Word>(list.prototype.op())] = list.first_skipped;
  }

  void visit_repeats_of(DispatchList& list) {
    if (list.visits_repeats) return;
    list.visits_repeats = true;
    first_skipped_[static_cast<Word>(list.prototype.op())] = OperandKind::FaultyOpcode;
    visits_repeats_ |= list.has_form;
  }

  static std::size_t next_first_form(const OperandKind* kinds, std::size_t at, std::size_t end) {
    const void* const found = std::memchr(kinds + at, static_cast<int>(OperandKind::Opcode), end - at);
    return found ? static_cast<std::size_t>(static_cast<const OperandKind*>(found) - kinds) : end;
  }

  IRVET_NOINLINE void add_list(Word key) {
    list_of_[key] = static_cast<std::uint16_t>(lists_.size());
    DispatchList& list = lists_.emplace_back();
    const Op op = key < kOpcodeLimit ? static_cast<Op>(key) : Op::ExtInst;
    list.prototype = Inst(kNoModule, 0, op, head_words(op));
    list.has_form = has_form(op);
    for (Step step : all_.of(op)) {
      const bool asks_for_set = key >= kOpcodeLimit && step.trigger.subject == Trigger::Subject::Set;
      if (asks_for_set && (std::exchange(step.trigger, {}).mask >> (key - kOpcodeLimit) & 1) == 0) continue;
      list.all_steps.push_back(step);
      list.relevant |= step.needs;
    }
    select_steps(list);
  }

  IRVET_NOINLINE void select_steps(DispatchList& list) const {
    list.unmet = unmet_ & list.relevant;
    list.steps.clear();
    list.beyond_form.clear();
    for (const Step& step : list.all_steps) {
      if ((step.needs & unmet_) != 0) continue;
      list.steps.push_back(step);
      if (!step.looks_at_form) list.beyond_form.push_back(step);
    }
    list.first_skipped =
        list.steps.empty() && list.prototype.op() != Op::ExtInst ? OperandKind::Opcode : OperandKind::RepeatedOpcode;
  }

  void check_instructions(Checker& checker) {
    Word at = kHeaderWords;
    for (const Function& function : checker.module.functions) {
      checker.focus({}, nullptr);
      if (at < function.inst.at()) at = check_until(checker, at, function.inst.at());
      checker.focus({}, &function);
      at = check_until(checker, at, function.end);
    }
    checker.focus({}, nullptr);
    check_until(checker, at, static_cast<Word>(checker.module.words.size()));
  }

  /// Returns the place after the last instruction that it checked.
  IRVET_NOINLINE Word check_until(Checker& checker, std::size_t at, std::size_t end) {
    const Word* const words = checker.module.words.data();
    const OperandKind* const kinds = checker.module.kinds.data();
    const bool is_code = checker.function() != nullptr;
    while (at < end) {
      if (kinds[at] < first_skipped_[words[at] & 0xFFFF]) {
        check_instruction(checker, words + at, static_cast<Word>(at), kinds[at] == OperandKind::RepeatedOpcode);
      } else if (is_code && kinds[at] == OperandKind::RepeatedOpcode && !visits_repeats_) {
        // A search passes repeated code faster than the steps from one instruction to the next, each of which waits.
        at = next_first_form(kinds, at, end);
        continue;
      }
      at += words[at] >> 16;
    }
    return static_cast<Word>(at);
  }

  IRVET_ALWAYS_INLINE void check_instruction(Checker& checker, const Word* words, Word at, bool is_repeat) {
    const Module& module = checker.module;
    const Word opcode = words[0] & 0xFFFF;
    DispatchList& list =
        lists_[list_of_[static_cast<Op>(opcode) == Op::ExtInst ? kOpcodeLimit + module.ids[words[3]].home : opcode]];
    const Inst inst = list.prototype.moved_to(module, at);
    checker.focus(at);
    for (const Step& step : is_repeat && !list.rechecks_forms ? list.beyond_form : list.steps) {
      if (!step.trigger.holds(module.ids, words)) continue;
      if (!step.looks_at_form) {
        run_step(checker, inst, step);
        visit_repeats_of(list);
      } else if (checker.looks_beyond_form([&] { run_step(checker, inst, step); })) {
        list.rechecks_forms = true;
        visit_repeats_of(list);
      }
    }
  }

  IRVET_ALWAYS_INLINE static void run_step(Checker& checker, Inst inst, const Step& step) {
    step.check ? step.check(checker, inst) : run_signature(checker, inst, step);
  }

  static void run_signature(Checker& checker, Inst inst, const Step& step) {
    const Signature& signature = *step.signature;
    if (!types_fit(inst, signature.result, signature.operands))
      check_signature(checker, inst, signature, step.topic->signature_rules);
    else if (signature.then)
      signature.then(checker, inst);
  }

  const AllSteps& all_ = AllSteps::get();
  Conditions unmet_ = 0;
  bool visits_repeats_ = false;  // of some opcode of code
  /// By opcode: an instruction that starts with this kind or a later one has nothing to check.
  std::array<OperandKind, kOpcodeLimit> first_skipped_{};
  std::array<std::uint16_t, kKeys> list_of_{};
  std::vector<DispatchList> lists_{1};  // the first is unused
};

}  // namespace

void run_topics(Checker& checker) { checker.analysis<Dispatcher>().run(checker); }

}  // namespace irvet::spirv
