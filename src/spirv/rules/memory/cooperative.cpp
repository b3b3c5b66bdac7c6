// Loads and stores of cooperative matrices and vectors.
#include "spirv/check/topic.h"
#include "spirv/rules/memory/operands.h"
#include "spirv/rules/memory/pointers.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr Rule kCooperativeResultType{"spirv.cooperative-memory.result-type",
                                      "A cooperative load must return the matching kind of matrix or vector",
                                      "SPV_KHR_cooperative_matrix; SPV_NV_cooperative_vector"};
constexpr Rule kCooperativeOperandType{"spirv.cooperative-memory.operand-type",
                                       "The operands of a cooperative load or store must have the expected types",
                                       "SPV_KHR_cooperative_matrix; SPV_NV_cooperative_vector"};
constexpr Rule kStorage{"spirv.cooperative-memory.storage",
                        "A cooperative load or store must access Workgroup, StorageBuffer or PhysicalStorageBuffer",
                        "SPV_NV_cooperative_matrix; Vulkan, Standalone SPIR-V Validation", RuleTier::Reference,
                        "VUID-StandaloneSpirv-Pointer-08973"};
constexpr Rule kCooperativeStride{"spirv.cooperative-memory.stride",
                                  "A matrix's stride and size must be valid for its memory layout",
                                  "SPV_KHR_cooperative_matrix; SPV_ARM_cooperative_matrix_layouts"};
constexpr Rule kKnownLayout{"spirv.cooperative-memory.layout",
                            "A matrix's memory layout must be a valid Cooperative Matrix Layout",
                            "SPV_KHR_cooperative_matrix", RuleTier::SpecOnly};
constexpr Rule kDecode{
    "spirv.cooperative-memory.decode",
    "A decode function must only be used in a load, take a block pointer and two coordinates, and return components",
    "SPV_NV_cooperative_matrix2; SPV_NV_cooperative_matrix_decode_vector"};

constexpr StorageSet kSharedMemory{StorageClass::Workgroup, StorageClass::StorageBuffer,
                                   StorageClass::PhysicalStorageBuffer};

bool is_load(Inst inst) { return inst.result().exists(); }

/// Checks the pointer, which is operand 0, and the memory operands at `mask`. Returns false if it is not a pointer.
bool check_access(Checker& checker, Inst inst, Word mask, const TypePattern& pointee) {
  const Operand pointer = inst[0];
  if (!check_dereference(checker, pointer)) return false;
  const bool is_khr = is_one_of(inst.op(), Op::CooperativeMatrixLoadKHR, Op::CooperativeMatrixStoreKHR);
  if (!kSharedMemory.contains(pointer.type().storage) && (!is_khr || checker.vulkan()))
    checker.report({kStorage, is_khr ? kStorage.vuid : ""}, pointer, "{} points into {}, but {} requires {}", pointer,
                   pointer.type().storage, inst, kSharedMemory);
  expect(checker, kCooperativeOperandType, inst, pointer, pointer_to(pointee));
  if (inst[mask].exists())
    check_memory_operands(checker, inst, mask, {pointer, pointer.type().element(), is_load(inst), !is_load(inst)});
  return true;
}

void check_interleaved_layout(Checker& checker, const Type& matrix, CooperativeMatrixLayout layout, Operand stride) {
  if (!stride.is_constant()) {
    checker.report(kCooperativeStride, stride, "the stride of {} must be a constant", layout);
    return;
  }
  if (!stride.constant()) return;
  const std::uint64_t group = *stride.constant();
  if (!is_one_of(group, 1U, 2U, 4U)) {
    checker.report(kCooperativeStride, stride, "the stride is {}, but for {} it must be 1, 2 or 4", group, layout);
    return;
  }
  const bool by_rows = layout == CooperativeMatrixLayout::RowBlockedInterleavedARM;
  const std::uint64_t block_columns = std::max<Word>(128 / std::max<Word>(matrix.width, 1), 1);
  const auto require_multiple = [&](Operand size, std::uint64_t unit, std::string_view what) {
    if (size.constant().value_or(0) % unit != 0)
      checker
          .report(kCooperativeStride, stride, "the matrix has {} {}, but {} with stride {} requires a multiple of {}",
                  *size.constant(), what, layout, group, unit)
          .note(matrix, "the matrix type is declared here");
  };
  require_multiple(matrix.declaration()[2], by_rows ? 4 : 4 * group, "rows");
  require_multiple(matrix.declaration()[3], by_rows ? block_columns * group : block_columns, "columns");
}

void check_matrix(Checker& checker, Inst inst) {
  using enum CooperativeMatrixLayout;
  const Word first = is_load(inst) ? 1 : 2;
  if (!check_access(checker, inst, first + 2, numbers.or_vector()) || !inst[first].constant()) return;
  const auto layout = static_cast<CooperativeMatrixLayout>(*inst[first].constant());
  const bool is_interleaved = is_one_of(layout, RowBlockedInterleavedARM, ColumnBlockedInterleavedARM);
  if (!is_interleaved && !is_one_of(layout, RowMajorKHR, ColumnMajorKHR))
    checker.report(kKnownLayout, inst[first], "the memory layout is {}, which is not a valid layout", layout);
  else if (!inst[first + 1].exists())
    checker.report(kCooperativeStride, inst, "the memory layout {} requires a stride", layout);
  else if (is_interleaved)
    check_interleaved_layout(checker, is_load(inst) ? inst.type() : inst[1].type(), layout, inst[first + 1]);
}

