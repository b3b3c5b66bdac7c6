// The totals of a batch.
#pragma once

#include <cstddef>
#include <string>

#include "irvet/report.h"

namespace irvet::report {

struct Tally {
  std::size_t valid = 0;
  std::size_t invalid = 0;
  std::size_t unchecked = 0;
  std::size_t errors = 0;
  std::size_t warnings = 0;
  std::size_t omitted = 0;
  std::optional<OperatorCounts> operators;
  std::size_t baselined = 0;
  bool checked_spirv = false;

  void add(const Report& report);
  std::size_t files() const { return valid + invalid + unchecked; }
};

/// Such as "3 files: 2 valid, 1 invalid (4 errors)".
std::string describe(const Tally& tally);

}  // namespace irvet::report
