// Evaluates the operations of OpSpecConstantOp on scalars.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "spirv/grammar/numbers.h"
#include "spirv/module/type.h"

namespace irvet::spirv {

struct ScalarResult {
  std::optional<std::uint64_t> bits;  ///< empty if the result is unknown or undefined
  std::string_view why_undefined;     ///< such as "divides by zero"
};

/// `a` has the type `operand`. `b` is unused by a unary operation. Bits above the width of `result` may be set.
ScalarResult fold_scalars(Op op, const Type& result, const Type& operand, std::uint64_t a, std::uint64_t b);

NumberType number_type_of(const Type& scalar);

}  // namespace irvet::spirv
