// Cooperative matrices and vectors, long vectors and tensors: their stages, sizes and features.
#include "spirv/rules/layout/bytes.h"
#include "spirv/rules/ml/cooperative_matrix.h"
#include "vulkan/needs/collector.h"

namespace irvet::vulkan {
namespace {

/// A type that only some stages support, together with the instructions on it.
struct TypeStageRow {
  Op type;
  Capability capability;
  NeedKind need;
};

// clang-format off
constexpr TypeStageRow kTypeStageRows[] = {
    {Op::TypeCooperativeMatrixKHR, Capability::CooperativeMatrixKHR, {"VUID-RuntimeSpirv-cooperativeMatrixSupportedStages-08985", "the cooperative matrix {}", {Fact::cooperativeMatrixSupportedStages_KHR}}},
    {Op::TypeCooperativeMatrixNV,  Capability::CooperativeMatrixNV,  {"VUID-RuntimeSpirv-OpTypeCooperativeMatrixNV-06322", "the cooperative matrix {}", {Fact::cooperativeMatrixSupportedStages_NV}}},
    {Op::TypeVectorIdEXT,          Capability::CooperativeVectorNV,  {"VUID-RuntimeSpirv-cooperativeVectorSupportedStages-10091", "the cooperative vector {}", {Fact::cooperativeVectorSupportedStages}}},
    {Op::TypeTensorARM,            Capability::TensorsARM,           {"VUID-RuntimeSpirv-shaderTensorSupportedStages-09901", "the tensor {}", {Fact::shaderTensorSupportedStages}}},
};

constexpr NeedKind kMatrixWorkgroupScope{"VUID-RuntimeSpirv-cooperativeMatrixWorkgroupScope-10164", "the Workgroup scope of {}", {Fact::cooperativeMatrixWorkgroupScope}};
constexpr NeedKind kMatrixDimension{"VUID-RuntimeSpirv-cooperativeMatrixFlexibleDimensionsMaxDimension-10167", "{} rows or columns", {Fact::cooperativeMatrixFlexibleDimensionsMaxDimension}, Fact::NV_cooperative_matrix2};
constexpr NeedKind kCooperativeComponents{"VUID-RuntimeSpirv-maxCooperativeVectorComponents-10094", "{} components", {Fact::maxCooperativeVectorComponents}};
constexpr NeedKind kLongComponents{"VUID-RuntimeSpirv-longVector-12296", "{} components", {Fact::maxVectorComponents}, Fact::longVector};
/// By width_index.
constexpr NeedKind kReduceSum[] = {
    {"VUID-RuntimeSpirv-OpCooperativeVectorReduceSumAccumulateNV-10092", "{} into 16-bit floats", {Fact::cooperativeVectorTrainingFloat16Accumulation}},
    {"VUID-RuntimeSpirv-OpCooperativeVectorReduceSumAccumulateNV-10092", "{} into 32-bit floats", {Fact::cooperativeVectorTrainingFloat32Accumulation}}};
/// By ComponentType.
constexpr NeedKind kOuterProduct[] = {
    {"VUID-RuntimeSpirv-OpCooperativeVectorOuterProductAccumulateNV-10093", "{} into 16-bit floats", {Fact::cooperativeVectorTrainingFloat16Accumulation}},
    {"VUID-RuntimeSpirv-OpCooperativeVectorOuterProductAccumulateNV-10093", "{} into 32-bit floats", {Fact::cooperativeVectorTrainingFloat32Accumulation}}};
constexpr NeedKind kTensorAccessLength{"VUID-RuntimeSpirv-maxTensorShaderAccessArrayLength-09903", "{} elements per tensor access", {Fact::maxTensorShaderAccessArrayLength}};
constexpr NeedKind kTensorAccessSize{"VUID-RuntimeSpirv-maxTensorShaderAccessSize-09904", "{} bytes per tensor access", {Fact::maxTensorShaderAccessSize}};
// clang-format on

constexpr Rule kTypeStageRule = device_rule<kTypeStageRows>(
    "spirv.device.type-stage",
    "The device must support cooperative matrices, vectors and tensors in the stage that uses them");
constexpr Rule kCooperativeRule = device_rule<kMatrixWorkgroupScope, kMatrixDimension, kCooperativeComponents,
                                              kLongComponents, kReduceSum, kOuterProduct>(
    "spirv.device.cooperative",
    "The device must support the scope, size and accumulation of cooperative matrices and long vectors");
constexpr Rule kTensorRule = device_rule<kTensorAccessLength, kTensorAccessSize>(
    "spirv.device.tensor-access", "A tensor read or write must be within the device's limits");

bool has_staged_types(const Module& module) {
  return std::ranges::any_of(kTypeStageRows, [&](const TypeStageRow& row) { return module.has(row.capability); });
}

void add_type_stage(NeedCollector& needs, const Type& type) {
  for (const TypeStageRow& row : kTypeStageRows)
    if (type && type.op() == row.type && needs.module().has(row.capability))
      needs.add_stages(kTypeStageRule, row.need, type);
}

/// If a module has only one entry point, declaring such a type counts as using it.
void add_declared_types(NeedCollector& needs, const EntryPoint& /*entry*/) {
  if (needs.module().entry_points.size() == 1 && has_staged_types(needs.module()))
    for (const Type& type : needs.module().types) add_type_stage(needs, type);
}

void add_matrix_type(NeedCollector& needs, Inst inst) {
  const MatrixShape shape(inst.result().as_type());
  if (is_scope(shape.scope, Scope::Workgroup)) needs.add(kCooperativeRule, kMatrixWorkgroupScope, inst);
  for (const Operand size : {shape.rows, shape.columns})
    needs.add(kCooperativeRule, kMatrixDimension, inst, size.default_value().value_or(0));
}

void add_vector_type(NeedCollector& needs, Inst inst) {
  const std::uint64_t count = inst.result().as_type().count;
  if (count > 4) needs.add(kCooperativeRule, kLongComponents, inst, count);
  if (inst.op() == Op::TypeVectorIdEXT && needs.module().has(Capability::CooperativeVectorNV))
    needs.add(kCooperativeRule, kCooperativeComponents, inst, count);
}

void add_accumulation(NeedCollector& needs, Inst inst) {
  const bool is_sum = inst.op() == Op::CooperativeVectorReduceSumAccumulateNV;
  const std::optional<std::uint64_t> index =
      is_sum ? std::optional<std::uint64_t>(width_index(inst[2].type().width)) : inst[5].default_value();
  if (index && *index < 2) needs.add(kCooperativeRule, (is_sum ? kReduceSum : kOuterProduct)[*index], inst);
}

void add_tensor_access(NeedCollector& needs, Inst inst) {
  const Type& data = inst.op() == Op::TensorReadARM ? inst.type() : inst[2].type();
  const std::uint64_t length = data.is(TypeKind::Array) ? data.count : 1;
  needs.add(kTensorRule, kTensorAccessLength, inst, length);
  needs.add(kTensorRule, kTensorAccessSize, inst,
            saturating_multiply(length, std::max<Word>(data.without_array().width / 8, 1)));
}

constexpr InstructionNeeds kMlInstructions[] = {
    {{},
     [](NeedCollector& needs, Inst inst) { add_type_stage(needs, inst.type()); },
     [](const InstructionInfo& info) { return info.has_result_type; },
     has_staged_types},
    {{Op::TypeCooperativeMatrixKHR}, add_matrix_type},
    {.ops = {Op::TypeVector, Op::TypeVectorIdEXT},
     .add = add_vector_type,
     .applies =
         [](const Module& module) {
           return module.has(Capability::LongVectorEXT) || module.uses_opcode(Op::TypeVectorIdEXT);
         }},
    {{Op::CooperativeVectorReduceSumAccumulateNV, Op::CooperativeVectorOuterProductAccumulateNV}, add_accumulation},
    {{Op::TensorReadARM, Op::TensorWriteARM}, add_tensor_access},
};

}  // namespace

extern constexpr RuleList kMlRules{&kTypeStageRule, &kCooperativeRule, &kTensorRule};
extern constexpr NeedTopic kMlNeeds{.instructions = kMlInstructions, .entry_point = add_declared_types};

}  // namespace irvet::vulkan
