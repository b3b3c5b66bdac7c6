// The growing array that holds whatever grows with the input.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <span>
#include <type_traits>
#include <utility>

namespace irvet::tint {

/// The memory of a List, whatever its entries are.
class ListStorage {
 public:
  ListStorage() = default;
  ListStorage(ListStorage&& other) noexcept
      : memory_(std::exchange(other.memory_, nullptr)),
        size_(std::exchange(other.size_, 0)),
        capacity_(std::exchange(other.capacity_, 0)) {}
  ~ListStorage() { std::free(memory_); }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  void clear() { size_ = 0; }

 protected:
  [[gnu::cold]] void grow(std::size_t least_capacity, std::size_t entry_bytes);
  void release(std::size_t entry_bytes);

  void* memory_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;

 private:
  void reallocate(std::size_t capacity, std::size_t entry_bytes);
};

/// A vector of plain data that grows by `realloc`. That moves the pages of a large block rather than copying them, so
/// the entries are never held twice, and room that is not used yet takes no memory.
template <typename T>
class List : public ListStorage {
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
  const T& back() const { return (*this)[size_ - 1]; }

  void push_back(T entry) {
    static_assert(std::is_trivially_copy_constructible_v<T> && std::is_trivially_destructible_v<T>);
    reserve(size_ + 1);
    data()[size_++] = entry;
  }
  void pop_back() { --size_; }
  /// Keeps the first `count` entries.
  void truncate(std::size_t count) { size_ = count; }
  /// Adds empty entries until there are `count`.
  [[gnu::noinline]] void extend(std::size_t count) {
    reserve(count);
    std::fill(end(), data() + count, T{});
    size_ = count;
  }
  /// Replaces the entries with `count` empty ones.
  void reset(std::size_t count) {
    clear();
    extend(count);
  }
  /// Moves the entries from `first` on to the end of another list.
  void move_tail(std::size_t first, List& other) {
    for (const T& entry : std::span(*this).subspan(first)) other.push_back(entry);
    truncate(first);
  }
  /// Empties the list, and gives its memory back if that is much.
  void release() { ListStorage::release(sizeof(T)); }

 private:
  void reserve(std::size_t count) {
    if (count > capacity_) [[unlikely]]
      grow(count, sizeof(T));
  }
};

}  // namespace irvet::tint
