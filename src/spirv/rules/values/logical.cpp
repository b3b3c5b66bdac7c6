// Relational and logical instructions.
#include "spirv/check/topic.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr std::string_view kLogicalSpec = "SPIR-V 3.3.15";
constexpr Rule kLogicalResultType{"spirv.logical.result-type",
                                  "A comparison or logical operation must produce a Boolean scalar or vector",
                                  kLogicalSpec};
constexpr Rule kLogicalOperandType{
    "spirv.logical.operand-type",
    "The operands of a comparison, logical operation or OpSelect must match its opcode and result", kLogicalSpec};
constexpr Rule kSelectType{"spirv.logical.select-type",
                           "OpSelect must select scalars, vectors, pointers or, from SPIR-V 1.4, composites",
                           "SPIR-V OpSelect"};
constexpr Rule kSelectCondition{"spirv.logical.select-condition",
                                "OpSelect must have a condition for each component or, from SPIR-V 1.4, one for all",
                                "SPIR-V OpSelect"};

constexpr Version kSelectsComposites{1, 4};

/// Why OpSelect cannot select a `type`, as the end of a message; empty if it can.
std::string_view obstacle_to_select(const Checker& checker, const Type& type) {
  switch (type.kind) {
    case TypeKind::Bool:
    case TypeKind::Int:
    case TypeKind::Float:
    case TypeKind::Vector: return {};
    case TypeKind::Pointer:
    case TypeKind::UntypedPointer:
      if (checker.module.addressing_model != AddressingModel::Logical ||
          checker.has(Capability::VariablePointersStorageBuffer))
        return {};
      return " without the VariablePointers or VariablePointersStorageBuffer capability";
    case TypeKind::Image:
    case TypeKind::Sampler:
    case TypeKind::SampledImage:
      return checker.has(Capability::BindlessTextureNV) ? "" : " without the BindlessTextureNV capability";
    case TypeKind::Matrix:
    case TypeKind::Array:
    case TypeKind::Struct: return checker.since(kSelectsComposites) ? "" : " before SPIR-V 1.4";
    default: return " in any module";
  }
}

void check_select(Checker& checker, Inst inst) {
  const Type& type = inst.type();
  const Type& condition = inst[0].type();
  if (const std::string_view obstacle = obstacle_to_select(checker, type); !obstacle.empty())
    checker.report(kSelectType, inst.result_type(), "OpSelect cannot select a value of type {}{}", type, obstacle);
  const std::uint64_t components = type.is(TypeKind::Vector) ? type.count : 1;
  if (components == condition.count || components == 0 || condition.count == 0) return;
  if (!condition.is_scalar())
    checker.report(kSelectCondition, inst[0], "the condition has {}, but the result is {}",
                   Counted{condition.count, "component"}, type);
  else if (!checker.since(kSelectsComposites))
    checker
        .report(kSelectCondition, inst[0], "before SPIR-V 1.4, a scalar condition cannot select a value of type {}",
                type)
        .help("build a vector of {} conditions with OpCompositeConstruct", components);
}

constexpr TypePattern kBools = bools.or_vector();
constexpr TypePattern kLogicalFloats = floats.or_vector().with_count_of(result);
constexpr TypePattern kLogicalInts = ints.or_vector();

constexpr Signature kLogicalSignatures[] = {
    {{Op::Any, Op::All}, bools, {bools.vector()}},
    {{Op::IsNan, Op::IsInf, Op::IsFinite, Op::IsNormal, Op::SignBitSet}, kBools, {kLogicalFloats}},
    {{Op::FOrdEqual, Op::FUnordEqual, Op::FOrdNotEqual, Op::FUnordNotEqual, Op::FOrdLessThan, Op::FUnordLessThan,
      Op::FOrdGreaterThan, Op::FUnordGreaterThan, Op::FOrdLessThanEqual, Op::FUnordLessThanEqual,
      Op::FOrdGreaterThanEqual, Op::FUnordGreaterThanEqual, Op::LessOrGreater, Op::Ordered, Op::Unordered},
     kBools,
     {kLogicalFloats, same_as(0)}},
    {{Op::IEqual, Op::INotEqual, Op::UGreaterThan, Op::SGreaterThan, Op::UGreaterThanEqual, Op::SGreaterThanEqual,
      Op::ULessThan, Op::SLessThan, Op::ULessThanEqual, Op::SLessThanEqual},
     kBools,
     {kLogicalInts.with_count_of(result), kLogicalInts.with_count_of(0).with_width_of(0)}},
    {{Op::LogicalEqual, Op::LogicalNotEqual, Op::LogicalOr, Op::LogicalAnd, Op::LogicalNot},
     kBools,
     {same_as_result, same_as_result}},
    {{Op::Select}, anything, {kBools, same_as_result, same_as_result}, check_select},
};

}  // namespace

extern constexpr Topic kLogicalTopic{
    .rules = {&kLogicalResultType, &kLogicalOperandType, &kSelectType, &kSelectCondition},
    .looks_at_forms = true,
    .signatures = kLogicalSignatures,
    .signature_rules = {&kLogicalResultType, &kLogicalOperandType},
};

}  // namespace irvet::spirv
