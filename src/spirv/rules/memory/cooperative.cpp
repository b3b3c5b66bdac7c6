// Loads and stores of cooperative matrices and vectors.
#include <algorithm>

#include "spirv/check/runtime.h"
#include "spirv/check/topic.h"
#include "spirv/check/vulkan_rule.h"
#include "spirv/module/pointer_access.h"
#include "spirv/rules/memory/origins.h"
#include "spirv/rules/memory/pointers.h"
#include "spirv/rules/memory/variable.h"
#include "spirv/rules/ml/cooperative_matrix.h"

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

constexpr Rule kInArray{"spirv.cooperative-memory.array",
                        "In a shader, a cooperative matrix must be loaded from or stored to an array",
                        "SPV_KHR_cooperative_matrix; SPV_NV_cooperative_matrix2", RuleTier::SpecOnly};
constexpr std::string_view kNvStrideVuid = "VUID-RuntimeSpirv-OpCooperativeMatrixLoadNV-06324";
constexpr Rule kStrideAlignment{
    "spirv.cooperative-memory.stride-alignment",
    "The stride of a matrix must be aligned to 16 bytes, or to the size of a row or column if that is smaller",
    kRuntimeSpec,
    RuleTier::SpecOnly,
    "VUID-RuntimeSpirv-OpCooperativeMatrixLoadKHR-08986",
    vuid_list<kNvStrideVuid>};

constexpr StorageSet kSharedMemory{StorageClass::Workgroup, StorageClass::StorageBuffer,
                                   StorageClass::PhysicalStorageBuffer};

bool is_load(Inst inst) { return inst.result().exists(); }

/// Checks the pointer, which is operand 0. Returns false if it is not a pointer.
bool check_access(Checker& checker, Inst inst, const TypePattern& pointee) {
  const Operand pointer = inst[0];
  if (!check_dereference(checker, pointer)) return false;
  const bool is_khr = is_one_of(inst.op(), Op::CooperativeMatrixLoadKHR, Op::CooperativeMatrixStoreKHR);
  if (!kSharedMemory.contains(pointer.type().storage) && (!is_khr || checker.vulkan()))
    checker.report({kStorage, is_khr ? kStorage.vuid : ""}, pointer, "{} points into {}, but {} requires {}", pointer,
                   pointer.type().storage, inst, kSharedMemory);
  expect(checker, kCooperativeOperandType, inst, pointer, pointer_to(pointee));

  return true;
}

const Type& matrix_of(Inst inst) { return is_load(inst) ? inst.type() : inst[1].type(); }

/// Only a pointer that is derived from a variable is known not to point into an array.
void require_pointer_into_array(Checker& checker, Inst inst) {
  const Operand pointer = inst[0];
  if (!checker.has(Capability::Shader) || !numbers.or_vector().matches(pointer.type().element())) return;
  if (!derivation_of(checker, pointer).is_in_array && is_variable(origin_of(checker, pointer).op()))
    checker
        .report(kInArray, pointer, "{} must point into an array, but {} points to a single {}", pointer.role(), pointer,
                pointer.type().element())
        .note(pointer.def(), "{} is defined here", pointer);
}

/// `stride` counts elements of the pointee type.
void check_stride_alignment(Checker& checker, Citation cited, Inst inst, Operand stride, bool is_column_major) {
  const Type& matrix = matrix_of(inst);
  const Type& element = inst[0].type().element();
  const MatrixShape shape(matrix);
  const std::uint64_t line = (is_column_major ? shape.rows : shape.columns).constant().value_or(0) * matrix.width / 8;
  const std::uint64_t alignment = std::min<std::uint64_t>(line, 16);
  // The elements of an array of three-component vectors may be padded.
  const std::uint64_t bytes =
      element.count == 3 ? 0 : stride.constant().value_or(0) * element.count * element.width / 8;
  if (checker.vulkan() && alignment != 0 && bytes % alignment != 0)
    checker.report(at_run_time(checker, inst, cited), stride, "the stride is {}, but must be aligned to {} bytes",
                   Counted{bytes, "byte"}, alignment);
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
  if (!check_access(checker, inst, numbers.or_vector())) return;
  require_pointer_into_array(checker, inst);
  if (!inst[first].constant()) return;
  const auto layout = static_cast<CooperativeMatrixLayout>(*inst[first].constant());
  const bool is_interleaved = is_one_of(layout, RowBlockedInterleavedARM, ColumnBlockedInterleavedARM);
  if (!is_interleaved && !is_one_of(layout, RowMajorKHR, ColumnMajorKHR))
    checker.report(kKnownLayout, inst[first], "the memory layout is {}, which is not a valid layout", layout);
  else if (!inst[first + 1].exists())
    checker.report(kCooperativeStride, inst, "the memory layout {} requires a stride", layout);
  else if (is_interleaved)
    check_interleaved_layout(checker, matrix_of(inst), layout, inst[first + 1]);
  else
    check_stride_alignment(checker, kStrideAlignment, inst, inst[first + 1], layout == ColumnMajorKHR);
}

void check_nv_matrix(Checker& checker, Inst inst) {
  if (!check_access(checker, inst, numbers.or_vector())) return;
  require_pointer_into_array(checker, inst);
  const Word stride = is_load(inst) ? 1 : 2;
  if (const auto is_column_major = inst[stride + 1].constant())
    check_stride_alignment(checker, {kStrideAlignment, kNvStrideVuid}, inst, inst[stride], *is_column_major != 0);
}

void check_vector(Checker& checker, Inst inst) {
  if (!check_access(checker, inst, anything) || inst[0].type().is(TypeKind::UntypedPointer)) return;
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
  if (!check_access(checker, inst, anything)) return;
  require_pointer_into_array(checker, inst);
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
              &kDecode, &kInArray, &kStrideAlignment},
    .signatures = kCooperativeSignatures,
    .signature_rules = {&kCooperativeResultType, &kCooperativeOperandType},
};

}  // namespace irvet::spirv
