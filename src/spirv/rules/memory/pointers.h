// Queries on pointers that the memory rules share.
#pragma once

#include "base/platform.h"
#include "spirv/check/checker.h"

namespace irvet::spirv {

inline bool has_logical_pointers(const Module& module) {
  return is_one_of(module.addressing_model, AddressingModel::Logical, AddressingModel::PhysicalStorageBuffer64);
}

inline bool is_logical_pointer(const Module& module, const Type& type) {
  return type.is_pointer() && type.storage != StorageClass::PhysicalStorageBuffer && has_logical_pointers(module);
}

/// Whether the flags lift the limits on logical pointers.
inline bool relaxes_pointers(const Checker& checker) {
  return checker.options().relax_logical_pointer || checker.options().before_hlsl_legalization;
}

/// Whether a logical pointer that this opcode returns is a variable pointer.
constexpr bool returns_variable_pointer(Op op) {
  return is_one_of(op, Op::Select, Op::Phi, Op::FunctionCall, Op::PtrAccessChain, Op::UntypedPtrAccessChainKHR,
                   Op::Load, Op::ConstantNull);
}

/// The capability that lets a pointer into `storage` be a variable pointer, if any does.
constexpr std::optional<Capability> variable_pointer_capability(StorageClass storage) {
  if (storage == StorageClass::StorageBuffer) return Capability::VariablePointersStorageBuffer;
  if (storage == StorageClass::Workgroup) return Capability::VariablePointers;
  return std::nullopt;
}

inline bool allows_variable_pointers(const Module& module, StorageClass storage) {
  const std::optional<Capability> capability = variable_pointer_capability(storage);
  return capability && module.has(*capability);
}

/// Says what would allow variable pointers into `storage`.
Finding help_variable_pointers(Finding finding, StorageClass storage);

/// Reports if `inst` returns a logical pointer, and so a variable pointer, where those are not allowed.
IRVET_NOINLINE void check_variable_pointer_result(Checker& checker, Inst inst);

/// Whether a logical pointer that this opcode returns is derived from a variable, and so is not a variable pointer.
constexpr bool returns_fixed_pointer(Op op) {
  return is_one_of(op, Op::AccessChain, Op::Variable) ||
         is_one_of(op, Op::InBoundsAccessChain, Op::FunctionParameter, Op::CopyObject, Op::UntypedVariableKHR,
                   Op::UntypedAccessChainKHR, Op::UntypedInBoundsAccessChainKHR, Op::ImageTexelPointer,
                   Op::UntypedImageTexelPointerEXT, Op::RawAccessChainNV, Op::AllocateNodePayloadsAMDX,
                   Op::BufferPointerEXT);
}

IRVET_COLD IRVET_NOINLINE void report_non_pointer(Checker& checker, Operand pointer);
IRVET_NOINLINE void check_pointer_source(Checker& checker, Operand pointer);

/// Reports unless memory can be accessed through `pointer`. Returns false if it is not a pointer.
inline bool check_dereference(Checker& checker, Operand pointer) {
  const Definition& source = pointer.definition();
  if (!source.type->is_pointer() || source.kind == IdKind::Type) {
    report_non_pointer(checker, pointer);
    return false;
  }
  if (checker.module.addressing_model == AddressingModel::Logical && !returns_fixed_pointer(source.op)) [[unlikely]]
    check_pointer_source(checker, pointer);
  return true;
}

/// One view of the eight access chains.
struct Chain {
  explicit Chain(Inst chain) : inst(chain) {}

  bool is_untyped() const { return is_untyped_access_chain(inst.op()); }
  bool has_element() const {
    return is_one_of(inst.op(), Op::PtrAccessChain, Op::InBoundsPtrAccessChain, Op::UntypedPtrAccessChainKHR,
                     Op::UntypedInBoundsPtrAccessChainKHR);
  }
  Operand base() const { return inst[is_untyped() ? 1 : 0]; }
  Operand element() const { return inst[is_untyped() ? 2 : 1]; }
  Operands indexes() const { return inst.operands(1 + std::size_t{is_untyped()} + std::size_t{has_element()}); }
  /// The type that the indexes select from.
  const Type& base_type() const { return is_untyped() ? inst[0].as_type() : inst[0].type().element(); }

  Inst inst;
};

inline bool is_access_chain(Op op) { return is_typed_access_chain(op) || is_untyped_access_chain(op); }

/// What `index` selects in `composite`; no type if it selects nothing.
inline const Type& indexed_type(const Type& composite, Operand index) {
  if (composite.is(TypeKind::Struct)) return composite.member(index.constant().value_or(composite.count));
  const bool has_elements =
      is_one_of(composite.kind, TypeKind::Vector, TypeKind::Matrix, TypeKind::CooperativeMatrix) ||
      composite.is_any_array() || composite.op() == Op::TypeNodePayloadArrayAMDX;
  return has_elements ? composite.element() : kNoType;
}

/// The instruction that `pointer` is derived from by access chains and copies.
Inst origin_of(Checker& checker, Operand pointer);

}  // namespace irvet::spirv
