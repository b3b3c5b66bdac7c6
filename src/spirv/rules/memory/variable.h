// One view of OpVariable and OpUntypedVariableKHR.
#pragma once

#include "spirv/module/module.h"

namespace irvet::spirv {

struct Variable {
  explicit Variable(Inst declaration)
      : inst(declaration),
        storage(inst[0].as<StorageClass>()),
        type(is_untyped() ? inst[1].as_type() : inst.type().element()) {}

  bool is_untyped() const { return inst.op() == Op::UntypedVariableKHR; }
  Operand name() const { return inst.result(); }
  Operand initializer() const { return inst[is_untyped() ? 2 : 1]; }
  Decorations decorations() const { return inst.module().decorations(inst.id()); }

  Inst inst;
  StorageClass storage;
  const Type& type;  ///< its data type; none for an untyped variable that does not say
};

inline bool is_builtin_variable(Inst inst, BuiltIn builtin) {
  if (!is_variable(inst.op())) return false;
  const Decorated* decoration = inst.module().decorations(inst.id()).find(Decoration::BuiltIn);
  return decoration && decoration->parameter().as<BuiltIn>() == builtin;
}

inline bool is_heap(Inst inst) {
  return is_builtin_variable(inst, BuiltIn::ResourceHeapEXT) || is_builtin_variable(inst, BuiltIn::SamplerHeapEXT);
}

inline bool is_decorated(const Type& type, Decoration decoration) {
  return type && type.declaration().module().decorations(type.id()).has(decoration);
}

/// Whether `type` is a struct with Block or BufferBlock.
inline bool is_any_block(const Type& type) {
  return type.is(TypeKind::Struct) &&
         (is_decorated(type, Decoration::Block) || is_decorated(type, Decoration::BufferBlock));
}

inline bool is_block_array(const Type& type) { return type.is_any_array() && is_any_block(type.element()); }

}  // namespace irvet::spirv
