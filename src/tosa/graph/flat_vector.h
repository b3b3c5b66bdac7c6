// A vector for tables that grow with the input.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

namespace irvet::tosa {

/// A position in a table. No table has 2^31 rows, so the top bit is free for a flag.
using Id = std::uint32_t;
inline constexpr Id kNoId = UINT32_MAX;

/// Gives `items` room for at least `wanted` of `item_size` bytes, and updates `capacity`. Throws std::bad_alloc.
void* grow_block(void* items, Id& capacity, std::size_t wanted, std::size_t item_size);

/// It grows with realloc, which moves the pages of a large block. So unlike std::vector, it never holds two copies.
template <typename T>
class FlatVector {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  FlatVector() = default;
  FlatVector(FlatVector&& other) noexcept
      : items_(std::exchange(other.items_, nullptr)),
        size_(std::exchange(other.size_, 0)),
        capacity_(std::exchange(other.capacity_, 0)) {}
  FlatVector& operator=(FlatVector&&) = delete;
  ~FlatVector() { std::free(static_cast<void*>(items_)); }

  Id size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* data() { return items_; }
  const T* data() const { return items_; }
  T* begin() { return items_; }
  const T* begin() const { return items_; }
  T* end() { return items_ + size_; }
  const T* end() const { return items_ + size_; }
  T& operator[](std::size_t index) { return items_[index]; }
  const T& operator[](std::size_t index) const { return items_[index]; }
  T& back() { return items_[size_ - 1]; }

  /// Returns the position of `item`.
  Id push_back(T item) {
    reserve(std::size_t{size_} + 1);
    std::construct_at(end(), item);
    return size_++;
  }
  void pop_back() { --size_; }
  void clear() { size_ = 0; }
  void resize(std::size_t size, T filler = {}) {
    reserve(size);
    if (size > size_) std::uninitialized_fill(end(), items_ + size, filler);
    size_ = static_cast<Id>(size);
  }

 private:
  void reserve(std::size_t wanted) {
    if (wanted > capacity_)
      items_ = static_cast<T*>(grow_block(static_cast<void*>(items_), capacity_, wanted, sizeof(T[1])));
  }

  T* items_ = nullptr;
  Id size_ = 0;
  Id capacity_ = 0;
};

}  // namespace irvet::tosa
