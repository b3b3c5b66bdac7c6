#include "base/json.h"

#include <rapidjson/error/en.h>

#include <algorithm>
#include <new>

#include "base/utf8.h"

namespace irvet {

void* JsonAllocator::Realloc(void* memory, std::size_t old_size, std::size_t size) {
  void* const moved = CrtAllocator::Realloc(memory, old_size, size);
  if (!moved && size != 0) throw std::bad_alloc();
  return moved;
}

std::optional<JsonError> parse_json(std::string_view text, JsonDocument& document) {
  text = without_byte_order_mark(text);
  const auto error_at = [&](std::size_t offset, std::string_view message) {
    const std::string_view before = text.substr(0, offset);
    return JsonError{1 + static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n')), message};
  };
  rapidjson::MemoryStream stream(text.data(), text.size());
  document.ParseStream<rapidjson::kParseIterativeFlag, rapidjson::UTF8<>>(stream);
  if (document.HasParseError()) return error_at(document.GetErrorOffset(), GetParseError_En(document.GetParseError()));
  // RapidJSON takes a null byte for the end of the text.
  if (stream.Tell() != text.size()) return error_at(stream.Tell(), "Unexpected null byte.");
  return std::nullopt;
}

const JsonValue* find_member(const JsonValue& object, std::string_view name) {
  if (!object.IsObject()) return nullptr;
  for (const auto& member : object.GetObject())
    if (string_of(member.name) == name) return &member.value;
  return nullptr;
}

std::string_view string_of(const JsonValue& value) {
  return value.IsString() ? std::string_view(value.GetString(), value.GetStringLength()) : std::string_view();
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
