#include "spirv/read/shape.h"

#include <algorithm>

namespace irvet::spirv {
namespace {

OpcodeShape::FirstComplexOperand classify_complex_operand(Op op, const OperandInfo& operand) {
  if (info_of(operand.kind).category == Category::ValueEnum) return OpcodeShape::FirstComplexOperand::Enumerant;
  if (info_of(operand.kind).category == Category::BitEnum) return OpcodeShape::FirstComplexOperand::Mask;
  if (operand.kind == OperandKind::LiteralExtInstInteger) return OpcodeShape::FirstComplexOperand::Extended;
  // The name of an import must be a known one.
  if (operand.kind == OperandKind::LiteralString && op != Op::ExtInstImport)
    return OpcodeShape::FirstComplexOperand::String;
  return operand.kind == OperandKind::LiteralContextDependentNumber ? OpcodeShape::FirstComplexOperand::Number
                                                                    : OpcodeShape::FirstComplexOperand::Other;
}

}  // namespace

ExtendedShape shape_of(ExtSet set, const InstructionInfo& info) {
  ExtendedShape shape{.row = static_cast<std::uint16_t>(InstructionUses::row_of(info)),
                      .min_words = ExtendedShape::kFirstOperand,
                      .section = section_of(set, info.opcode)};
  Word max_words = ExtendedShape::kFirstOperand;
  for (const OperandInfo& operand : info.operands) {
    if (operand.kind != OperandKind::IdRef) return shape;
    shape.min_words += operand.quantifier == Quantifier::One;
    max_words += operand.quantifier == Quantifier::Any ? ExtendedShape::kMaxWords : 1;
  }
  max_words = std::min(max_words, ExtendedShape::kMaxWords);
  if (shape.min_words <= max_words) shape.word_counts = static_cast<std::uint8_t>(max_words - shape.min_words + 1);
  return shape;
}

OpcodeShape shape_of(const InstructionInfo& info) {
  const auto op = static_cast<Op>(info.opcode);
  OpcodeShape shape{.min_words = 1,
                    .known_words = 1,
                    .head = static_cast<std::uint8_t>(head_words(op)),
                    .section = section_of(op),
                    .expected = expected_by(op)};
  shape.kinds.fill(OperandKind::Continuation);
  shape.kinds[0] = OperandKind::Opcode;
  for (const OperandInfo& operand : info.operands) shape.min_words += operand.quantifier == Quantifier::One;

  std::uint8_t& known = shape.known_words;
  for (const OperandInfo& operand : info.operands) {
    const OperandKind kind = op == Op::Phi && known == 3 ? OperandKind::IdRef : operand.kind;
    if (known == shape.kinds.size() || (!is_plain(kind) && shape.complex_at != 0)) break;
    if (!is_plain(kind)) {
      shape.complex_at = known;
      shape.complex = classify_complex_operand(op, operand);
    }
    do shape.kinds[known++] = kind;
    while (is_plain(kind) && operand.quantifier == Quantifier::Any && known < shape.kinds.size());
    const bool may_continue =
        is_one_of(shape.complex, OpcodeShape::FirstComplexOperand::Enumerant, OpcodeShape::FirstComplexOperand::Mask);
    if (!is_plain(kind) && (!may_continue || operand.quantifier == Quantifier::Any)) break;
  }
  // Even a switch without cases has a selector to check.
  const int plain_words = op == Op::Switch ? 0 : shape.complex_at != 0 ? shape.complex_at : known;
  shape.plain_counts = static_cast<std::uint8_t>(std::max(plain_words - shape.min_words + 1, 0));
  return shape;
}

}  // namespace irvet::spirv
