// What the operators of a model need of a target, and the least target that has it all.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "irvet/requirements.h"
#include "tosa/graph/graph.h"

namespace irvet::tosa {

class Needs {
 public:
  /// Of a dynamic dimension: either of them will do.
  static constexpr Features kVersionOrLevel = kVersion1_1 | kLevelNone;

  /// Notes that `op` needs `part`: one feature, kProfiles or kVersionOrLevel. `why` is called for the first few.
  template <typename Why>
  void add(Features part, Op op, const Why& why) {
    std::vector<Reason>& reasons = parts_[part];
    if (reasons.size() < kMostReasons && (reasons.empty() || reasons.back().op != op)) reasons.push_back({op, why()});
  }

  Requirements least_target(Origin& origin) const;

 private:
  static constexpr std::size_t kMostReasons = 3;

  struct Reason {
    Op op;
    std::string why;
  };

  std::map<Features, std::vector<Reason>> parts_;
};

}  // namespace irvet::tosa
