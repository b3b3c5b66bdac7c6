#include "tosa/read/hex.h"

#include <algorithm>

#include "base/bytes.h"

namespace irvet::tosa {
namespace {

bool is_hex_digit(char c) { return (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'f'); }

/// Tests `Vectors` vectors at each of `Streams` places that are `stride` bytes apart.
template <std::size_t Width, std::size_t Vectors, std::size_t Streams = 1>
IRVET_ALWAYS_INLINE inline bool is_hex_block(const char* at, std::size_t stride = 0) {
  using Bytes = typename Lanes<Width>::Unsigned;
  using Signed = typename Lanes<Width>::Signed;
  Signed bad{};
  IRVET_UNROLL
  for (std::size_t i = 0; i < Streams * Vectors; ++i) {
    Bytes bytes;
    std::memcpy(&bytes, at + i / Vectors * stride + i % Vectors * sizeof bytes, sizeof bytes);
    // Adding to a character moves its range to the bottom of the signed bytes, where one comparison tests it.
    bad |= (Signed(bytes + (0x80 - '0')) > -128 + 9) & (Signed((bytes | 0x20) + (0x80 - 'a')) > -128 + 5);
  }
  std::uint64_t words[Width / 8] = {};
  std::memcpy(words, &bad, sizeof bad);
  std::uint64_t any = 0;
  IRVET_UNROLL
  for (const std::uint64_t word : words) any |= word;
  return any == 0;
}

template <std::size_t Width, std::size_t Vectors>
IRVET_ALWAYS_INLINE inline const char* skip_blocks(const char* at, const char* end) {
  constexpr std::ptrdiff_t kBlock = sizeof(typename Lanes<Width>::Unsigned) * Vectors;
  while (end - at >= kBlock && is_hex_block<Width, Vectors>(at)) at += kBlock;
  return at;
}

constexpr std::size_t kStreams = 4;
constexpr std::size_t kStreamBytes = std::size_t{64} << 10;
constexpr std::ptrdiff_t kChunkBytes = kStreams * kStreamBytes;

/// Memory is the limit on long strings, and reading several streams at once takes a third less time.
template <std::size_t Width>
IRVET_ALWAYS_INLINE inline const char* skip_chunks(const char* at, const char* end) {
  for (; end - at >= kChunkBytes; at += kChunkBytes)
    for (std::size_t offset = 0; offset < kStreamBytes; offset += 2 * sizeof(typename Lanes<Width>::Unsigned))
      if (!is_hex_block<Width, 2, kStreams>(at + offset, kStreamBytes)) return at;
  return at;
}

template <std::size_t Width>
IRVET_ALWAYS_INLINE inline const char* skip_vectors(const char* begin, const char* end) {
  const char* const at = skip_blocks<Width, 8>(begin, begin + std::min(end - begin, kChunkBytes));
  return at - begin < kChunkBytes ? at : skip_blocks<Width, 8>(skip_chunks<Width>(at, end), end);
}

IRVET_AVX2 const char* skip_vectors_avx2(const char* at, const char* end) { return skip_vectors<32>(at, end); }

}  // namespace

const char* skip_hex_digits(const char* begin, const char* end) {
  const char* at = IRVET_CPU_HAS_AVX2 ? skip_vectors_avx2(begin, end) : skip_vectors<16>(begin, end);
  at = skip_blocks<16, 1>(at, end);
  while (at != end && is_hex_digit(*at)) ++at;
  return at;
}

}  // namespace irvet::tosa
