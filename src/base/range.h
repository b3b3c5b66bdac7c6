// A run of positions in a table.
#pragma once

#include <cstdint>
#include <span>

namespace irvet {

/// Consecutive rows of a table, or bytes of a text.
struct Range {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  static Range with_size(std::uint32_t first, std::size_t count) {
    return {first, first + static_cast<std::uint32_t>(count)};
  }

  std::uint32_t size() const { return end - begin; }
  bool empty() const { return begin == end; }
  template <typename Table>
  auto of(Table& table) const {
    return std::span(table.data() + begin, size());
  }
};

/// The rows of `table` from `first` to the last.
template <typename Table>
Range range_since(const Table& table, std::size_t first) {
  return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(table.size())};
}

}  // namespace irvet
