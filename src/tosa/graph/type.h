// Types. They are interned, so equal types have the same address.
#pragma once

#include <cstdint>
#include <limits>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>

#include "base/platform.h"
#include "tosa/spec/scalar.h"

namespace irvet::tosa {

/// Wide enough for any sum of a few products of two 64-bit integers, so that no rule's arithmetic wraps.
using Wide = Int128;

/// `count` times `size`, or `limit` if that is less. None is negative, and `limit` is under 2 to the 100th.
inline Wide saturating_product(Wide count, std::int64_t size, Wide limit) {
  const bool may_overflow = count > INT64_MAX && size > INT16_MAX;
  return may_overflow && count > limit / size ? limit : std::min(count * size, limit);
}

/// The size of a dimension that is not known until the model runs.
inline constexpr std::int64_t kUnknownSize = std::numeric_limits<std::int64_t>::min();

/// Far above the 32 that any level allows; it bounds the cost of each operator.
inline constexpr std::size_t kMaxRank = 256;

class Type;

enum class TypeKind : std::uint8_t { Tensor, UnrankedTensor, Shape, Scalar, Vector, Function, Opaque };

/// The components of a type.
struct TypeParts {
  TypeKind kind = TypeKind::Opaque;
  bool is_inexact = false;
  std::uint32_t length = 0;
  Element element;
  std::span<const std::int64_t> dims;
  std::span<const Type* const> members;
};

/// Its dimensions or members follow it in memory.
class alignas(std::int64_t) Type {
 public:
  using Kind = TypeKind;

  static const Type* make(const TypeParts& parts, std::uint32_t id, std::pmr::memory_resource& memory);
  Type(const Type&) = delete;
  Type& operator=(const Type&) = delete;

  /// For an opaque type, this contains its name.
  const Element& element() const { return *element_; }
  std::span<const std::int64_t> dims() const { return {reinterpret_cast<const std::int64_t*>(this + 1), rank_}; }
  /// A function's inputs, then its results.
  std::span<const Type* const> members() const {
    return {reinterpret_cast<const Type* const*>(this + 1), kind == Kind::Function ? count_ : 0};
  }
  /// A shape's number of entries, or a function's number of inputs.
  std::uint32_t length() const { return length_; }
  /// The number of elements, saturated far above 2^64; -1 if unknown.
  Wide count() const { return is_static() && count_ != kMany ? count_ : full_count(); }
  /// Its row in its graph.
  std::uint32_t id() const { return id_; }
  TypeParts parts() const { return {kind, is_inexact, length_, element(), dims(), members()}; }

  bool is_tensor() const { return kind <= Kind::UnrankedTensor; }
  bool is_ranked() const { return kind == Kind::Tensor || kind == Kind::Vector; }
  bool is_static() const { return is_static_; }
  std::size_t rank() const { return rank_; }
  /// Also unknown if there is no such dimension.
  std::int64_t dim(std::size_t axis) const { return axis < rank_ ? dims()[axis] : kUnknownSize; }
  std::span<const Type* const> inputs() const { return members().first(length_); }
  std::span<const Type* const> results() const { return members().subspan(length_); }

 private:
  static constexpr std::uint32_t kMany = UINT32_MAX;

  Type() = default;
  Wide full_count() const;

  const Element* element_ = nullptr;
  std::uint32_t id_ = 0;
  std::uint32_t length_ = 0;
  std::uint32_t count_ = 0;  // of elements, up to kMany; or of members
  std::uint16_t rank_ : 15 = 0;
  std::uint16_t is_static_ : 1 = 0;

 public:
  Kind kind = Kind::Opaque;
  bool is_inexact = false;  ///< has a part that is not understood, so equal types may have several addresses
};

constexpr bool is_known(std::int64_t size) { return size != kUnknownSize; }
constexpr std::int64_t first_known(std::int64_t a, std::int64_t b) { return is_known(a) ? a : b; }
constexpr bool sizes_agree(std::int64_t a, std::int64_t b) { return a == b || !is_known(a) || !is_known(b); }

/// Whether the two may be the same type. A null type is unknown, and matches any type.
bool may_be_same(const Type* a, const Type* b);
bool same_element(const Type& a, const Type& b);
/// Whether the two can have the same shape at run time.
bool shapes_agree(const Type& a, const Type& b);

std::string describe(const Type& type);

/// A list of sizes or attribute values, shown as "[1, ?, 3]".
struct Sizes {
  std::span<const std::int64_t> values;
};
std::string describe(Sizes sizes);

}  // namespace irvet::tosa
