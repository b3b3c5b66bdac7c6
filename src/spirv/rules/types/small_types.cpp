// The limited use of 4-bit integers, and of 8-bit and 16-bit types that only a storage capability enables.
#include "spirv/rules/types/small_types.h"

#include <array>

#include "spirv/check/topic.h"

namespace irvet::spirv {
namespace {

constexpr Rule kStorageOnly{"spirv.small-type.use",
                            "Without Int8, Int16 or Float16, values of those types may only be loaded, stored, copied "
                            "and converted to another width",
                            "SPIR-V 2.16.1"};

constexpr Rule kInt4{"spirv.small-type.int4",
                     "Arithmetic, bit instructions and comparisons must not use 4-bit integers", "SPV_INTEL_int4",
                     RuleTier::SpecOnly};

struct SmallType {
  Contains scalar;
  Capability capability;
  bool (*can_store)(const Checker&);
  std::string_view name;
};

constexpr std::array<SmallType, 3> kSmallTypes{{
    {Contains::Int8, Capability::Int8, stores_8_bits, "8-bit integers"},
    {Contains::Int16, Capability::Int16, stores_16_bits, "16-bit integers"},
    {Contains::Float16, Capability::Float16, stores_halves, "16-bit floating-point values"},
}};

/// The Contains bits of the types that are limited. A type that nothing enables is reported where it is declared.
Word limited_types(const Checker& checker) {
  Word bits = 0;
  for (const SmallType& small : kSmallTypes)
    if (!checker.has(small.capability) && small.can_store(checker)) bits |= Word{1} << static_cast<Word>(small.scalar);
  return checker.has(Capability::Shader) ? bits : 0;
}

bool declares_limited_type(const Checker& checker) {
  const Word limited = limited_types(checker);
  if (limited == 0) return false;
  for (const Type& type : checker.module.types)
    if ((type.contained_traits & limited) != 0) return true;
  return false;
}

/// One missing capability is one mistake, so each is reported once.
struct Unreported {
  Word bits = 0;
  void compute(Checker& checker) { bits = limited_types(checker); }
};

void reject_limited_type(Checker& checker, Inst inst, Operand operand, Unreported& unreported) {
  const Type& type = *operand.definition().type;
  if ((type.contained_traits & unreported.bits) == 0) return;
  for (const SmallType& small : kSmallTypes) {
    const Word bit = Word{1} << static_cast<Word>(small.scalar);
    if ((type.contained_traits & unreported.bits & bit) == 0) continue;
    unreported.bits &= ~bit;
    note_definition(
        checker.report_independent(
            kStorageOnly, operand,
            "{} {} {}, but without the {} capability {} can only be loaded, stored and converted", inst,
            operand.kind() == OperandKind::IdResultType ? "produces" : "uses", type, small.capability, small.name),
        operand)
        .help("add OpCapability {}, or compute with 32 bits", small.capability);
  }
}

bool limits_int4(const Checker& checker) {
  return checker.has(Capability::Int4TypeINTEL) && !checker.has(Capability::ArbitraryPrecisionIntegersALTERA);
}

void check_int4_uses(Checker& checker, Inst inst) {
  if (is_one_of(inst.op(), Op::Select, Op::CooperativeMatrixMulAddKHR) ||
      !is_one_of(info_of(inst.op()).instruction_class, InstructionClass::Arithmetic, InstructionClass::Bit,
                 InstructionClass::RelationalAndLogical))
    return;
  for (const Operand operand : inst.operands())
    if (is_id_use(operand.kind()) && operand.type().scalar().is_int(4)) {
      checker.report(kInt4, operand, "{} cannot operate on {}", inst, operand.type())
          .help("widen it with OpSConvert or OpUConvert first");
      return;
    }
}

void check_small_uses(Checker& checker, Inst inst) {
  if (limits_int4(checker)) check_int4_uses(checker, inst);
  const Op op = inst.op();
  const InstructionClass family = info_of(op).instruction_class;
  if (is_one_of(op, Op::Load, Op::Store, Op::CopyObject, Op::FConvert, Op::UConvert, Op::SConvert) ||
      is_one_of(family, InstructionClass::Debug, InstructionClass::Annotation, InstructionClass::TypeDeclaration))
    return;
  Unreported& unreported = checker.analysis<Unreported>();
  if (is_constant(op) || is_one_of(op, Op::Undef, Op::PoisonKHR) ||
      is_one_of(family, InstructionClass::Conversion, InstructionClass::Composite))
    reject_limited_type(checker, inst, inst.result_type(), unreported);
  for (const Operand operand : inst.operands())
    if (is_id_use(operand.kind()) && operand.definition().kind != IdKind::Type)
      reject_limited_type(checker, inst, operand, unreported);
}

}  // namespace

extern constexpr Topic kSmallTypeTopic{
    .rules = {&kStorageOnly, &kInt4},
    .applies = [](const Checker& checker) { return declares_limited_type(checker) || limits_int4(checker); },
    .every_instruction = check_small_uses,
};

}  // namespace irvet::spirv
