// Conversion instructions.
#include "spirv/check/topic.h"
#include "spirv/rules/types/encoding.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr std::string_view kConversionSpec = "SPIR-V 3.3.11";
constexpr std::string_view kVulkan = "Vulkan, SPIR-V Environment";
constexpr Rule kConversionResultType{"spirv.conversion.result-type",
                                     "The result of a conversion must have a type that its opcode can produce",
                                     kConversionSpec};
constexpr Rule kConversionOperandType{
    "spirv.conversion.operand-type",
    "The operand of a conversion must have a type that its opcode accepts, with as many components as the result",
    kConversionSpec};
constexpr Rule kChangesWidth{"spirv.conversion.same-type",
                             "OpFConvert must change the component type, and OpSConvert and OpUConvert the width",
                             kConversionSpec};
constexpr Rule kBitcastTypes{
    "spirv.conversion.bitcast-types",
    "OpBitcast must cast between numeric scalars and vectors, or between pointers and integers", "SPIR-V OpBitcast"};
constexpr Rule kBitcastSize{"spirv.conversion.bitcast-size", "OpBitcast must preserve the total number of bits",
                            "SPIR-V OpBitcast"};
constexpr Rule kBitcastShape{
    "spirv.conversion.bitcast-shape",
    "OpBitcast must split or join whole components, and cast a PhysicalStorageBuffer pointer to or from 64 bits",
    "SPIR-V OpBitcast", RuleTier::SpecOnly};
constexpr Rule kBitcastStorage{"spirv.conversion.bitcast-storage-class",
                               "OpBitcast must preserve a pointer's storage class", "SPIR-V OpBitcast",
                               RuleTier::SpecOnly};
constexpr Rule kBitcastChanges{"spirv.conversion.bitcast-same-type", "OpBitcast must change the type",
                               "SPIR-V OpBitcast", RuleTier::Tolerated};
constexpr Rule kUnsignedAddress{"spirv.conversion.unsigned-address",
                                "The operand of OpConvertUToPtr must be an unsigned integer", "SPIR-V OpConvertUToPtr",
                                RuleTier::SpecOnly};
constexpr Rule kPhysicalPointer{"spirv.conversion.physical-pointer",
                                "Only physical pointers may be converted to or from integers", kConversionSpec};
constexpr Rule kAddressWidth{"spirv.conversion.address-width",
                             "In Vulkan, a PhysicalStorageBuffer address must be converted to and from 64-bit integers",
                             kVulkan, RuleTier::Reference, "VUID-StandaloneSpirv-PhysicalStorageBuffer64-04710"};
constexpr Rule kGenericCast{
    "spirv.conversion.generic-cast",
    "A cast to or from Generic must preserve the pointee type, and produce the storage class that it names",
    kConversionSpec};
constexpr Rule kExtractWidth{"spirv.conversion.extract-width",
                             "The result of OpBitcastExtractEXT must be narrower than its base",
                             "SPV_EXT_ocp_microscaling_types"};
constexpr Rule kMicroscalingInteger{"spirv.conversion.microscaling-integer",
                                    "In Vulkan, microscaling types must not be converted to or from integers", kVulkan,
                                    RuleTier::Reference, "VUID-StandaloneSpirv-OpConvertFToU-12465"};
constexpr Rule kMicroscalingResult{"spirv.conversion.microscaling-result",
                                   "In Vulkan, OpFConvert must not produce a microscaling type", kVulkan,
                                   RuleTier::Reference, "VUID-StandaloneSpirv-OpFConvert-12466"};
constexpr Rule kExtractResult{"spirv.conversion.extract-result",
                              "In Vulkan, OpBitcastExtractEXT must produce 4-bit or 6-bit floating-point values",
                              kVulkan, RuleTier::Reference, "VUID-StandaloneSpirv-Result-12468"};
constexpr Rule kExtractBase{"spirv.conversion.extract-base",
                            "In Vulkan, the base of OpBitcastExtractEXT must be an integer scalar or vector", kVulkan,
                            RuleTier::Reference, "VUID-StandaloneSpirv-Base-12469"};

void check_integer_and_float(Checker& checker, Inst inst) {
  const Type& type = is_encoded(inst.type()) ? inst.type() : inst[0].type();
  if (is_microscaling(type) && checker.vulkan())
    checker.report(kMicroscalingInteger, inst, "Vulkan does not allow conversions between {} and integers",
                   type.scalar());
}

