// Loads, stores and copies, and the rules that all accesses to memory share.
#include "spirv/check/access_check.h"
#include "spirv/check/reach.h"
#include "spirv/check/topic.h"
#include "spirv/rules/memory/heap.h"
#include "spirv/rules/memory/operands.h"
#include "spirv/rules/memory/pointers.h"
#include "spirv/rules/memory/type_compatibility.h"
#include "spirv/rules/memory/type_contents.h"
#include "spirv/rules/memory/variable.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr Rule kPointee{"spirv.memory.pointee", "A loaded, stored or copied value must have the pointer's pointee type",
                        "SPIR-V 3.3.8"};
constexpr Rule kAccessOperandType{
    "spirv.memory.operand-type",
    "The size of a copy must be an integer, and a predicated access must have numeric data and a Boolean "
    "predicate",
    "SPIR-V OpCopyMemorySized; SPV_INTEL_predicated_io"};
constexpr Rule kUnsizedLoad{"spirv.memory.unsized-load", "A runtime array must not be loaded", "SPIR-V OpLoad"};
constexpr Rule kUnsizedCopy{"spirv.memory.unsized-copy", "A runtime array must not be copied", "SPIR-V OpCopyMemory",
                            RuleTier::SpecOnly};
constexpr Rule kAccessSmallType{"spirv.memory.small-type",
                                "Storage-only 8-bit and 16-bit types must be accessed as scalars, vectors or matrices",
                                "SPIR-V 2.16.1"};
constexpr Rule kAccessBool{"spirv.memory.physical-bool",
                           "A Boolean must not be loaded from or stored to PhysicalStorageBuffer", "SPIR-V OpTypeBool",
                           RuleTier::SpecOnly};
constexpr Rule kReadOnly{"spirv.memory.read-only", "A store must not write to a read-only storage class",
                         "SPIR-V 3.2.6"};
constexpr Rule kUniformStore{"spirv.memory.uniform-block", "A store must not write to a Block in Uniform",
                             "Vulkan, Standalone SPIR-V Validation", RuleTier::Reference,
                             "VUID-StandaloneSpirv-Uniform-06925"};
constexpr Rule kOtherWrite{"spirv.memory.read-only-target",
                           "A copy, an atomic or any other instruction must not write to read-only memory",
                           "SPIR-V 3.2.6; Vulkan, Standalone SPIR-V Validation", RuleTier::SpecOnly};
constexpr Rule kHitAttribute{"spirv.memory.hit-attribute", "Only an intersection shader may write hit attributes",
                             "SPV_KHR_ray_tracing", RuleTier::Reference, "VUID-StandaloneSpirv-HitAttributeKHR-04703"};
constexpr Rule kOpaqueStore{
    "spirv.memory.opaque-store", "Images, samplers, acceleration structures and tensors must not be stored",
    "Vulkan, Standalone SPIR-V Validation", RuleTier::Reference, "VUID-StandaloneSpirv-OpTypeImage-06924"};
constexpr Rule kTwoMasks{"spirv.memory.two-masks", "A copy with two memory operand masks requires SPIR-V 1.4",
                         "SPIR-V OpCopyMemory"};
constexpr Rule kCopySize{"spirv.memory.copy-size", "The constant size of a copy must be positive",
                         "SPIR-V OpCopyMemorySized"};
constexpr Rule kCopyGranule{
    "spirv.memory.copy-granule",
    "A shader must copy whole 32-bit words, unless both storage classes support smaller scalars",
    "SPV_KHR_untyped_pointers", RuleTier::Reference, "VUID-RuntimeSpirv-Size-11165"};
constexpr Rule kPredicatedVolatile{"spirv.memory.predicated-volatile", "A predicated access must not be Volatile",
                                   "SPV_INTEL_predicated_io"};

IRVET_COLD IRVET_NOINLINE bool report_pointee(Checker& checker, Operand pointer, Operand given, const Type& data) {
  const Type& pointee = pointer.type().element();
  const Finding finding =
      checker.report(kPointee, given, "{} is {}, but {} points to {}", given.role(), data, pointer, pointee)
          .note(pointer.def(), "{} is defined here", pointer);
  if (data.is(TypeKind::Struct) && pointee.is(TypeKind::Struct))
    finding.help("if they differ only in their decorations, convert with OpCopyLogical");
  return !finding.is_error();
}

