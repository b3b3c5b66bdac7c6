#include "tosa/read/flatbuffer_schema.h"

#include <algorithm>

namespace irvet::tosa::flat {

constexpr Rule kDamaged{"tosa.flatbuffer.damaged", "The file must be a complete and well-formed TOSA flatbuffer",
                        "TOSA serialization schema", RuleTier::Essential};
constexpr Rule kVersion{"tosa.flatbuffer.version", "A flatbuffer must use schema 1.0 or 1.1",
                        "TOSA serialization schema", RuleTier::Essential};

namespace {

Attribute read_attribute(const Table& table, std::size_t field, Key key, const Type* input, Graph& graph) {
  switch (form_of(key)) {
    case AttributeForm::Bool: return Attribute::of_number(graph.scalar_type(Scalar::Bool), {table.flag(field)});
    case AttributeForm::Int32:
      return Attribute::of_number(graph.scalar_type(Scalar::I32), {table.scalar<std::int32_t>(field)});
    case AttributeForm::Int32Array:
    case AttributeForm::Int64Array:
      return Attribute::of_integers(graph.scalar_type(key == Key::Perms ? Scalar::I32 : Scalar::I64),
                                    graph.keep<std::int64_t>(table.integers(field)));
    case AttributeForm::Keyword: return Attribute::of_enumerant(key, table.scalar<std::uint32_t>(field));
    case AttributeForm::Accumulator: {
      const auto code = table.scalar<std::uint32_t>(field);
      return Attribute::of_type(graph.scalar_type(code < std::size(kScalars) ? kScalars[code] : Scalar::None));
    }
    case AttributeForm::Number: {
      if (!input) return {};
      const std::int64_t one = 1;
      Constant bound{graph.tensor_type(input->element(), {&one, 1})};
      if (adopt_data(bound, table.bytes(field))) return {};
      return Attribute::of_number(graph.scalar_type(input->element().scalar), Numbers(bound).next());
    }
    default: return Attribute::of_text(Attribute::Kind::String, table.bytes(field));
  }
}

}  // namespace

void require_version(std::int64_t major, std::int64_t minor, Place place, Sink& sink) {
  if (major == 1 && (minor == 0 || minor == 1)) return;
  sink.report(major == 0 ? kOldDialect : kVersion, place,
              "this model is written for TOSA {}.{}, but irvet validates only 1.0 and 1.1", major, minor);
  throw BadInput{};
}

Table graph_table(Buffer& buffer, Sink& sink) {
  if (buffer.bytes().size() < 8 || !flatbuffers::BufferHasIdentifier(buffer.bytes().data(), "TOSA")) {
    sink.report(kDamaged, {0, 1}, "not a TOSA flatbuffer: bytes 4 to 7 are not \"TOSA\"");
    throw BadInput{};
  }
  const Table graph = buffer.root();
  const std::optional<Table> version = graph.table(GraphField::Version);
  if (!version) buffer.fail(graph.place(), "the version");
  require_version(version->scalar<std::int32_t>(VersionField::Major, -1),
                  version->scalar<std::int32_t>(VersionField::Minor, -1), version->place(), sink);
  return graph;
}

// The fields follow the specification's order, except for local_bound, which comes before acc_type.
std::size_t attribute_field(OpCode code, std::size_t index) {
  const auto& parameters = operator_of(code).attributes;
  const std::size_t count = parameters.size();
  const bool is_convolution = count >= 2 && parameters[count - 2].key == Key::AccType;
  return is_convolution && index + 2 >= count ? 2 * count - 3 - index : index;
}

void read_attributes(const Table& table, OpCode code, const Type* input, Graph& graph, std::vector<Attribute>& read) {
  if (code == OpCode::Const || code == OpCode::ConstShape || operator_of(code).topic == Topic::Variable) return;
  const auto& parameters = operator_of(code).attributes;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Key key = parameters[i].key;
    const std::size_t field = attribute_field(code, i);
    if (key == Key::NanMode && table.scalar<std::uint32_t>(field) == 0) continue;
    read.push_back(read_attribute(table, field, key, input, graph).named(key));
  }
}

std::optional<Wide> adopt_data(Constant& constant, std::string_view data) {
  if (!constant.type->is_static()) return std::nullopt;
  const std::uint32_t bits = constant.type->element().bits;
  constant.stored_bits = static_cast<std::uint8_t>(bits == 4 ? 4 : (bits + 7) / 8 * 8);
  const Wide size = constant.bytes_at(constant.stored_bits);
  if (data.size() != size && data.size() != (size + 7) / 8 * 8) return size;
  constant.encoding = Constant::Encoding::Bytes;
  constant.data = data;
  return std::nullopt;
}

}  // namespace irvet::tosa::flat
