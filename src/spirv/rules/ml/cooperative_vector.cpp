// SPV_NV_cooperative_vector: products with a matrix in memory, and accumulation into memory.
#include "spirv/check/topic.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr std::string_view kCoopVectorSpec = "SPV_NV_cooperative_vector";
constexpr Rule kCoopVectorResultType{
    "spirv.cooperative-vector.result-type",
    "A product must be a cooperative vector of 32-bit integers, or of 16- or 32-bit floats", kCoopVectorSpec};
constexpr Rule kCoopVectorOperandType{
    "spirv.cooperative-vector.operand-type",
    "The operands of a cooperative vector instruction must have the types that its opcode requires", kCoopVectorSpec};
constexpr Rule kCoopVectorSize{"spirv.cooperative-vector.size",
                               "A product's result must have M components, and its input K unless it is packed",
                               kCoopVectorSpec};
constexpr Rule kParameter{"spirv.cooperative-vector.parameter",
                          "A layout or interpretation must be a defined value, and a product's stride a 32-bit integer",
                          kCoopVectorSpec, RuleTier::SpecOnly};

void require_array(Checker& checker, Operand pointer) {
  const Type& pointee = pointer.type().element();
  if (pointer.type().is(TypeKind::Pointer) &&
      (!pointee.is_any_array() || !numbers.or_vector().matches(pointee.element())))
    note_definition(checker.report(kCoopVectorOperandType, pointer,
                                   "{} points to {}, but must point to an array of numeric scalars or vectors",
                                   pointer.role(), pointee),
                    pointer);
}

void require_known(Checker& checker, Operand operand, OperandKind kind) {
  if (const auto value = operand.constant(); value && !find_enumerant(kind, static_cast<Word>(*value)))
    checker.report(kParameter, operand, "{} is {}, which is not a valid {}", operand.role(), *value, kind);
}

void require_size(Checker& checker, Operand vector, Operand size) {
  const Type& type = *vector.definition().type;
  if (type.op() == Op::TypeVectorIdEXT && type.count != 0 && size.constant() && size.constant() != type.count)
    checker.report(kCoopVectorSize, vector, "{} is {}, but {} is {}", vector.role(), type, size.role(),
                   *size.constant());
}

void check_product(Checker& checker, Inst inst) {
  const Type& component = inst.type().scalar();
  if (!component.is_int(32) && !component.is_float(16) && !component.is_float(32))
    checker.report(
        kCoopVectorResultType, inst.result_type(),
        "the result type of {} is {}, but must contain 32-bit integers, or 16- or 32-bit floating-point values", inst,
        inst.type());
  const bool has_bias = inst.op() == Op::CooperativeVectorMatrixMulAddNV;
  const Inst sizes = inst.skipping(has_bias ? 8 : 5);  // M, K, MemoryLayout, Transpose, MatrixStride
  require_array(checker, inst[2]);
  if (has_bias) require_array(checker, inst[5]);
  require_size(checker, inst.result_type(), sizes[0]);
  if (const auto input = inst[1].constant();
      input && !is_one_of(static_cast<ComponentType>(*input), ComponentType::SignedInt8PackedNV,
                          ComponentType::UnsignedInt8PackedNV))
    require_size(checker, inst[0], sizes[1]);

  for (const Word index : {1, 4, has_bias ? 7 : 4}) require_known(checker, inst[index], OperandKind::ComponentType);
  require_known(checker, sizes[2], OperandKind::CooperativeVectorMatrixLayout);
  expect(checker, kParameter, inst, sizes[4], int32);
}

void check_accumulation(Checker& checker, Inst inst) {
  require_array(checker, inst[0]);
  require_known(checker, inst[4], OperandKind::CooperativeVectorMatrixLayout);
  require_known(checker, inst[5], OperandKind::ComponentType);
}

constexpr TypePattern kVector = declared_by(Op::TypeVectorIdEXT);
constexpr TypePattern kInput = numbers.vector();
constexpr TypePattern kBuffer = pointers.in({StorageClass::Workgroup, StorageClass::CrossWorkgroup,
                                             StorageClass::StorageBuffer, StorageClass::PhysicalStorageBuffer});
constexpr TypePattern kOffset = ints.of_width(32, 64);
constexpr TypePattern kFixed = int32.constant();

constexpr Signature kCoopVectorSignatures[] = {
    {{Op::CooperativeVectorMatrixMulNV},
     kVector,
     {kInput, kFixed, kBuffer, kOffset, kFixed, kFixed, kFixed, kFixed, bools.constant()},
     check_product},
    {{Op::CooperativeVectorMatrixMulAddNV},
     kVector,
     {kInput, kFixed, kBuffer, kOffset, kFixed, kBuffer, kOffset, kFixed, kFixed, kFixed, kFixed, bools.constant()},
     check_product},
    {{Op::CooperativeVectorOuterProductAccumulateNV},
     anything,
     {kBuffer, kOffset, kVector, kVector.with_scalar_of(2), int32, int32, int32},
     check_accumulation},
    {{Op::CooperativeVectorReduceSumAccumulateNV}, anything, {kBuffer, kOffset, kVector}, check_accumulation},
};

}  // namespace

extern constexpr Topic kCooperativeVectorTopic{
    .rules = {&kCoopVectorResultType, &kCoopVectorOperandType, &kCoopVectorSize, &kParameter},
    .signatures = kCoopVectorSignatures,
    .signature_rules = {&kCoopVectorResultType, &kCoopVectorOperandType},
};

}  // namespace irvet::spirv
