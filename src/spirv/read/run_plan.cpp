#include "spirv/read/run_plan.h"

#include <algorithm>
#include <bit>

#include "spirv/read/forms.h"

namespace irvet::spirv {
namespace {

using Condition = RunPlan::Condition;

/// The commonest value of some operands that are not plain.
constexpr std::pair<OperandKind, Word> kUsualEnumerants[] = {
    {OperandKind::MemoryAccess, static_cast<Word>(MemoryAccess::Aligned)},
    {OperandKind::ImageOperands, static_cast<Word>(ImageOperands::Lod)},
    {OperandKind::StorageClass, static_cast<Word>(StorageClass::Function)},
};

/// Completes the kinds of a plan whose operands are not all plain. Returns false if it takes more to know them.
bool assume_usual_operands(RunPlan& plan, const OpcodeShape& shape, Word word_count) {
  if (shape.complex_at == 0 || word_count <= shape.complex_at || shape.min_words > shape.complex_at + 1) return false;
  if (shape.complex == OpcodeShape::FirstComplexOperand::Extended) {
    plan.condition = Condition::OrdinaryExtended;
    std::fill(plan.kinds.begin() + ExtendedShape::kFirstOperand, plan.kinds.end(), OperandKind::IdRef);
    return true;
  }
  if (shape.complex == OpcodeShape::FirstComplexOperand::Number) {
    plan.condition = Condition::OneWordNumber;
    return word_count == shape.min_words;
  }
  for (const auto& [kind, value] : kUsualEnumerants) {
    if (kind != shape.kinds[shape.complex_at]) continue;
    const EnumerantInfo& info = *find_enumerant(kind, value);
    if (word_count != shape.complex_at + 1 + info.operands.size()) return false;
    if (!info.operands.empty()) plan.kinds[word_count - 1] = info.operands[0].kind;
    plan.condition = Condition::UsualEnumerant;
    plan.enumerant_row = static_cast<std::uint16_t>(EnumerantUses::row_of(info));
    return true;
  }
  return false;
}

}  // namespace

void RunPlans::make(RunPlan& plan, Word first_word) {
  plan = {.first_word = first_word};
  const Word opcode = first_word & 0xFFFF;
  const Word word_count = first_word >> 16;
  if (!find_instruction(opcode) || word_count > plan.kinds.size()) return;
  const OpcodeShape& shape = shapes_.of(kInstructionOfOpcode[opcode]);
  plan.kinds = shape.kinds;
  if (!shape.has_only_plain_operands(word_count) && !assume_usual_operands(plan, shape, word_count)) return;

  // The set of an extended instruction is no value, so it counts as a literal.
  const Word first_value = plan.condition == Condition::OrdinaryExtended ? ExtendedShape::kFirstOperand : shape.head;
  for (Word at = shape.head; at < word_count; ++at)
    (at >= first_value && is_id_use(plan.kinds[at]) ? plan.values : plan.literals) |= 1 << at;
  plan.has_result = shape.head == 3;
  const auto* pattern =
      std::ranges::find(kOperandPatterns, OperandPattern{plan.has_result, plan.values, plan.literals});
  const bool has_form = std::max(std::popcount(plan.values), std::popcount(plan.literals)) <= Form::kMaxOperands;
  plan.pattern =
      static_cast<std::uint8_t>(pattern != std::end(kOperandPatterns) ? pattern - kOperandPatterns : has_form);
  plan.sections = static_cast<std::uint8_t>(shape.runs_in >> static_cast<int>(Section::Declarations));
  if (shape.section == Section::Variable && plan.sections != 0) plan.sections = RunPlan::bit_of(shape.section);
}

}  // namespace irvet::spirv
