#include "spirv/read/run_plan.h"

#include <algorithm>
#include <bit>

#include "spirv/read/forms.h"

namespace irvet::spirv {
namespace {

using Condition = RunPlan::Condition;

/// Completes the kinds of a plan whose operands are not all plain. Returns false if it takes more to know them.
bool assume_usual_operands(RunPlan& plan, const OpcodeShape& shape, Word word_count) {
  using enum OpcodeShape::FirstComplexOperand;
  if (word_count <= shape.complex_at || word_count < shape.min_words) return false;
  if (shape.complex == Extended) {
    plan.condition = Condition::OrdinaryExtended;
    std::fill(plan.kinds.begin() + ExtendedShape::kFirstOperand, plan.kinds.end(), OperandKind::IdRef);
    return true;
  }
  if (shape.complex == Number) return word_count == shape.min_words;
  if (shape.complex != Enumerant && shape.complex != Mask) return false;
  plan.condition = Condition::Enumerant;
  if (word_count <= shape.known_words) return true;
  // Mostly Aligned, or Lod.
  const OperandKind kind = shape.kinds[shape.complex_at];
  plan.condition = Condition::EnumerantAndParameter;
  plan.kinds[word_count - 1] = kind == OperandKind::ImageOperands ? OperandKind::IdRef : OperandKind::LiteralInteger;
  return word_count == shape.complex_at + 2U && shape.min_words < word_count;
}

void sort_operands(RunPlan& plan, const OpcodeShape& shape, Word word_count) {
  for (Word at = shape.head; at < word_count; ++at) {
    const Expect expect = shape.expected[std::min<std::size_t>(at - shape.head, shape.expected.size() - 1)];
    // An extended instruction's set is part of its form, as a literal is.
    const bool is_literal = !is_id_use(plan.kinds[at]) || expect == Expect::Set;
    (is_literal ? plan.literals : expect == Expect::Value ? plan.values : plan.other_ids) |= 1 << at;
  }
}

RunPlan::Reader reader_of_code(Op op, const RunPlan& plan) {
  if (!has_form(op) || std::max(std::popcount(plan.values), std::popcount(plan.literals)) > Form::kMaxOperands)
    return RunPlan::kFormless;
  const auto* pattern =
      std::ranges::find(kOperandPatterns, OperandPattern{plan.has_result_type(), plan.values, plan.literals});
  if (pattern != std::end(kOperandPatterns))
    return static_cast<RunPlan::Reader>(RunPlan::kCode + 1 + (pattern - kOperandPatterns));
  return RunPlan::kCode;
}

RunPlan::Reader reader_in_function(Op op, const OpcodeShape& shape, const RunPlan& plan) {
  if (op == Op::FunctionCall) return RunPlan::kCall;
  if (op == Op::Function) return RunPlan::kFunction;
  if (op == Op::FunctionEnd) return RunPlan::kFunctionEnd;
  if (op == Op::FunctionParameter) return RunPlan::kParameter;
  if (shape.section == Section::Label) return RunPlan::kLabel;
  if (shape.section == Section::Merge) return RunPlan::kMerge;
  if (shape.section == Section::Phi) return RunPlan::kPhi;
  if (shape.section == Section::Terminator && plan.condition == Condition::None &&
      (plan.other_ids == 0 || is_branch(op)))
    return RunPlan::kTerminator;
  const bool is_code = shape.section == Section::Plain || is_one_of(op, Op::Variable, Op::ExtInst, Op::Undef);
  return is_code && plan.other_ids == 0 && shape.head != 2 ? reader_of_code(op, plan) : RunPlan::kUnusual;
}

RunPlan::Reader reader_among_declarations(Op op, const OpcodeShape& shape, const RunPlan& plan) {
  if (op == Op::Variable) return RunPlan::kGlobal;
  if (is_one_of(op, Op::ExtInst, Op::Undef)) return RunPlan::kFormless;
  if (shape.complex == OpcodeShape::FirstComplexOperand::Number) return RunPlan::kNumber;
  if (shape.section != Section::Declarations) return RunPlan::kUnusual;
  if (declares_type(op)) return RunPlan::kType;
  return is_constant(op) && shape.head == 3 && plan.other_ids == 0 ? RunPlan::kFormless : RunPlan::kUnusual;
}

}  // namespace

void RunPlans::make(RunPlan& plan, Word first_word) {
  plan = {.first_word = first_word};
  const auto op = static_cast<Op>(first_word & 0xFFFF);
  const Word word_count = first_word >> 16;
  if (!find_instruction(static_cast<Word>(op)) || word_count > plan.kinds.size()) return;
  const OpcodeShape& shape = shapes_.of(kInstructionOfOpcode[static_cast<Word>(op)]);
  plan.kinds = shape.kinds;
  if (!shape.has_only_plain_operands(word_count) && !assume_usual_operands(plan, shape, word_count)) return;
  sort_operands(plan, shape, word_count);
  const bool has_enumerant = is_one_of(plan.condition, Condition::Enumerant, Condition::EnumerantAndParameter);
  if (has_enumerant && std::countr_zero(plan.literals) != shape.complex_at) return;

  plan.variant = static_cast<std::uint8_t>(Forms::variant_of(op));
  plan.among_declarations = reader_among_declarations(op, shape, plan);
  plan.in_function = reader_in_function(op, shape, plan);
  if (plan.in_function == RunPlan::kUnusual) return;
  Section section = is_one_of(op, Op::ExtInst, Op::Undef) ? Section::Plain : shape.section;
  if (op == Op::FunctionEnd) section = Section::Label;
  plan.section = code_sections(section);
  plan.followers = section == Section::Plain ? kAfterBlockHead : ~CodeSections{0};
}

}  // namespace irvet::spirv
