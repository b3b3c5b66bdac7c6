// The flat tables that a module is made of.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/flat_vector.h"
#include "base/range.h"

namespace irvet::tint {

template <typename Handle>
constexpr std::uint32_t index_of(Handle handle) {
  return static_cast<std::uint32_t>(handle);
}

/// A range of consecutive handles.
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
  Iterator begin() const { return {range_.begin}; }
  Iterator end() const { return {range_.end}; }
  Handle operator[](std::size_t index) const { return Handle{range_.begin + static_cast<std::uint32_t>(index)}; }
  std::uint32_t size() const { return range_.size(); }
  bool empty() const { return range_.empty(); }

 private:
  Range range_;
};

/// An array indexed by one handle type.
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
  /// All handles except 0, which means "none".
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