IRVET_COLD IRVET_NOINLINE void report_physical_bool(Checker& checker, Operand given, const Type& data) {
  checker.report(kAccessBool, given, "{} is or contains a Boolean, which has no size in PhysicalStorageBuffer", data)
      .help("store it as a 32-bit integer");
}

/// Returns false after an error. `given` returns the operand whose type must be the pointee.
template <typename Given>
bool check_pointee(Checker& checker, const PointerAccess& access, Given given) {
  if (!check_dereference(checker, access.pointer)) return false;
  const Type& type = *access.source.type;
  if (type.element() != access.data)
    return type.is(TypeKind::UntypedPointer) || report_pointee(checker, access.pointer, given(), access.data);
  if (type.storage == StorageClass::PhysicalStorageBuffer && access.data.contains(TypeKind::Bool))
    report_physical_bool(checker, given(), access.data);
  return true;
}

/// For a copy, or the load or store of anything but a scalar, vector or matrix.
void check_small_type(Checker& checker, Inst inst, const Type& data) {
  if (const Word width = storage_only_width(checker.module, data); width != 0)
    checker
        .report(kAccessSmallType, inst,
                "{} accesses {} as a whole, but its {}-bit parts can only be loaded and stored individually", inst,
                data, width)
        .help("declare the capability {}", width == 8 ? "Int8" : "Int16 or Float16");
}

bool is_scalar_vector_or_matrix(const Type& type) {
  return (type.traits & (trait::kScalar | trait::kVector | trait::kMatrix)) != 0;
}

bool is_store(Inst inst) { return is_one_of(inst.op(), Op::Store, Op::PredicatedStoreINTEL); }

IRVET_NOINLINE void check_uniform_write(Checker& checker, Inst inst, Operand pointer) {
  if (!checker.vulkan()) return;
  const Inst origin = origin_of(checker, pointer);
  const bool is_uniform_buffer =
      origin.op() == Op::BufferPointerEXT ||
      (is_variable(origin.op()) && is_decorated(Variable(origin).type.without_array(), Decoration::Block));
  if (!is_uniform_buffer) return;
  const RuleTier tier = is_store(inst) && origin.op() == Op::Variable ? RuleTier::Reference : RuleTier::SpecOnly;
  checker
      .report({is_store(inst) ? kUniformStore : kOtherWrite, tier, kUniformStore.vuid}, pointer,
              "{} writes to {}, which is a uniform buffer", inst, origin.result())
      .note(origin, "{} is declared here", origin.result())
      .help("declare the Block in StorageBuffer to write to it");
}

IRVET_NOINLINE void check_hit_attribute_write(Checker& checker, Inst inst) {
  limit_stages(checker, {is_store(inst) ? kHitAttribute : kOtherWrite, kHitAttribute.vuid}, inst,
               ~StageSet{ExecutionModel::AnyHitKHR, ExecutionModel::ClosestHitKHR}, "a write to HitAttributeKHR");
}

IRVET_COLD IRVET_NOINLINE void report_read_only(Checker& checker, Inst inst, Operand pointer) {
  checker.report(is_store(inst) ? kReadOnly : kOtherWrite, pointer, "{} writes to {}, but {} is read-only", inst,
                 pointer, pointer.type().storage);
}

void check_writable(Checker& checker, Inst inst, const PointerAccess& access) {
  switch (access.storage()) {
    case StorageClass::UniformConstant:
    case StorageClass::Input:
    case StorageClass::PushConstant:
    case StorageClass::ShaderRecordBufferKHR: return report_read_only(checker, inst, access.pointer);
    case StorageClass::Uniform: return check_uniform_write(checker, inst, access.pointer);
    case StorageClass::HitAttributeKHR: return check_hit_attribute_write(checker, inst);
    default: return;
  }
}

/// `place` is the operand to report at.
void check_opaque_write(Checker& checker, Inst inst, Operand place, const Type& data) {
  const bool is_handle = data.contains(TypeKind::Image) || data.contains(TypeKind::Sampler) ||
                         data.contains(TypeKind::SampledImage) || data.contains(TypeKind::AccelerationStructure);
  if ((is_handle || data.contains(TypeKind::Tensor)) && checker.vulkan() && !checker.options().before_hlsl_legalization)
    checker
        .report({kOpaqueStore, is_handle && is_store(inst) ? RuleTier::Reference : RuleTier::SpecOnly}, place,
                "{} writes {}, which cannot be stored", inst, data)
        .help("pass a pointer to the resource instead, or legalise the module with spirv-opt");
}

