#include "spirv/rules/topic.h"

#include <array>
#include <vector>

namespace irvet::spirv {
namespace {

Word row_of(Op op) { return kInstructionOfOpcode[static_cast<Word>(op)]; }

/// One thing to do for an opcode: a check, or else a signature. With neither, it ends a list.
struct Step {
  void (*check)(Checker&, Inst) = nullptr;
  const Signature* signature = nullptr;
  const Topic* topic = nullptr;
  Word topic_index = 0;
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
        for (const Op op : signature.ops) visit(op, Step{nullptr, &signature, topic, index});
      for (const InstructionCheck& row : topic->instructions)
        for (const Op op : row.ops) visit(op, Step{row.check, nullptr, topic, index});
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
      first_step_[info->opcode] = static_cast<std::uint16_t>(steps_.size());
      for (const Step& step : kAllSteps.of(row))
        if (applies_[step.topic_index]) steps_.push_back(step);
      for (const Step& step : on_every_instruction_) steps_.push_back(step);
      steps_.emplace_back();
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
      if (topic.every_instruction) on_every_instruction_.push_back({topic.every_instruction});
      if (topic.entry_point) on_entry_points_.push_back(topic.entry_point);
      if (topic.whole_module) on_whole_module_.push_back(topic.whole_module);
    }
  }

  [[gnu::noinline]] void check_instructions(Checker& checker, Word begin, Word end, const Function* function) const {
    const Module& module = checker.module;
    for (Word at = begin; at < end; at += module.words[at] >> 16) {
      if (module.kinds[at] != OperandKind::Opcode) continue;
      const Inst inst = module.inst_at(at);
      checker.focus(inst, function);
      for (const Step* step = &steps_[first_step_[static_cast<Word>(inst.op())]];; ++step) {
        if (step->check)
          step->check(checker, inst);
        else if (step->signature)
          check_signature(checker, inst, *step->signature, step->topic->signature_rules);
        else
          break;
      }
    }
  }

  std::span<const Topic* const> topics_ = all_topics();
  std::vector<std::uint8_t> applies_;  // by topic
  std::vector<Step> on_every_instruction_;
  std::vector<void (*)(Checker&, const EntryPoint&)> on_entry_points_;
  std::vector<void (*)(Checker&)> on_whole_module_;
  std::vector<Step> steps_;
  std::array<std::uint16_t, kOpcodeLimit> first_step_{};  // of each opcode that the module uses
};

}  // namespace

void run_topics(Checker& checker) { checker.analysis<Plan>().run(checker); }

}  // namespace irvet::spirv
