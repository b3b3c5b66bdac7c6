// Loads, stores and copies.
#include "spirv/check/reach.h"
#include "spirv/check/topic.h"
#include "spirv/rules/memory/operands.h"
#include "spirv/rules/memory/pointers.h"
#include "spirv/rules/memory/type_compatibility.h"
#include "spirv/rules/memory/type_contents.h"
#include "spirv/rules/memory/variable.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr Rule kPointee{"spirv.memory.pointee",
                        "What is loaded, stored or copied has the type that the pointer points to", "SPIR-V 3.3.8"};
constexpr Rule kAccessOperandType{"spirv.memory.operand-type",
                                  "A copy's size is an integer, and a predicated access moves numbers under a Boolean",
                                  "SPIR-V OpCopyMemorySized; SPV_INTEL_predicated_io"};
constexpr Rule kUnsizedLoad{"spirv.memory.unsized-load", "No runtime array is loaded", "SPIR-V OpLoad"};
constexpr Rule kUnsizedCopy{"spirv.memory.unsized-copy", "No runtime array is copied", "SPIR-V OpCopyMemory",
                            RuleTier::SpecOnly};
constexpr Rule kAccessSmallType{"spirv.memory.small-type",
                                "Scalars that a shader can only store are accessed as scalars, vectors or matrices",
                                "SPIR-V 2.16.1"};
constexpr Rule kAccessBool{"spirv.memory.physical-bool", "No Boolean is loaded from or stored to PhysicalStorageBuffer",
                           "SPIR-V OpTypeBool", RuleTier::SpecOnly};
constexpr Rule kReadOnly{"spirv.memory.read-only", "Nothing is stored to a read-only storage class", "SPIR-V 3.2.6"};
constexpr Rule kUniformStore{"spirv.memory.uniform-block", "Nothing is stored to a Block in Uniform",
                             "Vulkan, Standalone SPIR-V Validation", RuleTier::Reference,
                             "VUID-StandaloneSpirv-Uniform-06925"};
constexpr Rule kOtherWrite{"spirv.memory.read-only-target", "No copy or atomic instruction writes to read-only memory",
                           "SPIR-V 3.2.6; Vulkan, Standalone SPIR-V Validation", RuleTier::SpecOnly};
constexpr Rule kHitAttribute{"spirv.memory.hit-attribute", "Only an intersection shader writes hit attributes",
                             "SPV_KHR_ray_tracing", RuleTier::Reference, "VUID-StandaloneSpirv-HitAttributeKHR-04703"};
constexpr Rule kOpaqueStore{
    "spirv.memory.opaque-store", "No image, sampler, acceleration structure or tensor is stored",
    "Vulkan, Standalone SPIR-V Validation", RuleTier::Reference, "VUID-StandaloneSpirv-OpTypeImage-06924"};
constexpr Rule kTwoMasks{"spirv.memory.two-masks", "A copy has two masks of memory operands only from SPIR-V 1.4 on",
                         "SPIR-V OpCopyMemory"};
constexpr Rule kCopySize{"spirv.memory.copy-size", "A copy's constant size is positive", "SPIR-V OpCopyMemorySized"};
constexpr Rule kCopyGranule{"spirv.memory.copy-granule",
                            "A shader copies whole 32-bit words, unless both storage classes take smaller scalars",
                            "SPV_KHR_untyped_pointers", RuleTier::Reference, "VUID-RuntimeSpirv-Size-11165"};
constexpr Rule kPredicatedVolatile{"spirv.memory.predicated-volatile", "A predicated access is not Volatile",
                                   "SPV_INTEL_predicated_io"};

constexpr StorageSet kReadOnlyClasses{StorageClass::UniformConstant, StorageClass::Input, StorageClass::PushConstant,
                                      StorageClass::ShaderRecordBufferKHR};

/// Returns false after an error. `given` is the operand whose type must be the pointee.
bool check_pointee(Checker& checker, Operand pointer, Operand given, const Type& data) {
  if (!check_dereference(checker, pointer)) return false;
  const Type& type = pointer.type();
  if (type.storage == StorageClass::PhysicalStorageBuffer && data.contains(TypeKind::Bool) && type.element() == data)
    checker.report(kAccessBool, given, "{} is or holds a Boolean, which has no size in PhysicalStorageBuffer", data)
        .help("store it as a 32-bit integer");
  if (type.is(TypeKind::UntypedPointer) || type.element() == data) return true;
  const Finding finding =
      checker.report(kPointee, given, "{} is {}, but {} points to {}", given.role(), data, pointer, type.element())
          .note(pointer.def(), "{} is defined here", pointer);
  if (data.is(TypeKind::Struct) && type.element().is(TypeKind::Struct))
    finding.help("if they differ only in their decorations, convert with OpCopyLogical");
  return !finding.is_error();
}

