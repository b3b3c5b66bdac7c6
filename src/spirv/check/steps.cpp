#include "spirv/check/steps.h"

#include <numeric>
#include <stdexcept>

#include "spirv/module/pointer_access.h"

namespace irvet::spirv {

template <typename Visit>
void AllSteps::for_each_source(Visit visit) {
  for (std::uint8_t index = 0; const Topic* topic : all_topics()) {
    const auto visit_table = [&](Source::Table table, const auto& rows) {
      for (std::uint16_t number = 0; const auto& row : rows) {
        for (const Op op : row.ops) visit(kInstructionOfOpcode[static_cast<Word>(op)], Source{index, table, number});
        ++number;
      }
    };
    visit_table(Source::Table::Signatures, topic->signatures);
    visit_table(Source::Table::Instructions, topic->instructions);
    if (topic->accesses.check) {
      visit_table(Source::Table::Accesses, accessing_opcodes());
      visit(kInstructionOfOpcode[static_cast<Word>(Op::ExtInst)], Source{index, Source::Table::Accesses});
    }
    ++index;
  }
}

AllSteps::AllSteps() {
  for_each_source([&](Word row, Source /*source*/) { ++first_source_[row + 2]; });
  std::partial_sum(first_source_.begin(), first_source_.end(), first_source_.begin());
  sources_.resize(first_source_.back());
  for_each_source([&](Word row, Source source) { sources_[first_source_[row + 1]++] = source; });
  for (const Topic* topic : all_topics()) {
    const Conditions needs = topic->applies ? Conditions{1} << conditions.size() : 0;
    if (needs == kExtInstAccesses) throw std::length_error("too many topics have a condition");
    needs_.push_back(needs);
    if (topic->applies) conditions.push_back(topic->applies);
    if (topic->every_instruction)
      on_every_instruction_.push_back({{}, topic->every_instruction, nullptr, topic, needs});
    if (topic->entry_point) on_entry_points.push_back({topic->entry_point, needs});
    if (topic->whole_module) on_whole_module.push_back({topic->whole_module, needs});
  }
}

Step AllSteps::step_from(Source source, Op op) const {
  const Topic* topic = all_topics()[source.topic];
  const Conditions needs = needs_[source.topic];
  if (source.table == Source::Table::Signatures) return {{}, nullptr, &topic->signatures[source.row], topic, needs};
  if (source.table == Source::Table::Instructions)
    return {topic->instructions[source.row].trigger, topic->instructions[source.row].check, nullptr, topic, needs};
  if (op == Op::ExtInst) return {{}, topic->accesses.check, nullptr, topic, needs | kExtInstAccesses};
  const std::initializer_list<AccessedOperand> operands = accessing_opcodes()[source.row].operands;
  Trigger trigger = operands.size() == 1 ? topic->accesses.trigger : Trigger{};
  trigger.position = static_cast<std::uint8_t>(head_words(op) + operands.begin()->index);
  return {trigger, topic->accesses.check, nullptr, topic, needs};
}

std::vector<Step> AllSteps::of(Op op) const {
  std::vector<Step> steps;
  const Word row = kInstructionOfOpcode[static_cast<Word>(op)];
  for (const Source source : Range{first_source_[row], first_source_[row + 1]}.of(sources_)) {
    const bool is_inline = source.table == Source::Table::Accesses && is_one_of(op, Op::Load, Op::Store) &&
                           all_topics()[source.topic]->accesses.skips_loads_and_stores;
    if (!is_inline) steps.push_back(step_from(source, op));
  }
  steps.insert(steps.end(), on_every_instruction_.begin(), on_every_instruction_.end());
  return steps;
}

const AllSteps& AllSteps::get() {
  static const AllSteps kAllSteps;
  return kAllSteps;
}

}  // namespace irvet::spirv
