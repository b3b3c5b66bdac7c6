#include "spirv/module/ids.h"

#include <algorithm>

namespace irvet::spirv {

void IdTable::reset(Word bound, std::size_t module_words) {
  // A definition takes two words or more, but optimisers leave gaps, and a small module can afford many.
  const std::size_t justified = std::max(module_words / 2, std::min<std::size_t>(module_words * 16, 1 << 16));
  direct_ = static_cast<Word>(std::clamp<std::size_t>(bound, 1, justified));
  bound_ = bound;
  constexpr Word kMostCopied = 256;
  // Copying blocks that double is several times as quick as storing each field.
  slots_.resize(direct_);
  slots_[0] = {};
  for (Word done = 1; done < direct_; done += std::min(done, kMostCopied))
    std::copy_n(slots_.begin(), std::min({done, kMostCopied, direct_ - done}), slots_.begin() + done);
  large_.clear();
}

Word IdTable::slot_of_large(Id id) const {
  const auto found = large_.find(id);
  return found == large_.end() ? 0 : found->second;
}

Definition& IdTable::edit_large(Id id) {
  const auto [entry, is_new] = large_.try_emplace(id, static_cast<Word>(slots_.size()));
  if (is_new) slots_.emplace_back();
  return slots_[entry->second];
}

}  // namespace irvet::spirv