/// The rules that concern anything but a scalar, vector or matrix.
IRVET_NOINLINE void check_loaded_type(Checker& checker, Inst inst, const Type& data) {
  if (data.contains(TypeKind::RuntimeArray) && !checker.options().before_hlsl_legalization)
    checker.report(kUnsizedLoad, inst.result_type(), "{} is or contains a runtime array, so it cannot be loaded", data)
        .help("load its parts through OpAccessChain");
  if (data.is_pointer()) check_variable_pointer_result(checker, inst);
  if (data.contains(Contains::Opaque) && inst[0].type().storage != StorageClass::UniformConstant)
    check_unbound_load(checker, inst);
  check_small_type(checker, inst, data);
}

IRVET_NOINLINE void check_stored_type(Checker& checker, Inst inst, const Type& data) {
  if (data.is(TypeKind::Void)) checker.report(kPointee, inst[1], "{} is void, so it cannot be stored", inst[1]);
  check_small_type(checker, inst, data);
  check_opaque_write(checker, inst, inst[1], data);
}

IRVET_FLATTEN void check_load(Checker& checker, Inst inst) {
  const PointerAccess access{inst.required(kLoadedPointer.index), inst.required_type(), kLoadedPointer.flags,
                             kLoadedPointer.mask};
  if (!check_pointee(checker, access, [=] { return inst.result_type(); })) return;
  check_memory_operands(checker, inst, access);
  if (!is_scalar_vector_or_matrix(access.data)) check_loaded_type(checker, inst, access.data);
}

/// Under --relax-struct-store, a struct counts as the pointee if it has the same layout.
IRVET_NOINLINE const Type& relaxed_struct(Checker& checker, Inst store) {
  const Type& data = store[1].type();
  const Type& pointer = store[0].type();
  return checker.options().relax_struct_store && pointer.is_pointer() &&
                 have_same_layout(checker, pointer.element(), data)
             ? pointer.element()
             : data;
}

IRVET_FLATTEN void check_store(Checker& checker, Inst inst) {
  const Type& data = inst.required(kStoredPointer.data).type();
  const PointerAccess access{inst.required(kStoredPointer.index),
                             data.is(TypeKind::Struct) ? relaxed_struct(checker, inst) : data, kStoredPointer.flags,
                             kStoredPointer.mask};
  if (!check_pointee(checker, access, [=] { return inst[1]; })) return;
  check_writable(checker, inst, access);
  check_memory_operands(checker, inst, access);
  if (!is_scalar_vector_or_matrix(access.data)) check_stored_type(checker, inst, access.data);
}

/// Returns false after an error.
bool check_copied_type(Checker& checker, Inst inst) {
  const Type& target = inst[0].type().element();
  const Type& source = inst[1].type().element();
  Finding finding;
  if (!target && !source)
    finding = checker.report(kPointee, inst, "both pointers are untyped, so the size of the copy is unknown")
                  .help("use OpCopyMemorySized");
  else if (target.is(TypeKind::Void) || source.is(TypeKind::Void))
    finding = checker.report(kPointee, inst[target.is(TypeKind::Void) ? 0 : 1], "OpCopyMemory cannot copy void");
  else if (target && source && target != source)
    finding = checker.report(kPointee, inst[1], "the source is {}, but the target is {}", source, target);
  else if (const Type& data = target ? target : source; data.contains(TypeKind::RuntimeArray))
    finding = checker.report(kUnsizedCopy, inst, "{} is or contains a runtime array, so it cannot be copied", data);
  return !finding.is_error();
}

/// Whether memory in `storage` can be accessed in units of `width` bits, 8 or 16.
bool has_units_of(const Checker& checker, StorageClass storage, Word width) {
  if (width == 16 && has_units_of(checker, storage, 8)) return true;
  const std::optional<Capability> capability = small_storage_capability(storage, width);
  return checker.has(width == 8 ? Capability::Int8 : Capability::Int16) || (capability && checker.has(*capability));
}

void check_copy_size(Checker& checker, Inst inst) {
  const Operand size = inst[2];
  if (!expect(checker, kAccessOperandType, inst, size, ints)) return;
  const std::optional<std::uint64_t> bytes = size.constant();
  if (!bytes) return;
  if (*bytes == 0 || (size.type().is_signed() && size.signed_constant() < 0))
    checker.report(kCopySize, size, "the size is {}, but must be positive", *size.signed_constant());
  if (*bytes % 4 == 0 || !checker.has(Capability::Shader)) return;
  const Word width = *bytes % 2 == 0 ? 16 : 8;
  for (const StorageClass storage : std::array<StorageClass, 2>{inst[0].type().storage, inst[1].type().storage})
    if (!has_units_of(checker, storage, width))
      checker
          .report(kCopyGranule, size, "the size is {}, but {} does not support {}-bit access", *bytes, storage, width)
          .help("copy a multiple of 4 bytes");
}

