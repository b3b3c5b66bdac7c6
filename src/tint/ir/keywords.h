// Finding a word among those that are known at compile time.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>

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
      std::size_t at = first_slot(words_[index]);
      while (slots_[at] != 0) at = (at + 1) % kSlots;
      slots_[at] = static_cast<std::uint16_t>(index + 1);
    }
  }

  constexpr std::optional<std::size_t> find(std::string_view word) const {
    if (word.empty()) return std::nullopt;
    for (std::size_t at = first_slot(word); slots_[at] != 0; at = (at + 1) % kSlots)
      if (is_same(words_[slots_[at] - 1], word)) return slots_[at] - 1;
    return std::nullopt;
  }

  constexpr const std::array<std::string_view, Count>& words() const { return words_; }

 private:
  static constexpr std::size_t kSlots = std::bit_ceil(Count * 6);

  // Words are short, so this is quicker than a call of memcmp.
  static constexpr bool is_same(std::string_view a, std::string_view b) {
    if (a.size() != b.size()) return false;
    for (std::size_t at = 0; at < a.size(); ++at)
      if (a[at] != b[at]) return false;
    return true;
  }

  static constexpr std::size_t first_slot(std::string_view word) {
    const auto letter = [&](std::size_t at) -> std::size_t { return static_cast<unsigned char>(word[at]); };
    return (letter(0) * 73 + letter(word.size() / 2) * 29 + letter(word.size() - 1) * 7 + word.size() * 131) % kSlots;
  }

  std::array<std::string_view, Count> words_{};
  std::array<std::uint16_t, kSlots> slots_{};
};

}  // namespace irvet::tint
