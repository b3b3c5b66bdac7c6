#include "spirv/print/locator.h"

#include <algorithm>

#include "spirv/read/tokens.h"

namespace irvet::spirv {

Location ModuleLocator::locate(Place place) {
  if (starts_.empty()) {
    for (Inst inst = module_.first_inst(); inst; inst = inst.next()) starts_.push_back(inst.at());
    starts_.push_back(static_cast<Word>(module_.words.size()));
  }
  Location location;
  location.instruction =
      static_cast<Word>(std::upper_bound(starts_.begin(), starts_.end(), place.offset) - starts_.begin());
  location.offset = (location.instruction == 0 ? place.offset : starts_[location.instruction - 1]) * sizeof(Word);
  return location;
}

Location AssemblyLocator::locate(Place place) {
  const std::uint32_t offset = offsets_[std::min<std::size_t>(place.offset, offsets_.size() - 1)];
  if (offset >= text_.size()) return {};
  constexpr std::size_t kLongestMark = 200;
  const std::string_view token = token_at(text_.substr(offset, kLongestMark), 0);
  Location location = in_text_.locate({offset, static_cast<std::uint32_t>(token.size())});
  location.instruction = in_module_.locate(place).instruction;
  return location;
}

}  // namespace irvet::spirv
