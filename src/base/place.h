// Places: cheap to keep while checking, and turned into a Location only for a diagnostic.
#pragma once

#include <cstdint>

#include "irvet/report.h"

namespace irvet {

/// A span of the input: bytes of a text, or whatever else the IR's Locator understands. Reports are sorted by offset.
struct Place {
  static constexpr std::uint64_t kNowhere = ~std::uint64_t{0};

  std::uint64_t offset = kNowhere;
  std::uint32_t length = 0;

  bool exists() const { return offset != kNowhere; }
};

/// Converts one input's places to locations. It builds its tables on the first call, so a valid module pays nothing.
class Locator {
 public:
  virtual ~Locator() = default;
  virtual Location locate(Place place) = 0;
};

}  // namespace irvet
