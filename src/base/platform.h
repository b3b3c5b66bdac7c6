// Every compiler extension that irvet uses, each with a fallback in standard C++. IRVET_PORTABLE selects the fallbacks.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#if defined(__GNUC__) && !defined(IRVET_PORTABLE)
#define IRVET_HAS_GNU_EXTENSIONS 1
#define IRVET_GNU(...) [[using gnu: __VA_ARGS__]]
#define IRVET_UNROLL _Pragma("GCC unroll 8")
#else
#define IRVET_HAS_GNU_EXTENSIONS 0
#define IRVET_GNU(...)
#define IRVET_UNROLL
#endif

#define IRVET_ALWAYS_INLINE IRVET_GNU(always_inline)
#define IRVET_NOINLINE IRVET_GNU(noinline)
#define IRVET_FLATTEN IRVET_GNU(flatten)
#define IRVET_COLD IRVET_GNU(cold)
#define IRVET_PURE IRVET_GNU(pure)
/// Initialises a global before the program's own, whose constructors may already check modules.
#define IRVET_INITIALIZE_FIRST IRVET_GNU(init_priority(101))

/// On a global's declaration: it is defined in this library, so no indirection is needed.
#ifdef __ELF__
#define IRVET_HIDDEN IRVET_GNU(visibility("hidden"))
#else
#define IRVET_HIDDEN
#endif

// GCC does not align the stack for AVX on Windows.
#if IRVET_HAS_GNU_EXTENSIONS && defined(__x86_64__) && defined(__ELF__)
#define IRVET_AVX2 IRVET_GNU(target("avx2"))
#define IRVET_CPU_HAS_AVX2 __builtin_cpu_supports("avx2")
#else
#define IRVET_AVX2
#define IRVET_CPU_HAS_AVX2 false
#endif

#if IRVET_HAS_GNU_EXTENSIONS && defined(__SIZEOF_INT128__)
#define IRVET_HAS_INT128 1
#else
#define IRVET_HAS_INT128 0
#include "base/soft_int128.h"
#endif

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

namespace irvet {

#if IRVET_HAS_INT128
using Int128 = __int128_t;
#else
using Int128 = SoftInt128;
#endif

/// The two halves of the 128-bit product, combined with XOR.
inline std::uint64_t folded_multiply(std::uint64_t a, std::uint64_t b) {
#if IRVET_HAS_INT128
  const __uint128_t product = __uint128_t{a} * b;
#else
  const Int128 product = Int128{a} * b;
#endif
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

/// `Width` bytes, whose operators become SSE2, AVX2 or Neon instructions. The fallback has one lane.
template <std::size_t Width>
struct Lanes {
#if IRVET_HAS_GNU_EXTENSIONS
  using Unsigned IRVET_GNU(vector_size(Width)) = std::uint8_t;
  using Signed IRVET_GNU(vector_size(Width)) = std::int8_t;
  using Words IRVET_GNU(vector_size(Width)) = std::uint64_t;
#else
  using Unsigned = std::uint8_t;
  using Signed = std::int8_t;
#endif
};

/// The index of the first lane in which a comparison of `Lanes<16>` holds, or the number of lanes.
template <typename Mask>
IRVET_ALWAYS_INLINE inline std::size_t first_true_lane(Mask mask) {
  static_assert(std::endian::native == std::endian::little);
#if IRVET_HAS_GNU_EXTENSIONS
  const auto words = reinterpret_cast<Lanes<16>::Words>(mask);
  if (words[0] != 0) return static_cast<std::size_t>(std::countr_zero(words[0])) / 8;
  return words[1] != 0 ? 8 + static_cast<std::size_t>(std::countr_zero(words[1])) / 8 : 16;
#else
  return mask ? 0 : 1;
#endif
}

/// A hint that the cache line at `address` will be read.
IRVET_ALWAYS_INLINE inline void prefetch([[maybe_unused]] const void* address) {
#if IRVET_HAS_GNU_EXTENSIONS
  __builtin_prefetch(address);
#endif
}

/// Like `bytes.rfind(wanted)`.
inline std::size_t find_last(std::string_view bytes, char wanted) {
#if IRVET_HAS_GNU_EXTENSIONS && defined(__GLIBC__)
  const void* found = memrchr(bytes.data(), wanted, bytes.size());
  return found ? static_cast<std::size_t>(static_cast<const char*>(found) - bytes.data()) : std::string_view::npos;
#else
  return bytes.rfind(wanted);
#endif
}

/// Tells AddressSanitizer that only the first `size` bytes of a buffer may be touched.
inline void fence_buffer([[maybe_unused]] const char* buffer, [[maybe_unused]] std::size_t size,
                         [[maybe_unused]] std::size_t capacity) {
#ifdef __SANITIZE_ADDRESS__
  ASAN_UNPOISON_MEMORY_REGION(buffer, size);
  ASAN_POISON_MEMORY_REGION(buffer + size, capacity - size);
#endif
}

}  // namespace irvet
