// The JSON form of a TOSA flatbuffer. It is translated to a flatbuffer as it is parsed, and then read as one.
#include "base/json.h"

#include <rapidjson/error/en.h>

#include <algorithm>

#include "base/text_locator.h"
#include "tosa/read/json_schema.h"

namespace irvet::tosa {
namespace {

using flat::JsonField;
using flat::JsonType;

constexpr Rule kJsonSyntax{"tosa.json.syntax", "The text must be well-formed JSON", "RFC 8259", RuleTier::Essential};
constexpr Rule kJsonSchema{"tosa.json.schema",
                           "Each member must be a field of the TOSA schema, with a value of its type",
                           "TOSA serialization schema", RuleTier::Essential};

constexpr std::size_t kMaxTranslatedBytes = std::size_t{1} << 29;  // so that no list takes it past 2 GiB

/// Receives RapidJSON's events. It continues after a value that does not match the schema, because the version of the
/// model, which may come later, explains that better.
class JsonTranslator {
 public:
  JsonTranslator(std::string_view text, Sink& sink) : text_(text), stream_(text.data(), text.size()), sink_(sink) {
    builder_.ForceDefaults(true);
  }

  /// Returns the flatbuffer, or reports why there is none and throws BadInput.
  std::string_view translate() {
    rapidjson::GenericReader<rapidjson::UTF8<>, rapidjson::UTF8<>, JsonAllocator> reader;
    const rapidjson::ParseResult result = reader.Parse<rapidjson::kParseIterativeFlag>(stream_, *this);
    // RapidJSON takes a null byte for the end of the text.
    if (!result || stream_.Tell() != text_.size()) {
      sink_.report(kJsonSyntax, {result ? stream_.Tell() : result.Offset(), 1}, "the text is not valid JSON: {}",
                   result ? "Unexpected null byte." : rapidjson::GetParseError_En(result.Code()));
      throw BadInput{};
    }
    if (!version_place_.exists()) {
      sink_.report(kJsonSchema, {0, 1}, "not a TOSA model: the JSON has no \"version\" with a \"_major\"");
      throw BadInput{};
    }
    flat::require_version(major_, minor_, version_place_, sink_);
    if (!mismatch_.empty()) {
      sink_.report(kJsonSchema, mismatch_place_, "{}", mismatch_);
      throw BadInput{};
    }
    builder_.Finish(Offset(sources.back().from_end), "TOSA");
    return {reinterpret_cast<const char*>(builder_.GetBufferPointer()), builder_.GetSize()};
  }

  bool Null() { return other_value(); }
  bool Double(double /*value*/) { return other_value(); }
  bool RawNumber(const char* /*text*/, std::size_t /*size*/, bool /*copy*/) { return other_value(); }
  bool Bool(bool value) { return expected() == JsonType::Bool ? integer(value) : other_value(); }
  bool Int(int value) { return integer(value); }
  bool Uint(unsigned value) { return integer(value); }
  bool Int64(std::int64_t value) { return integer(value); }
  bool Uint64(std::uint64_t value) { return integer(value); }

  bool String(const char* data, std::size_t size, bool /*copy*/) {
    const std::string_view text(data, size);
    if (expected() == JsonType::String) {
      require_room(size);
      return store(builder_.CreateString(data, size).o);
    }
    if (expected() != JsonType::Enum) return other_value();
    const std::optional<std::uint32_t> value = frames_.back().field.value_named(text);
    return value ? store(*value) : mismatch("\"{}\" is not a known value of \"{}\"", shortened(text), field_name());
  }

  bool Key(const char* data, std::size_t size, bool /*copy*/) {
    if (skipped_depth_ != 0) return true;
    Frame& frame = frames_.back();
    const std::string_view name(data, size);
    const std::optional<JsonField> field = flat::json_field(frame.table, name);
    frame.field = field.value_or(JsonField{});
    frame.key_place = {stream_.Tell() - std::min(size + 2, stream_.Tell()), static_cast<std::uint32_t>(size + 2)};
    if (!field) return mismatch("unknown field \"{}\"", shortened(name));
    if (std::ranges::count(frame.members, field->name, &Member::name) == 0) return true;
    frame.field = {};
    return mismatch("field \"{}\" is given twice", name);
  }

