// A keyword hash table that is built at compile time.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>

#include "base/bytes.h"
#include "base/platform.h"

namespace irvet::tint {

/// Maps each word to its position in the array that it was made from. Empty words are left out.
template <std::size_t Count>
class Keywords {
 public:
  template <typename Rows, typename WordOf>
  constexpr Keywords(const Rows& rows, WordOf word_of) {
    for (std::size_t index = 0; index < Count; ++index) {
      words_[index] = word_of(rows[index]);
      if (words_[index].empty()) continue;
      std::size_t at = slot_for<kSlots>(words_[index]);
      while (slots_[at] != 0) at = (at + 1) % kSlots;
      slots_[at] = static_cast<std::uint16_t>(index + 1);
    }
  }

  // Inlined, because GCC returns an optional through memory, which stalls the load.
  IRVET_ALWAYS_INLINE constexpr std::optional<std::size_t> find(std::string_view word) const {
    for (std::size_t at = slot_for<kSlots>(word); slots_[at] != 0; at = (at + 1) % kSlots)
      if (is_same_text(words_[slots_[at] - 1], word)) return slots_[at] - 1;
    return std::nullopt;
  }

  constexpr const std::array<std::string_view, Count>& words() const { return words_; }

 private:
  static constexpr std::size_t kSlots = std::bit_ceil(Count * 6);

  std::array<std::string_view, Count> words_{};
  std::array<std::uint16_t, kSlots> slots_{};
};

}  // namespace irvet::tint
