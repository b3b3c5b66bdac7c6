// The vector for tables that grow with the input.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

#include "base/platform.h"

namespace irvet {

/// A FlatVector's untyped storage. It has fewer than 2^31 items, so the top bit of an index is free.
class FlatStorage {
 public:
  FlatStorage() = default;
  FlatStorage(FlatStorage&& other) noexcept
      : memory_(std::exchange(other.memory_, nullptr)),
        size_(std::exchange(other.size_, 0)),
        capacity_(std::exchange(other.capacity_, 0)) {}
  ~FlatStorage() { std::free(memory_); }

  std::uint32_t size() const { return static_cast<std::uint32_t>(size_); }
  bool empty() const { return size_ == 0; }
  void clear() { size_ = 0; }
  void pop_back() { --size_; }
  /// Keeps the first `count` items.
  void truncate(std::size_t count) { size_ = count; }

 protected:
  /// Throws std::bad_alloc.
  IRVET_COLD void grow(std::size_t min_capacity, std::size_t item_bytes);
  void release(std::size_t item_bytes);
  void reset_to_zero(std::size_t count, std::size_t item_bytes);

  void* memory_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;

 private:
  void reallocate(std::size_t capacity, std::size_t item_bytes);
};

/// A vector of plain data that grows by `realloc`. That moves the pages of a large block rather than copying them, so
/// the items are never in memory twice.
template <typename T>
class FlatVector : public FlatStorage {
 public:
  T* data() { return static_cast<T*>(memory_); }
  const T* data() const { return static_cast<const T*>(memory_); }
  T* begin() { return data(); }
  T* end() { return data() + size_; }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size_; }
  // Through a span, whose bounds are checked in builds with the standard library's assertions.
  T& operator[](std::size_t index) { return std::span(data(), size_)[index]; }
  const T& operator[](std::size_t index) const { return std::span(data(), size_)[index]; }
  T& back() { return (*this)[size_ - 1]; }
  const T& front() const { return (*this)[0]; }
  const T& back() const { return (*this)[size_ - 1]; }

  void push_back(T item) {
    static_assert(std::is_trivially_copy_constructible_v<T> && std::is_trivially_destructible_v<T>);
    reserve(size_ + 1);
    std::construct_at(end(), item);
    ++size_;
  }
  /// Like `push_back`, but returns the index of `item`.
  std::uint32_t add(T item) {
    push_back(item);
    return size() - 1;
  }
  IRVET_NOINLINE void resize(std::size_t count, T filler = T()) {
    reserve(count);
    if (count > size_) std::uninitialized_fill(end(), data() + count, filler);
    size_ = count;
  }
  /// As `resize`, but the caller must write the new items before it reads them.
  void resize_for_overwrite(std::size_t count) {
    reserve(count);
    size_ = count;
  }
  /// Replaces the items with `count` copies of `filler`.
  void reset(std::size_t count, T filler = T()) {
    clear();
    resize(count, filler);
  }
  /// As `reset`, for a type whose default value is all zero bytes.
  void reset_to_zero(std::size_t count) { FlatStorage::reset_to_zero(count, sizeof(T[1])); }
  template <typename Test>
  void erase_if(Test test) {
    truncate(static_cast<std::size_t>(std::remove_if(begin(), end(), test) - begin()));
  }
  /// Moves the items from `first` on to the end of another vector.
  void move_tail(std::size_t first, FlatVector& other) {
    for (const T& item : std::span(*this).subspan(first)) other.push_back(item);
    truncate(first);
  }
  /// Empties the vector, and shrinks its memory if it is large.
  void release() { FlatStorage::release(sizeof(T[1])); }

 private:
  void reserve(std::size_t count) {
    if (count > capacity_) [[unlikely]]
      grow(count, sizeof(T[1]));
  }
};

}  // namespace irvet
