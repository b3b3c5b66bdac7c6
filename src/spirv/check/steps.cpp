#include "spirv/check/steps.h"

#include <stdexcept>

#include "spirv/module/pointer_access.h"

namespace irvet::spirv {
namespace {

/// Calls `visit(topic, condition)`; the condition is empty if the topic always applies.
template <typename Visit>
void for_each_topic(Visit visit) {
  for (Conditions next = 1; const Topic* topic : all_topics()) {
    if (next == kExtInstAccesses) throw std::length_error("too many topics with a condition");
    visit(*topic, topic->applies ? std::exchange(next, next << 1) : 0);
  }
}

template <typename Visit>
void for_each_access_step(const Topic& topic, Conditions needs, Visit visit) {
  const AccessCheck& row = topic.accesses;
  for (const auto& [ops, operands] : accessing_opcodes())
    for (const Op op : ops) {
      if (row.skips_loads_and_stores && is_one_of(op, Op::Load, Op::Store)) continue;
      Trigger trigger = operands.size() == 1 ? row.trigger : Trigger{};
      trigger.position = static_cast<std::uint8_t>(head_words(op) + operands.begin()->index);
      visit(op, Step{trigger, row.check, nullptr, &topic, needs});
    }
  visit(Op::ExtInst, Step{{}, row.check, nullptr, &topic, needs | kExtInstAccesses});
}

template <typename Visit>
void for_each_step(Visit visit) {
  for_each_topic([&](const Topic& topic, Conditions needs) {
    for (const Signature& row : topic.signatures)
      for (const Op op : row.ops) visit(op, Step{{}, nullptr, &row, &topic, needs});
    for (const InstructionCheck& row : topic.instructions)
      for (const Op op : row.ops) visit(op, Step{row.trigger, row.check, nullptr, &topic, needs});
    if (topic.accesses.check) for_each_access_step(topic, needs, visit);
  });
}

}  // namespace

AllSteps::AllSteps() {
  const auto row_of = [](Op op) { return kInstructionOfOpcode[static_cast<Word>(op)]; };
  for_each_step([&](Op op, const Step& /*step*/) { ++first_step_[row_of(op) + 2]; });
  for (std::size_t row = 2; row < first_step_.size(); ++row) first_step_[row] += first_step_[row - 1];
  steps_.resize(first_step_.back());
  for_each_step([&](Op op, const Step& step) { steps_[first_step_[row_of(op) + 1]++] = step; });
  for_each_topic([&](const Topic& topic, Conditions needs) {
    if (topic.applies) conditions.push_back(topic.applies);
    if (topic.every_instruction) on_every_instruction.push_back({{}, topic.every_instruction, nullptr, &topic, needs});
    if (topic.entry_point) on_entry_points.push_back({topic.entry_point, needs});
    if (topic.whole_module) on_whole_module.push_back({topic.whole_module, needs});
  });
}

const AllSteps& AllSteps::get() {
  static const AllSteps kAllSteps;
  return kAllSteps;
}

}  // namespace irvet::spirv
