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
                          "MakePointerAvailable goes with a write, and MakePointerVisible with a read",
                          "SPIR-V 3.2.25"};
constexpr Rule kNeedsNonPrivate{"spirv.memory-operand.needs-non-private",
                                "MakePointerAvailable and MakePointerVisible come with NonPrivatePointer",
                                "SPIR-V 3.2.25"};
constexpr Rule kNonPrivateStorage{"spirv.memory-operand.non-private-storage",
                                  "NonPrivatePointer is for memory that invocations share", "SPIR-V 2.16.1"};
constexpr Rule kPowerOfTwo{"spirv.memory-operand.alignment", "An alignment is a power of two", "SPIR-V 3.2.25"};
constexpr Rule kNeedsAligned{"spirv.memory-operand.needs-aligned", "An access to PhysicalStorageBuffer is Aligned",
                             "Vulkan, Standalone SPIR-V Validation", RuleTier::Reference,
                             "VUID-StandaloneSpirv-PhysicalStorageBuffer64-04708"};
constexpr Rule kScalarAligned{
    "spirv.memory-operand.scalar-aligned", "An access to PhysicalStorageBuffer is aligned to its largest scalar",
    "Vulkan, Standalone SPIR-V Validation", RuleTier::Reference, "VUID-StandaloneSpirv-PhysicalStorageBuffer64-06314"};

constexpr Rule kRawAligned{"spirv.memory-operand.raw-aligned",
                           "An access through a raw access chain is aligned to its scalar", "SPV_NV_raw_access_chains",
                           RuleTier::SpecOnly};

constexpr StorageSet kShared{
    StorageClass::Uniform, StorageClass::Workgroup,     StorageClass::CrossWorkgroup,       StorageClass::Generic,
    StorageClass::Image,   StorageClass::StorageBuffer, StorageClass::PhysicalStorageBuffer};

/// The index of the parameter of `flag`: parameters follow the mask at `index` in the order of their bits.
Word parameter_index(Inst inst, Word index, Word flag) {
  constexpr Word kWithoutParameter =
      static_cast<Word>(Volatile) | static_cast<Word>(Nontemporal) | static_cast<Word>(NonPrivatePointer);
  return index + 1 + static_cast<Word>(std::popcount(inst[index].word() & ~kWithoutParameter & (flag - 1)));
}

void check_alignment(Checker& checker, Inst inst, Word index, const Access& access) {
  const bool is_physical = access.pointer.type().storage == StorageClass::PhysicalStorageBuffer;
  const Operand alignment = inst[index + 1];
  const Word expected = is_physical ? contents_of(checker, access.data).largest_scalar : 0;
  if (!has_flag(inst[index].word(), Aligned)) {
    if (is_physical)
      checker
          .report(kNeedsAligned, inst, "{} points into PhysicalStorageBuffer, but the access is not Aligned",
                  access.pointer)
          .help("add the memory operand Aligned {}, or a greater power of two", std::max<Word>(expected, 1));
  } else if (!is_power_of_two(alignment.word())) {
    checker.report(kPowerOfTwo, alignment, "the alignment is {}, which is no power of two", alignment);
  } else if (alignment.word() < expected) {
    checker.report(kScalarAligned, alignment, "the alignment is {}, but {} has a scalar of {} bytes", alignment,
                   access.data, expected);
  }
  const Word given = has_flag(inst[index].word(), Aligned) ? alignment.word() : 0;
  if (access.pointer.op() == Op::RawAccessChainNV && !is_physical && given < access.data.width / 8)
    checker.report(kRawAligned, inst, "{} is a raw access chain, so the access must be Aligned to {} or more",
                   access.pointer, access.data.width / 8);
}

}  // namespace

void check_memory_operands(Checker& checker, Inst inst, Word index, const Access& access) {
  const Operand mask = inst[index];
  for (const MemoryAccess flag : {MakePointerAvailable, MakePointerVisible}) {
    if (!has_flag(mask.word(), flag)) continue;
    if (!(flag == MakePointerAvailable ? access.writes : access.reads))
      checker.report(kDirection, mask, "{} cannot apply to {}, which {} only {}", flag, access.pointer, inst,
                     access.reads ? "reads" : "writes");
    if (!has_flag(mask.word(), NonPrivatePointer))
      checker.report(kNeedsNonPrivate, mask, "{} is set without NonPrivatePointer", flag);
    check_memory_scope(checker, inst, inst[parameter_index(inst, index, static_cast<Word>(flag))]);
  }
  const StorageClass storage = access.pointer.type().storage;
  if (has_flag(mask.word(), NonPrivatePointer) && !kShared.contains(storage))
    checker.report(kNonPrivateStorage, mask, "NonPrivatePointer is set, but {} points into {}", access.pointer, storage)
        .help("it is for {}", kShared);
  check_alignment(checker, inst, index, access);
}

Word after_memory_operands(Inst inst, Word index) { return parameter_index(inst, index, 0); }

extern constexpr Topic kMemoryOperandTopic{.rules = {&kRawAligned, &kDirection, &kNeedsNonPrivate, &kNonPrivateStorage,
                                                     &kPowerOfTwo, &kNeedsAligned, &kScalarAligned}};

}  // namespace irvet::spirv
