#include "vulkan/pipeline/type_match.h"

#include <algorithm>

#include "spirv/rules/types/sizes.h"

namespace irvet::vulkan {
namespace {

TypeMatch equivalent_if(bool condition) { return condition ? TypeMatch::Equivalent : TypeMatch::Different; }

TypeMatch match_members(const Type& output, const Type& input, WorkBudget& budget, Word depth) {
  TypeMatch match = equivalent_if(output.count == input.count);
  for (Word member = 0; member < input.count && match != TypeMatch::Different && !budget.is_exhausted(); ++member)
    match = std::max(match, match_types(output.member(member), input.member(member), budget, depth + 1));
  return match;
}

}  // namespace

TypeMatch match_types(const Type& output, const Type& input, WorkBudget& budget, Word depth) {
  if (!budget.spend(1, depth)) return TypeMatch::Equivalent;
  if (output.kind != input.kind) return TypeMatch::Different;
  switch (input.kind) {
    case TypeKind::Int:
    case TypeKind::Float:  // the operand is the signedness, or the encoding
      return equivalent_if(output.width == input.width && output.traits == input.traits &&
                           output.declaration()[1].word() == input.declaration()[1].word());
    case TypeKind::Struct: return match_members(output, input, budget, depth);
    case TypeKind::Vector:
    case TypeKind::Matrix:
    case TypeKind::Array: {
      const TypeMatch element = match_types(output.element(), input.element(), budget, depth + 1);
      if (sizes_differ(output.count, input.count))
        return std::max(element, input.is(TypeKind::Vector) && output.count > input.count ? TypeMatch::LongerVector
                                                                                          : TypeMatch::Different);
      return element == TypeMatch::LongerVector && input.element().is(TypeKind::Vector) ? TypeMatch::Different
                                                                                        : element;
    }
    default: return equivalent_if(output.storage == input.storage);
  }
}

}  // namespace irvet::vulkan
