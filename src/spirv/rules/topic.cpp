#include "spirv/rules/topic.h"

#include <array>
#include <vector>

namespace irvet::spirv {
namespace {

Word row_of(Op op) { return kInstructionOfOpcode[static_cast<Word>(op)]; }

/// One thing to do for an opcode: a check, or else a signature.
struct Step {
  void (*check)(Checker&, Inst);
  const Signature* signature;
  Word topic;
};

/// The steps of every opcode, side by side.
class AllSteps {
 public:
  AllSteps() {
    for_each_step([&](Op op, const Step& /*step*/) { ++first_step_[row_of(op) + 2]; });
    for (std::size_t row = 2; row < first_step_.size(); ++row) first_step_[row] += first_step_[row - 1];
    steps_.resize(first_step_.back());
    for_each_step([&](Op op, const Step& step) { steps_[first_step_[row_of(op) + 1]++] = step; });
  }

  std::span<const Step> of(Word row) const {
    return {steps_.data() + first_step_[row], steps_.data() + first_step_[row + 1]};
  }

 private:
  template <typename Visit>
  static void for_each_step(Visit visit) {
    Word index = 0;
    for (const Topic* topic : all_topics()) {
      for (const Signature& signature : topic->signatures)
        for (const Op op : signature.ops) visit(op, Step{nullptr, &signature, index});
      for (const InstructionCheck& row : topic->instructions)
        for (const Op op : row.ops) visit(op, Step{row.check, nullptr, index});
      ++index;
    }
  }

  std::array<std::uint16_t, kInstructionCount + 2> first_step_{};
  std::vector<Step> steps_;
};

/// What there is to do for one module: the topics that apply, and their steps for the opcodes that it uses.
/// So an instruction costs one look-up, and a topic that does not apply costs nothing.
class Plan {
 public:
  void compute(Checker& checker) {
    choose_topics(checker);
    static const AllSteps kAllSteps;
    steps_.clear();
    for (const auto& [info, at] : checker.module.instructions_used) {
      const auto row = static_cast<Word>(info - kInstructions);
      if (row >= kInstructionCount) continue;
      const auto begin = static_cast<Word>(steps_.size());
      for (const Step& step : kAllSteps.of(row))
        if (applies_[step.topic]) steps_.push_back(step);
      for (const Step& step : on_every_instruction_) steps_.push_back(step);
      steps_of_[row] = {begin, static_cast<Word>(steps_.size())};
    }
  }

  void run(Checker& checker) const {
    const Module& module = checker.module;
    Word at = kHeaderWords;
    for (const Function& function : module.functions) {
      check_instructions(checker, at, function.inst.at(), nullptr);
      check_instructions(checker, function.inst.at(), function.end, &function);
      at = function.end;
    }
    check_instructions(checker, at, static_cast<Word>(module.words.size()), nullptr);
    checker.focus({}, nullptr);
    for (const EntryPoint& entry : module.entry_points)
      for (const auto check : on_entry_points_) check(checker, entry);
    for (const auto check : on_whole_module_) check(checker);
  }

 private:
  void choose_topics(const Checker& checker) {
    applies_.resize(topics_.size());
    on_every_instruction_.clear();
    on_entry_points_.clear();
    on_whole_module_.clear();
    for (Word i = 0; i < topics_.size(); ++i) {
      const Topic& topic = *topics_[i];
      applies_[i] = !topic.applies || topic.applies(checker);
      if (!applies_[i]) continue;
      if (topic.every_instruction) on_every_instruction_.push_back({topic.every_instruction, nullptr, i});
      if (topic.entry_point) on_entry_points_.push_back(topic.entry_point);
      if (topic.whole_module) on_whole_module_.push_back(topic.whole_module);
    }
  }

  void check_instructions(Checker& checker, Word begin, Word end, const Function* function) const {
    const Module& module = checker.module;
    const Word* words = module.words.data();
    const OperandKind* kinds = module.kinds.data();
    for (Word at = begin; at < end; at += words[at] >> 16) {
      const auto op = static_cast<Op>(words[at] & 0xFFFF);
      const Rows rows = steps_of_[row_of(op)];
      if (rows.size() == 0 || kinds[at] != OperandKind::Opcode) continue;
      const Inst inst(module, at, op, head_words(op));
      checker.focus(inst, function);
      for (const Step& step : rows.of(steps_)) {
        if (step.check)
          step.check(checker, inst);
        else
          check_signature(checker, inst, *step.signature, topics_[step.topic]->signature_rules);
      }
    }
  }

  std::span<const Topic* const> topics_ = all_topics();
  std::vector<std::uint8_t> applies_;  // by topic
  std::vector<Step> on_every_instruction_;
  std::vector<void (*)(Checker&, const EntryPoint&)> on_entry_points_;
  std::vector<void (*)(Checker&)> on_whole_module_;
  std::vector<Step> steps_;
  std::array<Rows, kInstructionCount> steps_of_{};
};

}  // namespace

void run_topics(Checker& checker) { checker.analysis<Plan>().run(checker); }

}  // namespace irvet::spirv
