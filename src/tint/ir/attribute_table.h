// Attribute sets, packed so that absent attributes take no space.
#pragma once

#include <cstdint>

#include "base/flat_vector.h"
#include "irvet/tint/ir.h"

namespace irvet::tint {

enum class AttributeSet : std::uint32_t { Empty };

class AttributeTable {
 public:
  Attributes operator[](AttributeSet set) const;
  AttributeSet add(const Attributes& attributes);
  void clear() { words_.reset(1); }

 private:
  FlatVector<std::uint32_t> words_;  // for each set, a header and then its numbers
};

}  // namespace irvet::tint
