#include "spirv/check/topic.h"

#include <array>
#include <bit>
#include <bitset>
#include <memory>
#include <vector>

#include "spirv/module/pointer_access.h"

namespace irvet::spirv {
namespace {

/// By the place in `all_topics()`.
using TopicSet = std::bitset<kMaxTopics>;
/// Counts as a skipped topic if no extended instruction of the module accesses memory.
constexpr std::size_t kExtInstAccesses = kMaxTopics - 1;

Word row_of(Op op) { return kInstructionOfOpcode[static_cast<Word>(op)]; }

/// One thing to do for an opcode: a check, or else a signature.
struct Step {
  Trigger trigger;
  void (*check)(Checker&, Inst) = nullptr;
  const Signature* signature = nullptr;
  std::uint8_t topic = 0;
  bool is_for_ext_accesses = false;
  // Set in a DispatchList.
  bool looks_at_form = false;
  bool is_last = false;
  Op op = Op::Nop;
  std::uint16_t head = 0;  // see head_words
};

template <typename Hook>
struct TopicHook {
  Hook run;
  Word topic;
};

/// What all topics do, by opcode and by hook.
class AllSteps {
 public:
  AllSteps() {
    for_each_step([&](Op op, const Step& /*step*/) { ++first_step_[row_of(op) + 2]; });
    for (std::size_t row = 2; row < first_step_.size(); ++row) first_step_[row] += first_step_[row - 1];
    steps_.resize(first_step_.back());
    for_each_step([&](Op op, const Step& step) { steps_[first_step_[row_of(op) + 1]++] = step; });
    for (std::uint8_t index = 0; const Topic* topic : all_topics()) {
      if (topic->applies) conditions.push_back({topic->applies, index});
      if (topic->every_instruction) on_every_instruction.push_back({.check = topic->every_instruction, .topic = index});
      if (topic->entry_point) on_entry_points.push_back({topic->entry_point, index});
      if (topic->whole_module) on_whole_module.push_back({topic->whole_module, index});
      ++index;
    }
  }

  std::span<const Step> of(Word row) const {
    return {steps_.data() + first_step_[row], steps_.data() + first_step_[row + 1]};
  }

  std::vector<TopicHook<decltype(Topic::applies)>> conditions;
  std::vector<Step> on_every_instruction;
  std::vector<TopicHook<decltype(Topic::entry_point)>> on_entry_points;
  std::vector<TopicHook<decltype(Topic::whole_module)>> on_whole_module;

 private:
  template <typename Visit>
  static void for_each_access_step(const AccessCheck& row, std::uint8_t topic, Visit visit) {
    for (const auto& [ops, operands] : accessing_opcodes())
      for (const Op op : ops) {
        if (row.skips_loads_and_stores && is_one_of(op, Op::Load, Op::Store)) continue;
        Trigger trigger = operands.size() == 1 ? row.trigger : Trigger{};
        trigger.position = static_cast<std::uint8_t>(head_words(op) + operands.begin()->index);
        visit(op, Step{trigger, row.check, nullptr, topic});
      }
    visit(Op::ExtInst, Step{{}, row.check, nullptr, topic, true});
  }

  template <typename Visit>
  static void for_each_step(Visit visit) {
    for (std::uint8_t index = 0; const Topic* topic : all_topics()) {
      for (const Signature& row : topic->signatures)
        for (const Op op : row.ops) visit(op, Step{{}, nullptr, &row, index});
      for (const InstructionCheck& row : topic->instructions)
        for (const Op op : row.ops) visit(op, Step{row.trigger, row.check, nullptr, index});
      if (topic->accesses.check) for_each_access_step(topic->accesses, index, visit);
      ++index;
    }
  }

  std::array<std::uint16_t, kInstructionCount + 2> first_step_{};
  std::vector<Step> steps_;
};

const AllSteps& all_steps() {
  static const AllSteps kAllSteps;
  return kAllSteps;
}

/// What there is to do for one module: the topics that apply, and their steps for the opcodes that it uses.
/// So an instruction costs one look-up, and a topic that does not apply costs nothing.
class Dispatcher {
 public:
  void compute(Checker& checker) {
    skipped_.reset();
    for (const auto& [applies, topic] : all_.conditions)
      if (!applies(checker)) skipped_[topic] = true;
    skipped_[kExtInstAccesses] = !has_accessing_ext_inst(checker.module);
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
      for (const auto& [check, topic] : all_.on_entry_points)
        if (!skipped_[topic]) check(checker, entry);
    for (const auto& [check, topic] : all_.on_whole_module)
      if (!skipped_[topic]) check(checker);
  }

 private:
  /// The core's rows, and then one for the OpExtInsts of each set, so that no trigger is left to test for those.
  static constexpr std::size_t kRows = kInstructionCount + static_cast<std::size_t>(ExtSet::Unknown) + 1;

  /// The steps for one row. The next module reuses them if it skips the same relevant topics.
  struct DispatchList {
    std::vector<Step> steps;
    std::vector<Step> beyond_form;  // those that must see a repeated form too
    TopicSet relevant;
    TopicSet skipped;
  };

