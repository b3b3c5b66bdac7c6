// The flat tables that a module is made of.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/flat_vector.h"

namespace irvet::tint {

template <typename Handle>
constexpr std::uint32_t index_of(Handle handle) {
  return static_cast<std::uint32_t>(handle);
}

/// Neighbouring entries of a table, or bytes of a text.
struct Range {
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  std::uint32_t end() const { return first + count; }
  bool empty() const { return count == 0; }
};

template <typename T>
std::span<const T> slice(const FlatVector<T>& entries, Range range) {
  return {entries.data() + range.first, range.count};
}

/// The entries from `first` to the last.
template <typename Container>
Range range_since(const Container& entries, std::size_t first) {
  return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(entries.size() - first)};
}

/// Neighbouring handles, to loop over.
template <typename Handle>
class Handles {
 public:
  struct Iterator {
    std::uint32_t index;
    Handle operator*() const { return Handle{index}; }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };

  Handles() = default;
  explicit Handles(Range range) : range_(range) {}
  Iterator begin() const { return {range_.first}; }
  Iterator end() const { return {range_.end()}; }
  Handle operator[](std::size_t index) const { return Handle{range_.first + static_cast<std::uint32_t>(index)}; }
  std::uint32_t size() const { return range_.count; }
  bool empty() const { return range_.empty(); }

 private:
  Range range_;
};

/// An array that only its own kind of handle indexes.
template <typename Handle, typename Entry>
class Table {
 public:
  Entry& operator[](Handle handle) { return entries_[index_of(handle)]; }
  const Entry& operator[](Handle handle) const { return entries_[index_of(handle)]; }
  Handle add(const Entry& entry) {
    entries_.push_back(entry);
    return Handle{size() - 1};
  }
  std::uint32_t size() const { return static_cast<std::uint32_t>(entries_.size()); }
  /// All but handle 0, which stands for nothing.
  Handles<Handle> handles() const { return since(1); }
  Handles<Handle> since(std::uint32_t first) const { return Handles<Handle>(range_since(entries_, first)); }
  void reset(std::size_t count) { entries_.reset(count); }
  /// Removes the entries from `first` on.
  void truncate(Handle first) { entries_.truncate(index_of(first)); }
  void release() { entries_.release(); }

 private:
  FlatVector<Entry> entries_;
};

}  // namespace irvet::tint
