// Reading and writing JSON, with RapidJSON. Include this header rather than RapidJSON's own: it configures the library.
#pragma once

// In a namespace of ours, so that a program can link irvet together with another version of RapidJSON.
#define RAPIDJSON_NAMESPACE irvet::rapidjson
#define RAPIDJSON_NAMESPACE_BEGIN namespace irvet::rapidjson {
#define RAPIDJSON_NAMESPACE_END }
#define RAPIDJSON_NOMEMBERITERATORCLASS  // its comparisons are ambiguous in C++20
#include <rapidjson/document.h>
#include <rapidjson/writer.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace irvet {

/// Throws std::bad_alloc, where RapidJSON's own allocator would return null and crash.
struct JsonAllocator : rapidjson::CrtAllocator {
  void* Malloc(std::size_t size) { return Realloc(nullptr, 0, size); }
  void* Realloc(void* memory, std::size_t old_size, std::size_t size);
};

/// Destroying a document does not recurse. Copying, comparing or visiting a value does, so avoid them on input.
using JsonDocument =
    rapidjson::GenericDocument<rapidjson::UTF8<>, rapidjson::MemoryPoolAllocator<JsonAllocator>, JsonAllocator>;
using JsonValue = JsonDocument::ValueType;

struct JsonError {
  std::size_t line;  ///< from 1
  std::string_view message;
};

/// Parses UTF-8 text, which may start with a byte order mark. Deep nesting uses no stack.
std::optional<JsonError> parse_json(std::string_view text, JsonDocument& document);

/// Null if `object` is not an object, or has no such member.
const JsonValue* find_member(const JsonValue& object, std::string_view name);
/// Empty if `value` is not a string.
std::string_view string_of(const JsonValue& value);

/// Appends one JSON value to a string. The output is printable ASCII; bytes that are not UTF-8 become U+FFFD.
class JsonWriter {
 public:
  explicit JsonWriter(std::string& out) : stream_{out}, writer_(stream_) {}

  /// Opens an object ('{') or an array ('[').
  JsonWriter& open(char bracket);
  JsonWriter& close(char bracket);
  JsonWriter& key(std::string_view name) { return string(name); }
  JsonWriter& string(std::string_view text);
  JsonWriter& number(std::uint64_t value);
  JsonWriter& boolean(bool value);

  /// A member that is omitted if it is empty or zero.
  JsonWriter& optional(std::string_view name, std::string_view text);
  JsonWriter& optional(std::string_view name, std::uint64_t value);

  template <typename Range>
  JsonWriter& strings(const Range& texts) {
    open('[');
    for (const auto& text : texts) string(text);
    return close(']');
  }

 private:
  struct Stream {
    using Ch = char;
    // RapidJSON does not escape DEL, which is a control character.
    void Put(char byte) { byte == '\x7F' ? out += "\\u007F" : out += byte; }
    void Flush() {}
    std::string& out;
  };

  Stream stream_;
  rapidjson::Writer<Stream, rapidjson::UTF8<>, rapidjson::ASCII<>, JsonAllocator> writer_;
};

}  // namespace irvet
