#include "base/flat_vector.h"

#include <algorithm>
#include <new>

namespace irvet {

void FlatStorage::grow(std::size_t min_capacity, std::size_t item_bytes) {
  constexpr std::size_t kMinCapacity = 32;
  constexpr std::size_t kMaxCapacity = INT32_MAX;
  if (min_capacity > kMaxCapacity) throw std::bad_alloc();
  reallocate(std::min(std::max({min_capacity, 2 * capacity_, kMinCapacity}), kMaxCapacity), item_bytes);
}

// Shrinking, unlike `free`, does not lead glibc to put later blocks of this size on the heap, where growth copies them.
void FlatStorage::release(std::size_t item_bytes) {
  constexpr std::size_t kMaxKeptBytes = std::size_t{256} * 1024;
  clear();
  if (capacity_ * item_bytes > kMaxKeptBytes) reallocate(kMaxKeptBytes / item_bytes, item_bytes);
}

void FlatStorage::reallocate(std::size_t capacity, std::size_t item_bytes) {
  void* const moved = std::realloc(memory_, capacity * item_bytes);
  if (!moved) throw std::bad_alloc();
  memory_ = moved;
  capacity_ = capacity;
}

}  // namespace irvet
