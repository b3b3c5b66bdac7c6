// Which of the grammar's instructions, or enumerants, a module uses, and where it first does.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "spirv/grammar/grammar.h"

namespace irvet::spirv {

/// In the order of the module. A row is a position in `kTable`, which has `kRows`.
template <typename Info, const Info* kTable, std::size_t kRows>
class FirstUses {
 public:
  struct Entry {
    Word row;
    Word at;

    const Info& info() const { return kTable[row]; }
  };

  static Word row_of(const Info& info) { return static_cast<Word>(&info - kTable); }

  bool has(Word row) const { return seen_in_[row] == generation_; }
  void note(Word row, Word at) {
    if (has(row)) return;
    seen_in_[row] = generation_;
    entries_[size_++] = {row, at};
  }
  void clear() {
    size_ = 0;
    if (++generation_ != 0) return;
    seen_in_.fill(0);
    generation_ = 1;
  }

  const Entry* begin() const { return entries_.data(); }
  const Entry* end() const { return entries_.data() + size_; }

 private:
  std::size_t size_ = 0;
  std::uint16_t generation_ = 1;
  std::array<std::uint16_t, kRows> seen_in_{};
  std::array<Entry, kRows> entries_;
};

using InstructionUses = FirstUses<InstructionInfo, kInstructions, kAllInstructionCount>;
using EnumerantUses = FirstUses<EnumerantInfo, kEnumerants, kEnumerantCount>;

}  // namespace irvet::spirv
