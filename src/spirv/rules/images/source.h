#pragma once

#include "spirv/module/module.h"

namespace irvet::spirv {

/// The variable that an image or a sampler is loaded from, perhaps as an element of an array; else no instruction.
inline Inst source_variable(Operand object) {
  constexpr int kMaxSteps = 16;  // far more than compilers emit, and keeps a long chain from being walked for each use
  for (int step = 0; step < kMaxSteps; ++step) {
    const Inst inst = object.def();
    if (is_variable(inst.op())) return inst;
    if (!is_one_of(inst.op(), Op::Load, Op::CopyObject, Op::SampledImage, Op::Image) &&
        !is_typed_access_chain(inst.op()))
      break;
    object = inst[0];
  }
  return {};
}

}  // namespace irvet::spirv
