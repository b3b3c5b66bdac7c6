#include "tosa/read/flatbuffer_schema.h"

#include <algorithm>

namespace irvet::tosa::flat {

constexpr Rule kDamaged{"tosa.flatbuffer.damaged", "The file must be a complete and well-formed TOSA flatbuffer",
                        "TOSA serialization schema", RuleTier::Essential};
constexpr Rule kVersion{"tosa.flatbuffer.version", "A flatbuffer must use schema 1.0 or 1.1",
                        "TOSA serialization schema", RuleTier::Essential};

namespace {

// The reader passes over an operator a few times, and writers may share names.
constexpr std::size_t work_limit(std::size_t size) { return (std::size_t{1} << 20) + 8 * size; }

std::string_view aligned(std::string_view bytes, std::vector<std::uint64_t>& copy) {
  if (reinterpret_cast<std::uintptr_t>(bytes.data()) % alignof(std::uint64_t) == 0) return bytes;
  copy.resize(bytes.size() / sizeof(std::uint64_t) + 1);
  std::ranges::copy(bytes, reinterpret_cast<char*>(copy.data()));
  return {reinterpret_cast<const char*>(copy.data()), bytes.size()};
}

const std::uint8_t* start_of(std::string_view bytes) { return reinterpret_cast<const std::uint8_t*>(bytes.data()); }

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

// Only the tables need to be within the 2 GiB that the verifier can address; the weights of a larger file follow them.
Buffer::Buffer(std::string_view bytes, Sink& sink)
    : bytes_(aligned(bytes, aligned_copy_)),
      sink_(sink),
      verifier_(start_of(bytes_), std::min<std::size_t>(bytes.size(), FLATBUFFERS_MAX_BUFFER_SIZE - 1), 1, UINT32_MAX),
      budget_(work_limit(bytes.size())) {}

Table Buffer::root() {
  if (bytes_.size() < 8 || !flatbuffers::BufferHasIdentifier(bytes_.data(), "TOSA")) {
    sink_.report(kDamaged, place_of(bytes_.data()), "not a TOSA flatbuffer: bytes 4 to 7 are not \"TOSA\"");
    throw BadInput{};
  }
  const flatbuffers::uoffset_t offset = verifier_.VerifyOffset(0);
  verify(offset != 0, bytes_.data(), "the root");
  const Table graph(*this, start_of(bytes_) + offset);
  const std::optional<Table> version = graph.table(GraphField::Version);
  verify(version.has_value(), start_of(bytes_) + offset, "the version");
  const auto major = version->scalar<std::int32_t>(VersionField::Major, -1);
  const auto minor = version->scalar<std::int32_t>(VersionField::Minor, -1);
  if (major == 1 && (minor == 0 || minor == 1)) return graph;
  sink_.report(major == 0 ? kOldDialect : kVersion, version->place(),
               "this model is written for TOSA {}.{}, but irvet reads 1.0 and 1.1", major, minor);
  throw BadInput{};
}

Place Buffer::place_of(const void* part) const {
  return {static_cast<std::uint64_t>(static_cast<const char*>(part) - bytes_.data()), 1};
}

void Buffer::verify(bool condition, const void* part, std::string_view what) const {
  if (condition) return;
  sink_.report(kDamaged, place_of(part), "the flatbuffer is damaged or truncated: {} is missing or out of bounds",
               what);
  throw BadInput{};
}

void Buffer::spend(std::size_t bytes) {
  if (bytes > budget_) reject_over_limit(sink_, {}, "bytes in parts that tables share", work_limit(bytes_.size()));
  budget_ -= bytes;
}

Table::Table(Buffer& buffer, const std::uint8_t* start)
    : buffer_(&buffer), table_(reinterpret_cast<const flatbuffers::Table*>(start)) {
  buffer.verify(buffer.verifier().VerifyTableStart(start) && buffer.verifier().EndTable(), start, "a table");
  buffer.spend(16);
}

const std::uint8_t* Table::target(flatbuffers::voffset_t slot) const {
  buffer_->verify(table_->VerifyOffset(buffer_->verifier(), slot), table_, "a field");
  return table_->GetPointer<const std::uint8_t*>(slot);
}

const std::uint8_t* Table::follow(const void* offset) const {
  const flatbuffers::uoffset_t distance = buffer_->verifier().VerifyOffset(buffer_->place_of(offset).offset);
  buffer_->verify(distance != 0, offset, "an item of a list");
  return static_cast<const std::uint8_t*>(offset) + distance;
}

std::string_view Table::string_at(const std::uint8_t* start) const {
  if (!start) return {};
  const auto* const text = reinterpret_cast<const flatbuffers::String*>(start);
  buffer_->verify(buffer_->verifier().VerifyString(text), start, "a string");
  buffer_->spend(4 + text->size() / 16);
  return {text->c_str(), text->size()};
}

std::string_view Table::vector_at(const std::uint8_t* start, std::size_t item_size) const {
  if (!start) return {};
  buffer_->verify(buffer_->verifier().VerifyVectorOrString(start, item_size), start, "a list");
  const auto* const vector = reinterpret_cast<const flatbuffers::Vector<char>*>(start);
  return {vector->data(), vector->size() * item_size};
}

// One more than the maximum rank is enough to tell that there are too many.
std::vector<std::int64_t> Table::integers_at(const std::uint8_t* start) const {
  const std::string_view data = vector_at(start, sizeof(std::int32_t));
  std::vector<std::int64_t> integers(std::min(data.size() / sizeof(std::int32_t), kMaxRank + 1));
  buffer_->spend(integers.size() * sizeof(std::int32_t));
  for (std::size_t i = 0; i < integers.size(); ++i)
    integers[i] = flatbuffers::ReadScalar<std::int32_t>(data.data() + i * sizeof(std::int32_t));
  return integers;
}

void read_attributes(const Table& table, OpCode code, const Type* input, Graph& graph, std::vector<Attribute>& read) {
  if (code == OpCode::Const || code == OpCode::ConstShape || operator_of(code).topic == Topic::Variable) return;
  const auto& parameters = operator_of(code).attributes;
  // The fields follow the specification's order, except for local_bound, which comes before acc_type.
  const std::size_t count = parameters.size();
  const bool is_convolution = count >= 2 && parameters[count - 2].key == Key::AccType;
  for (std::size_t i = 0; i < count; ++i) {
    const Key key = parameters[i].key;
    const std::size_t field = is_convolution && i + 2 >= count ? 2 * count - 3 - i : i;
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
