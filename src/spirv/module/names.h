// Readable names of ids, for messages and the disassembler.
#pragma once

#include <string>
#include <vector>

#include "spirv/module/module.h"

namespace irvet::spirv {

/// An id keeps the name that a text input gave it. In a binary it is named after its OpName, its built-in, or the type
/// or constant that it is; else by its number. No two ids share a name, and assembly takes each.
class Names {
 public:
  /// Reads only the module's words, so a module that is still being read will do.
  explicit Names(const Module& module);

  /// Without the '%'.
  std::string of(Id id) const;

 private:
  std::span<const std::string_view> source_names_;
  std::vector<std::string> names_;  // by id; empty where the number serves
};

}  // namespace irvet::spirv
