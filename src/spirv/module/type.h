// Types. Their properties are computed once, from those of their members, so that no rule walks a type.
#pragma once

#include <cstdint>
#include <string>

#include "spirv/module/inst.h"

namespace irvet::spirv {

// clang-format off
enum class TypeKind : std::uint8_t {
  None, Void, Bool, Int, Float,
  Vector,  ///< OpTypeVector or OpTypeVectorIdEXT, which is also the cooperative vector
  Matrix, Array, RuntimeArray, Struct, Pointer, UntypedPointer, Function, Image, Sampler, SampledImage,
  AccelerationStructure, RayQuery, HitObject, CooperativeMatrix, Tensor,
  Other,  ///< any other type; all are opaque
};

/// What a type may contain, at any depth but not behind a pointer, beyond what TypeKind describes.
enum class Contains : std::uint8_t {
  Int8, Int16, Int64, Float16, Float64,
  EncodedFloat,  ///< one with a floating-point encoding operand
  LogicalPointer, PhysicalPointer,  ///< by storage class: PhysicalStorageBuffer or not
  VectorId,         ///< OpTypeVectorIdEXT
  SpecSizedArray,   ///< an array whose length may be specialised
  Opaque,
  NoNullValue,  ///< a type that OpConstantNull cannot make
};

/// Four one-hot groups of bits, so that a type is matched against a pattern with one mask.
namespace trait {
inline constexpr Word kScalar = 1U << 0, kVector = 1U << 1, kMatrix = 1U << 2, kCooperativeMatrix = 1U << 3,
                      kPointer = 1U << 4, kOtherForm = 1U << 5, kForms = 0xFF;
inline constexpr Word kBool = 1U << 8, kSigned = 1U << 9, kUnsigned = 1U << 10, kIeeeFloat = 1U << 11,
                      kEncodedFloat = 1U << 12, kNoScalar = 1U << 13, kScalars = 0xFF00;
inline constexpr Word kWidths = 0xFF0000, kCounts = 0xFF000000;
constexpr Word width(Word bits) { return 1U << (bits == 8 ? 16 : bits == 16 ? 17 : bits == 32 ? 18 : bits == 64 ? 19 : 20); }
constexpr Word count(Word n) { return 1U << (n >= 1 && n <= 4 ? 23 + n : n == 8 ? 28 : n == 16 ? 29 : 30); }
}  // namespace trait
// clang-format on

struct Type;
extern const Type kNoType;

/// Each declaration is a type of its own: compare types by address, as `==` does.
struct Type {
  const Module* module = &kNoModule;
  const Type* element_of = &kNoType;  ///< see element()
  /// Components (1 of a scalar), columns, elements, members or parameters; 0 where no plain constant gives it.
  std::uint64_t count = 0;
  Word at = 0;     ///< where its declaration starts
  Word index = 0;  ///< from 1, in order of declaration; for a rule's own tables
  Word width = 0;  ///< in bits, of the scalar
  Word traits = trait::kOtherForm | trait::kNoScalar | trait::width(0) | trait::count(0);
  StorageClass storage : 16 = static_cast<StorageClass>(0xFFFF);  ///< of a pointer
  Word contained_traits : 16 = 0;
  Word contained_kinds : 24 = 0;
  TypeKind kind = TypeKind::None;

  bool operator==(const Type& other) const { return this == &other; }
  explicit operator bool() const { return kind != TypeKind::None; }
  operator Place() const { return at != 0 ? Place{at, 0} : Place{}; }
  /// Of a pointer that is only forward-declared: that OpTypeForwardPointer.
  Inst declaration() const;
  Op op() const;
  Id id() const;

  /// The component, column, element, pointee or return type; an image's sampled type; a sampled image's image.
  const Type& element() const { return *element_of; }
  /// The scalar of a scalar, vector, matrix or cooperative matrix.
  const Type& scalar() const {
    if (is_scalar()) return *this;
    if ((traits & trait::kNoScalar) != 0) return kNoType;
    return element().is_scalar() ? element() : element().element();
  }
  /// A struct's member or a function's parameter.
  const Type& member(std::size_t position) const;
  /// The element of an array of any kind, one level down; any other type as it is.
  const Type& without_array() const { return is_any_array() ? element() : *this; }

  bool is(TypeKind wanted) const { return kind == wanted; }
  bool is_scalar() const { return (traits & trait::kScalar) != 0; }
  bool is_pointer() const { return (traits & trait::kPointer) != 0; }  ///< typed or not
  bool is_any_array() const { return kind == TypeKind::Array || kind == TypeKind::RuntimeArray; }
  bool is_signed() const { return (traits & trait::kSigned) != 0; }
  bool is_int(Word bits) const { return kind == TypeKind::Int && width == bits; }
  bool is_float(Word bits) const { return kind == TypeKind::Float && width == bits; }

  /// Whether it is, or contains at any depth but not behind a pointer, such a type.
  bool contains(TypeKind wanted) const { return (contained_kinds >> static_cast<Word>(wanted) & 1) != 0; }
  bool contains(Contains wanted) const { return (contained_traits >> static_cast<Word>(wanted) & 1) != 0; }
};

/// Fills in `type` from its declaration, whose operands are valid.
void compute_type(Type& type, Inst declaration);

/// "f32", "vec3<i32>", "array<u32, 4>", "ptr<Uniform, struct %Light>"
std::string describe(const Type& type);

}  // namespace irvet::spirv
