// Compares the types of two modules.
#pragma once

#include "vulkan/pipeline/stage.h"

namespace irvet::vulkan {

/// From best to worst.
enum class TypeMatch : std::uint8_t {
  Equivalent,
  LongerVector,  ///< equivalent, except that the type or a member is a vector with more components in the output
  Different,
};

/// What the budget does not cover counts as equivalent.
TypeMatch match_types(const Type& output, const Type& input, WorkBudget& budget, Word depth = 0);

}  // namespace irvet::vulkan
