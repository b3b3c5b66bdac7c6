// Which pointer operands each instruction reads and writes. Every rule on reads, writes or memory operands uses this.
#pragma once

#include <cstdint>
#include <span>

#include "spirv/module/module.h"

namespace irvet::spirv {

/// One instruction's access to memory through one pointer.
struct PointerAccess {
  enum Flag : std::uint8_t {
    kReads = 1 << 0,
    kWrites = 1 << 1,
    kAtomic = 1 << 2,
    kSharesMask = 1 << 3,  ///< its memory operands apply to both sides of a copy
  };

  Operand pointer;
  /// The type of the value that is moved, or else the pointee type. May be none if the pointer is untyped.
  const Type& data;
  Word flags;
  /// The index of its memory operands, which may be absent; kNone if the instruction cannot have any.
  Word mask;
  const Definition& source = pointer.definition();

  bool reads() const { return (flags & kReads) != 0; }
  bool writes() const { return (flags & kWrites) != 0; }
  bool is_atomic() const { return (flags & kAtomic) != 0; }
  StorageClass storage() const { return source.type->storage; }
};

/// A pointer operand of an opcode, or of an extended instruction.
struct AccessedOperand {
  static constexpr std::uint8_t kAbsent = 0xFF, kResult = 0xFE;

  std::uint8_t index;
  std::uint8_t flags;
  std::uint8_t data = kAbsent;  ///< the operand whose type is moved, or kResult; by default the pointee
  std::uint8_t mask = kAbsent;
  bool has_second_mask = false;  ///< the source of a copy has the mask after `mask`, if there is one
};

inline constexpr AccessedOperand kLoadedPointer{0, PointerAccess::kReads, AccessedOperand::kResult, 1};
inline constexpr AccessedOperand kStoredPointer{0, PointerAccess::kWrites, 1, 2};

struct AccessingOpcodes {
  std::initializer_list<Op> ops;
  std::initializer_list<AccessedOperand> operands;
};

/// Every core opcode that accesses memory through a pointer. Image reads and writes do not.
std::span<const AccessingOpcodes> accessing_opcodes();
/// Whether the module has an extended instruction that does, such as Modf.
bool has_accessing_ext_inst(const Module& module);

std::span<const AccessedOperand> accessed_operands(Inst inst);
PointerAccess access_through(Inst inst, AccessedOperand operand);

/// Calls `visit(const PointerAccess&)` for each access of `inst`, the written one first. An operand that should be a
/// pointer but is not has its own error, and is skipped.
template <typename Visit>
void for_each_access(Inst inst, Visit visit) {
  for (const AccessedOperand operand : accessed_operands(inst))
    if (inst[operand.index].type().is_pointer()) visit(access_through(inst, operand));
}

/// The index of the parameter of `flag`: parameters follow the mask at `index` in the order of their bits.
Word memory_operand_index(Inst inst, Word index, Word flag);
/// The index of the operand that follows the mask at `index` and its parameters.
inline Word after_memory_operands(Inst inst, Word index) { return memory_operand_index(inst, index, 0); }

}  // namespace irvet::spirv
