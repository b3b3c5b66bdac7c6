// The names that the JSON form of a TOSA flatbuffer gives to fields and enumerators.
#pragma once

#include "tosa/read/flatbuffer_schema.h"

namespace irvet::tosa::flat {

enum class JsonTable : std::uint8_t { Graph, Version, Region, Block, Operator, Attributes, Location, Tensor, Shape };

enum class JsonType : std::uint8_t {
  Ignored,     ///< any value is accepted and dropped
  Mismatch,    ///< no value is accepted
  FileOffset,  ///< of data outside the flatbuffer, which JSON cannot have
  Bool,
  Byte,
  Int32,
  Enum,  ///< an unsigned number, or its name
  String,
  Table,
};

struct JsonField {
  std::string_view name;
  JsonType type = JsonType::Ignored;
  bool is_list = false;
  JsonTable table = JsonTable::Graph;  ///< if the type is Table
  bool is_union_tag = false;           ///< an Enum of one byte
  std::uint8_t slot = 0;               ///< for an attribute, `attribute_slot` gives it

  /// 0 if the field is stored as an offset.
  std::uint8_t scalar_size() const;
  /// The value of an enumerator.
  std::optional<std::uint32_t> value_named(std::string_view enumerator) const;
};

/// The type, as in "a list of strings".
std::string describe(const JsonField& field);

std::optional<JsonField> json_field(JsonTable table, std::string_view name);
/// Nothing if the attribute table of `code` has no such field.
std::optional<std::uint8_t> attribute_slot(OpCode code, std::string_view name);

}  // namespace irvet::tosa::flat
