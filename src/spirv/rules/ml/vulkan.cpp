// Vulkan's requirements on cooperative vectors, sub-arrays, tensors and graphs that hold on every device.
#include "spirv/check/runtime.h"
#include "spirv/check/topic.h"
#include "spirv/check/vulkan_rule.h"
#include "spirv/rules/ml/tensor.h"

namespace irvet::spirv {
namespace {

constexpr std::string_view kStrideVuid = "VUID-RuntimeSpirv-OpCooperativeVectorMatrixMulNV-10096";
constexpr std::string_view kMatrixOffsetVuid = "VUID-RuntimeSpirv-OpCooperativeVectorMatrixMulNV-10097";
constexpr std::string_view kBiasOffsetVuid = "VUID-RuntimeSpirv-OpCooperativeVectorMatrixMulAddNV-10098";
constexpr std::string_view kLoadOffsetVuid = "VUID-RuntimeSpirv-OpCooperativeVectorLoadNV-10099";
constexpr std::string_view kSumOffsetVuid = "VUID-RuntimeSpirv-OpCooperativeVectorReduceSumAccumulateNV-10100";
constexpr std::string_view kOuterOffsetVuid = "VUID-RuntimeSpirv-OpCooperativeVectorOuterProductAccumulateNV-10101";
constexpr std::string_view kOuterProductVuid = "VUID-RuntimeSpirv-OpCooperativeVectorOuterProductAccumulateNV-10093";
constexpr std::string_view kUnrankedVuid = "VUID-RuntimeSpirv-OpTypeTensorARM-09907";

constexpr Rule kVectorAlignment{
    "spirv.cooperative-vector.alignment",
    "In Vulkan, the offset of a matrix must be aligned to 64 bytes, and other offsets and strides to 16 bytes",
    kRuntimeSpec,
    RuleTier::SpecOnly,
    {},
    vuid_list<kStrideVuid, kMatrixOffsetVuid, kBiasOffsetVuid, kLoadOffsetVuid, kSumOffsetVuid, kOuterOffsetVuid>};
constexpr Rule kFloat8Layout{"spirv.cooperative-vector.float8-layout",
                             "In Vulkan, a matrix of 8-bit floats must have an optimal layout", kRuntimeSpec,
                             RuleTier::SpecOnly, "VUID-RuntimeSpirv-OpCooperativeVectorMatrixMulNV-10090"};
constexpr Rule kAccumulation{"spirv.cooperative-vector.accumulation",
                             "In Vulkan, an accumulation must write 16-bit or 32-bit floats to a storage buffer, and "
                             "an outer product must use 16-bit vectors and the training layout",
                             kRuntimeSpec,
                             RuleTier::SpecOnly,
                             "VUID-RuntimeSpirv-OpCooperativeVectorReduceSumAccumulateNV-10092",
                             vuid_list<kOuterProductVuid>};
constexpr Rule kSubArrayStart{"spirv.matrix-array.start",
                              "In Vulkan, a sub-array must start at a multiple of its length", kRuntimeSpec,
                              RuleTier::SpecOnly, "VUID-RuntimeSpirv-OpExtractSubArrayQCOM-12354"};
constexpr Rule kShaderTensor{"spirv.tensor.shader-type",
                             "In a Vulkan shader, a tensor must have a rank and no shape",
                             kRuntimeSpec,
                             RuleTier::SpecOnly,
                             "VUID-RuntimeSpirv-OpTypeTensorARM-09902",
                             vuid_list<kUnrankedVuid>};
constexpr Rule kGraphInShader{"spirv.graph.shader-stage",
                              "In Vulkan, a module with GraphARM must not be used as a shader", kRuntimeSpec,
                              RuleTier::SpecOnly, "VUID-RuntimeSpirv-GraphARM-09922"};

void require_aligned(Checker& checker, Inst inst, Operand bytes, std::uint64_t alignment, std::string_view vuid) {
  if (const std::uint64_t value = bytes.constant().value_or(0); value % alignment != 0)
    checker.report(at_run_time(checker, inst, {kVectorAlignment, vuid}), bytes,
                   "{} is {}, but must be aligned to {} bytes", bytes.role(), value, alignment);
}

/// Whether `operand` is a constant, but none of these.
template <typename E, typename... Others>
bool is_constant_except(Operand operand, E first, Others... others) {
  return operand.constant() && !is_one_of(static_cast<E>(*operand.constant()), first, others...);
}

void check_vulkan_product(Checker& checker, Inst inst) {
  using enum CooperativeVectorMatrixLayout;
  const bool has_bias = inst.op() == Op::CooperativeVectorMatrixMulAddNV;
  const Operand layout = inst[has_bias ? 10 : 7];
  require_aligned(checker, inst, inst[3], 64, kMatrixOffsetVuid);
  if (has_bias) require_aligned(checker, inst, inst[6], 16, kBiasOffsetVuid);
  if (!is_constant_except(layout, InferencingOptimalNV, TrainingOptimalNV)) return;
  require_aligned(checker, inst, inst[has_bias ? 12 : 9], 16, kStrideVuid);
  if (const auto type = static_cast<ComponentType>(inst[4].constant().value_or(0));
      is_one_of(type, ComponentType::FloatE4M3NV, ComponentType::FloatE5M2NV))
    checker.report(kFloat8Layout, layout, "a matrix of {} must be InferencingOptimalNV or TrainingOptimalNV", type);
}

constexpr TypePattern kAccumulator =
    pattern::pointers.in({StorageClass::StorageBuffer, StorageClass::PhysicalStorageBuffer});

void check_reduce_sum(Checker& checker, Inst inst) {
  expect(checker, kAccumulation, inst, inst[0], kAccumulator);
  require_aligned(checker, inst, inst[1], 16, kSumOffsetVuid);
  expect(checker, kAccumulation, inst, inst[2], pattern::ieee_floats.of_width(16, 32).vector());
}

void check_outer_product(Checker& checker, Inst inst) {
  const Citation cited{kAccumulation, kOuterProductVuid};
  expect(checker, cited, inst, inst[0], kAccumulator);
  require_aligned(checker, inst, inst[1], 64, kOuterOffsetVuid);
  expect(checker, cited, inst, inst[2], pattern::ieee_floats.of_width(16).vector());
  if (is_constant_except(inst[4], CooperativeVectorMatrixLayout::TrainingOptimalNV))
    checker.report(cited, inst[4], "{} must be TrainingOptimalNV", inst[4].role());
  if (is_constant_except(inst[5], ComponentType::Float16NV, ComponentType::Float32NV))
    checker.report(cited, inst[5], "{} must be Float16NV or Float32NV", inst[5].role());
}

void check_vector_offset(Checker& checker, Inst inst) { require_aligned(checker, inst, inst[1], 16, kLoadOffsetVuid); }

void check_sub_array_start(Checker& checker, Inst inst) {
  const std::uint64_t start = inst[1].constant().value_or(0);
  if (const std::uint64_t length = inst.type().count; length != 0 && start % length != 0)
    checker.report(at_run_time(checker, inst, kSubArrayStart), inst[1],
                   "{} is {}, but must be a multiple of the result's length, {}", inst[1].role(), start, length);
}

void check_shader_tensor(Checker& checker, Inst inst) {
  if (checker.module.entry_points.empty() || checker.has(Capability::GraphARM)) return;
  if (const Type& type = inst.result().as_type(); is_shaped_tensor(type))
    checker.report(kShaderTensor, inst[2], "a tensor in a shader must not have a shape");
  else if (!rank_of(type).exists())
    checker.report({kShaderTensor, kUnrankedVuid}, inst, "a tensor in a shader must have a rank");
}

/// A module that has both kinds of entry point can still be used for its graphs.
void check_graph_capability(Checker& checker, const EntryPoint& entry) {
  if (checker.has(Capability::GraphARM))
    checker.report(
        {kGraphInShader, checker.module.uses_opcode(Op::GraphEntryPointARM) ? RuleTier::Tolerated : RuleTier::SpecOnly},
        entry, "the module declares GraphARM, so the {} cannot be used", entry);
}

constexpr InstructionCheck kVulkanMlChecks[] = {
    {{Op::CooperativeVectorMatrixMulNV, Op::CooperativeVectorMatrixMulAddNV}, check_vulkan_product},
    {{Op::CooperativeVectorReduceSumAccumulateNV}, check_reduce_sum},
    {{Op::CooperativeVectorOuterProductAccumulateNV}, check_outer_product},
    {{Op::CooperativeVectorLoadNV, Op::CooperativeVectorStoreNV}, check_vector_offset},
    {{Op::ExtractSubArrayQCOM}, check_sub_array_start},
    {{Op::TypeTensorARM}, check_shader_tensor},
};

}  // namespace

extern constexpr Topic kVulkanMlTopic{
    .rules = {&kVectorAlignment, &kFloat8Layout, &kAccumulation, &kSubArrayStart, &kShaderTensor, &kGraphInShader},
    .applies = [](const Checker& checker) { return checker.vulkan(); },
    .instructions = kVulkanMlChecks,
    .entry_point = check_graph_capability,
};

}  // namespace irvet::spirv
