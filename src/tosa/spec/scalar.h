// The element types that TOSA names.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace irvet::tosa {

// clang-format off
enum class Scalar : std::uint8_t {
  None,
  Bool, I4, I8, I16, I32, I48, I64,
  F16, Bf16, F32, Fp8E4M3, Fp8E5M2, Fp6E2M3, Fp6E3M2, Fp4E2M1, Fp8E8M0, MxInt8,
  BsFp8E4M3, BsFp8E5M2, BsFp6E2M3, BsFp6E3M2, BsFp4E2M1, BsInt8,  // blocks of 32 values that share an Fp8E8M0 scale
  U8, U16, U32, Index,  // not TOSA types, but common in MLIR models
  Other,
};
// clang-format on

enum class Family : std::uint8_t { Signless, Signed, Unsigned, Float, Opaque };

/// An element type, which need not be one of TOSA's.
struct Element {
  std::string_view name;  ///< as MLIR spells it
  Scalar scalar = Scalar::Other;
  Family family = Family::Opaque;
  std::uint32_t bits = 0;

  constexpr bool is_integer() const { return family <= Family::Unsigned; }
  constexpr bool is_float() const { return family == Family::Float; }
};

inline constexpr std::array<Element, 28> kElements{{
    {"none", Scalar::None},
    {"i1", Scalar::Bool, Family::Signless, 1},
    {"i4", Scalar::I4, Family::Signless, 4},
    {"i8", Scalar::I8, Family::Signless, 8},
    {"i16", Scalar::I16, Family::Signless, 16},
    {"i32", Scalar::I32, Family::Signless, 32},
    {"i48", Scalar::I48, Family::Signless, 48},
    {"i64", Scalar::I64, Family::Signless, 64},
    {"f16", Scalar::F16, Family::Float, 16},
    {"bf16", Scalar::Bf16, Family::Float, 16},
    {"f32", Scalar::F32, Family::Float, 32},
    {"f8E4M3FN", Scalar::Fp8E4M3, Family::Float, 8},
    {"f8E5M2", Scalar::Fp8E5M2, Family::Float, 8},
    {"f6E2M3FN", Scalar::Fp6E2M3, Family::Float, 6},
    {"f6E3M2FN", Scalar::Fp6E3M2, Family::Float, 6},
    {"f4E2M1FN", Scalar::Fp4E2M1, Family::Float, 4},
    {"f8E8M0FNU", Scalar::Fp8E8M0, Family::Float, 8},
    {"!tosa.mxint8", Scalar::MxInt8, Family::Opaque, 8},
    {"!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>", Scalar::BsFp8E4M3, Family::Opaque, 8},
    {"!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E5M2>", Scalar::BsFp8E5M2, Family::Opaque, 8},
    {"!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f6E2M3FN>", Scalar::BsFp6E2M3, Family::Opaque, 6},
    {"!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f6E3M2FN>", Scalar::BsFp6E3M2, Family::Opaque, 6},
    {"!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f4E2M1FN>", Scalar::BsFp4E2M1, Family::Opaque, 4},
    {"!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:!tosa.mxint8>", Scalar::BsInt8, Family::Opaque, 8},
    {"ui8", Scalar::U8, Family::Unsigned, 8},
    {"ui16", Scalar::U16, Family::Unsigned, 16},
    {"ui32", Scalar::U32, Family::Unsigned, 32},
    {"index", Scalar::Index, Family::Signed, 64},
}};

constexpr const Element& element_of(Scalar scalar) { return kElements[static_cast<std::size_t>(scalar)]; }
constexpr std::string_view describe(Scalar scalar) {
  return scalar == Scalar::Other ? "another type" : element_of(scalar).name;
}

/// The type of the same width with no sign, which is how TOSA sees an unsigned tensor.
constexpr Scalar signless(Scalar scalar) {
  switch (scalar) {
    case Scalar::U8: return Scalar::I8;
    case Scalar::U16: return Scalar::I16;
    case Scalar::U32: return Scalar::I32;
    default: return scalar;
  }
}

/// The block-scaled type whose values are of type `value`, or None.
constexpr Scalar block_scaled(Scalar value) {
  if (value == Scalar::MxInt8) return Scalar::BsInt8;
  if (value < Scalar::Fp8E4M3 || value > Scalar::Fp4E2M1) return Scalar::None;
  return static_cast<Scalar>(static_cast<int>(Scalar::BsFp8E4M3) + static_cast<int>(value) -
                             static_cast<int>(Scalar::Fp8E4M3));
}

class ScalarSet {
 public:
  constexpr ScalarSet(Scalar only = Scalar::None) : bits_(1U << static_cast<unsigned>(only)) {}
  constexpr ScalarSet(std::initializer_list<Scalar> scalars) {
    for (const Scalar scalar : scalars) bits_ |= 1U << static_cast<unsigned>(scalar);
  }
  /// From `first` to `last`, in the order of Scalar.
  static constexpr ScalarSet range(Scalar first, Scalar last) {
    ScalarSet set;
    set.bits_ = (2U << static_cast<unsigned>(last)) - (1U << static_cast<unsigned>(first));
    return set;
  }
  constexpr ScalarSet operator|(ScalarSet other) const {
    other.bits_ |= bits_;
    return other;
  }
  constexpr bool has(Scalar scalar) const { return (bits_ >> static_cast<unsigned>(scalar) & 1) != 0; }

 private:
  std::uint32_t bits_ = 0;
};

constexpr ScalarSet operator|(Scalar a, Scalar b) { return {a, b}; }

inline constexpr ScalarSet kEveryScalar = ScalarSet::range(Scalar::None, Scalar::Other);
inline constexpr ScalarSet kTosaScalars = ScalarSet::range(Scalar::Bool, Scalar::BsInt8);
inline constexpr ScalarSet kBlockScaledScalars = ScalarSet::range(Scalar::BsFp8E4M3, Scalar::BsInt8);
inline constexpr ScalarSet kUnsignedScalars = ScalarSet::range(Scalar::U8, Scalar::U32);
inline constexpr ScalarSet kIntegerScalars = ScalarSet::range(Scalar::Bool, Scalar::I64) | kUnsignedScalars;
inline constexpr ScalarSet kFloatScalars = ScalarSet::range(Scalar::F16, Scalar::Fp8E8M0);

}  // namespace irvet::tosa
