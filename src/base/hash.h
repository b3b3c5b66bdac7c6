// Hashes for tables whose keys come from the input.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "base/bytes.h"
#include "base/platform.h"

namespace irvet {

/// Differs from run to run, so that an input cannot choose keys that collide.
struct HashSeed {
  HashSeed() noexcept;
  std::uint64_t first;
  std::uint64_t second;
};
IRVET_HIDDEN extern const HashSeed kHashSeed;

inline std::uint64_t mix(std::uint64_t a, std::uint64_t b) {
  return folded_multiply(a ^ kHashSeed.first, b ^ kHashSeed.second);
}

IRVET_ALWAYS_INLINE inline std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t hash = 0) {
  hash = std::rotl(hash, 32) ^ bytes.size();
  for (std::size_t at = 0; at + 8 < bytes.size(); at += 8)
    hash = mix(hash, load_word<std::uint64_t>(bytes.data() + at));
  // One round spreads neighbouring keys badly under some seeds.
  return mix(mix(hash, last_word(bytes)), 0);
}

}  // namespace irvet
