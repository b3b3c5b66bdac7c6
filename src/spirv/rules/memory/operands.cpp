#include "spirv/rules/memory/operands.h"

#include <algorithm>
#include <bit>

#include "spirv/check/topic.h"
#include "spirv/rules/memory/type_contents.h"
#include "spirv/rules/sync/scope.h"

namespace irvet::spirv {
namespace {

using enum MemoryAccess;

constexpr Rule kDirection{"spirv.memory-operand.direction",
                          "MakePointerAvailable applies only to a write, and MakePointerVisible only to a read",
                          "SPIR-V 3.2.25"};
constexpr Rule kNeedsNonPrivate{"spirv.memory-operand.needs-non-private",
                                "MakePointerAvailable and MakePointerVisible require NonPrivatePointer",
                                "SPIR-V 3.2.25"};
constexpr Rule kNonPrivateStorage{"spirv.memory-operand.non-private-storage",
                                  "NonPrivatePointer applies only to memory that invocations share", "SPIR-V 2.16.1"};
constexpr Rule kPowerOfTwo{"spirv.memory-operand.alignment", "An alignment must be a power of two", "SPIR-V 3.2.25"};
constexpr Rule kNeedsAligned{"spirv.memory-operand.needs-aligned", "An access to PhysicalStorageBuffer must be Aligned",
                             "Vulkan, Standalone SPIR-V Validation", RuleTier::Reference,
                             "VUID-StandaloneSpirv-PhysicalStorageBuffer64-04708"};
constexpr Rule kScalarAligned{
    "spirv.memory-operand.scalar-aligned", "An access to PhysicalStorageBuffer must be aligned to its largest scalar",
    "Vulkan, Standalone SPIR-V Validation", RuleTier::Reference, "VUID-StandaloneSpirv-PhysicalStorageBuffer64-06314"};

constexpr Rule kRawAligned{"spirv.memory-operand.raw-aligned",
                           "An access through a raw access chain must be aligned to its scalar type",
                           "SPV_NV_raw_access_chains", RuleTier::SpecOnly};

constexpr StorageSet kShared{
    StorageClass::Uniform, StorageClass::Workgroup,     StorageClass::CrossWorkgroup,       StorageClass::Generic,
    StorageClass::Image,   StorageClass::StorageBuffer, StorageClass::PhysicalStorageBuffer};

/// The parameter of Aligned; it does not exist without that flag.
Operand alignment_of(Inst inst, Word index) {
  return has_flag(inst[index].word(), Aligned) ? inst[index + 1] : Inst()[0];
}

}  // namespace

void report_odd_alignment(Checker& checker, Operand alignment) {
  checker.report(kPowerOfTwo, alignment, "alignment {} is not a power of two", alignment);
}

void check_physical_alignment(Checker& checker, Inst inst, PointerAccess access) {
  const Operand alignment = alignment_of(inst, access.mask);
  const Word required = contents_of(checker, access.data).largest_scalar;
  if (!alignment.exists())
    checker
        .report(kNeedsAligned, inst, "{} points into PhysicalStorageBuffer, but the access is not Aligned",
                access.pointer)
        .help("add the memory operand Aligned {}, or a greater power of two", std::max<Word>(required, 1));
  else if (is_power_of_two(alignment.word()) && alignment.word() < required)
    checker.report(kScalarAligned, alignment, "alignment {} is too small: {} contains a scalar of {} bytes", alignment,
                   access.data, required);
}

void check_raw_alignment(Checker& checker, Inst inst, PointerAccess access) {
  const Operand alignment = alignment_of(inst, access.mask);
  if (alignment.word() < access.data.width / 8)
    checker.report(kRawAligned, inst, "{} is a raw access chain, so the access must be Aligned to at least {} bytes",
                   access.pointer, access.data.width / 8);
}

void check_access_flags(Checker& checker, Inst inst, PointerAccess access) {
  const Operand mask = inst[access.mask];
  const bool is_shared = (access.flags & PointerAccess::kSharesMask) != 0;
  for (const MemoryAccess flag : {MakePointerAvailable, MakePointerVisible}) {
    if (!has_flag(mask.word(), flag)) continue;
    if (!is_shared && !(flag == MakePointerAvailable ? access.writes() : access.reads()))
      checker.report(kDirection, mask, "{} cannot apply to {}, which {} only {}", flag, access.pointer, inst,
                     access.reads() ? "reads" : "writes");
    if (!has_flag(mask.word(), NonPrivatePointer))
      checker.report(kNeedsNonPrivate, mask, "{} is set without NonPrivatePointer", flag);
    check_memory_scope(checker, inst, inst[memory_operand_index(inst, access.mask, static_cast<Word>(flag))]);
  }
  const StorageClass storage = access.pointer.type().storage;
  if (has_flag(mask.word(), NonPrivatePointer) && !kShared.contains(storage))
    checker.report(kNonPrivateStorage, mask, "NonPrivatePointer is set, but {} points into {}", access.pointer, storage)
        .help("NonPrivatePointer applies only to {}", kShared);
}

extern constexpr Topic kMemoryOperandTopic{.rules = {&kRawAligned, &kDirection, &kNeedsNonPrivate, &kNonPrivateStorage,
                                                     &kPowerOfTwo, &kNeedsAligned, &kScalarAligned}};

}  // namespace irvet::spirv
