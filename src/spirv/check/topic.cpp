#include "spirv/check/topic.h"

#include <array>
#include <bitset>
#include <memory>
#include <vector>

namespace irvet::spirv {
namespace {

/// By the place in `all_topics()`.
using TopicSet = std::bitset<kMaxTopics>;

Word row_of(Op op) { return kInstructionOfOpcode[static_cast<Word>(op)]; }

/// One thing to do for an opcode: a signature, or else a check.
struct Step {
  PlainTest is_plain = nullptr;
  const Signature* signature = nullptr;
  void (*check)(Checker&, Inst) = nullptr;
  Word topic = 0;
  Word uniform_traits = 0;  // see uniform_traits_of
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
    for (Word index = 0; const Topic* topic : all_topics()) {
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
  static void for_each_step(Visit visit) {
    for (Word index = 0; const Topic* topic : all_topics()) {
      for (const Signature& row : topic->signatures)
        for (const Op op : row.ops) visit(op, Step{row.is_plain, &row, nullptr, index, uniform_traits_of(op, row)});
      for (const InstructionCheck& row : topic->instructions)
        for (const Op op : row.ops) visit(op, Step{row.is_plain, nullptr, row.check, index});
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
class Plan {
 public:
  void compute(Checker& checker) {
    skipped_.reset();
    for (const auto& [applies, topic] : all_.conditions)
      if (!applies(checker)) skipped_[topic] = true;
    for (const auto& [row, at] : checker.module.instructions_used) {
      if (row >= kInstructionCount) continue;
      const DispatchList* agenda = agendas_[row].get();
      if (!agenda || (skipped_ & agenda->concerned) != agenda->skipped) draw_up(row);
    }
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
  /// The steps for one opcode. They serve the next module too, if it skips the same of the topics concerned.
  struct DispatchList {
    std::vector<Step> steps;
    TopicSet concerned;
    TopicSet skipped;
  };

  void draw_up(Word row) {
    if (!agendas_[row]) agendas_[row] = std::make_unique<DispatchList>();
    DispatchList& agenda = *agendas_[row];
    agenda.steps.clear();
    for (const std::span<const Step> steps : {all_.of(row), std::span<const Step>(all_.on_every_instruction)})
      for (const Step& step : steps) {
        agenda.concerned[step.topic] = true;
        if (!skipped_[step.topic]) agenda.steps.push_back(step);
      }
    agenda.skipped = skipped_ & agenda.concerned;
  }

  [[gnu::noinline]] void check_instructions(Checker& checker) {
    const Module& module = checker.module;
    const Word* const end = module.words.data() + module.words.size();
    function_ = module.functions.data();
    if (!checker.takes_short_cuts()) {
      for (Inst inst = module.first_inst(); inst; inst = inst.next())
        if (!inst.is_faulty())
          for (const Step& step : agendas_[row_of(inst.op())]->steps) take_step(checker, inst.at(), step);
      return;
    }
    for (Glance inst{module.words.data() + kHeaderWords, module.ids.all().data()}; inst.words != end;
         inst.words += inst.size())
      for (const Step& step : agendas_[kInstructionOfOpcode[inst[0] & 0xFFFF]]->steps)
        if (!(step.is_plain ? step.is_plain(checker, inst)
                            : step.uniform_traits != 0 && is_uniform(inst, step.uniform_traits)))
          take_step(checker, static_cast<Word>(inst.words - module.words.data()), step);
  }

  [[gnu::noinline]] void take_step(Checker& checker, Word at, const Step& step) {
    const Module& module = checker.module;
    const Inst inst = module.inst_at(at);
    const Function* const last = module.functions.data() + module.functions.size();
    while (function_ != last && function_->end <= at) ++function_;
    checker.focus(inst, function_ != last && function_->inst.at() <= at ? function_ : nullptr);
    if (step.signature)
      check_signature(checker, inst, *step.signature, topics_[step.topic]->signature_rules);
    else
      step.check(checker, inst);
  }

  std::span<const Topic* const> topics_ = all_topics();
  const Function* function_ = nullptr;  // the first that may hold the next instruction
  const AllSteps& all_ = all_steps();
  TopicSet skipped_;
  std::array<std::unique_ptr<DispatchList>, kInstructionCount> agendas_;  // by the row of the instruction
};

}  // namespace

void run_topics(Checker& checker) { checker.analysis<Plan>().run(checker); }

}  // namespace irvet::spirv
