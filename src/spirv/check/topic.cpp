#include "spirv/check/topic.h"

#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <vector>

#include "spirv/check/steps.h"
#include "spirv/module/pointer_access.h"

namespace irvet::spirv {
namespace {

/// What there is to do for one module: the topics that apply, and their steps for the opcodes that it uses.
/// So an instruction costs one look-up, and a topic that does not apply costs nothing.
class Dispatcher {
 public:
  void compute(Checker& checker) {
    visits_repeats_ = false;
    unmet_ = has_accessing_ext_inst(checker.module) ? 0 : kExtInstAccesses;
    for (Conditions bit = 1; const auto applies : all_.conditions) {
      unmet_ |= applies(checker) ? 0 : bit;
      bit <<= 1;
    }
    for (const auto& [row, at] : checker.module.instructions_used)
      if (row < kInstructionCount) prepare(row);
    for (Word sets = checker.module.imported_sets; sets != 0; sets &= sets - 1)
      prepare(kInstructionCount + static_cast<Word>(std::countr_zero(sets)));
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
  /// The core's rows, and then one for the OpExtInsts of each set, so that no trigger is left to test for those.
  static constexpr std::size_t kRows = kInstructionCount + static_cast<std::size_t>(ExtSet::Unknown) + 1;

  /// The steps for one row. The next module reuses them if it meets the same relevant conditions.
  struct DispatchList {
    void (*only_check)(Checker&, Inst) = nullptr;  // if that is all there is to do
    const Signature* only_signature = nullptr;     // the same, if it has no `then`
    Inst prototype;
    bool looks_at_form = false;   // its only check does
    bool rechecks_forms = false;  // a check of this module has looked beyond the form
    Conditions relevant = 0;
    Conditions unmet = 0;
    std::vector<Step> steps;
  };

  void prepare(Word row) {
    if (!lists_[row] || (unmet_ & lists_[row]->relevant) != lists_[row]->unmet) build_list(row);
    DispatchList& list = *lists_[row];
    list.rechecks_forms = false;
    first_skipped_[static_cast<Word>(list.prototype.op())] =
        list.steps.empty() && list.prototype.op() != Op::ExtInst ? OperandKind::Opcode : OperandKind::RepeatedOpcode;
  }

  void visit_repeats_of(Op op) {
    if (std::exchange(first_skipped_[static_cast<Word>(op)], OperandKind::FaultyOpcode) == OperandKind::FaultyOpcode)
      return;
    visits_repeats_ |= has_form(op);
  }

  static std::size_t next_first_form(const OperandKind* kinds, std::size_t at, std::size_t end) {
    const void* const found = std::memchr(kinds + at, static_cast<int>(OperandKind::Opcode), end - at);
    return found ? static_cast<std::size_t>(static_cast<const OperandKind*>(found) - kinds) : end;
  }

  IRVET_NOINLINE void build_list(Word row) {
    if (!lists_[row]) lists_[row] = std::make_unique<DispatchList>();
    DispatchList& list = *lists_[row];
    const auto op = row < kInstructionCount ? static_cast<Op>(kInstructions[row].opcode) : Op::ExtInst;
    list.steps.clear();
    for (const std::span<const Step> steps : {all_.of(op), std::span<const Step>(all_.on_every_instruction)})
      for (Step step : steps) {
        if (row >= kInstructionCount && step.trigger.subject == Trigger::Subject::Set &&
            (std::exchange(step.trigger, {}).mask >> (row - kInstructionCount) & 1) == 0)
          continue;
        list.relevant |= step.needs;
        if ((step.needs & unmet_) != 0) continue;
        list.steps.push_back(step);
      }
    list.unmet = unmet_ & list.relevant;
    list.prototype = Inst(kNoModule, 0, op, head_words(op));
    const bool is_single = list.steps.size() == 1 && list.steps[0].trigger.subject == Trigger::Subject::Always;
    list.only_check = is_single && op != Op::ExtInst ? list.steps[0].check : nullptr;
    list.only_signature =
        is_single && list.steps[0].signature && !list.steps[0].signature->then ? list.steps[0].signature : nullptr;
    list.looks_at_form = is_single && list.steps[0].looks_at_form;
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
    const bool searches = checker.function() != nullptr;
    const OperandKind* const kinds = checker.module.kinds.data();
    for (; at < end; at += words[at] >> 16) {
      if (kinds[at] == OperandKind::RepeatedOpcode && !visits_repeats_ && searches)
        at = next_first_form(kinds, at, end);
      if (at == end) break;
      const Word opcode = words[at] & 0xFFFF;
      if (kinds[at] >= first_skipped_[opcode]) continue;
      DispatchList& list = *lists_[kInstructionOfOpcode[opcode]];
      const Inst inst = list.prototype.moved_to(checker.module, static_cast<Word>(at));
      checker.focus(inst.at());
      if (!list.only_check) {
        if (!list.only_signature || !types_fit(inst, list.only_signature->result, list.only_signature->operands))
          run_steps(checker, inst, list);
      } else if (checker.looks_beyond_form([&] { list.only_check(checker, inst); }) || !list.looks_at_form) {
        visit_repeats_of(list.prototype.op());
      }
    }
    return static_cast<Word>(at);
  }

  IRVET_NOINLINE void run_steps(Checker& checker, Inst inst, DispatchList& of_opcode) {
    DispatchList& list =
        inst.op() == Op::ExtInst ? *lists_[kInstructionCount + static_cast<Word>(inst.ext_set())] : of_opcode;
    const Module& module = checker.module;
    const bool is_accepted = module.kinds[inst.at()] == OperandKind::RepeatedOpcode && !list.rechecks_forms;
    for (const Step& step : list.steps) {
      if ((is_accepted && step.looks_at_form) || !step.trigger.holds(module.ids, &module.words[inst.at()])) continue;
      const bool looks_beyond = checker.looks_beyond_form(
          [&] { step.check ? step.check(checker, inst) : run_signature(checker, inst, step); });
      if (!looks_beyond && step.looks_at_form) continue;
      visit_repeats_of(inst.op());
      list.rechecks_forms |= step.looks_at_form;
    }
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
  bool visits_repeats_ = false;  // of some opcode
  /// By opcode: an instruction that starts with this kind or a later one has nothing to check.
  std::array<OperandKind, kOpcodeLimit> first_skipped_{};
  std::array<std::unique_ptr<DispatchList>, kRows> lists_;
};

}  // namespace

void run_topics(Checker& checker) { checker.analysis<Dispatcher>().run(checker); }

}  // namespace irvet::spirv