  /// The first step for an instruction that starts with `kind`, or null.
  const Step*& first_step(Word row, OperandKind kind) {
    return first_steps_[row][static_cast<Word>(kind) - static_cast<Word>(OperandKind::Opcode)];
  }

  void prepare(Word row) {
    if (!lists_[row] || (skipped_ & lists_[row]->relevant) != lists_[row]->skipped) build_list(row);
    const std::vector<Step>& beyond_form = lists_[row]->beyond_form;
    first_step(row, OperandKind::RepeatedOpcode) = beyond_form.empty() ? nullptr : beyond_form.data();
    if (row < kInstructionCount) checks_repeats_[kInstructions[row].opcode] = !beyond_form.empty();
  }

  void build_list(Word row) {
    if (!lists_[row]) lists_[row] = std::make_unique<DispatchList>();
    DispatchList& list = *lists_[row];
    list.steps.clear();
    list.beyond_form.clear();
    const auto op = row < kInstructionCount ? static_cast<Op>(kInstructions[row].opcode) : Op::ExtInst;
    for (const std::span<const Step> steps : {all_.of(row_of(op)), std::span<const Step>(all_.on_every_instruction)})
      for (Step step : steps) {
        if (row >= kInstructionCount && step.trigger.subject == Trigger::Subject::Set &&
            (std::exchange(step.trigger, {}).mask >> (row - kInstructionCount) & 1) == 0)
          continue;
        list.relevant[step.topic] = true;
        if (step.is_for_ext_accesses) list.relevant[kExtInstAccesses] = true;
        if (skipped_[step.topic] || (step.is_for_ext_accesses && skipped_[kExtInstAccesses])) continue;
        step.looks_at_form = topics_[step.topic]->looks_at_forms || (step.signature && !step.signature->then);
        step.op = op;
        step.head = static_cast<std::uint16_t>(head_words(op));
        list.steps.push_back(step);
        if (!step.looks_at_form) list.beyond_form.push_back(step);
      }
    list.skipped = skipped_ & list.relevant;
    for (std::vector<Step>* steps : {&list.steps, &list.beyond_form})
      if (!steps->empty()) steps->back().is_last = true;
    first_step(row, OperandKind::Opcode) = list.steps.empty() ? nullptr : list.steps.data();
  }

  void check_instructions(Checker& checker) {
    Word at = kHeaderWords;
    for (const Function& function : checker.module.functions) {
      checker.focus({}, nullptr);
      at = check_until(checker, at, function.inst.at());
      checker.focus({}, &function);
      at = check_until(checker, at, function.end);
    }
    checker.focus({}, nullptr);
    check_until(checker, at, static_cast<Word>(checker.module.words.size()));
  }

  /// Returns the place after the last instruction that it checked.
  IRVET_NOINLINE Word check_until(Checker& checker, Word at, Word end) {
    const Module& module = checker.module;
    const Word* const all_words = module.words.data();
    const OperandKind* const kinds = module.kinds.data();
    for (const Word* words; at < end; at += *words >> 16) {
      // A function never ends in a repeated form.
      while (kinds[at] == OperandKind::RepeatedOpcode && !checks_repeats_[all_words[at] & 0xFFFF])
        at += all_words[at] >> 16;
      if (at >= end) break;
      words = all_words + at;
      Word row = kInstructionOfOpcode[*words & 0xFFFF];
      if (static_cast<Op>(*words & 0xFFFF) == Op::ExtInst)
        row = kInstructionCount + static_cast<Word>(Inst(module, at, Op::ExtInst, 3).ext_set());
      const Step* step = first_step(row, kinds[at]);
      if (!step) continue;
      checker.focus(at);
      do {
        if (step->signature)
          run_signature(checker, {module, at, step->op, step->head}, *step);
        else if (step->trigger.holds(module.ids, words))
          step->check(checker, {module, at, step->op, step->head});
        if (checker.has_looked_beyond_form() && step->looks_at_form) {
          first_step(row, OperandKind::RepeatedOpcode) = first_step(row, OperandKind::Opcode);
          checks_repeats_[static_cast<Word>(step->op)] = true;
        }
      } while (!step++->is_last);
    }
    return at;
  }

  void run_signature(Checker& checker, Inst inst, const Step& step) {
    const Signature& signature = *step.signature;
    if (!types_fit(inst, signature.result, signature.operands))
      check_signature(checker, inst, signature, topics_[step.topic]->signature_rules);
    else if (signature.then)
      signature.then(checker, inst);
  }

  std::span<const Topic* const> topics_ = all_topics();
  const AllSteps& all_ = all_steps();
  TopicSet skipped_;
  std::array<std::unique_ptr<DispatchList>, kRows> lists_;
  std::array<std::array<const Step*, 3>, kRows> first_steps_{};
  std::array<bool, kOpcodeLimit> checks_repeats_{};
};

}  // namespace

void run_topics(Checker& checker) { checker.analysis<Dispatcher>().run(checker); }

}  // namespace irvet::spirv