void check_nv_matrix(Checker& checker, Inst inst) {
  check_access(checker, inst, is_load(inst) ? 3 : 4, numbers.or_vector());
}

void check_vector(Checker& checker, Inst inst) {
  if (!check_access(checker, inst, is_load(inst) ? 2 : 3, anything) || inst[0].type().is(TypeKind::UntypedPointer))
    return;
  if (const Type& array = inst[0].type().element();
      !array.is_any_array() || !numbers.or_vector().matches(array.element()))
    checker.report(kCooperativeOperandType, inst[0], "{} points to {}, not to an array of numeric scalars or vectors",
                   inst[0], array);
}

void check_decode_function(Checker& checker, Inst inst, Operand function, bool returns_vector) {
  if (function.op() != Op::Function) {
    checker.report(kDecode, function, "{} is not a function", function);
    return;
  }
  const Type& signature = function.def()[1].as_type();
  const Type& returned = signature.element();
  const auto reject = [&](std::string_view requirement) {
    checker.report(kDecode, function, "decode function {} must {}", function, requirement)
        .note(signature, "the function's type is declared here");
  };
  if (!returns_vector && returned != inst.type().scalar()) reject("return the matrix's component type");
  if (returns_vector && (!returned.is(TypeKind::Vector) || !is_one_of(returned.count, 0U, 2U, 4U, 8U) ||
                         returned.scalar() != inst.type().scalar()))
    reject("return a vector of 2, 4 or 8 of the matrix's components");
  if (signature.member(0).storage != StorageClass::PhysicalStorageBuffer)
    reject("take a PhysicalStorageBuffer pointer as its first parameter");
  const std::optional<std::uint64_t> dimensions = inst[2].type().declaration()[0].constant();
  for (const Type* coordinate : {&signature.member(1), &signature.member(2)})
    if (!array_of(int32).matches(*coordinate) ||
        (dimensions && coordinate->count != 0 && coordinate->count != dimensions))
      reject("take arrays of one 32-bit integer per tensor dimension as its second and third parameters");
}

void check_tensor(Checker& checker, Inst inst) {
  using enum TensorAddressingOperands;
  if (!check_access(checker, inst, 3, anything)) return;
  Word next = after_memory_operands(inst, 3);
  const Operand mask = inst[next++];
  if (has_flag(mask.word(), TensorView))
    expect(checker, kCooperativeOperandType, inst, inst[next++], declared_by(Op::TypeTensorViewNV));
  const bool decodes = has_flag(mask.word(), DecodeFunc);
  const bool decodes_vectors = has_flag(mask.word(), DecodeVectorFunc);
  if ((decodes || decodes_vectors) && !is_load(inst)) {
    checker.report(kDecode, mask, "a store cannot have a decode function");
  } else if (decodes_vectors && !decodes) {
    checker.report(kDecode, mask, "DecodeVectorFunc is set without DecodeFunc");
  } else if (decodes) {
    check_decode_function(checker, inst, inst[next], false);
    if (decodes_vectors) check_decode_function(checker, inst, inst[next + 1], true);
  }
}

constexpr TypePattern kCooperativeMatrix = declared_by(Op::TypeCooperativeMatrixKHR);
constexpr TypePattern kNvMatrix = declared_by(Op::TypeCooperativeMatrixNV);
constexpr TypePattern kVector = declared_by(Op::TypeVectorIdEXT);
constexpr TypePattern kTensorLayout = declared_by(Op::TypeTensorLayoutNV);

constexpr Signature kCooperativeSignatures[] = {
    {{Op::CooperativeMatrixLoadKHR}, kCooperativeMatrix, {anything, int32.constant(), ints}, check_matrix},
    {{Op::CooperativeMatrixStoreKHR}, anything, {anything, kCooperativeMatrix, int32.constant(), ints}, check_matrix},
    {{Op::CooperativeMatrixLoadNV}, kNvMatrix, {anything, ints, bools.constant()}, check_nv_matrix},
    {{Op::CooperativeMatrixStoreNV}, anything, {anything, kNvMatrix, ints, bools.constant()}, check_nv_matrix},
    {{Op::CooperativeMatrixLoadTensorNV}, kCooperativeMatrix, {anything, same_as_result, kTensorLayout}, check_tensor},
    {{Op::CooperativeMatrixStoreTensorNV}, anything, {anything, kCooperativeMatrix, kTensorLayout}, check_tensor},
    {{Op::CooperativeVectorLoadNV}, kVector, {anything, ints.of_width(32, 64)}, check_vector},
    {{Op::CooperativeVectorStoreNV}, anything, {anything, ints.of_width(32, 64), kVector}, check_vector},
};

}  // namespace

extern constexpr Topic kCooperativeMemoryTopic{
    .rules = {&kCooperativeResultType, &kCooperativeOperandType, &kStorage, &kCooperativeStride, &kKnownLayout,
              &kDecode},
    .signatures = kCooperativeSignatures,
    .signature_rules = {&kCooperativeResultType, &kCooperativeOperandType},
};

}  // namespace irvet::spirv