void check_copy(Checker& checker, Inst inst) {
  const Operand target = inst[0];
  const Operand source = inst[1];
  const bool is_sized = inst.op() == Op::CopyMemorySized;
  if (!expect(checker, kAccessOperandType, inst, target, pointers) ||
      !expect(checker, kAccessOperandType, inst, source, pointers) || !target.type().is_pointer() ||
      !source.type().is_pointer() || (!is_sized && !check_copied_type(checker, inst)))
    return;
  if (is_sized) check_copy_size(checker, inst);

  const Operand second = inst[after_memory_operands(inst, is_sized ? 3 : 2)];
  if (second.exists() && !checker.since({1, 4}))
    checker.report(kTwoMasks, second, "a second mask requires SPIR-V 1.4, but the module is {}",
                   checker.module.version);
  if (!is_sized) check_small_type(checker, inst, access_through(inst, accessed_operands(inst)[0]).data);
}

void check_predicated(Checker& checker, Inst inst) {
  const PointerAccess access = access_through(inst, accessed_operands(inst)[0]);
  if (!check_pointee(checker, access, [&] { return access.reads() ? inst.result_type() : inst[1]; })) return;
  if (has_flag(inst[3].word(), MemoryAccess::Volatile))
    checker.report(kPredicatedVolatile, inst[3], "{} cannot be Volatile", inst);
}

/// The rules that check_load and check_store run inline, for every other instruction.
void check_other_access(Checker& checker, Inst inst, const PointerAccess& access) {
  // The rules for atomics and the signatures of OpenCL.std already reject the read-only storage classes.
  const bool has_own_classes = access.is_atomic() || inst.ext_set() == ExtSet::OpenClStd;
  if (access.writes() && (!has_own_classes || access.storage() == StorageClass::Uniform)) {
    check_writable(checker, inst, access);
    check_opaque_write(checker, inst, access.pointer, access.data);
  }
  if (access.storage() == StorageClass::PhysicalStorageBuffer && access.data.contains(TypeKind::Bool))
    report_physical_bool(checker, access.pointer, access.data);
  if (checker.module.addressing_model == AddressingModel::Logical &&
      is_one_of(access.pointer.op(), Op::Undef, Op::PoisonKHR))
    checker.beyond_reference_if(true, [&] { check_pointer_source(checker, access.pointer); });
  if (access.mask == kNone) return;
  const bool is_always_checked =
      is_one_of(inst.op(), Op::CopyMemory, Op::CopyMemorySized, Op::PredicatedLoadINTEL, Op::PredicatedStoreINTEL);
  checker.beyond_reference_if(
      !is_always_checked && (!inst[access.mask].exists() || inst.op() == Op::UntypedGroupAsyncCopyKHR),
      [&] { check_memory_operands(checker, inst, access); });
}

constexpr Signature kAccessSignatures[] = {
    {{Op::PredicatedLoadINTEL}, numbers.or_vector(), {anything, bools, same_as_result}, check_predicated},
    {{Op::PredicatedStoreINTEL}, anything, {anything, numbers.or_vector(), bools}, check_predicated},
};

constexpr InstructionCheck kAccessChecks[] = {
    {{Op::Load}, check_load},
    {{Op::Store}, check_store},
    {{Op::CopyMemory, Op::CopyMemorySized}, check_copy},

};

}  // namespace

extern constexpr Topic kAccessTopic{
    .rules = {&kPointee, &kAccessOperandType, &kUnsizedLoad, &kUnsizedCopy, &kAccessSmallType, &kAccessBool, &kReadOnly,
              &kUniformStore, &kOtherWrite, &kHitAttribute, &kOpaqueStore, &kTwoMasks, &kCopySize, &kCopyGranule,
              &kPredicatedVolatile},
    .looks_at_forms = true,
    .signatures = kAccessSignatures,
    .signature_rules = {&kAccessOperandType, &kAccessOperandType},
    .instructions = kAccessChecks,
    .accesses = {.check = on_access<check_other_access>.check, .skips_loads_and_stores = true},
};

}  // namespace irvet::spirv
