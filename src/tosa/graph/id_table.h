// A hash table of rows that are kept elsewhere, at four bytes a slot.
#pragma once

#include <bit>
#include <cstdint>

#include "base/flat_vector.h"

namespace irvet::tosa {

/// A position in a table.
using Id = std::uint32_t;
inline constexpr Id kNoId = UINT32_MAX;

/// It does not grow: its owner resets it, and adds the rows again. The id 0 stands for no row.
class IdTable {
 public:
  /// Empties the table, and makes room for `count` ids that are at most `greatest`.
  void reset(std::size_t count, std::size_t greatest) {
    slots_.reset(count + count / 3 + 1);
    id_mask_ = static_cast<Id>(std::bit_ceil(greatest + 1) - 1);
  }

  /// The first id with this hash for which `is_wanted` holds, or 0.
  template <typename IsWanted>
  Id find(std::uint64_t hash, const IsWanted& is_wanted) const {
    for (Id at = home(hash); slots_[at] != 0; at = next(at))
      if (const Id id = slots_[at] ^ tag(hash); id <= id_mask_ && is_wanted(id)) return id;
    return 0;
  }

  void add(std::uint64_t hash, Id id) {
    Id at = home(hash);
    while (slots_[at] != 0) at = next(at);
    slots_[at] = tag(hash) | id;
  }

 private:
  Id home(std::uint64_t hash) const { return static_cast<Id>((hash >> 32) * slots_.size() >> 32); }
  Id next(Id at) const { return at + 1 == slots_.size() ? 0 : at + 1; }
  // The bits that no id needs hold some of the hash, so a search seldom looks at a wrong row.
  Id tag(std::uint64_t hash) const { return static_cast<Id>(hash) & ~id_mask_; }

  FlatVector<Id> slots_;
  Id id_mask_ = 0;
};

}  // namespace irvet::tosa
