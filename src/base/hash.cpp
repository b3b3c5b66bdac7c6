#include "base/hash.h"

#include <chrono>

namespace irvet {

// The system places the stack at random, even for a program at a fixed address. WebAssembly has only the clock.
HashSeed::HashSeed() noexcept {
  const auto now = std::chrono::steady_clock::now().time_since_epoch().count();
  first = (reinterpret_cast<std::uintptr_t>(&now) ^ static_cast<std::uint64_t>(now)) * 0x9E3779B97F4A7C15;
  second = std::rotl(first, 32) * 0xD1B54A32D192ED03 | 1;
}

IRVET_INITIALIZE_FIRST const HashSeed kHashSeed;

}  // namespace irvet
