// bfloat16, float8 and microscaling values are moved and converted; few instructions compute with them.
#include "spirv/rules/types/encoding.h"

#include "spirv/check/topic.h"

namespace irvet::spirv {
namespace {

constexpr std::string_view kEncodingSpec = "SPV_KHR_bfloat16; SPV_EXT_float8; SPV_EXT_ocp_microscaling_types";
constexpr Rule kComputation{"spirv.encoded-float.use",
                            "Arithmetic, comparisons, atomics, subgroup operations and GLSL.std.450 must not use "
                            "bfloat16, float8 or microscaling values",
                            kEncodingSpec};
constexpr Rule kOtherUse{
    "spirv.encoded-float.other-use",
    "Group, image and derivative instructions and atomic stores must not use bfloat16, float8 or microscaling values",
    kEncodingSpec, RuleTier::SpecOnly};
constexpr Rule kEncodingCapability{
    "spirv.encoded-float.capability",
    "Dot products of bfloat16, and cooperative matrices of bfloat16 or float8, need a capability", kEncodingSpec};

constexpr std::string_view kFloat8InterfaceVuid = "VUID-StandaloneSpirv-OpTypeFloat-10823";
constexpr Rule kInterface{
    "spirv.encoded-float.interface",
    "In Vulkan, Input and Output variables must not contain bfloat16, float8 or microscaling values",
    "Vulkan, SPIR-V Environment",
    RuleTier::Reference,
    "VUID-StandaloneSpirv-OpTypeFloat-10370",
    [] { return std::vector{std::string(kFloat8InterfaceVuid)}; }};

void require_encoding_capability(Checker& checker, Operand operand, std::string_view what, Capability capability) {
  if (!checker.has(capability))
    checker
        .report(kEncodingCapability, operand, "{} of {} needs the {} capability", what, operand.as_type(), capability)
        .help("add OpCapability {}", capability);
}

void check_matrix_type(Checker& checker, Inst inst) {
  if (is_bfloat16(inst[0].as_type()))
    require_encoding_capability(checker, inst[0], "a cooperative matrix", Capability::BFloat16CooperativeMatrixKHR);
  if (is_float8(inst[0].as_type()))
    require_encoding_capability(checker, inst[0], "a cooperative matrix", Capability::Float8CooperativeMatrixEXT);
}

void check_interface(Checker& checker, Inst inst) {
  const Type& pointee = inst.type().element();
  if (!checker.vulkan() || !pointee.contains(Contains::EncodedFloat) ||
      !is_one_of(inst.type().storage, StorageClass::Input, StorageClass::Output))
    return;
  const Type& leaf = pointee.without_array();
  const bool contains_bfloat16 = is_encoded(leaf) ? is_bfloat16(leaf) : checker.has(Capability::BFloat16TypeKHR);
  checker
      .report_independent(
          {kInterface, contains_bfloat16 ? kInterface.vuid : kFloat8InterfaceVuid}, inst,
          "{} has type {}, but in Vulkan the floating-point values of an {} variable must use an IEEE encoding",
          inst.result(), pointee, inst.type().storage)
      .help("pass f16 or f32 between stages, and convert with OpFConvert");
}

/// The rule that forbids encoded values in `inst`, or null.
const Rule* rule_against(Inst inst) {
  switch (inst.op()) {
    case Op::Select:
    case Op::CooperativeMatrixMulAddKHR:
    case Op::CooperativeMatrixReduceEXT: return nullptr;
    case Op::Dot: return is_bfloat16(inst.type()) ? nullptr : &kComputation;
    case Op::GroupNonUniformRotateKHR: return &kComputation;
    case Op::AtomicStore: return is_microscaling(inst[3].type()) ? &kComputation : &kOtherUse;
    case Op::ExtInst: return is_one_of(inst.ext_set(), ExtSet::GlslStd450, ExtSet::OpenClStd) ? &kComputation : nullptr;
    default: break;
  }
  switch (info_of(inst.op()).instruction_class) {
    case InstructionClass::Arithmetic:
    case InstructionClass::RelationalAndLogical:
    case InstructionClass::Atomic:
    case InstructionClass::NonUniform: return &kComputation;
    case InstructionClass::Group:
    case InstructionClass::Image:
    case InstructionClass::Derivative: return &kOtherUse;
    default: return nullptr;
  }
}

void check_encoded_uses(Checker& checker, Inst inst) {
  if (inst.op() == Op::Dot && is_bfloat16(inst.type()))
    require_encoding_capability(checker, inst.result_type(), "a dot product", Capability::BFloat16DotProductKHR);
  const Rule* rule = rule_against(inst);
  if (!rule) return;
  const auto reject = [&](Operand operand) {
    const Type& type = *operand.definition().type;
    if (!is_id_use(operand.kind()) || !is_encoded(type)) return false;
    checker.report(*rule, operand, "{} cannot operate on {}", inst, type)
        .help("convert to f16 or f32 with OpFConvert first");
    return true;
  };
  if (reject(inst.result_type())) return;
  for (const Operand operand : inst.operands())
    if (reject(operand)) return;
}

constexpr InstructionCheck kEncodingChecks[] = {
    {{Op::TypeCooperativeMatrixKHR, Op::TypeCooperativeMatrixNV}, check_matrix_type},
    {{Op::Variable}, check_interface},
};

}  // namespace

extern constexpr Topic kEncodedFloatTopic{
    .rules = {&kComputation, &kOtherUse, &kEncodingCapability, &kInterface},
    .applies =
        [](const Checker& checker) {
          return checker.has(Capability::BFloat16TypeKHR, Capability::Float8EXT, Capability::Float6EXT,
                             Capability::Float4EXT, Capability::Float8UnsignedE8M0EXT, Capability::MXInt8EXT);
        },
    .instructions = kEncodingChecks,
    .every_instruction = check_encoded_uses,
};

}  // namespace irvet::spirv
