// What the rules of memory ask of a pointer.
#pragma once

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

/// Whether a logical pointer that this opcode yields is a variable pointer.
constexpr bool yields_variable_pointer(Op op) {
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

/// Reports if `inst` yields a logical pointer, which makes that a variable pointer, where there can be none.
void check_variable_pointer_result(Checker& checker, Inst inst);

/// Reports unless `pointer` is a pointer that memory can be accessed through. Returns false if it is no pointer.
bool check_dereference(Checker& checker, Operand pointer);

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
  /// The type that the indexes walk.
  const Type& base_type() const { return is_untyped() ? inst[0].as_type() : inst[0].type().element(); }

  Inst inst;
};

inline bool is_access_chain(Op op) { return is_typed_access_chain(op) || is_untyped_access_chain(op); }

/// What `index` selects in `composite`; no type if it selects nothing.
inline const Type& indexed_type(const Type& composite, Operand index) {
  if (composite.is(TypeKind::Struct)) return composite.member(index.constant().value_or(composite.count));
  const bool has_elements = composite.is_any_array() || composite.op() == Op::TypeNodePayloadArrayAMDX ||
                            is_one_of(composite.kind, TypeKind::Vector, TypeKind::Matrix, TypeKind::CooperativeMatrix);
  return has_elements ? composite.element() : kNoType;
}

/// The instruction that `pointer` is derived from by access chains and copies.
Inst origin_of(Checker& checker, Operand pointer);

}  // namespace irvet::spirv
