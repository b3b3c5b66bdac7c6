#include "tosa/read/json_schema.h"

#include <algorithm>

namespace irvet::tosa::flat {
namespace {

constexpr JsonField list_of(std::string_view name, JsonType type) { return {name, type, true}; }
constexpr JsonField table_of(std::string_view name, JsonTable table) { return {name, JsonType::Table, false, table}; }
constexpr JsonField tables_of(std::string_view name, JsonTable table) { return {name, JsonType::Table, true, table}; }

constexpr JsonField kNameField{"name", JsonType::String};
constexpr JsonField kInputsField = list_of("inputs", JsonType::String);
constexpr JsonField kOutputsField = list_of("outputs", JsonType::String);
constexpr JsonField kDataField = list_of("data", JsonType::Byte);

// Indexed by JsonTable. The fields are in the order of their slots.
// clang-format off
constexpr StaticVector<JsonField, 14> kJsonTables[] = {
    {table_of("version", JsonTable::Version), tables_of("regions", JsonTable::Region), {"software_version"},
     {"compatibility"}},
    {{"_major", JsonType::Int32}, {"_minor", JsonType::Int32}, {"_patch", JsonType::Int32}, {"_draft", JsonType::Bool}},
    {kNameField, tables_of("blocks", JsonTable::Block)},
    {kNameField, tables_of("operators", JsonTable::Operator), tables_of("tensors", JsonTable::Tensor), kInputsField,
     kOutputsField, tables_of("shapes", JsonTable::Shape)},
    {{"op", JsonType::Enum}, {.name = "attribute_type", .type = JsonType::Enum, .is_union_tag = true},
     table_of("attribute", JsonTable::Attributes), kInputsField, kOutputsField,
     table_of("location", JsonTable::Location)},
    // The regions of cond_if and while_loop. The other attributes come from the operator table.
    {{"then_graph", JsonType::String}, {"else_graph", JsonType::String}, {"cond_graph", JsonType::String},
     {"body_graph", JsonType::String}},
    {{"text", JsonType::String}},
    {kNameField, list_of("shape", JsonType::Int32), {"type", JsonType::Enum}, kDataField, {"variable", JsonType::Bool},
     {"is_unranked", JsonType::Bool}, {"variable_name", JsonType::String}, {"offset", JsonType::FileOffset}, {"size"},
     {"scale_type", JsonType::Enum}, list_of("scale_data", JsonType::Byte), {"block_shape", JsonType::Enum},
     {"scale_offset", JsonType::FileOffset}, {"scale_size"}},
    {kNameField, {"rank", JsonType::Int32}, kDataField},
};

// Indexed as kScalars is.
constexpr std::string_view kJsonScalars[] = {
    "UNKNOWN", "BOOL", "INT4", "INT8", "INT16", "INT32", "INT48", "FP32", "FP16", "BF16", "SHAPE", "FP8E4M3", "FP8E5M2",
    "FP6E2M3", "FP6E3M2", "FP4E2M1", "FP8UE8M0", "INT64", "MXINT8",
};
// clang-format on
static_assert(std::size(kJsonScalars) == std::size(kScalars));

const StaticVector<JsonField, 14>& fields_of(JsonTable table) { return kJsonTables[static_cast<std::size_t>(table)]; }

std::optional<JsonField> attribute_named(std::string_view name) {
  const Key key = key_named(name);
  if (key >= Key::Legacy) return std::nullopt;
  name = tosa::describe(key);  // which outlives the text
  switch (form_of(key)) {
    case AttributeForm::Bool: return JsonField{name, JsonType::Bool};
    case AttributeForm::Int32: return JsonField{name, JsonType::Int32};
    case AttributeForm::Int32Array:
    case AttributeForm::Int64Array: return list_of(name, JsonType::Int32);
    case AttributeForm::Number: return list_of(name, JsonType::Byte);
    case AttributeForm::Keyword:
    case AttributeForm::Accumulator: return JsonField{name, JsonType::Enum};
    default: return key == Key::ImplementationAttrs ? list_of(name, JsonType::Byte) : JsonField{name, JsonType::String};
  }
}

/// The schema spells max_pool2d as MAX_POOL2D and as MaxPool2d.
bool spells(std::string_view text, std::string_view operator_name) {
  for (const char letter : operator_name) {
    if (letter == '_' && !text.starts_with('_')) continue;
    if (text.empty() || (text[0] != letter && (letter < 'a' || text[0] != letter - 'a' + 'A'))) return false;
    text.remove_prefix(1);
  }
  return text.empty();
}

std::optional<std::uint32_t> operator_code(std::string_view text) {
  for (std::uint32_t code = 1; op_of(code) != OpCode::Foreign; ++code)
    if (spells(text, operator_of(op_of(code)).name)) return code;
  return std::nullopt;
}

}  // namespace

std::uint8_t JsonField::scalar_size() const {
  if (is_list || type == JsonType::String || type == JsonType::Table) return 0;
  return type == JsonType::Bool || is_union_tag ? 1 : 4;
}

std::optional<std::uint32_t> JsonField::value_named(std::string_view enumerator) const {
  constexpr std::string_view kSuffix = "Attribute";
  if (enumerator == (is_union_tag ? "NONE" : "UNKNOWN")) return 0;
  if (is_union_tag) {
    if (!enumerator.ends_with(kSuffix)) return std::nullopt;
    return operator_code(enumerator.substr(0, enumerator.size() - kSuffix.size()));
  }
  if (name == "op") return operator_code(enumerator);
  if (name == "block_shape")
    return enumerator == "BLOCK_SHAPE_32" ? std::optional<std::uint32_t>(kBlockSize) : std::nullopt;
  if (name.ends_with("type")) {
    const auto* const found = std::ranges::find(kJsonScalars, enumerator);
    if (found == std::end(kJsonScalars)) return std::nullopt;
    return static_cast<std::uint32_t>(found - kJsonScalars);
  }
  const Key key = key_named(name);
  if (enumerator == "NEAREST") enumerator = "NEAREST_NEIGHBOR";
  for (std::uint32_t code = 1; code <= kBlockSize; ++code)
    if (Attribute::of_enumerant(key, code).text() == enumerator) return code;
  return std::nullopt;
}

std::string describe(const JsonField& field) {
  switch (field.type) {
    case JsonType::FileOffset: return "0, because JSON cannot refer to data outside itself";
    case JsonType::Bool: return "true or false";
    case JsonType::Byte: return "a list of integers from 0 to 255";
    case JsonType::Int32: return field.is_list ? "a list of 32-bit integers" : "a 32-bit integer";
    case JsonType::Enum: return "the name or number of an enumerator";
    case JsonType::String: return field.is_list ? "a list of strings" : "a string";
    default: return field.is_list ? "a list of objects" : "an object";
  }
}

std::optional<JsonField> json_field(JsonTable table, std::string_view name) {
  const auto& fields = fields_of(table);
  const JsonField* const found = std::ranges::find(fields, name, &JsonField::name);
  if (found == fields.end()) return table == JsonTable::Attributes ? attribute_named(name) : std::nullopt;
  JsonField field = *found;
  field.slot = static_cast<std::uint8_t>(found - fields.begin());
  return field;
}

std::optional<std::uint8_t> attribute_slot(OpCode code, std::string_view name) {
  if (operator_of(code).topic == Topic::ControlFlow) {
    for (std::uint8_t region = 0; region < 2; ++region)
      if (fields_of(JsonTable::Attributes)[region + (code == OpCode::WhileLoop ? 2 : 0)].name == name) return region;
  }
  const auto& parameters = operator_of(code).attributes;
  for (std::size_t i = 0; i < parameters.size(); ++i)
    if (tosa::describe(parameters[i].key) == name) return static_cast<std::uint8_t>(attribute_field(code, i));
  return std::nullopt;
}

}  // namespace irvet::tosa::flat
