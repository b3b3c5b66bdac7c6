// "Did you mean ...?"
#pragma once

#include <cstddef>
#include <string_view>

namespace irvet {

/// Finds the candidate that is closest to a mistyped name, if any is close enough.
class NearestName {
 public:
  explicit NearestName(std::string_view typed);
  void offer(std::string_view candidate);
  /// Empty if no candidate was near.
  std::string_view best() const { return best_; }

 private:
  std::string_view typed_;
  std::string_view best_;
  std::size_t best_distance_;
};

template <typename Range>
std::string_view nearest_name(std::string_view typed, const Range& candidates) {
  NearestName nearest(typed);
  for (const auto& candidate : candidates) nearest.offer(candidate);
  return nearest.best();
}

}  // namespace irvet
