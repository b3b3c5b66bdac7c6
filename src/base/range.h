// A run of positions in a table.
#pragma once

#include <cstdint>
#include <span>

namespace irvet {

/// Consecutive rows of a table, or bytes of a text.
struct Range {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  std::uint32_t size() const { return end - begin; }
  bool empty() const { return begin == end; }
  template <typename Table>
  auto of(const Table& table) const {
    return std::span(table.data() + begin, size());
  }
};

}  // namespace irvet
