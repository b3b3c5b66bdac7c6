#include "base/json.h"

#include <rapidjson/error/en.h>

#include <algorithm>
#include <new>
#include <utility>

#include "base/utf8.h"

namespace irvet {
namespace {

/// Receives RapidJSON's events. An open container is on the stack, followed by its items so far.
struct TreeBuilder {
  using Kind = JsonValue::Kind;

  bool Null() { return add({}); }
  bool Bool(bool value) { return add({.kind = Kind::Boolean, .boolean = value}); }
  bool Double(double value) { return add({.kind = Kind::Number, .number = value}); }
  bool Uint64(std::uint64_t value) {
    return add({.kind = Kind::Number, .number = static_cast<double>(value), .integer = value});
  }
  bool Int64(std::int64_t value) { return Double(static_cast<double>(value)); }
  bool Uint(unsigned value) { return Uint64(value); }
  bool Int(int value) { return Double(value); }
  bool RawNumber(const char* /*text*/, std::size_t /*size*/, bool /*copy*/) { return false; }
  bool String(const char* text, std::size_t size, bool /*copy*/) {
    return add({.kind = Kind::String, .string = {text, size}});
  }
  bool Key(const char* text, std::size_t size, bool /*copy*/) {
    key = {text, size};
    return true;
  }
  bool StartObject() { return add({.kind = Kind::Object}); }
  bool StartArray() { return add({.kind = Kind::Array}); }
  bool EndObject(std::size_t count) { return EndArray(count); }
  bool EndArray(std::size_t count) {
    const auto first = stack.end() - static_cast<std::ptrdiff_t>(count);
    first[-1].items = containers.emplace_back(first, stack.end());
    stack.erase(first, stack.end());
    return true;
  }

  bool add(const JsonValue& value) {
    stack.emplace_back(value).key = std::exchange(key, {});
    return true;
  }

  std::vector<std::vector<JsonValue>>& containers;
  std::vector<JsonValue> stack;
  std::string_view key;
};

}  // namespace

void* JsonAllocator::Realloc(void* memory, std::size_t old_size, std::size_t size) {
  void* const moved = rapidjson::CrtAllocator().Realloc(memory, old_size, size);
  if (!moved && size != 0) throw std::bad_alloc();
  return moved;
}

const JsonValue& JsonValue::operator[](std::string_view name) const {
  static constexpr JsonValue kNull{};
  if (kind != Kind::Object) return kNull;
  const auto member = std::find_if(items.begin(), items.end(), [&](const JsonValue& item) { return item.key == name; });
  return member == items.end() ? kNull : *member;
}

JsonDocument::JsonDocument(std::string_view text) : text_(without_byte_order_mark(text)) {
  TreeBuilder builder{.containers = containers_};
  rapidjson::InsituStringStream stream(text_.data());
  rapidjson::GenericReader<rapidjson::UTF8<>, rapidjson::UTF8<>, JsonAllocator> reader;
  const auto result = reader.Parse<rapidjson::kParseIterativeFlag | rapidjson::kParseInsituFlag>(stream, builder);
  // RapidJSON takes a null byte for the end of the text.
  if (result && stream.Tell() == text_.size()) {
    root_ = builder.stack.front();
    return;
  }
  const std::string_view before = without_byte_order_mark(text).substr(0, result ? stream.Tell() : result.Offset());
  error_ = {1 + static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n')),
            result ? "Unexpected null byte." : rapidjson::GetParseError_En(result.Code())};
}

JsonWriter& JsonWriter::open(char bracket) {
  bracket == '{' ? writer_.StartObject() : writer_.StartArray();
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  bracket == '}' ? writer_.EndObject() : writer_.EndArray();
  return *this;
}

JsonWriter& JsonWriter::string(std::string_view text) {
  const std::string valid = to_valid_utf8(text);
  writer_.String(valid.data(), static_cast<rapidjson::SizeType>(valid.size()));
  return *this;
}

JsonWriter& JsonWriter::number(std::uint64_t value) {
  writer_.Uint64(value);
  return *this;
}

JsonWriter& JsonWriter::boolean(bool value) {
  writer_.Bool(value);
  return *this;
}

JsonWriter& JsonWriter::optional(std::string_view name, std::string_view text) {
  return text.empty() ? *this : key(name).string(text);
}

JsonWriter& JsonWriter::optional(std::string_view name, std::uint64_t value) {
  return value == 0 ? *this : key(name).number(value);
}

}  // namespace irvet
