// Finding entries of a table by their content.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

#include "base/flat_vector.h"
#include "base/hash.h"

namespace irvet {

[[gnu::always_inline]] inline std::uint32_t hash_text(std::string_view text) {
  return static_cast<std::uint32_t>(hash_bytes(text));
}

/// A hash table of handles whose keys stay where they are. Handle 0 means "absent".
template <typename Handle>
class HashIndex {
 public:
  HashIndex() { clear(); }
  void clear() {
    slots_.release();
    slots_.resize(kFirstSize);
    used_ = 0;
  }

  template <typename Matches>
  Handle find(std::uint32_t hash, Matches matches) const {
    return slots_[probe(hash, matches)].handle;
  }

  /// The handle that `matches`, or an empty slot for the caller to fill before the next call.
  template <typename Matches>
  Handle& slot(std::uint32_t hash, Matches matches) {
    if (used_ >= slots_.size() / 4 * 3) grow();
    Slot& found = slots_[probe(hash, matches)];
    used_ += found.handle == Handle{};
    found.hash = hash;
    return found.handle;
  }

 private:
  static constexpr std::size_t kFirstSize = 256;
  struct Slot {
    std::uint32_t hash = 0;
    Handle handle{};
  };

  template <typename Matches>
  std::size_t probe(std::uint32_t hash, Matches matches) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = hash & mask;
    while (slots_[at].handle != Handle{} && (slots_[at].hash != hash || !matches(slots_[at].handle)))
      at = (at + 1) & mask;
    return at;
  }

  // In place. A run that wrapped around the old end may leave entries just past it, which are then moved again.
  [[gnu::noinline]] void grow() {
    const std::size_t old_size = slots_.size();
    slots_.resize(2 * old_size);
    for (std::size_t at = 0; at < old_size || slots_[at].handle != Handle{}; ++at)
      if (const Slot moved = std::exchange(slots_[at], {}); moved.handle != Handle{})
        slots_[probe(moved.hash, [](Handle) { return false; })] = moved;
  }

  FlatVector<Slot> slots_;
  std::size_t used_ = 0;
};

}  // namespace irvet
