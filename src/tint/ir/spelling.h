// How the text spells enumerations and attributes. Each array is indexed by its enumeration.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "irvet/tint/ir.h"

namespace irvet::tint {

template <typename... Words>
constexpr std::array<std::string_view, sizeof...(Words)> words(Words... each) {
  return {each...};
}

enum class Dimension : std::uint8_t { None, D1, D2, D2Array, D3, Cube, CubeArray };

inline constexpr auto kStageNames = words("", "compute", "fragment", "vertex");
inline constexpr auto kAccessNames = words("read", "write", "read_write");
inline constexpr auto kMajornessNames = words("", "row_major", "col_major");
inline constexpr auto kInterpolationNames = words("undefined", "perspective", "linear", "flat");
inline constexpr auto kSamplingNames = words("center", "centroid", "sample", "first", "either");
inline constexpr auto kDimensionNames = words("none", "1d", "2d", "2d_array", "3d", "cube", "cube_array");
inline constexpr auto kSpaceNames = words("function", "private", "workgroup", "uniform", "storage", "handle",
                                          "immediate", "pixel_local", "__in", "__out");
inline constexpr auto kBuiltinValueNames = words(
    "position", "vertex_index", "instance_index", "clip_distances", "__cull_distance", "__point_size", "front_facing",
    "frag_depth", "sample_index", "sample_mask", "primitive_index", "barycentric_coord", "local_invocation_id",
    "local_invocation_index", "global_invocation_id", "global_invocation_index", "workgroup_id", "workgroup_index",
    "num_workgroups", "subgroup_id", "num_subgroups", "subgroup_invocation_id", "subgroup_size");
inline constexpr auto kTexelFormatNames =
    words("r8unorm", "r8snorm", "r8uint", "r8sint", "rg8unorm", "rg8snorm", "rg8uint", "rg8sint", "r16unorm",
          "r16snorm", "r16uint", "r16sint", "r16float", "rg16unorm", "rg16snorm", "rg16uint", "rg16sint", "rg16float",
          "bgra8unorm", "rgba8unorm", "rgba8snorm", "rgba8uint", "rgba8sint", "rgba16unorm", "rgba16snorm",
          "rgba16uint", "rgba16sint", "rgba16float", "r32uint", "r32sint", "r32float", "rg32uint", "rg32sint",
          "rg32float", "rgba32uint", "rgba32sint", "rgba32float", "rgb10a2uint", "rgb10a2unorm", "rg11b10ufloat");
/// What follows the digits of a constant, indexed by its Type.
inline constexpr auto kConstantSuffixes = words("", "", "", "i8", "u8", "u16", "i", "u", "u64", "h", "f");

constexpr std::string_view describe(Stage stage) { return kStageNames[static_cast<std::size_t>(stage)]; }
constexpr std::string_view describe(Access access) { return kAccessNames[static_cast<std::size_t>(access)]; }
constexpr std::string_view describe(Majorness order) { return kMajornessNames[static_cast<std::size_t>(order)]; }
constexpr std::string_view describe(Interpolation kind) { return kInterpolationNames[static_cast<std::size_t>(kind)]; }
constexpr std::string_view describe(Sampling sampling) { return kSamplingNames[static_cast<std::size_t>(sampling)]; }
constexpr std::string_view describe(Dimension shape) { return kDimensionNames[static_cast<std::size_t>(shape)]; }
constexpr std::string_view describe(AddressSpace space) { return kSpaceNames[static_cast<std::size_t>(space)]; }
constexpr std::string_view describe(BuiltinValue value) { return kBuiltinValueNames[static_cast<std::size_t>(value)]; }

/// The enumerator that `names` spells as `word`.
template <typename Enum, std::size_t Count>
constexpr std::optional<Enum> spelled(const std::array<std::string_view, Count>& names, std::string_view word) {
  for (std::size_t index = 0; index < Count && !word.empty(); ++index)
    if (names[index] == word) return static_cast<Enum>(index);
  return std::nullopt;
}

/// Where an attribute can appear, as bits.
enum Site : std::uint8_t {
  kOnParameter = 1,
  kOnReturn = 2,
  kOnMember = 4,
  kOnVariable = 8,
  kOnOverride = 16,
  kOnOtherInstruction = 32,
  kOnInterface = kOnParameter | kOnReturn | kOnMember | kOnVariable,
};

struct NumericAttribute {
  std::string_view name;
  std::optional<std::uint32_t> Attributes::* field;
  unsigned sites;
};

inline constexpr std::array<NumericAttribute, 9> kNumericAttributes{{
    {"location", &Attributes::location, kOnInterface},
    {"blend_src", &Attributes::blend_src, kOnInterface},
    {"color", &Attributes::color, kOnInterface},
    {"input_attachment_index", &Attributes::input_attachment_index, kOnVariable},
    {"id", &Attributes::id, kOnOverride},
    {"align", &Attributes::align, kOnMember | kOnVariable | kOnOverride | kOnOtherInstruction},
    {"offset", &Attributes::offset, kOnMember},
    {"size", &Attributes::size, kOnMember},
    {"matrix_stride", &Attributes::matrix_stride, kOnMember},
}};

/// Bytes that names, numbers and keywords are made of. Every non-ASCII byte counts as a letter.
inline constexpr std::array<bool, 256> kWordBytes = [] {
  std::array<bool, 256> table{};
  for (int byte = 0; byte < 256; ++byte) {
    const bool is_letter = (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte >= 0x80;
    table[byte] = is_letter || (byte >= '0' && byte <= '9') || byte == '_' || byte == '.' || byte == '-' || byte == '+';
  }
  return table;
}();

constexpr bool is_word_byte(char byte) { return kWordBytes[static_cast<unsigned char>(byte)]; }
constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

/// Whether a value with this spelling is unnamed, like `%7`.
constexpr bool is_anonymous(std::string_view name) {
  for (const char byte : name)
    if (!is_digit(byte)) return false;
  return true;
}

/// Whether an instruction or a type of this name belongs to a front end or a back end.
constexpr bool is_dialect_name(std::string_view name) {
  for (const std::string_view prefix : {"spirv.", "msl.", "hlsl.", "glsl.", "wgsl."})
    if (name.starts_with(prefix)) return true;
  return false;
}

}  // namespace irvet::tint
