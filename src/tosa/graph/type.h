// Types. A graph holds each once, so equal types have one address.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>

#include "tosa/spec/scalar.h"

namespace irvet::tosa {

/// Holds any sum of a few products of two 64-bit integers, so that no rule's arithmetic wraps.
using Wide = __int128_t;

/// The size of a dimension that is not known until the model runs.
inline constexpr std::int64_t kUnknownSize = std::numeric_limits<std::int64_t>::min();

/// Far above the 32 that any level allows; it bounds the cost of each operator.
inline constexpr std::size_t kMaxRank = 256;

struct Type {
  enum class Kind : std::uint8_t { Tensor, UnrankedTensor, Shape, Scalar, Vector, Function, Opaque };

  Kind kind = Kind::Opaque;
  bool is_inexact = false;   ///< has a part that is not understood, so equal types may have several addresses
  std::uint32_t length = 0;  ///< a shape's number of entries, or a function's number of inputs
  Element element;           ///< an opaque type has its name here
  std::span<const std::int64_t> dims;
  std::span<const Type* const> members;  ///< a function's inputs, then its results
  Wide count = -1;                       ///< of elements, saturated far above 2^64; -1 if that is not known

  bool is_tensor() const { return kind <= Kind::UnrankedTensor; }
  bool is_ranked() const { return kind == Kind::Tensor || kind == Kind::Vector; }
  bool is_static() const { return count >= 0; }
  std::size_t rank() const { return dims.size(); }
  /// Unknown too where there is no such dimension.
  std::int64_t dim(std::size_t axis) const { return axis < dims.size() ? dims[axis] : kUnknownSize; }
  std::span<const Type* const> inputs() const { return members.first(length); }
  std::span<const Type* const> results() const { return members.subspan(length); }
};

constexpr bool is_known(std::int64_t size) { return size != kUnknownSize; }
constexpr bool sizes_agree(std::int64_t a, std::int64_t b) { return a == b || !is_known(a) || !is_known(b); }

/// What `Type::count` is to hold.
Wide element_count(const Type& type);

/// Whether the two may be one type. A null type, which nothing is known of, may be any.
bool may_be_same(const Type* a, const Type* b);
bool same_element(const Type& a, const Type& b);
/// Whether the two can have one shape when the model runs.
bool shapes_agree(const Type& a, const Type& b);

std::string describe(const Type& type);

/// A list of sizes or attribute values, shown as "[1, ?, 3]".
struct Sizes {
  std::span<const std::int64_t> values;
};
std::string describe(Sizes sizes);

}  // namespace irvet::tosa