  bool StartObject() {
    if (expected() != JsonType::Table) return skip_container();
    const flat::JsonTable table = frames_.empty() ? flat::JsonTable::Graph : frames_.back().field.table;
    // The parser is at the brace, or just past it.
    frames_.push_back({table, static_cast<std::uint32_t>(text_.rfind('{', stream_.Tell()))});
    return true;
  }

  bool EndObject(std::size_t /*count*/) {
    if (skipped_depth_ != 0) return --skipped_depth_, true;
    Frame frame = std::move(frames_.back());
    frames_.pop_back();
    if (frame.table == flat::JsonTable::Attributes) {
      frames_.back().attributes = std::move(frame.members);  // their slots depend on the operator, which may follow
      return true;
    }
    if (frame.table == flat::JsonTable::Operator) add_attribute_table(frame);
    if (const Member* const major = frame.find("_major")) {
      major_ = static_cast<std::int32_t>(major->value);
      minor_ = frame.find("_minor") ? static_cast<std::int32_t>(frame.find("_minor")->value) : -1;
      version_place_ = {frame.offset, 1};
    }
    const std::uint32_t table = write_table(frame.members, frame.offset);
    return frames_.empty() || store(table);
  }

  bool StartArray() {
    if (skipped_depth_ != 0 || frames_.empty() || !frames_.back().field.is_list || frames_.back().is_in_list)
      return skip_container();
    return frames_.back().is_in_list = true;
  }

  bool EndArray(std::size_t /*count*/) {
    if (skipped_depth_ != 0) return --skipped_depth_, true;
    Frame& frame = frames_.back();
    frame.is_in_list = false;
    const JsonType type = frame.field.type;
    const std::uint32_t list = type == JsonType::Byte    ? write_list(bytes_)
                               : type == JsonType::Int32 ? write_list(integers_)
                                                         : write_list(frame.offsets);
    return store(list);
  }

  FlatVector<flat::TableSource> sources;

 private:
  using Offset = flatbuffers::Offset<void>;

  struct Member {
    std::string_view name;
    std::uint32_t value;  ///< a scalar, or an offset in the builder
    std::uint8_t slot;
    std::uint8_t size;  ///< of a scalar; 0 for an offset
    Place place;
  };

  /// An open object. The schema has no recursion, so there are only a few.
  struct Frame {
    flat::JsonTable table;
    std::uint32_t offset;
    JsonField field = {};  ///< whose value is being read
    Place key_place = {};
    bool is_in_list = false;
    std::vector<Member> members = {};
    std::vector<Member> attributes = {};  ///< of an operator
    std::vector<Offset> offsets = {};     ///< the items of the open list

    const Member* find(std::string_view name) const {
      const auto member = std::ranges::find(members, name, &Member::name);
      return member == members.end() ? nullptr : &*member;
    }
  };

  /// The type of the next value, unless that is a list.
  JsonType expected() const {
    if (skipped_depth_ != 0) return JsonType::Ignored;
    if (frames_.empty()) return JsonType::Table;
    return frames_.back().field.is_list == frames_.back().is_in_list ? frames_.back().field.type : JsonType::Mismatch;
  }
  std::string_view field_name() const { return frames_.empty() ? "" : frames_.back().field.name; }

  template <typename... Args>
  bool mismatch_at(Place place, FormatString<Args...> format, const Args&... args) {
    if (mismatch_.empty()) {
      mismatch_ = formatv(format, args...);
      mismatch_place_ = place;
    }
    return true;
  }
  template <typename... Args>
  bool mismatch(FormatString<Args...> format, const Args&... args) {
    return mismatch_at(frames_.back().key_place, format, args...);
  }

  bool other_value() {
    return expected() == JsonType::Ignored || frames_.empty() ||
           mismatch("\"{}\" must be {}", field_name(), frames_.back().field);
  }
  bool skip_container() {
    other_value();
    ++skipped_depth_;
    return true;
  }

  bool integer(Wide value) {
    const auto is_in = [&](JsonType type, Wide min, Wide max) {
      return expected() == type && value >= min && value <= max;
    };
    if (is_in(JsonType::Byte, 0, UINT8_MAX)) return bytes_.push_back(static_cast<std::uint8_t>(value)), true;
    if (is_in(JsonType::Int32, INT32_MIN, INT32_MAX) || is_in(JsonType::Bool, 0, 1) ||
        is_in(JsonType::Enum, 0, frames_.empty() || frames_.back().field.is_union_tag ? UINT8_MAX : UINT32_MAX))
      return store(static_cast<std::uint32_t>(value));
    return is_in(JsonType::FileOffset, 0, 1) || other_value();
  }

