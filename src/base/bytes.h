// Processing several bytes of text at a time.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include "base/platform.h"

namespace irvet {

template <typename Word>
constexpr Word load_word(const char* bytes) {
  std::array<char, sizeof(Word)> copy;
  std::char_traits<char>::copy(copy.data(), bytes, copy.size());
  return std::bit_cast<Word>(copy);
}

/// Uniquely identifies a text of up to 8 bytes among those of its size. For a longer text, it is the last 8 bytes.
IRVET_ALWAYS_INLINE constexpr std::uint64_t last_word(std::string_view text) {
  const char* const bytes = text.data();
  const std::size_t size = text.size();
  if (size >= 8) return load_word<std::uint64_t>(bytes + size - 8);
  if (size >= 4)
    return std::uint64_t{load_word<std::uint32_t>(bytes)} << 32 | load_word<std::uint32_t>(bytes + size - 4);
  if (size >= 2)
    return std::uint64_t{load_word<std::uint16_t>(bytes)} << 16 | load_word<std::uint16_t>(bytes + size - 2);
  return size == 0 ? 0 : load_word<std::uint8_t>(bytes);
}

/// Names are short, so this is faster than calling memcmp.
IRVET_ALWAYS_INLINE constexpr bool is_same_text(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  for (std::size_t at = 0; at + 8 < b.size(); at += 8)
    if (load_word<std::uint64_t>(a.data() + at) != load_word<std::uint64_t>(b.data() + at)) return false;
  return last_word(a) == last_word(b);
}

/// An index into a cache or fixed table of `Slots` entries. Use it only where deliberate collisions are cheap.
template <std::size_t Slots>
constexpr std::size_t slot_for(std::uint64_t key) {
  static_assert(std::has_single_bit(Slots));
  return key * 0x9E3779B97F4A7C15 >> (64 - std::countr_zero(Slots));
}

template <std::size_t Slots>
IRVET_ALWAYS_INLINE constexpr std::size_t slot_for(std::string_view text) {
  std::uint64_t key = text.size();
  for (std::size_t at = 0; at + 8 < text.size(); at += 8)
    key = std::rotl(key, 23) + load_word<std::uint64_t>(text.data() + at);
  return slot_for<Slots>(key ^ last_word(text));
}

constexpr std::uint32_t swap_bytes(std::uint32_t word) {
  return word << 24 | (word & 0xFF00) << 8 | (word >> 8 & 0xFF00) | word >> 24;
}

/// One vector register: SSE2's on x86-64, and Neon's on AArch64.
using ByteVector = Lanes<16>::Unsigned;

/// Like std::count, but a vector at a time.
inline std::size_t count_bytes(std::string_view text, char wanted) {
  constexpr std::size_t kStep = 4 * sizeof(ByteVector);
  constexpr int kMaxSteps = 63;  // before a lane could overflow
  std::size_t count = 0;
  while (text.size() >= kStep) {
    ByteVector sums{};
    for (int step = 0; step < kMaxSteps && text.size() >= kStep; ++step, text.remove_prefix(kStep)) {
      IRVET_UNROLL
      for (std::size_t at = 0; at < kStep; at += sizeof sums) {
        ByteVector bytes;
        std::memcpy(&bytes, text.data() + at, sizeof bytes);
        sums += ByteVector(bytes == static_cast<std::uint8_t>(wanted)) & 1;
      }
    }
    for (const std::uint8_t sum : std::bit_cast<std::array<std::uint8_t, sizeof sums>>(sums)) count += sum;
  }
  for (const char byte : text) count += byte == wanted ? 1 : 0;
  return count;
}

}  // namespace irvet
