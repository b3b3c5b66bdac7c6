#pragma once

#include "spirv/check/signature.h"

namespace irvet::spirv {

/// The integers that are as wide as an address: OpenCL's size_t.
inline TypePattern size_type(const Module& module) {
  return pattern::ints.of_width(module.addressing_model == AddressingModel::Physical64 ? 64U : 32U);
}

}  // namespace irvet::spirv
