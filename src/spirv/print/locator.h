// Places of a SPIR-V module, which count words, as locations.
#pragma once

#include <vector>

#include "base/place.h"
#include "spirv/module/module.h"

namespace irvet::spirv {

/// A place of length 0 is a whole instruction, one of length 1 an operand or a word of the header. It may lie at or
/// past the end of `module.words`, in the instruction at which a damaged module was cut off.
class ModuleLocator : public Locator {
 public:
  explicit ModuleLocator(const Module& module) : module_(module) {}
  Location locate(Place place) override;

 private:
  const Module& module_;
  std::vector<Word> starts_;
};

}  // namespace irvet::spirv
