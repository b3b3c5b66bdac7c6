// The signatures of operators, conversions and built-in functions, and how a call is matched against them.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tint/ir/module.h"

namespace irvet::tint {

/// A set of enumerators, as bits.
template <typename Enum>
class SetOf {
 public:
  constexpr SetOf() = default;
  constexpr SetOf(std::initializer_list<Enum> members) {
    for (const Enum member : members) bits_ |= 1U << index_of(member);
  }
  constexpr bool has(Enum member) const { return index_of(member) < 16 && ((bits_ >> index_of(member)) & 1U) != 0; }
  constexpr bool operator==(const SetOf&) const = default;

 private:
  std::uint16_t bits_ = 0;
};

using Stages = SetOf<Stage>;
inline constexpr Stages kAllStages{Stage::Compute, Stage::Fragment, Stage::Vertex};
inline constexpr Stages kNotVertex{Stage::Compute, Stage::Fragment};

/// A fixed size, or a size variable, which has one value throughout a signature.
enum class Size : std::uint8_t { Any, One, Two, Three, Four, N, C, R };
/// The same for scalar types.
enum class TypeVariable : std::uint8_t { None, T, U };

enum class Form : std::uint8_t {
  None,
  Exactly,  ///< the type of `kind`
  ScalarOrVector,
  Vector,
  Matrix,
  SubgroupMatrix,  ///< of `kind`; if that is None, of one kind throughout the signature
  Texture,
  StorageTexture,  ///< its scalar is the channel type of its format
  AtomicPointer,
  RuntimeArrayPointer,
  ArrayPointer,  ///< to scalars or vectors
  BufferPointer,
  FrexpResult,
  ModfResult,
  ExchangeResult,
  AnyType,       ///< as a template argument
  Resource,      ///< as a template argument: a sampler, or a texture that can be sampled
  Majorness,     ///< as a template argument
  TemplateType,  ///< the first template argument
  BufferView,    ///< the first operand's kind of pointer, to the first template argument
};

/// The name of a parameter, where its type does not show its purpose.
enum class Label : std::uint8_t {
  None,
  Coords,
  ArrayIndex,
  Level,
  Bias,
  DepthRef,
  SampleIndex,
  Gradient,
  Component,
  TexelOffset,
  Lane,
  Offset,
  Stride,
  Bytes,
  Length,
};
inline constexpr auto kLabelNames =
    words("", "coords", "array_index", "level", "bias", "depth_ref", "sample_index", "gradient", "component", "offset",
          "lane", "offset", "stride", "size", "length");
constexpr std::string_view describe(Label label) { return kLabelNames[index_of(label)]; }

/// The types that one parameter or result may have.
struct Pattern {
  Form form = Form::None;
  SetOf<Kind> scalars;
  TypeVariable variable{};
  Size columns{};  ///< or the width of a vector
  Size rows{};
  Kind kind{};
  Dimension dimension{};
  SetOf<Access> accesses;
  SetOf<AddressSpace> spaces;
  Label label{};
  bool is_optional = false;  ///< only for the last parameter
};

/// A short list of patterns.
template <std::size_t Capacity>
class Patterns {
 public:
  constexpr Patterns() = default;
  constexpr Patterns(std::initializer_list<Pattern> patterns) {
    for (const Pattern& pattern : patterns) patterns_[count_++] = pattern;
  }
  constexpr std::span<const Pattern> all() const { return {patterns_.data(), count_}; }

 private:
  std::array<Pattern, Capacity> patterns_{};
  std::uint8_t count_ = 0;
};

struct Overload {
  std::string_view names;  ///< the space-separated names that share this signature
  Patterns<7> parameters;
  Pattern result;
  Stages stages = kAllStages;
  Patterns<2> templates = {};
};

Intrinsic find_intrinsic(std::string_view name);
std::string_view describe(Intrinsic intrinsic);
/// Indexed by Intrinsic.
std::span<const std::string_view> intrinsic_names();
std::span<const Overload* const> overloads_of(Intrinsic intrinsic);

/// One attempt to match a call against a signature. It records the bindings of the signature's variables.
class Match {
 public:
  Match(const Module& module, const Overload& overload) : module_(module), overload_(overload) {}

  bool accepts(std::span<const TemplateArgument> templates, std::span<const Operand> operands);
  /// After `accepts`.
  bool returns(Type result) { return fits(overload_.result, result); }
  /// After `accepts`. Vertex shaders cannot use writable storage textures in any function.
  Stages stages() const { return is_writable_ ? kNotVertex : overload_.stages; }

  /// After `accepts`: the call's result type.
  std::string describe_result() const { return describe(overload_.result); }
  /// The signature, with the constraints on its variables: one line, or two if it takes both scalars and vectors.
  std::vector<std::string> describe_signatures(std::string_view name) const;
  /// How closely a rejected call matches the signature; higher is closer.
  int similarity(std::span<const Operand> operands);

 private:
  bool fits(const Pattern& pattern, Type type);
  bool fits_scalar(const Pattern& pattern, Kind scalar);
  bool fits_size(Size size, std::uint32_t found);
  bool fits_pointer(const Pattern& pattern, Type type);
  bool fits_result_struct(const Pattern& pattern, Type type) const;
  std::uint32_t size_of(Size size) const;
  std::string describe(const Pattern& pattern) const;
  std::string describe_scalar(const Pattern& pattern) const;
  std::string describe_size(Size size) const;
  std::string describe_signature(std::string_view name) const;

  const Module& module_;
  const Overload& overload_;
  std::array<Kind, 3> scalars_{};         // by TypeVariable
  std::array<std::uint32_t, 8> sizes_{};  // by Size; 0 while unknown
  Kind matrix_kind_{};
  Type template_type_{};
  Type pointer_{};
  bool is_writable_ = false;
};

}  // namespace irvet::tint
