#include "tint/ir/list.h"

#include <new>

namespace irvet::tint {

void ListStorage::grow(std::size_t least_capacity, std::size_t entry_bytes) {
  constexpr std::size_t kFirstCapacity = 32;
  reallocate(std::max({least_capacity, 2 * capacity_, kFirstCapacity}), entry_bytes);
}

// Shrinking, unlike `free`, does not lead glibc to put later blocks of this size on the heap, where growth copies them.
void ListStorage::release(std::size_t entry_bytes) {
  constexpr std::size_t kMostKeptBytes = std::size_t{256} * 1024;
  clear();
  if (capacity_ * entry_bytes > kMostKeptBytes) reallocate(kMostKeptBytes / entry_bytes, entry_bytes);
}

void ListStorage::reallocate(std::size_t capacity, std::size_t entry_bytes) {
  void* const moved = std::realloc(memory_, capacity * entry_bytes);
  if (!moved) throw std::bad_alloc();
  memory_ = moved;
  capacity_ = capacity;
}

}  // namespace irvet::tint
