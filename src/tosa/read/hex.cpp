#include "tosa/read/hex.h"

#include "base/bytes.h"

namespace irvet::tosa {
namespace {

constexpr std::ptrdiff_t kPrefetchDistance = 1024;

bool is_hex_digit(char c) { return (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'f'); }

// Adding to a character moves its range to the bottom of the signed bytes, where one comparison tests it.
template <std::size_t Width, std::size_t Vectors>
IRVET_ALWAYS_INLINE inline const char* skip_blocks(const char* at, const char* end) {
  using Bytes = typename Lanes<Width>::Unsigned;
  using Signed = typename Lanes<Width>::Signed;
  constexpr std::ptrdiff_t kBlock = sizeof(Bytes) * Vectors;
  for (; end - at >= kBlock; at += kBlock) {
    // Memory is the limit here, and the processor's own prefetching stops at the end of each page.
    if (end - at >= kPrefetchDistance + kBlock) {
      IRVET_UNROLL
      for (std::ptrdiff_t line = 0; line < kBlock; line += 64) prefetch(at + kPrefetchDistance + line);
    }
    Signed bad{};
    IRVET_UNROLL
    for (std::size_t i = 0; i < Vectors; ++i) {
      Bytes bytes;
      std::memcpy(&bytes, at + i * sizeof bytes, sizeof bytes);
      bad |= (Signed(bytes + (0x80 - '0')) > -128 + 9) & (Signed((bytes | 0x20) + (0x80 - 'a')) > -128 + 5);
    }
    std::uint64_t words[Width / 8] = {};
    std::memcpy(words, &bad, sizeof bad);
    std::uint64_t any = 0;
    IRVET_UNROLL
    for (const std::uint64_t word : words) any |= word;
    if (any != 0) break;
  }
  return at;
}

IRVET_AVX2 const char* skip_blocks_avx2(const char* at, const char* end) { return skip_blocks<32, 8>(at, end); }

}  // namespace

const char* skip_hex_digits(const char* begin, const char* end) {
  const char* at = IRVET_CPU_HAS_AVX2 ? skip_blocks_avx2(begin, end) : skip_blocks<16, 8>(begin, end);
  at = skip_blocks<16, 1>(at, end);
  while (at != end && is_hex_digit(*at)) ++at;
  return at;
}

}  // namespace irvet::tosa
