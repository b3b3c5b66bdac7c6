// An instruction that samples, gathers, fetches, reads or writes texels.
#pragma once

#include "spirv/rules/images/image.h"

namespace irvet::spirv {

/// What an image instruction does: a combination of these bits.
enum AccessTrait : std::uint16_t {
  kImplicitLod = 1 << 0,
  kExplicitLod = 1 << 1,
  kGather = 1 << 2,
  kFetch = 1 << 3,
  kRead = 1 << 4,
  kWrite = 1 << 5,
  kDref = 1 << 6,
  kProj = 1 << 7,
  kSparse = 1 << 8,
  kGatherMode = 1 << 9,
};

inline constexpr Word kThroughSampler = kImplicitLod | kExplicitLod | kGather;

struct Access {
  Inst inst;
  Word traits;
  Image image;
  const Type& texel;

  bool is(Word any_of) const { return (traits & any_of) != 0; }
  /// The index of the image operands mask, if there is one.
  Word mask_index() const { return Word{2} + is(kDref | kGather | kWrite) + is(kGatherMode); }
  Operand mask() const { return inst[mask_index()]; }
  /// The operand that gives the texel's type.
  Operand texel_operand() const { return is(kWrite) ? inst[2] : inst.result_type(); }
};

void check_image_operands(Checker& checker, const Access& access);

/// Whether image instructions accept 16-bit floats where the core specification requires 32 bits.
inline bool takes_halves(const Checker& checker) { return checker.has(Capability::Float16ImageAMD); }

}  // namespace irvet::spirv
