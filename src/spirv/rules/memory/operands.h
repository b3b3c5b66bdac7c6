// Memory operands.
#pragma once

#include "spirv/check/checker.h"
#include "spirv/module/pointer_access.h"

namespace irvet::spirv {

/// std::has_single_bit would count the bits, in a library call on the first x86-64 processors.
constexpr bool is_power_of_two(Word value) { return (value ^ (value - 1)) > value - 1; }

/// The access that one mask of memory operands applies to.
struct Access {
  Operand pointer;
  const Type& data;  ///< what is read or written
  bool reads;
  bool writes;
  const Definition& source = pointer.definition();
};

/// The rules of every flag but Aligned.
[[gnu::noinline]] void check_access_flags(Checker& checker, Inst inst, Word index, Access access);
/// For the two kinds of pointer that require an alignment.
[[gnu::noinline]] void check_physical_alignment(Checker& checker, Inst inst, Word index, Access access);
[[gnu::noinline]] void check_raw_alignment(Checker& checker, Inst inst, Word index, Access access);
[[gnu::cold, gnu::noinline]] void report_odd_alignment(Checker& checker, Operand alignment);

/// Checks the mask that is operand `index` of `inst`, and its parameters. An absent mask counts as None.
inline void check_memory_operands(Checker& checker, Inst inst, Word index, const Access& access) {
  if (const Word mask = inst[index].word(); mask != 0) {
    if (mask != static_cast<Word>(MemoryAccess::Aligned)) check_access_flags(checker, inst, index, access);
    if (has_flag(mask, MemoryAccess::Aligned) && !is_power_of_two(inst.required(index + 1).word()))
      report_odd_alignment(checker, inst[index + 1]);
  }
  if (access.source.type->storage == StorageClass::PhysicalStorageBuffer)
    check_physical_alignment(checker, inst, index, access);
  else if (access.source.op == Op::RawAccessChainNV)
    check_raw_alignment(checker, inst, index, access);
}

}  // namespace irvet::spirv