void check_width_change(Checker& checker, Inst inst) {
  const Type& from = inst[0].type();
  const Type& to = inst.type();
  if (inst.op() == Op::FConvert ? from.scalar() == to.scalar() : from.width == to.width)
    checker
        .report(kChangesWidth, inst[0], "{} from {} to {} does not change the {}", inst, from, to,
                inst.op() == Op::FConvert ? "component type" : "width")
        .help("use {}", from.scalar() == to.scalar() ? "the value directly" : "OpBitcast to change the signedness");
  if (is_microscaling(to) && checker.vulkan())
    checker.report(kMicroscalingResult, inst.result_type(), "in Vulkan, OpFConvert cannot produce {}", to.scalar());
}

void check_pointer_bitcast(Checker& checker, Inst inst, const Type& pointer, const Type& other) {
  if (other.is_pointer()) {
    if (pointer.storage != other.storage)
      checker.report(kBitcastStorage, inst, "OpBitcast cannot change a pointer's storage class from {} to {}",
                     inst[0].type().storage, inst.type().storage);
    return;
  }
  const bool allows_vectors = checker.since({1, 5}) || checker.has(Extension::KHR_physical_storage_buffer);
  if (!other.is(TypeKind::Int) && !(allows_vectors && int32.vector().matches(other)))
    checker.report(kBitcastTypes, inst, "OpBitcast casts between a pointer and {}, which must be {}", other,
                   allows_vectors ? "a pointer, an integer scalar or a vector of 32-bit integers"
                                  : "a pointer or an integer scalar before SPIR-V 1.5");
  else if (pointer.storage == StorageClass::PhysicalStorageBuffer && other.count != 0 &&
           other.count * other.width != 64)
    checker.report(kBitcastShape, inst, "OpBitcast casts between a 64-bit pointer and {}, which has {} bits", other,
                   other.count * other.width);
}

void check_bitcast(Checker& checker, Inst inst) {
  const Type& from = inst[0].type();
  const Type& to = inst.type();
  constexpr TypePattern kNumbers = numbers.or_vector().or_cooperative_matrix();
  for (const Operand side : {inst.result_type(), inst[0]}) {
    const Type& type = *side.definition().type;
    if (kNumbers.matches(type) || type.is_pointer()) continue;
    checker.report(kBitcastTypes, side,
                   "{} is {}, but must be a pointer, or an integer or floating-point scalar or vector", side.role(),
                   type);
    return;
  }
  constexpr Word kUnevenWidth = 6;  // such floats divide no other type, so they are packed across components
  if (from == to)
    checker.report(kBitcastChanges, inst[0], "OpBitcast casts {} to the same type", from)
        .help("use the value directly, or OpCopyObject");
  else if (from.is(TypeKind::CooperativeMatrix) != to.is(TypeKind::CooperativeMatrix))
    checker.report(kBitcastTypes, inst, "OpBitcast casts {} to {}, but both or neither must be cooperative matrices",
                   from, to);
  else if (from.is_pointer() || to.is_pointer())
    check_pointer_bitcast(checker, inst, from.is_pointer() ? from : to, from.is_pointer() ? to : from);
  else if (from.count == 0 || to.count == 0 || (from.count == to.count && from.width == to.width))
    return;
  else if (from.count * from.width != to.count * to.width)
    checker.report(kBitcastSize, inst[0], "OpBitcast casts {}, which has {} bits, to {}, which has {}", from,
                   from.count * from.width, to, to.count * to.width);
  else if (from.count % to.count != 0 && to.count % from.count != 0 && from.width != kUnevenWidth &&
           to.width != kUnevenWidth)
    checker.report(kBitcastShape, inst[0],
                   "OpBitcast casts {} to {}, but neither component count is a multiple of the other", from, to);
}

/// SPV_INTEL_masked_gather_scatter lets both sides be vectors.
void check_address_conversion(Checker& checker, Inst inst) {
  const bool produces_pointer = inst.op() == Op::ConvertUToPtr;
  const Operand pointer = produces_pointer ? inst.result_type() : inst[0];
  const Operand integer = produces_pointer ? inst[0] : inst.result_type();
  const Type& whole = *pointer.definition().type;
  const bool is_vector = whole.is(TypeKind::Vector) && whole.element().is_pointer();
  const TypePattern integers = produces_pointer ? ints : uints;
  if (!is_vector &&
      !expect(checker, produces_pointer ? kConversionResultType : kConversionOperandType, inst, pointer, pointers))
    return;
  if (!expect(checker, produces_pointer ? kConversionOperandType : kConversionResultType, inst, integer,
              is_vector ? integers.vector().with_count_of(produces_pointer ? result : 0) : integers))
    return;

  const StorageClass storage = (is_vector ? whole.element() : whole).storage;
  const AddressingModel model = checker.module.addressing_model;
  const bool has_buffer_addresses = model == AddressingModel::PhysicalStorageBuffer64;
  if (model == AddressingModel::Logical || (has_buffer_addresses && storage != StorageClass::PhysicalStorageBuffer))
    checker.report(kPhysicalPointer, pointer, "under the {} addressing model, a pointer in {} has no address", model,
                   storage);
  else if (has_buffer_addresses && checker.vulkan() && integer.definition().type->width != 64)
    checker.report(kAddressWidth, integer, "{} is {}, but in Vulkan an address must be a 64-bit integer",
                   integer.role(), *integer.definition().type);
  expect(checker, kUnsignedAddress, inst, integer, uints.or_vector());
}