void check_small_type(Checker& checker, Inst inst, const Type& data) {
  const Word width = storage_only_width(checker.module, data);
  const bool is_copy = is_one_of(inst.op(), Op::CopyMemory, Op::CopyMemorySized);
  if (width != 0 && (is_copy || !(data.is_scalar() || is_one_of(data.kind, TypeKind::Vector, TypeKind::Matrix))))
    checker
        .report(kAccessSmallType, inst,
                "{} moves {}, but the module can only load and store its {}-bit parts one by one", inst, data, width)
        .help("declare {}", width == 8 ? "Int8" : "Int16 or Float16");
}

/// The Block in Uniform that `pointer` points into, if it does.
Inst uniform_block_of(Checker& checker, Operand pointer) {
  if (!checker.vulkan() || pointer.type().storage != StorageClass::Uniform) return {};
  const Inst origin = origin_of(checker, pointer);
  const bool is_block =
      origin.op() == Op::Variable && is_decorated(Variable(origin).type.without_array(), Decoration::Block);
  return is_block ? origin : Inst();
}

void check_writable(Checker& checker, Inst inst, Operand pointer) {
  const bool is_store = is_one_of(inst.op(), Op::Store, Op::PredicatedStoreINTEL);
  const StorageClass storage = pointer.type().storage;
  if (kReadOnlyClasses.contains(storage))
    checker.report(is_store ? kReadOnly : kOtherWrite, pointer, "{} writes to {}, but {} is read-only", inst, pointer,
                   storage);
  else if (const Inst block = uniform_block_of(checker, pointer))
    checker
        .report({is_store ? kUniformStore : kOtherWrite, kUniformStore.vuid}, pointer,
                "{} writes to {}, a uniform buffer", inst, block.result())
        .note(block, "it is declared here")
        .help("a Block that is written belongs in StorageBuffer");
  else if (storage == StorageClass::HitAttributeKHR)
    limit_stages(checker, {is_store ? kHitAttribute : kOtherWrite, kHitAttribute.vuid}, inst,
                 ~StageSet{ExecutionModel::AnyHitKHR, ExecutionModel::ClosestHitKHR}, "a write to HitAttributeKHR");
}

void check_opaque_store(Checker& checker, Operand object) {
  const Type& data = object.type();
  const bool is_handle = data.contains(TypeKind::Image) || data.contains(TypeKind::Sampler) ||
                         data.contains(TypeKind::SampledImage) || data.contains(TypeKind::AccelerationStructure);
  if (is_handle && checker.vulkan() && !checker.options().before_hlsl_legalization)
    checker.report(kOpaqueStore, object, "{} is {}, which cannot be stored", object, data)
        .help("pass a pointer to the resource instead, or legalise the module with spirv-opt");
}

void check_load(Checker& checker, Inst inst) {
  const Operand pointer = inst[0];
  const Type& data = inst.type();
  if (!check_pointee(checker, pointer, inst.result_type(), data)) return;
  if (data.contains(TypeKind::RuntimeArray) && !checker.options().before_hlsl_legalization)
    checker.report(kUnsizedLoad, inst.result_type(), "{} is or holds a runtime array, so it cannot be loaded", data)
        .help("load its parts through OpAccessChain");
  check_variable_pointer_result(checker, inst);
  check_memory_operands(checker, inst, 1, {pointer, data, true, false});
  check_small_type(checker, inst, data);
}

void check_store(Checker& checker, Inst inst) {
  const Operand pointer = inst[0];
  const Type& data = inst[1].type();
  const bool is_relaxed = checker.options().relax_struct_store && pointer.type().is_pointer() &&
                          have_same_layout(checker, pointer.type().element(), data);
  if (!check_pointee(checker, pointer, inst[1], is_relaxed ? pointer.type().element() : data)) return;
  if (data.is(TypeKind::Void)) checker.report(kPointee, inst[1], "{} is void, so it cannot be stored", inst[1]);
  check_writable(checker, inst, pointer);
  check_memory_operands(checker, inst, 2, {pointer, data, false, true});
  check_small_type(checker, inst, data);
  check_opaque_store(checker, inst[1]);
}

/// Most loads and stores move a scalar, vector or matrix through a variable or a chain, and are at most Aligned.
/// Many load a handle.
inline bool is_plain_access(const Checker& checker, Glance inst, const Definition& pointer, const Type& data,
                            bool is_load) {
  const Word mask = is_load ? 4 : 3;  // the position of the memory operands
  if (pointer.type->element() != data || !pointer.type->is_pointer()) return false;
  if (inst.size() != mask &&
      (inst[mask] != static_cast<Word>(MemoryAccess::Aligned) || !is_power_of_two(inst[mask + 1])))
    return false;
  const bool is_number = (data.traits & (trait::kNoScalar | trait::kCooperativeMatrix)) == 0;
  const bool is_handle = is_load && is_one_of(data.kind, TypeKind::Image, TypeKind::Sampler, TypeKind::SampledImage);
  if ((is_number || is_handle) && is_one_of(pointer.op, Op::Variable, Op::AccessChain, Op::FunctionParameter))
    return true;
  return !has_logical_pointers(checker.module) && (is_number || data.is_pointer()) &&
         pointer.op != Op::RawAccessChainNV;
}

