// Collects the requirements of a model's operators, and computes the minimum target that meets them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "irvet/requirements.h"
#include "tosa/rules/site.h"

namespace irvet::tosa {

class Needs {
 public:
  /// What a dynamic dimension requires: either of the two is enough.
  static constexpr Features kVersionOrLevel = kVersion1_1 | kLevelNone;
  /// Added to a part that is needed only if the version turns out to be 1.0, or only if it turns out to be the draft.
  static constexpr Features kIfReleased = Features{1} << 30;
  static constexpr Features kIfDraft = Features{1} << 31;

  /// Records that the operator needs `part`: one feature, kProfiles or kVersionOrLevel. `why` is called for the first
  /// few.
  template <typename Why>
  void add(Features part, const Site& site, const Why& why) {
    Part& entry = parts_[part];
    const Place place = site.op.place();
    if (entry.reasons.size() == kMaxReasons || (!entry.reasons.empty() && entry.last.offset == place.offset)) return;
    entry.last = place;
    entry.reasons.push_back(
        {formatv("{}: {}", site.spec.name, why()), place.exists() ? site.model.origin.locate(place) : Location{}});
  }

  Requirements minimum_target();

 private:
  static constexpr std::size_t kMaxReasons = 3;

  struct Part {
    std::vector<Note> reasons;
    Place last;
  };

  /// Turns the parts that depend on `condition` into plain ones.
  void resolve(Features condition);

  std::map<Features, Part> parts_;
};

}  // namespace irvet::tosa
