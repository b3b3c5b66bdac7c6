#include "base/hash.h"

namespace irvet {

// The system places the stack at random even for a program that is linked at a fixed address.
HashSeed::HashSeed() noexcept
    : first(reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) * 0x9E3779B97F4A7C15),
      second(std::rotl(first, 32) * 0xD1B54A32D192ED03 | 1) {}

// Initialised before a program's own static objects, which may already check modules.
[[gnu::init_priority(101)]] const HashSeed kHashSeed;

}  // namespace irvet
