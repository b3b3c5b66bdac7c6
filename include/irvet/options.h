// What to check a module against.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "irvet/spirv_options.h"
#include "irvet/tint_options.h"
#include "irvet/tosa_options.h"

namespace irvet {

enum class Format : std::uint8_t { Spv, Spvasm, Mlir, Mlirbc, Tosa, Tir };

/// How to treat the rules that the reference validators do not check.
enum class Strictness : std::uint8_t {
  Default,   ///< errors, but warnings where mainstream compilers break the rule
  Pedantic,  ///< all are errors
  Compat,    ///< all are off
};

struct Options {
  Strictness strictness = Strictness::Default;
  std::vector<std::string> ignore;  ///< rule ids, or prefixes of them that end at a dot
  std::size_t max_errors = 1000;    ///< per input, for errors and for warnings; 0 means no limit
  SpirvOptions spirv;
  TosaOptions tosa;
  TintOptions tint;
};

}  // namespace irvet
