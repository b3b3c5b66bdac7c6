// Readable names of ids, for messages and the disassembler.
#pragma once

#include <string>

#include "spirv/module/module.h"

namespace irvet::spirv {

class Names {
 public:
  explicit Names(const Module& module) : module_(module) {}

  /// Without the '%'.
  std::string of(Id id) const;

 private:
  const Module& module_;
};

}  // namespace irvet::spirv
