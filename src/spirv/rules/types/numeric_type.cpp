// The declarations of scalars, vectors and matrices.
#include "spirv/check/topic.h"
#include "spirv/rules/types/small_types.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr std::string_view kDataRules = "SPIR-V 2.16.1";
constexpr Rule kWidth{"spirv.type.width", "A numeric type must have a width that SPIR-V and its encoding allow",
                      kDataRules};
constexpr Rule kWidthCapability{"spirv.type.width-capability",
                                "A numeric type that is not 32 bits wide needs a capability", kDataRules};
constexpr Rule kSignedness{"spirv.type.signedness",
                           "The signedness of a 32-bit integer must be 0 or 1, and must be 0 in a kernel",
                           "SPIR-V OpTypeInt and 2.16.3"};
constexpr Rule kOtherSignedness{
    "spirv.type.other-signedness",
    "The signedness of an integer of any other width must be 0 or 1, and must be 0 in a kernel",
    "SPIR-V OpTypeInt and 2.16.3", RuleTier::SpecOnly};
constexpr Rule kVectorComponent{"spirv.type.vector-component", "The components of a vector must be scalars",
                                kDataRules};
constexpr Rule kVectorSize{"spirv.type.vector-size",
                           "A vector must have 2, 3 or 4 components, or a number that a capability allows", kDataRules,
                           RuleTier::Reference, "VUID-StandaloneSpirv-None-12295"};
constexpr Rule kVectorSizeId{"spirv.type.vector-size-id",
                             "The size of an OpTypeVectorIdEXT must be a 32-bit integer constant greater than 0",
                             "SPV_EXT_long_vector"};
constexpr Rule kMatrix{"spirv.type.matrix",
                       "A matrix must have 2, 3 or 4 columns, which must be floating-point vectors", kDataRules};
constexpr Rule kMatrixRows{"spirv.type.matrix-rows", "The columns of a matrix must not be long vectors",
                           "SPV_EXT_long_vector", RuleTier::SpecOnly};

void require_numeric_type_capability(Checker& checker, Inst inst, Capability capability,
                                     bool is_enabled_otherwise = false) {
  if (!checker.has(capability) && !is_enabled_otherwise)
    checker
        .report(kWidthCapability, inst[0], "the type {} needs the {} capability", inst.result().as_type(), capability)
        .help("add OpCapability {}", capability);
}

void check_int_width(Checker& checker, Inst inst) {
  const bool allows_any_width = checker.has(Capability::ArbitraryPrecisionIntegersALTERA);
  switch (const Word width = inst[0].word()) {
    case 4: return require_numeric_type_capability(checker, inst, Capability::Int4TypeINTEL, allows_any_width);
    case 8: return require_numeric_type_capability(checker, inst, Capability::Int8, stores_8_bits(checker));
    case 16: return require_numeric_type_capability(checker, inst, Capability::Int16, stores_16_bits(checker));
    case 32: return;
    case 64: return require_numeric_type_capability(checker, inst, Capability::Int64);
    default:
      if (width == 0 || !allows_any_width)
        checker.report(kWidth, inst[0], "an integer cannot have {}", Counted{width, "bit"})
            .help("the usual widths are 8, 16, 32 and 64");
  }
}

void check_int(Checker& checker, Inst inst) {
  check_int_width(checker, inst);
  const Rule& rule = inst[0].word() == 32 ? kSignedness : kOtherSignedness;
  if (inst[1].word() > 1)
    checker.report(rule, inst[1], "the signedness of an integer must be 0 or 1, but is {}", inst[1]);
  else if (inst[1].word() == 1 && checker.has(Capability::Kernel))
    checker.report(rule, inst[1], "with the Kernel capability, the signedness of an integer must be 0")
        .help("the opcodes, such as OpSDiv and OpUDiv, determine whether values are signed");
}

Word width_of(FPEncoding encoding) {
  switch (encoding) {
    case FPEncoding::BFloat16KHR: return 16;
    case FPEncoding::Float6E2M3EXT:
    case FPEncoding::Float6E3M2EXT: return 6;
    case FPEncoding::Float4E2M1EXT: return 4;
    default: return 8;
  }
}

