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

// The pages of a large new block take no memory until they are written.
void FlatStorage::reset_to_zero(std::size_t count, std::size_t item_bytes) {
  if (count > capacity_) {
    void* const zeroed = std::calloc(count, item_bytes);
    if (!zeroed) throw std::bad_alloc();
    std::free(std::exchange(memory_, zeroed));
    capacity_ = count;
  } else {
    std::fill_n(static_cast<unsigned char*>(memory_), count * item_bytes, 0);
  }
  size_ = count;
}

void FlatStorage::reallocate(std::size_t capacity, std::size_t item_bytes) {
  void* const moved = std::realloc(memory_, capacity * item_bytes);
  if (!moved) throw std::bad_alloc();
  memory_ = moved;
  capacity_ = capacity;
}

}  // namespace irvet
