// Collects the requirements of a model's operators, and computes the minimum target that meets them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "irvet/requirements.h"
#include "tosa/graph/graph.h"

namespace irvet::tosa {

class Needs {
 public:
  /// What a dynamic dimension requires: either of the two is enough.
  static constexpr Features kVersionOrLevel = kVersion1_1 | kLevelNone;

  /// Records that `op` needs `part`: one feature, kProfiles or kVersionOrLevel. `why` is called for the first few.
  template <typename Why>
  void add(Features part, Op op, const Why& why) {
    std::vector<Reason>& reasons = parts_[part];
    if (reasons.size() < kMaxReasons && (reasons.empty() || reasons.back().op != op)) reasons.push_back({op, why()});
  }

  Requirements minimum_target(Origin& origin) const;

 private:
  static constexpr std::size_t kMaxReasons = 3;

  struct Reason {
    Op op;
    std::string why;
  };

  std::map<Features, std::vector<Reason>> parts_;
};

}  // namespace irvet::tosa
