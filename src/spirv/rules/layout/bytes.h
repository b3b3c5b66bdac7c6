// Saturating arithmetic on sizes and offsets, as array lengths have 64 bits.
#pragma once

#include <cstdint>

namespace irvet::spirv {

using Bytes = std::uint64_t;
inline constexpr Bytes kMaxBytes = ~Bytes{0};

constexpr Bytes saturating_add(Bytes a, Bytes b) { return a > kMaxBytes - b ? kMaxBytes : a + b; }

constexpr Bytes saturating_multiply(Bytes a, Bytes b) { return b != 0 && a > kMaxBytes / b ? kMaxBytes : a * b; }

/// `alignment` is not 0.
constexpr Bytes round_up(Bytes size, Bytes alignment) {
  return saturating_add(size, (alignment - size % alignment) % alignment);
}

/// The base alignment of a vector of `count` components, each of `scalar` bytes.
constexpr Bytes vector_alignment(Bytes scalar, std::uint64_t count) {
  return scalar * (count > 2 ? 4 : count == 2 ? 2 : 1);
}

}  // namespace irvet::spirv