  bool store(std::uint32_t value) {
    Frame& frame = frames_.back();
    const JsonField& field = frame.field;
    if (!frame.is_in_list) {
      frame.members.push_back({field.name, value, field.slot, field.scalar_size(), frame.key_place});
    } else if (field.type == JsonType::Int32) {
      integers_.push_back(value);
    } else {
      frame.offsets.emplace_back(value);
    }
    return true;
  }

  void require_room(std::size_t bytes) const {
    if (builder_.GetSize() + bytes > kMaxTranslatedBytes)
      reject_over_limit(sink_, {stream_.Tell(), 1}, "bytes of data in a JSON model", kMaxTranslatedBytes);
  }

  template <typename Items>
  std::uint32_t write_list(Items& items) {
    require_room(items.size() * sizeof(items[0]));
    const std::remove_cvref_t<decltype(items[0])> none{};  // the library wants a valid address even for no items
    const std::uint32_t list = builder_.CreateVector(items.empty() ? &none : items.data(), items.size()).o;
    items.clear();
    return list;
  }

  std::uint32_t write_table(std::span<const Member> members, std::uint32_t offset) {
    require_room(0);
    const flatbuffers::uoffset_t start = builder_.StartTable();
    for (const Member& member : members) {
      if (member.size == 0) builder_.AddOffset(flat::slot(member.slot), Offset(member.value));
      if (member.size == 1) builder_.AddElement<std::uint8_t>(flat::slot(member.slot), member.value & 0xFF, 0);
      if (member.size == 4) builder_.AddElement<std::uint32_t>(flat::slot(member.slot), member.value, 0);
    }
    sources.push_back({builder_.EndTable(start), offset});
    return sources.back().from_end;
  }

  void add_attribute_table(Frame& frame) {
    const Member* const kind = frame.find("attribute_type");
    if (!frame.find("op")) mismatch_at({frame.offset, 1}, "an operator must have an \"op\"");
    if (!kind && !frame.attributes.empty())
      mismatch_at({frame.offset, 1}, "\"attribute\" requires an \"attribute_type\"");
    if (!kind) return;
    const OpCode code = flat::op_of(kind->value);
    for (Member& member : frame.attributes) {
      const std::optional<std::uint8_t> slot = flat::attribute_slot(code, member.name);
      if (!slot) {
        mismatch_at(member.place, "{} has no attribute \"{}\"", operator_of(code).name, member.name);
        return;
      }
      member.slot = *slot;
    }
    frame.members.push_back({"attribute",
                             write_table(frame.attributes, frame.offset),
                             static_cast<std::uint8_t>(flat::OperatorField::Attributes),
                             0,
                             {}});
  }

  std::string_view text_;
  rapidjson::MemoryStream stream_;
  Sink& sink_;
  flatbuffers::FlatBufferBuilder builder_;
  std::vector<Frame> frames_;
  std::size_t skipped_depth_ = 0;
  FlatVector<std::uint8_t> bytes_;  // the items of the open list
  FlatVector<std::uint32_t> integers_;
  std::string mismatch_;  // the first
  Place mismatch_place_;
  std::int32_t major_ = -1;
  std::int32_t minor_ = -1;
  Place version_place_;
};

class JsonReader final : public Reader {
 public:
  JsonReader(std::string_view text, Graph& graph, Sink& sink)
      : translator_(text, sink), locator_(text), graph_(graph), sink_(sink) {}

  bool read() override {
    try {
      const std::string_view bytes = translator_.translate();
      translated_ = flat::make_translated_reader(bytes, translator_.sources, graph_, sink_);
    } catch (const BadInput&) {
      return false;
    }
    return translated_->read();
  }

  Location locate(Place place) override {
    Location location = locator_.locate(place);
    if (translated_) location.source = translated_->locate(place).source;
    return location;
  }

  std::string context(Op op) override { return translated_->context(op); }

 private:
  JsonTranslator translator_;
  TextLocator locator_;
  Graph& graph_;
  Sink& sink_;
  std::unique_ptr<Reader> translated_;
};

}  // namespace

extern constexpr RuleList kJsonRules{&kJsonSyntax, &kJsonSchema};

std::unique_ptr<Reader> make_json_reader(std::string_view text, Graph& graph, Sink& sink) {
  return std::make_unique<JsonReader>(text, graph, sink);
}

}  // namespace irvet::tosa
