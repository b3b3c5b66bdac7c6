#include "tosa/read/hex.h"

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace irvet::tosa {
namespace {

bool is_hex_digit(char c) { return (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'f'); }

// Written with the compiler's vector types, which become SSE2, AVX2 or NEON.
// Adding to a character moves its range to the bottom of the signed bytes, where one comparison tests it.
template <std::size_t Width, std::size_t Vectors>
[[gnu::always_inline]] inline const char* skip_blocks(const char* at, const char* end) {
  using Bytes [[gnu::vector_size(Width)]] = std::uint8_t;
  using Signed [[gnu::vector_size(Width)]] = std::int8_t;
  constexpr std::ptrdiff_t kBlock = Width * Vectors;
  for (; end - at >= kBlock; at += kBlock) {
    Signed bad{};
#pragma GCC unroll 8
    for (std::size_t i = 0; i < Vectors; ++i) {
      Bytes bytes;
      std::memcpy(&bytes, at + i * Width, Width);
      bad |= (reinterpret_cast<Signed>(bytes + (0x80 - '0')) > -128 + 9) &
             (reinterpret_cast<Signed>((bytes | 0x20) + (0x80 - 'a')) > -128 + 5);
    }
    std::uint64_t words[Width / 8];
    std::memcpy(words, &bad, Width);
    std::uint64_t any = 0;
#pragma GCC unroll 4
    for (const std::uint64_t word : words) any |= word;
    if (any != 0) break;
  }
  return at;
}

#if defined(__x86_64__)
[[gnu::target("avx2")]] const char* skip_blocks_avx2(const char* at, const char* end) {
  return skip_blocks<32, 8>(at, end);
}
#endif

const char* skip_long_run(const char* at, const char* end) {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2")) return skip_blocks_avx2(at, end);
#endif
  return skip_blocks<16, 8>(at, end);
}

}  // namespace

const char* skip_hex_digits(const char* begin, const char* end) {
  const char* at = skip_blocks<16, 1>(skip_long_run(begin, end), end);
  while (at != end && is_hex_digit(*at)) ++at;
  return at;
}

}  // namespace irvet::tosa