void check_generic_cast(Checker& checker, Inst inst) {
  if (inst[0].type().element() != inst.type().element())
    checker.report(kGenericCast, inst[0], "{} casts {} to {}, but must preserve the pointee type", inst, inst[0].type(),
                   inst.type());
  if (inst[1].exists() && inst[1].as<StorageClass>() != inst.type().storage)
    checker.report(kGenericCast, inst[1], "{} names {}, but its result points into {}", inst, inst[1],
                   inst.type().storage);
}

void check_bitcast_extract(Checker& checker, Inst inst) {
  if (inst[0].type().width <= inst.type().width)
    checker.report(kExtractWidth, inst[0], "{} is {}, but must be wider than the result, {}", inst[0].role(),
                   inst[0].type(), inst.type());
  if (!checker.vulkan()) return;
  if (!is_float4_or_float6(inst.type()))
    checker.report(kExtractResult, inst.result_type(),
                   "the result type of {} is {}, but in Vulkan must have a 4-bit or 6-bit floating-point encoding",
                   inst, inst.type());
  expect(checker, kExtractBase, inst, inst[0], ints.or_vector());
}

void check_handle(Checker& checker, Inst inst) {
  const Type& type = inst[0].type();
  if (!uints.of_width(64).matches(type) && !uint32.vector(2).matches(type))
    checker.report(kConversionOperandType, inst[0], "{} is {}, but must be u64 or vec2<u32>", inst[0].role(), type);
}

constexpr TypePattern any_form(TypePattern scalar) { return scalar.or_vector().or_cooperative_matrix(); }
constexpr TypePattern kFromFloats = any_form(floats).with_count_of(result);
constexpr TypePattern kFromInts = any_form(ints).with_count_of(result);
constexpr TypePattern kGeneric = pointers.in({StorageClass::Generic});
constexpr TypePattern kSpecific = pointers.in(
    {StorageClass::Workgroup, StorageClass::CrossWorkgroup, StorageClass::Function, StorageClass::CodeSectionINTEL});

constexpr Signature kConversionSignatures[] = {
    {{Op::ConvertFToU}, any_form(uints), {kFromFloats}, check_integer_and_float},
    {{Op::ConvertFToS}, any_form(ints), {kFromFloats}, check_integer_and_float},
    {{Op::ConvertSToF, Op::ConvertUToF}, any_form(floats), {kFromInts}, check_integer_and_float},
    {{Op::UConvert}, any_form(uints), {kFromInts}, check_width_change},
    {{Op::SConvert}, any_form(ints), {kFromInts}, check_width_change},
    {{Op::FConvert}, any_form(floats), {kFromFloats}, check_width_change},
    {{Op::QuantizeToF16}, float32.or_vector(), {same_as_result}},
    {{Op::SatConvertSToU, Op::SatConvertUToS}, ints.or_vector(), {ints.or_vector().with_count_of(result)}},
    {{Op::PtrCastToGeneric}, kGeneric, {kSpecific}, check_generic_cast},
    {{Op::GenericCastToPtr, Op::GenericCastToPtrExplicit}, kSpecific, {kGeneric}, check_generic_cast},
    {{Op::ConvertUToAccelerationStructureKHR}, declared_by(Op::TypeAccelerationStructureKHR), {}, check_handle},
    {{Op::BitcastExtractEXT},
     numbers.or_vector(),
     {numbers.or_vector().with_count_of(result), ints},
     check_bitcast_extract},
};

constexpr InstructionCheck kConversionChecks[] = {
    {{Op::Bitcast}, check_bitcast},
    {{Op::ConvertPtrToU, Op::ConvertUToPtr}, check_address_conversion},
};

}  // namespace

extern constexpr Topic kConversionTopic{
    .rules = {&kConversionResultType, &kConversionOperandType, &kChangesWidth, &kBitcastTypes, &kBitcastSize,
              &kBitcastShape, &kBitcastStorage, &kBitcastChanges, &kUnsignedAddress, &kPhysicalPointer, &kAddressWidth,
              &kGenericCast, &kExtractWidth, &kMicroscalingInteger, &kMicroscalingResult, &kExtractResult,
              &kExtractBase},
    .looks_at_forms = true,
    .signatures = kConversionSignatures,
    .signature_rules = {&kConversionResultType, &kConversionOperandType},
    .instructions = kConversionChecks,
};

}  // namespace irvet::spirv
