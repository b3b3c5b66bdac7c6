// SPV_ARM_tensors: tensor types, reads, writes and queries.
#include "spirv/rules/ml/tensor.h"

#include <vector>

#include "spirv/check/topic.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr std::string_view kTensorSpec = "SPV_ARM_tensors";
constexpr Rule kTensorType{
    "spirv.tensor.type",
    "A tensor must have scalar elements, a positive constant rank, and a positive constant size for each dimension",
    kTensorSpec};
constexpr Rule kTensorResultType{"spirv.tensor.result-type", "The size of a tensor must be an integer scalar",
                                 kTensorSpec};
constexpr Rule kTensorOperandType{
    "spirv.tensor.operand-type",
    "A tensor instruction must take a ranked tensor, and integer coordinates or a constant dimension", kTensorSpec};
constexpr Rule kRank{"spirv.tensor.rank", "Coordinates and dimensions must match the rank of the tensor", kTensorSpec};
constexpr Rule kElementType{
    "spirv.tensor.element-type",
    "A value read from or written to a tensor must have its element type, or be an array of that type", kTensorSpec};
constexpr Rule kTensorOperands{"spirv.tensor.operands",
                               "Tensor operands must be valid for the instruction and consistent with each other",
                               kTensorSpec};
constexpr Rule kConstantFallback{"spirv.tensor.out-of-bounds-value",
                                 "The value of OutOfBoundsValueARM must be a constant", kTensorSpec,
                                 RuleTier::SpecOnly};

constexpr Rule kTensorScope{"spirv.tensor.scope",
                            "The scope of a tensor operand must be a 32-bit integer with a defined scope value",
                            kTensorSpec, RuleTier::SpecOnly};

/// Whether a known length differs from a known rank.
bool contradicts_rank(const Type& array, Operand rank) {
  return array.count != 0 && rank.constant() && array.count != rank.constant();
}

/// Many tensor types may share one long shape, which is read once.
struct ShapesSeen {
  std::vector<bool> by_slot;
  void compute(Checker& checker) { by_slot.assign(checker.module.ids.slot_count(), false); }
};

void check_shape(Checker& checker, Inst inst) {
  const Operand shape = inst[2];
  if (!expect(checker, kTensorType, inst, shape, array_of(ints).constant())) return;
  if (contradicts_rank(shape.type(), inst[1])) {
    checker.report(kTensorType, shape, "the shape lists {}, but the rank is {}", Counted{shape.type().count, "size"},
                   *inst[1].constant());
    return;
  }
  auto seen = checker.analysis<ShapesSeen>().by_slot[checker.module.ids.slot_of(shape.id())];
  if (seen ||
      !is_one_of(shape.op(), Op::ConstantComposite, Op::SpecConstantComposite, Op::ConstantCompositeReplicateEXT))
    return;
  seen = true;
  for (const Operand size : shape.def().operands())
    if (size.constant() == 0) {
      checker.report(kTensorType, shape, "a dimension of the tensor has size 0")
          .note(size, "the size is specified here");
      return;
    }
}

void check_tensor_type(Checker& checker, Inst inst) {
  if (!inst[0].as_type().is_scalar())
    checker.report(kTensorType, inst[0], "the elements of a tensor must be scalars, but are {}", inst[0].as_type());
  if (!expect(checker, kTensorType, inst, inst[1], ints.constant())) return;
  if (inst[1].constant() == 0)
    checker.report(kTensorType, inst[1], "the rank of a tensor must be at least 1, but is 0");
  else if (inst[2].exists())
    check_shape(checker, inst);
}

bool require_rank(Checker& checker, Operand tensor) {
  if (rank_of(tensor.type()).exists()) return true;
  checker.report(kTensorOperandType, tensor, "{} is {}, but must have a rank", tensor.role(), tensor.type())
      .note(tensor.type(), "its type is declared here");
  return false;
}

void check_element_scope(Checker& checker, Inst inst, Operand scope) {
  if (!expect(checker, kTensorScope, inst, scope, int32) || !scope.constant()) return;
  if (!find_enumerant(OperandKind::Scope, static_cast<Word>(*scope.constant())))
    checker.report(kTensorScope, scope, "{} is {}, which is not a valid scope", scope.role(), *scope.constant());
}

void check_tensor_operands(Checker& checker, Inst inst, Inst operands) {
  using enum TensorOperands;
  const Operand mask = operands[0];
  const bool reads = inst.op() == Op::TensorReadARM;
  for (const TensorOperands flag : {OutOfBoundsValueARM, MakeElementAvailableARM, MakeElementVisibleARM}) {
    if (!has_flag(mask.word(), flag)) continue;
    operands = operands.skipping(1);
    if (reads == (flag == MakeElementAvailableARM))
      checker.report(kTensorOperands, mask, "{} cannot have {}, which applies only to {}", inst, flag,
                     reads ? "writes" : "reads");
    else if (flag != OutOfBoundsValueARM && !has_flag(mask.word(), NonPrivateElementARM))
      checker.report(kTensorOperands, mask, "{} also needs NonPrivateElementARM", flag);
    else if (flag != OutOfBoundsValueARM)
      check_element_scope(checker, inst, operands[0]);
    else if (expect_type(checker, kElementType, operands[0], inst[0].type().element(), "the tensor's element type"))
      expect(checker, kConstantFallback, inst, operands[0], anything.constant());
  }
}

void check_access(Checker& checker, Inst inst) {
  const Type& tensor = inst[0].type();
  if (!tensor.is(TypeKind::Tensor) || !require_rank(checker, inst[0])) return;
  if (contradicts_rank(inst[1].type(), rank_of(tensor)))
    checker.report(kRank, inst[1], "{} has {}, but the tensor has rank {}", inst,
                   Counted{inst[1].type().count, "coordinate"}, *rank_of(tensor).constant());
  const bool reads = inst.op() == Op::TensorReadARM;
  const Operand data = reads ? inst.result_type() : inst[2];
  const Type& type = *data.definition().type;
  if ((type.is(TypeKind::Array) ? type.element() : type) != tensor.element())
    checker.report(kElementType, data, "{} is {}, but must be the tensor's element type, {}, or an array of it",
                   data.role(), type, tensor.element());
  check_tensor_operands(checker, inst, inst.skipping(reads ? 2 : 3));
}

void check_query(Checker& checker, Inst inst) {
  if (!inst[0].type().is(TypeKind::Tensor) || !require_rank(checker, inst[0])) return;
  const std::optional<std::uint64_t> rank = rank_of(inst[0].type()).constant();
  if (rank && inst[1].constant() >= rank)
    checker.report(kRank, inst[1], "dimension {} is out of range: the tensor has rank {}", *inst[1].constant(), *rank);
}

constexpr TypePattern kTensors = declared_by(Op::TypeTensorARM);

constexpr Signature kTensorSignatures[] = {
    {{Op::TensorReadARM, Op::TensorWriteARM}, anything, {kTensors, array_of(ints)}, check_access},
    {{Op::TensorQuerySizeARM}, ints, {kTensors, ints.constant()}, check_query},
};

constexpr InstructionCheck kTensorChecks[] = {{{Op::TypeTensorARM}, check_tensor_type}};

}  // namespace

extern constexpr Topic kTensorTopic{
    .rules = {&kTensorType, &kTensorResultType, &kTensorOperandType, &kRank, &kElementType, &kTensorOperands,
              &kConstantFallback, &kTensorScope},
    .signatures = kTensorSignatures,
    .signature_rules = {&kTensorResultType, &kTensorOperandType},
    .instructions = kTensorChecks,
};

}  // namespace irvet::spirv
