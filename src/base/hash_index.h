// A hash index over the entries of a table.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

#include "base/flat_vector.h"
#include "base/hash.h"
#include "base/platform.h"

namespace irvet {

IRVET_ALWAYS_INLINE inline std::uint32_t hash_text(std::string_view text) {
  return static_cast<std::uint32_t>(hash_bytes(text));
}

/// A hash table of handles whose keys are stored elsewhere. Handle 0 means "absent".
template <typename Handle>
class HashIndex {
 public:
  HashIndex() { clear(); }
  void clear() {
    slots_.release();
    slots_.resize(kInitialSize);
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

  /// Removes `handle`, which must be present under `hash`.
  void erase(std::uint32_t hash, Handle handle) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t gap = probe(hash, [&](Handle other) { return other == handle; });
    // Later entries of the cluster move back, unless that would put them before their first choice.
    for (std::size_t at = (gap + 1) & mask; slots_[at].handle != Handle{}; at = (at + 1) & mask)
      if (((at - slots_[at].hash) & mask) >= ((at - gap) & mask)) slots_[std::exchange(gap, at)] = slots_[at];
    slots_[gap] = {};
    --used_;
  }

 private:
  static constexpr std::size_t kInitialSize = 256;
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

  // Rehashes in place. A cluster that wrapped around may leave entries just past the old end; those are moved again.
  IRVET_NOINLINE void grow() {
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
