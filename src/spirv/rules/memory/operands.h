// Memory operands.
#pragma once

#include "base/platform.h"
#include "spirv/check/checker.h"
#include "spirv/module/pointer_access.h"

namespace irvet::spirv {

/// std::has_single_bit would count the bits, in a library call on the first x86-64 processors.
constexpr bool is_power_of_two(Word value) { return (value ^ (value - 1)) > value - 1; }

/// The rules of every flag but Aligned.
IRVET_NOINLINE void check_access_flags(Checker& checker, Inst inst, PointerAccess access);
/// For the two kinds of pointer that require an alignment.
IRVET_NOINLINE void check_physical_alignment(Checker& checker, Inst inst, PointerAccess access);
IRVET_NOINLINE void check_raw_alignment(Checker& checker, Inst inst, PointerAccess access);
IRVET_COLD IRVET_NOINLINE void report_odd_alignment(Checker& checker, Operand alignment);

/// Checks the mask of an access that can have one, and its parameters. An absent mask counts as None.
inline void check_memory_operands(Checker& checker, Inst inst, const PointerAccess& access) {
  if (const Word mask = inst[access.mask].word(); mask != 0) {
    if (mask != static_cast<Word>(MemoryAccess::Aligned)) check_access_flags(checker, inst, access);
    if (has_flag(mask, MemoryAccess::Aligned) && !is_power_of_two(inst.required(access.mask + 1).word()))
      report_odd_alignment(checker, inst[access.mask + 1]);
  }
  if (access.storage() == StorageClass::PhysicalStorageBuffer)
    check_physical_alignment(checker, inst, access);
  else if (access.source.op == Op::RawAccessChainNV)
    check_raw_alignment(checker, inst, access);
}

}  // namespace irvet::spirv
