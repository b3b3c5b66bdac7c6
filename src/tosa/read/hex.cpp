#include "tosa/read/hex.h"

#include "base/bytes.h"

namespace irvet::tosa {
namespace {

bool is_hex_digit(char c) { return (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'f'); }

template <std::size_t Width, std::size_t Vectors>
IRVET_ALWAYS_INLINE inline bool is_hex_block(const char* at) {
  using Bytes = typename Lanes<Width>::Unsigned;
  using Signed = typename Lanes<Width>::Signed;
  Signed bad{};
  IRVET_UNROLL
  for (std::size_t i = 0; i < Vectors; ++i) {
    Bytes bytes;
    std::memcpy(&bytes, at + i * sizeof bytes, sizeof bytes);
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

/// Long strings are memory-bound, and the hardware prefetcher does not look far enough ahead.
template <std::size_t Width>
IRVET_ALWAYS_INLINE inline const char* skip_vectors(const char* at, const char* end) {
  constexpr std::ptrdiff_t kBlock = sizeof(typename Lanes<Width>::Unsigned) * 8;
  constexpr std::ptrdiff_t kAhead = 12 << 10;
  for (; end - at >= kAhead + kBlock && is_hex_block<Width, 8>(at); at += kBlock) {
    IRVET_UNROLL
    for (std::ptrdiff_t line = 0; line < kBlock; line += 64) prefetch(at + kAhead + line);
  }
  return at;
}

IRVET_AVX2 const char* skip_vectors_avx2(const char* at, const char* end) { return skip_vectors<32>(at, end); }

}  // namespace

const char* skip_hex_digits(const char* begin, const char* end) {
  const char* at = IRVET_CPU_HAS_AVX2 ? skip_vectors_avx2(begin, end) : skip_vectors<16>(begin, end);
  constexpr std::ptrdiff_t kVector = sizeof(ByteVector);
  while (end - at >= kVector && is_hex_block<16, 1>(at)) at += kVector;
  while (at != end && is_hex_digit(*at)) ++at;
  return at;
}

}  // namespace irvet::tosa
