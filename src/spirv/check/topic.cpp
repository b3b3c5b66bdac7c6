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

  /// All that dispatching needs, in one load.
  struct Route {
    std::uint16_t first_step = 0;  // in `selected_`
    std::uint16_t list = 0;        // 0 until a module uses the key
    std::uint8_t step_count = 0;
    std::uint8_t head = 0;  // see head_words
    /// An instruction that starts with this kind or a later one has nothing to check.
    OperandKind first_skipped{};
    bool rechecks_forms = false;  // a step that usually does not has looked beyond the form, so all steps see repeats
  };

  /// The steps for one key. The next module reuses the selection if it meets the same relevant conditions.
  struct StepList {
    Conditions relevant = 0;
    Conditions unmet = 0;
    OperandKind first_skipped{};  // when a module begins
    bool has_form = false;
    std::vector<Step> all;
  };

  void prepare(Word key) {
    Route& route = routes_[key];
    if (route.list == 0) add_list(key);
    const StepList& list = lists_[route.list];
    if ((unmet_ & list.relevant) != list.unmet) select_steps(key);
    route.first_skipped = list.first_skipped;
    route.rechecks_forms = false;
  }

  void visit_repeats_of(Route& route) {
    if (std::exchange(route.first_skipped, OperandKind::FaultyOpcode) != OperandKind::FaultyOpcode)
      visits_repeats_ |= lists_[route.list].has_form;
  }

  static std::size_t next_first_form(const OperandKind* kinds, std::size_t at, std::size_t end) {
    const void* const found = std::memchr(kinds + at, static_cast<int>(OperandKind::Opcode), end - at);
    return found ? static_cast<std::size_t>(static_cast<const OperandKind*>(found) - kinds) : end;
  }

  IRVET_NOINLINE void add_list(Word key) {
    const Op op = key < kOpcodeLimit ? static_cast<Op>(key) : Op::ExtInst;
    routes_[key] = {.first_step = static_cast<std::uint16_t>(selected_.size()),
                    .list = static_cast<std::uint16_t>(lists_.size()),
                    .head = static_cast<std::uint8_t>(head_words(op))};
    StepList& list = lists_.emplace_back();
    list.has_form = has_form(op);
    for (Step step : all_.of(op)) {
      const bool asks_for_set = key >= kOpcodeLimit && step.trigger.subject == Trigger::Subject::Set;
      if (asks_for_set && (std::exchange(step.trigger, {}).mask >> (key - kOpcodeLimit) & 1) == 0) continue;
      list.all.push_back(step);
      list.relevant |= step.needs;
    }
    selected_.resize(selected_.size() + list.all.size());
    select_steps(key);
  }

  IRVET_NOINLINE void select_steps(Word key) {
    Route& route = routes_[key];
    StepList& list = lists_[route.list];
    list.unmet = unmet_ & list.relevant;
    route.step_count = 0;
    for (const Step& step : list.all)
      if ((step.needs & unmet_) == 0) selected_[route.first_step + route.step_count++] = step;
    list.first_skipped = route.step_count == 0 ? OperandKind::Opcode : OperandKind::RepeatedOpcode;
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
      Route& route = routes_[key_of(checker.module, words + at, kinds[at])];
      if (kinds[at] < route.first_skipped) {
        check_instruction(checker, route, words + at, static_cast<Word>(at), kinds[at] == OperandKind::RepeatedOpcode);
      } else if (is_code && kinds[at] == OperandKind::RepeatedOpcode && !visits_repeats_) {
        // A search passes repeated code faster than the steps from one instruction to the next, each of which waits.
        at = next_first_form(kinds, at, end);
        continue;
      }
      at += words[at] >> 16;
    }
    return static_cast<Word>(at);
  }

  static Word key_of(const Module& module, const Word* inst, OperandKind kind) {
    const Word opcode = inst[0] & 0xFFFF;
    const bool has_set = static_cast<Op>(opcode) == Op::ExtInst && kind != OperandKind::FaultyOpcode;
    return has_set ? kOpcodeLimit + module.ids[inst[3]].home : opcode;
  }

  IRVET_ALWAYS_INLINE void check_instruction(Checker& checker, Route& route, const Word* words, Word at,
                                             bool is_repeat) {
    const Inst inst(checker.module, at, static_cast<Op>(words[0] & 0xFFFF), route.head);
    const bool is_accepted = is_repeat && !route.rechecks_forms;
    checker.focus(at);
    for (const Step& step : std::span(&selected_[route.first_step], route.step_count)) {
      if (!step.trigger.holds(checker.module.ids, words)) continue;
      if (!step.looks_at_form) {
        run_step(checker, inst, step);
        visit_repeats_of(route);
      } else if (!is_accepted && checker.looks_beyond_form([&] { run_step(checker, inst, step); })) {
        route.rechecks_forms = true;
        visit_repeats_of(route);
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
  std::array<Route, kKeys> routes_;
  FlatVector<Step> selected_;       // each key has room for all its steps
  std::vector<StepList> lists_{1};  // the first is unused
};

}  // namespace

void run_topics(Checker& checker) { checker.analysis<Dispatcher>().run(checker); }

}  // namespace irvet::spirv
