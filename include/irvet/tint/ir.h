// The vocabulary of Tint IR: handles to the parts of a module, and their attributes.
#pragma once

#include <cstdint>
#include <optional>

namespace irvet::tint {

// A handle is meaningful only to the Builder that returned it. It stays valid through every edit.

/// Types are interned, so equal types have equal handles. These exist in every module.
enum class Type : std::uint32_t { None, Void, Bool, I8, U8, U16, I32, U32, U64, F16, F32 };

/// A constant, a parameter or the result of an instruction.
enum class Value : std::uint32_t {
  Undef,    ///< no value: a missing initializer, or an argument of a branch that nothing reads
  Unused,   ///< an argument of `construct` that leaves a member unset
  Default,  ///< the selector of a switch's default case
};

enum class Instruction : std::uint32_t { None };
enum class Block : std::uint32_t { None, Root };
enum class Function : std::uint32_t { None };

enum class Stage : std::uint8_t { None, Compute, Fragment, Vertex };
enum class Access : std::uint8_t { Read, Write, ReadWrite };
enum class Majorness : std::uint8_t { None, Row, Column };
enum class Interpolation : std::uint8_t { Undefined, Perspective, Linear, Flat };
enum class Sampling : std::uint8_t { Center, Centroid, Sample, First, Either };

// clang-format off
enum class AddressSpace : std::uint8_t {
  Function, Private, Workgroup, Uniform, Storage, Handle, Immediate, PixelLocal, In, Out,
};

enum class BuiltinValue : std::uint8_t {
  Position, VertexIndex, InstanceIndex, ClipDistances, CullDistance, PointSize,
  FrontFacing, FragDepth, SampleIndex, SampleMask, PrimitiveIndex, BarycentricCoord,
  LocalInvocationId, LocalInvocationIndex, GlobalInvocationId, GlobalInvocationIndex,
  WorkgroupId, WorkgroupIndex, NumWorkgroups,
  SubgroupId, NumSubgroups, SubgroupInvocationId, SubgroupSize,
};
// clang-format on

struct BindingPoint {
  std::uint32_t group = 0;
  std::uint32_t binding = 0;
  friend bool operator==(BindingPoint, BindingPoint) = default;
};

/// The attributes of a parameter, a return value, a struct member or an instruction: `{.location = 0}`.
/// `check` reports an attribute that is not allowed where it is applied.
struct Attributes {
  std::optional<BuiltinValue> builtin = {};
  bool invariant = false;
  std::optional<std::uint32_t> location = {};
  std::optional<std::uint32_t> blend_src = {};
  std::optional<std::uint32_t> color = {};
  std::optional<Interpolation> interpolation = {};
  std::optional<Sampling> sampling = {};  ///< ignored without `interpolation`
  std::optional<BindingPoint> binding_point = {};
  std::optional<std::uint32_t> input_attachment_index = {};
  std::optional<std::uint32_t> id = {};      ///< of an override
  std::optional<std::uint32_t> align = {};   ///< of a memory instruction or a member
  std::optional<std::uint32_t> offset = {};  ///< of a member; WGSL's layout fills in this and the size
  std::optional<std::uint32_t> size = {};
  bool row_major = false;
  std::optional<std::uint32_t> matrix_stride = {};
  friend bool operator==(const Attributes&, const Attributes&) = default;
};

}  // namespace irvet::tint
