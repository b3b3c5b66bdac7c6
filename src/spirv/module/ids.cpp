#include "spirv/module/ids.h"

#include <algorithm>

namespace irvet::spirv {

void IdTable::reset(Word bound, std::size_t module_words, bool may_be_dense) {
  // A definition takes two words or more, but optimisers leave gaps, and a small module can afford many.
  const std::size_t affordable = std::min<std::size_t>(module_words * 16, 1 << 16);
  direct_ = std::max<Word>(bound <= std::max(module_words / 2, affordable) ? bound : static_cast<Word>(affordable), 1);
  if (!may_be_dense) direct_ = 1;
  if (!large_ids_.empty()) large_slots_.clear();
  large_ids_.clear();

  // Copying blocks of doubling size is several times as fast as storing each field.
  constexpr Word kMaxCopied = 256;
  slots_.resize_for_overwrite(direct_);
  slots_[0] = {};
  for (Word done = 1; done < direct_; done += std::min(done, kMaxCopied))
    std::copy_n(slots_.begin(), std::min({done, kMaxCopied, direct_ - done}), slots_.begin() + done);
}

Word IdTable::slot_of_large(Id id) const {
  return large_slots_.find(hash_id(id), [&](Word slot) { return is_slot_of(slot, id); });
}

Definition& IdTable::edit_large(Id id) {
  Word& found = large_slots_.slot(hash_id(id), [&](Word slot) { return is_slot_of(slot, id); });
  if (found == 0) {
    found = slots_.add({});
    large_ids_.push_back(id);
  }
  return slots_[found];
}

}  // namespace irvet::spirv
