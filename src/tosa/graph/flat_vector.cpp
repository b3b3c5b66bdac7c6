#include "tosa/graph/flat_vector.h"

#include <new>

namespace irvet::tosa {

void* grow_block(void* items, Id& capacity, std::size_t wanted, std::size_t item_size) {
  constexpr std::size_t kFewest = 16;
  constexpr std::size_t kMost = INT32_MAX;
  const std::size_t count = std::min(std::max({wanted, 2 * std::size_t{capacity}, kFewest}), kMost);
  void* const grown = count >= wanted ? std::realloc(items, count * item_size) : nullptr;
  if (!grown) throw std::bad_alloc();
  capacity = static_cast<Id>(count);
  return grown;
}

}  // namespace irvet::tosa
