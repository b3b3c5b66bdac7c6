// The layout of a TOSA flatbuffer, in schemas 1.0 and 1.1.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "tosa/read/flatbuffer_table.h"

namespace irvet::tosa::flat {

extern const Rule kDamaged;
extern const Rule kVersion;

// The fields of each table, in the order of their slots.
enum class GraphField : std::uint8_t { Version, Regions };
enum class VersionField : std::uint8_t { Major, Minor };
enum class RegionField : std::uint8_t { Name, Blocks };
enum class BlockField : std::uint8_t { Name, Operators, Tensors, Inputs, Outputs, Shapes };
enum class OperatorField : std::uint8_t { Code, AttributeKind, Attributes, Inputs, Outputs, Location };
// clang-format off
enum class TensorField : std::uint8_t {
  Name, Shape, Type, Data, IsVariable, IsUnranked, VariableName, Offset, Size,
  ScaleType, ScaleData, BlockShape, ScaleOffset, ScaleSize,
};
// clang-format on
enum class ShapeField : std::uint8_t { Name, Length, Data };

/// Indexed by a file's code for the type. Index means a shape, which schema 1.0 stores as a tensor.
inline constexpr Scalar kScalars[] = {
    Scalar::None,    Scalar::Bool,    Scalar::I4,      Scalar::I8,    Scalar::I16,     Scalar::I32,     Scalar::I48,
    Scalar::F32,     Scalar::F16,     Scalar::Bf16,    Scalar::Index, Scalar::Fp8E4M3, Scalar::Fp8E5M2, Scalar::Fp6E2M3,
    Scalar::Fp6E3M2, Scalar::Fp4E2M1, Scalar::Fp8E8M0, Scalar::I64,   Scalar::MxInt8,
};

/// Operators are numbered from 1, in the order of OpCode. Foreign if there is no such operator.
constexpr OpCode op_of(std::uint32_t code) {
  return code >= 1 && code - 1 <= static_cast<std::uint32_t>(kLastSerialized) ? static_cast<OpCode>(code - 1)
                                                                              : OpCode::Foreign;
}

/// Abandons the input unless irvet reads this version.
void require_version(std::int64_t major, std::int64_t minor, Place place, Sink& sink);
/// The root table, once the file is known to be a TOSA flatbuffer of a version that can be read.
Table graph_table(Buffer& buffer, Sink& sink);

/// The field of an operator's attribute table that stores its attribute `index`.
std::size_t attribute_field(OpCode code, std::size_t index);

/// The attributes of an operator from its table. `input` is the type of its first input, if that is known.
void read_attributes(const Table& table, OpCode code, const Type* input, Graph& graph, std::vector<Attribute>& read);

/// Takes `data` as all the values of `constant`; writers pad it to a multiple of 8 bytes.
/// Returns the expected size if the data has a different one.
std::optional<Wide> adopt_data(Constant& constant, std::string_view data);

/// Reads a flatbuffer that was translated from a text, to which its places refer.
std::unique_ptr<Reader> make_translated_reader(std::string_view bytes, std::span<const TableSource> sources,
                                               Graph& graph, Sink& sink);

}  // namespace irvet::tosa::flat
