#include "spirv/print/locator.h"

#include <algorithm>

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

}  // namespace irvet::spirv
