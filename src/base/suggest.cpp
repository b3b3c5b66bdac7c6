#include "base/suggest.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace irvet {
namespace {

char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// Returns `too_far` as soon as the distance is known to be at least that.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t too_far) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t replaced = diagonal + (to_lower(letter) == to_lower(b[j]) ? 0 : 1);
      diagonal = row[j + 1];
      row[j + 1] = std::min({replaced, row[j] + 1, row[j + 1] + 1});
    }
    if (*std::min_element(row.begin(), row.end()) >= too_far) return too_far;
  }
  return row.back();
}

}  // namespace

NearestName::NearestName(std::string_view typed)
    : typed_(typed), best_distance_(std::max<std::size_t>(2, typed.size() / 3) + 1) {}

void NearestName::offer(std::string_view candidate) {
  const std::size_t length_gap = std::max(typed_.size(), candidate.size()) - std::min(typed_.size(), candidate.size());
  if (length_gap >= best_distance_) return;
  if (const std::size_t distance = edit_distance(typed_, candidate, best_distance_); distance < best_distance_) {
    best_distance_ = distance;
    best_ = candidate;
  }
}

}  // namespace irvet
