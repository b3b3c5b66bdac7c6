// The values of constants, including those that specialisation computes.
#pragma once

#include <cstdint>

#include "spirv/module/module.h"

namespace irvet::spirv {

struct ConstantValue {
  enum class Kind : std::uint8_t {
    Unknown,    ///< OpUndef, an invalid instruction, or something that only the driver knows
    Undefined,  ///< depends on an operation such as a division by zero; `data` numbers that operation
    Scalar,     ///< `data` is its bits. Each part of a scalar is the scalar itself, so this is a null composite too
    Declared,   ///< a composite; `data` is the place of the instruction that lists its parts
    Computed,   ///< a composite; `data` is its first row of SpecializedValues::parts
  };

  Kind kind = Kind::Unknown;
  Word part_count = 0;  ///< of a computed composite
  std::uint64_t data = 0;

  static ConstantValue scalar(std::uint64_t bits) { return {Kind::Scalar, 0, bits}; }
  bool is_scalar() const { return kind == Kind::Scalar; }
};

struct SpecializedValues {
  struct Entry {
    Word at;  ///< where its instruction starts
    ConstantValue value;
  };

  FlatVector<Entry> entries;  ///< for each scalar specialisation constant and OpSpecConstantOp, in module order
  FlatVector<ConstantValue> parts;
  FlatVector<Inst> given;  ///< the constants whose values came from the caller
};

/// The low `width` bits.
constexpr std::uint64_t truncate(std::uint64_t bits, Word width) {
  return width == 0 || width >= 64 ? bits : bits & ((std::uint64_t{1} << width) - 1);
}

constexpr std::int64_t sign_extend(std::uint64_t bits, Word width) {
  const Word unused = (64 - width) % 64;
  return static_cast<std::int64_t>(bits << unused) >> unused;
}

/// The value of a specialisation constant is unknown until the module is specialised.
ConstantValue value_of(Operand constant);
ConstantValue part_of(const Module& module, ConstantValue composite, Word index);

}  // namespace irvet::spirv
