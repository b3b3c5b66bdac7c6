// The operands of a cooperative matrix type.
#pragma once

#include <optional>

#include "spirv/module/module.h"

namespace irvet::spirv {

struct MatrixShape {
  explicit MatrixShape(const Type& type)
      : scope(type.declaration()[1]),
        rows(type.declaration()[2]),
        columns(type.declaration()[3]),
        use(type.declaration()[4]) {}

  /// Nothing for an NV matrix, or if the use is a specialisation constant.
  std::optional<CooperativeMatrixUse> known_use() const {
    const std::optional<std::uint64_t> value = use.constant();
    return value ? std::optional(static_cast<CooperativeMatrixUse>(*value)) : std::nullopt;
  }

  Operand scope;
  Operand rows;
  Operand columns;
  Operand use;
};

/// Whether two operands are constants with different values, regardless of specialisation.
inline bool surely_differ(Operand a, Operand b) {
  return a.id() != b.id() && a.constant() && b.constant() && a.constant() != b.constant();
}

}  // namespace irvet::spirv
