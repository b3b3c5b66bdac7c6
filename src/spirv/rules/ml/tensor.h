// The rank and shape of an OpTypeTensorARM.
#pragma once

#include "spirv/module/module.h"

namespace irvet::spirv {

inline Operand rank_of(const Type& tensor) { return tensor.declaration()[1]; }

/// Only a tensor with a shape is a composite.
inline bool is_shaped_tensor(const Type& type) { return type.is(TypeKind::Tensor) && type.declaration()[2].exists(); }

/// The size of one dimension of a shaped tensor, or 0 if it is not a plain constant.
inline std::uint64_t extent_of(const Type& tensor, std::size_t dimension) {
  const Inst shape = tensor.declaration()[2].def();
  if (shape.op() == Op::ConstantCompositeReplicateEXT) return shape[0].constant().value_or(0);
  const bool lists_sizes = is_one_of(shape.op(), Op::ConstantComposite, Op::SpecConstantComposite);
  return lists_sizes ? shape[dimension].constant().value_or(0) : 0;
}

}  // namespace irvet::spirv