void check_float(Checker& checker, Inst inst) {
  const Word width = inst[0].word();
  if (const Operand encoding = inst[1]; encoding.exists()) {
    if (const Word expected = width_of(encoding.as<FPEncoding>()); width != expected)
      checker.report(kWidth, inst[0], "the encoding {} has {} bits, not {}", encoding, expected, width);
  } else if (width == 16) {
    require_numeric_type_capability(checker, inst, Capability::Float16, stores_halves(checker));
  } else if (width == 64) {
    require_numeric_type_capability(checker, inst, Capability::Float64);
  } else if (width != 32) {
    checker.report(kWidth, inst[0], "without an encoding, a floating-point type must have 16, 32 or 64 bits, not {}",
                   width);
  }
}

void check_vector(Checker& checker, Inst inst) {
  const Type& component = inst[0].as_type();
  if (!component.is_scalar() && !(component.is_pointer() && checker.has(Capability::MaskedGatherScatterINTEL)))
    checker.report(kVectorComponent, inst[0], "the components of a vector must be scalars, but are {}", component);
  const Word size = inst[1].word();
  const bool is_kernel_size = size == 8 || size == 16;
  if ((size >= 2 && size <= 4) || (size != 0 && checker.has(Capability::LongVectorEXT)) ||
      (is_kernel_size && checker.has(Capability::Vector16)))
    return;
  if (size == 0)
    checker.report(kVectorSize, inst[1], "a vector cannot have 0 components");
  else
    checker.report(kVectorSize, inst[1], "a vector of {} needs the {} capability", Counted{size, "component"},
                   is_kernel_size ? "Vector16 or LongVectorEXT" : "LongVectorEXT");
}

void check_vector_id(Checker& checker, Inst inst) {
  const Type& component = inst[0].as_type();
  const bool is_long = checker.has(Capability::LongVectorEXT);
  if (!(is_long ? scalars : numbers).matches(component))
    checker.report(kVectorComponent, inst[0], "the components of a {} must be {}, but are {}",
                   is_long ? "vector" : "cooperative vector", is_long ? "scalars" : "numbers", component);
  if (expect(checker, kVectorSizeId, inst, inst[1], int32.constant()) && inst[1].constant() &&
      (inst[1].constant() == 0 || (inst[1].type().is_signed() && inst[1].signed_constant() < 0)))
    checker.report(kVectorSizeId, inst[1], "a vector cannot have {} components", *inst[1].signed_constant());
}

void check_matrix(Checker& checker, Inst inst) {
  const Type& column = inst[0].as_type();
  if (column.op() != Op::TypeVector || !column.element().is(TypeKind::Float))
    checker.report(kMatrix, inst[0],
                   "the columns of a matrix are {}, but must be an OpTypeVector of floating-point values", column);
  else if ((column.count < 2 || column.count > 4) && checker.has(Capability::LongVectorEXT))
    checker.report(kMatrixRows, inst[0], "the columns of a matrix are {}, but must have 2, 3 or 4 components", column);
  if (inst[1].word() < 2 || inst[1].word() > 4)
    checker.report(kMatrix, inst[1], "a matrix must have 2, 3 or 4 columns, not {}", inst[1]);
}

constexpr InstructionCheck kNumericTypeChecks[] = {
    {{Op::TypeInt}, check_int},       {{Op::TypeFloat}, check_float},
    {{Op::TypeVector}, check_vector}, {{Op::TypeVectorIdEXT}, check_vector_id},
    {{Op::TypeMatrix}, check_matrix},
};

}  // namespace

extern constexpr Topic kNumericTypeTopic{
    .rules = {&kWidth, &kWidthCapability, &kSignedness, &kOtherSignedness, &kVectorComponent, &kVectorSize,
              &kVectorSizeId, &kMatrix, &kMatrixRows},
    .instructions = kNumericTypeChecks};

}  // namespace irvet::spirv
