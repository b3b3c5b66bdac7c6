#include "spirv/check/advice.h"

namespace irvet::spirv {
namespace {

/// The instruction that converts `from` to `to`, or OpNop if no single conversion does.
Op conversion(const Type& from, const Type& to) {
  if (from.count != to.count || from.kind == TypeKind::Matrix || to.kind == TypeKind::Matrix) return Op::Nop;
  const Type& source = from.scalar();
  const Type& goal = to.scalar();
  if (source.is(TypeKind::Int) && goal.is(TypeKind::Float))
    return source.is_signed() ? Op::ConvertSToF : Op::ConvertUToF;
  if (source.is(TypeKind::Float) && goal.is(TypeKind::Int)) return goal.is_signed() ? Op::ConvertFToS : Op::ConvertFToU;
  if (source.is(TypeKind::Float) && goal.is(TypeKind::Float) && source != goal) return Op::FConvert;
  if (!source.is(TypeKind::Int) || !goal.is(TypeKind::Int) || source == goal) return Op::Nop;
  if (source.width == goal.width) return Op::Bitcast;
  return source.is_signed() || goal.is_signed() ? Op::SConvert : Op::UConvert;
}

/// The opcodes of one operation, for each scalar type.
struct Family {
  Op on_floats;
  Op on_signed;
  Op on_unsigned;
  Op on_bools = Op::Nop;

  bool has(Op op) const { return is_one_of(op, on_floats, on_signed, on_unsigned, on_bools); }
  Op on(const Type& scalar) const {
    if (scalar.is(TypeKind::Int)) return scalar.is_signed() ? on_signed : on_unsigned;
    return scalar.is(TypeKind::Float) ? on_floats : scalar.is(TypeKind::Bool) ? on_bools : Op::Nop;
  }
};

constexpr Family kFamilies[] = {
    {Op::FNegate, Op::SNegate, Op::SNegate},
    {Op::FAdd, Op::IAdd, Op::IAdd},
    {Op::FSub, Op::ISub, Op::ISub},
    {Op::FMul, Op::IMul, Op::IMul},
    {Op::FDiv, Op::SDiv, Op::UDiv},
    {Op::FMod, Op::SMod, Op::UMod},
    {Op::FRem, Op::SRem, Op::UMod},
    {Op::FOrdEqual, Op::IEqual, Op::IEqual, Op::LogicalEqual},
    {Op::FOrdNotEqual, Op::INotEqual, Op::INotEqual, Op::LogicalNotEqual},
    {Op::FOrdLessThan, Op::SLessThan, Op::ULessThan},
    {Op::FOrdLessThanEqual, Op::SLessThanEqual, Op::ULessThanEqual},
    {Op::FOrdGreaterThan, Op::SGreaterThan, Op::UGreaterThan},
    {Op::FOrdGreaterThanEqual, Op::SGreaterThanEqual, Op::UGreaterThanEqual},
    {Op::Nop, Op::BitwiseAnd, Op::BitwiseAnd, Op::LogicalAnd},
    {Op::Nop, Op::BitwiseOr, Op::BitwiseOr, Op::LogicalOr},
    {Op::Nop, Op::BitwiseXor, Op::BitwiseXor, Op::LogicalNotEqual},
    {Op::Nop, Op::Not, Op::Not, Op::LogicalNot},
};

}  // namespace

void advise_on_types(Finding finding, Operand operand, const Type& found, const Type& wanted) {
  if (!finding.is_kept()) return;
  if (describe(found) == describe(wanted)) {
    finding.note(found, "the actual type is declared here").note(wanted, "the expected type is declared here");
    finding.help("each declaration creates a distinct type, even if two look the same");
  } else if (operand.kind() == OperandKind::IdResultType) {
    return;
  } else if (found.is(TypeKind::Pointer) && found.element() == wanted) {
    finding.help("{} is a pointer: read its value with OpLoad", operand);
  } else if (found.kind == wanted.kind && found.count == wanted.count &&
             is_one_of(found.kind, TypeKind::Struct, TypeKind::Array) &&
             found.element().kind == wanted.element().kind && !found.element().scalar()) {
    finding.help("if the two types differ only in their decorations, OpCopyLogical converts between them");
  } else if (wanted.is(TypeKind::Vector) && wanted.element() == found) {
    finding.help("build a vector from it with OpCompositeConstruct");
  } else if (const Op fix = conversion(found, wanted); fix != Op::Nop) {
    finding.help("convert it with {}", fix);
  }
}

void advise_on_opcode(Finding finding, Inst inst, Operand operand) {
  const Type& first = inst[0].type();
  const Type& last = inst[inst.size() - 1].type();
  if (inst.op() == Op::FMul && inst.type() == first && first.scalar() == last && first != last)
    finding.help("multiply by a scalar with {}",
                 first.is(TypeKind::Vector) ? Op::VectorTimesScalar : Op::MatrixTimesScalar);
  for (const Family& family : kFamilies) {
    if (!family.has(inst.op())) continue;
    const Op fix = family.on(first.scalar());
    if (operand.type().is(TypeKind::Pointer))
      finding.help("{} is a pointer: read its value with OpLoad", operand);
    else if (first == last && fix != Op::Nop && fix != inst.op() &&
             (inst.type() == first || operand.kind() != OperandKind::IdResultType))
      finding.help("for {}, use {}", first, fix);
    return;
  }
}

}  // namespace irvet::spirv