bool is_plain_load(const Checker& checker, Glance inst) {
  return is_plain_access(checker, inst, inst.definition(3), inst.result_type(), true) &&
         inst.type(3).storage != StorageClass::PhysicalStorageBuffer;
}

bool is_plain_store(const Checker& checker, Glance inst) {
  using enum StorageClass;
  return is_plain_access(checker, inst, inst.definition(1), inst.type(2), false) &&
         is_one_of(inst.type(1).storage, Function, Private, Output, Workgroup, StorageBuffer, CrossWorkgroup, Generic);
}

/// Returns false after an error.
bool check_copied_type(Checker& checker, Inst inst) {
  const Type& target = inst[0].type().element();
  const Type& source = inst[1].type().element();
  Finding finding;
  if (!target && !source)
    finding = checker.report(kPointee, inst, "both pointers are untyped, so nothing tells how much to copy")
                  .help("use OpCopyMemorySized");
  else if (target.is(TypeKind::Void) || source.is(TypeKind::Void))
    finding = checker.report(kPointee, inst[target.is(TypeKind::Void) ? 0 : 1], "OpCopyMemory cannot copy void");
  else if (target && source && target != source)
    finding = checker.report(kPointee, inst[1], "the source is {}, but the target is {}", source, target);
  else if (const Type& data = target ? target : source; data.contains(TypeKind::RuntimeArray))
    finding = checker.report(kUnsizedCopy, inst, "{} is or holds a runtime array, so it cannot be copied", data);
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
      checker.report(kCopyGranule, size, "the size is {}, but {} has no {}-bit access", *bytes, storage, width)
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

  const Type& data = target.type().element() ? target.type().element() : source.type().element();
  const Word first = is_sized ? 3 : 2;
  const Word second = after_memory_operands(inst, first);
  const bool has_two = inst[second].exists();
  if (has_two && !checker.since({1, 4}))
    checker.report(kTwoMasks, inst[second], "a second mask needs SPIR-V 1.4, but the module is {}",
                   checker.module.version);
  check_memory_operands(checker, inst, first, {target, data, !has_two, true});
  check_memory_operands(checker, inst, has_two ? second : first, {source, data, true, !has_two});
  if (!is_sized) check_small_type(checker, inst, data);
  check_writable(checker, inst, target);
}

void check_predicated(Checker& checker, Inst inst) {
  const bool is_load = inst.op() == Op::PredicatedLoadINTEL;
  const Type& data = is_load ? inst.type() : inst[1].type();
  if (!check_pointee(checker, inst[0], is_load ? inst.result_type() : inst[1], data)) return;
  if (has_flag(inst[3].word(), MemoryAccess::Volatile))
    checker.report(kPredicatedVolatile, inst[3], "{} cannot be Volatile", inst);
  if (!is_load) check_writable(checker, inst, inst[0]);
  check_memory_operands(checker, inst, 3, {inst[0], data, is_load, !is_load});
}

void check_atomic_write(Checker& checker, Inst inst) {
  // The rules of atomics refuse the storage classes that are read-only as a whole.
  if (inst[0].type().storage == StorageClass::Uniform) check_writable(checker, inst, inst[0]);
}

constexpr Signature kAccessSignatures[] = {
    {{Op::PredicatedLoadINTEL}, numbers.or_vector(), {anything, bools, same_as_result}, check_predicated},
    {{Op::PredicatedStoreINTEL}, anything, {anything, numbers.or_vector(), bools}, check_predicated},
};

constexpr InstructionCheck kAccessChecks[] = {
    {{Op::Load}, check_load, is_plain_load},
    {{Op::Store}, check_store, is_plain_store},
    {{Op::CopyMemory, Op::CopyMemorySized}, check_copy},
    {{Op::AtomicStore, Op::AtomicExchange, Op::AtomicCompareExchange, Op::AtomicIIncrement, Op::AtomicIDecrement,
      Op::AtomicIAdd, Op::AtomicISub, Op::AtomicSMin, Op::AtomicUMin, Op::AtomicSMax, Op::AtomicUMax, Op::AtomicAnd,
      Op::AtomicOr, Op::AtomicXor, Op::AtomicFAddEXT, Op::AtomicFMinEXT, Op::AtomicFMaxEXT},
     check_atomic_write},
};

}  // namespace

extern constexpr Topic kAccessTopic{
    .rules = {&kPointee, &kAccessOperandType, &kUnsizedLoad, &kUnsizedCopy, &kAccessSmallType, &kAccessBool, &kReadOnly,
              &kUniformStore, &kOtherWrite, &kHitAttribute, &kOpaqueStore, &kTwoMasks, &kCopySize, &kCopyGranule,
              &kPredicatedVolatile},
    .signatures = kAccessSignatures,
    .signature_rules = {&kAccessOperandType, &kAccessOperandType},
    .instructions = kAccessChecks,
};

}  // namespace irvet::spirv
