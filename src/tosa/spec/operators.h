// The operator table: the operands, attributes and results of each operator.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

#include "tosa/spec/attributes.h"
#include "tosa/spec/scalar.h"
#include "tosa/spec/target.h"

namespace irvet::tosa {

struct Support;

/// Up to kLastSerialized, in the order in which SPIR-V numbers them from 0, and flatbuffers from 1.
// clang-format off
enum class OpCode : std::uint8_t {
  ArgMax, AvgPool2d, Conv2d, Conv3d, DepthwiseConv2d, Fft2d, MatMul, MaxPool2d, Rfft2d, TransposeConv2d,
  Clamp, Erf, Sigmoid, Tanh,
  Add, ArithmeticRightShift, BitwiseAnd, BitwiseOr, BitwiseXor, IntDiv, LogicalAnd, LogicalLeftShift,
  LogicalRightShift, LogicalOr, LogicalXor, Maximum, Minimum, Mul, Pow, Sub, Table,
  Abs, BitwiseNot, Ceil, Clz, Cos, Exp, Floor, Log, LogicalNot, Negate, Reciprocal, Rsqrt, Sin,
  Select, Equal, Greater, GreaterEqual,
  ReduceAll, ReduceAny, ReduceMax, ReduceMin, ReduceProduct, ReduceSum,
  Concat, Pad, Reshape, Reverse, Slice, Tile, Transpose, Gather, Scatter, Resize, Cast, Rescale,
  Const, Identity, Custom, CondIf, WhileLoop, Variable, VariableWrite, VariableRead, ConstShape,
  MatMulTBlockScaled, CastFromBlockScaled, CastToBlockScaled,
  Dim, ConcatShape, AddShape, SubShape, MulShape, SliceShape, Exp2Shape, Log2CeilShape, Log2FloorShape,
  MaxShape, MinShape, ModShape, DivCeilShape, DivFloorShape,
  AssertEqualShape, Conv2dBlockScaled, MaxPool2dAdaptive, AvgPool2dAdaptive, ReshapeBlockScaled, RowGatherBlockScaled,
  RowGather, MatMulT,
  ReshapeWithScales, RowGatherWithScales,  // see `overload_for`
  Yield, ApplyScale,
  // Not TOSA: MLIR's structural operations.
  Module, Func, Return, Call, ArithConstant,
  Foreign,  ///< from another dialect, or unreadable; not checked
};

/// Selects an operator's own rules, which run in addition to the table-driven ones.
enum class Topic : std::uint8_t {
  ArgMax, Pool, Convolution, TransposeConvolution, Fourier, MatMul, BlockScaled, Clamp, Unary, Broadcast, Table,
  Reduce, Concat, Pad, Reshape, Reverse, Slice, Tile, Transpose, Gather, Resize, Rescale, Const, Identity,
  ControlFlow, Variable, Shape, ApplyScale, Structure, None,
};
// clang-format on

/// The last operator that a flatbuffer can contain.
inline constexpr OpCode kLastSerialized = OpCode::MatMulT;

constexpr bool is_tosa(OpCode code) { return code < OpCode::Module; }

/// Two operators take either data alone, or data and scales. The operator table has a row for each form.
constexpr OpCode overload_for(OpCode code, std::size_t operand_count) {
  if (code == OpCode::ReshapeBlockScaled && operand_count > 2) return OpCode::ReshapeWithScales;
  return code == OpCode::RowGatherBlockScaled && operand_count > 3 ? OpCode::RowGatherWithScales : code;
}

/// A vector of fixed capacity, usable in constexpr tables.
template <typename T, std::size_t Capacity>
class StaticVector {
 public:
  constexpr StaticVector() = default;
  constexpr StaticVector(std::initializer_list<T> items) {
    for (const T& item : items) push_back(item);
  }
  constexpr void push_back(const T& item) { items_[size_++] = item; }
  constexpr const T* begin() const { return items_.data(); }
  constexpr const T* end() const { return items_.data() + size_; }
  constexpr std::size_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr const T& operator[](std::size_t index) const { return items_[index]; }

 private:
  std::array<T, Capacity> items_{};
  std::uint8_t size_ = 0;
};

/// The specification's name for a dimension, such as "IC". Dimensions with the same name must have the same size.
struct DimensionName {
  std::array<char, 2> letters{};
  // Comparing the arrays would call memcmp.
  constexpr bool operator==(DimensionName other) const {
    return letters[0] == other.letters[0] && letters[1] == other.letters[1];
  }
};
constexpr std::string_view describe(const DimensionName& name) {
  return {name.letters.data(), name.letters[1] ? std::size_t{2} : std::size_t{1}};
}

/// An operand or a result.
struct Parameter {
  enum class Form : std::uint8_t {
    Tensor,
    Single,  ///< a tensor of the shape [1]
    Shape,
    Integers,  ///< an integer, or a vector or tensor of them
  };
  static constexpr std::uint8_t kNoVariable = 0xFF;

  std::string_view name;
  ScalarSet scalars = kEveryScalar;           ///< enforced even if invalid type combinations are allowed
  StaticVector<DimensionName, 5> dimensions;  ///< if there are any, they fix its rank
  Form form = Form::Tensor;
  std::uint8_t variable = kNoVariable;  ///< its column in the table of supported types
  std::uint8_t min_rank = 0;
  std::uint8_t length = 0;          ///< of a shape; 0 for any
  bool is_list = false;             ///< variadic: matches all remaining values
  bool is_constant = false;         ///< unless the target has the dynamic extension
  bool is_always_constant = false;  ///< even then
  bool is_zero_point = false;
  bool is_loose = false;   ///< need not match its type variable if invalid type combinations are allowed
  bool is_ranked = false;  ///< MLIR requires a ranked tensor
};

struct AttributeParameter {
  Key key = Key::Unknown;
  std::uint8_t length = 0;  ///< of an array; 0 for any
  bool is_optional = false;
  Edition since = Edition::V1_0;
};

struct Operator {
  std::string_view name;  ///< without the prefix "tosa."
  Topic topic;
  StaticVector<Parameter, 8> operands;
  StaticVector<AttributeParameter, 6> attributes;  ///< in the specification's order
  StaticVector<Parameter, 2> results;
  std::span<const Support> supported = {};
  std::uint8_t regions = 0;
  Edition since = Edition::V1_0;  ///< for those in MLIR 22's draft, the extensions that they require say so

  /// Null if it has no such attribute.
  constexpr const AttributeParameter* attribute(Key key) const {
    for (const AttributeParameter& parameter : attributes)
      if (parameter.key == key) return &parameter;
    return nullptr;
  }
};

const Operator& operator_of(OpCode code);

/// The operation that MLIR spells `dialect.name`.
std::optional<OpCode> op_named(std::string_view dialect, std::string_view name);

}  // namespace irvet::tosa
