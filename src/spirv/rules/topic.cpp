#include "spirv/rules/topic.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <vector>

namespace irvet::spirv {
namespace {

constexpr std::size_t kMaxTopics = 128;

/// One thing to do for an opcode: a signature or a check.
struct Step {
  const Signature* signature;
  void (*check)(Checker&, Inst);
  const Topic* topic;
  std::uint16_t topic_index;
};

/// The steps of every opcode, side by side, so that an instruction costs one look-up.
class Dispatch {
 public:
  Dispatch() {
    for_each_step([&](Op op, const Step& /*step*/) { ++first_step_[row_of(op) + 2]; });
    for (std::size_t row = 2; row < first_step_.size(); ++row) first_step_[row] += first_step_[row - 1];
    steps_.resize(first_step_.back());
    for_each_step([&](Op op, const Step& step) { steps_[first_step_[row_of(op) + 1]++] = step; });
  }

  std::span<const Step> steps_of(Op op) const {
    return {steps_.data() + first_step_[row_of(op)], steps_.data() + first_step_[row_of(op) + 1]};
  }

 private:
  static std::size_t row_of(Op op) { return kInstructionOfOpcode[static_cast<Word>(op)]; }

  template <typename Visit>
  static void for_each_step(Visit visit) {
    std::uint16_t index = 0;
    for (const Topic* topic : all_topics()) {
      for (const Signature& signature : topic->signatures)
        for (const Op op : signature.ops) visit(op, Step{&signature, nullptr, topic, index});
      for (const InstructionCheck& row : topic->instructions)
        for (const Op op : row.ops) visit(op, Step{nullptr, row.check, topic, index});
      ++index;
    }
  }

  std::array<std::uint16_t, kInstructionCount + 2> first_step_{};
  std::vector<Step> steps_;
};

void check_instructions(Checker& checker, const std::bitset<kMaxTopics>& applies,
                        std::span<const Topic* const> on_every_instruction) {
  static const Dispatch kDispatch;
  const Module& module = checker.module;
  auto function = module.functions.begin();
  for (Inst inst = module.first_inst(); inst; inst = inst.next()) {
    if (inst.is_faulty()) continue;
    while (function != module.functions.end() && function->end <= inst.at()) ++function;
    const bool in_function = function != module.functions.end() && function->inst.at() <= inst.at();
    checker.focus(inst, in_function ? &*function : nullptr);
    for (const Step& step : kDispatch.steps_of(inst.op())) {
      if (!applies[step.topic_index]) continue;
      if (step.signature)
        check_signature(checker, inst, *step.signature, step.topic->signature_rules);
      else
        step.check(checker, inst);
    }
    for (const Topic* topic : on_every_instruction) topic->every_instruction(checker, inst);
  }
  checker.focus({}, nullptr);
}

}  // namespace

void run_topics(Checker& checker) {
  const std::span<const Topic* const> topics = all_topics();
  std::bitset<kMaxTopics> applies;
  std::array<const Topic*, kMaxTopics> on_every_instruction{};
  std::size_t every_count = 0;
  for (std::size_t i = 0; i < topics.size(); ++i) {
    applies.set(i, !topics[i]->applies || topics[i]->applies(checker));
    if (applies[i] && topics[i]->every_instruction) on_every_instruction[every_count++] = topics[i];
  }

  check_instructions(checker, applies, std::span(on_every_instruction).first(every_count));
  for (const EntryPoint& entry : checker.module.entry_points)
    for (std::size_t i = 0; i < topics.size(); ++i)
      if (applies[i] && topics[i]->entry_point) topics[i]->entry_point(checker, entry);
  for (std::size_t i = 0; i < topics.size(); ++i)
    if (applies[i] && topics[i]->whole_module) topics[i]->whole_module(checker);
}

}  // namespace irvet::spirv
