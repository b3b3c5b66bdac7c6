// Reading and writing JSON, with RapidJSON. Include this header rather than RapidJSON's own: it configures the library.
#pragma once

// In a namespace of ours, so that a program can link irvet together with another version of RapidJSON.
#define RAPIDJSON_NAMESPACE irvet::rapidjson
#define RAPIDJSON_NAMESPACE_BEGIN namespace irvet::rapidjson {
#define RAPIDJSON_NAMESPACE_END }
#include <rapidjson/reader.h>
#include <rapidjson/writer.h>

#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace irvet {

/// Throws std::bad_alloc, where RapidJSON's own allocator would return null and crash.
struct JsonAllocator {
  static constexpr bool kNeedFree = true;
  static void Free(void* memory) { std::free(memory); }
  void* Malloc(std::size_t size) { return Realloc(nullptr, 0, size); }
  void* Realloc(void* memory, std::size_t old_size, std::size_t size);
};

/// A value in a JsonDocument. The fields that do not apply to its kind are empty.
struct JsonValue {
  enum class Kind : std::uint8_t { Null, Boolean, Number, String, Array, Object };

  /// The first member with that name, or a null value. The search is linear.
  const JsonValue& operator[](std::string_view name) const;

  Kind kind = Kind::Null;
  bool boolean = false;
  double number = 0;
  std::optional<std::uint64_t> integer;  ///< the exact value of a non-negative integer
  std::string_view string;
  std::span<const JsonValue> items;  ///< an array's elements or an object's members, in order
  std::string_view key;              ///< the name of this value, if it is a member
};

struct JsonError {
  std::size_t line;  ///< from 1
  std::string_view message;
};

/// Parsed JSON. RapidJSON's own document class does not compile with recent compilers in version 1.1.0.
/// Nothing here recurses, so deep nesting is safe. It takes up to 120 bytes of memory per byte of text.
class JsonDocument {
 public:
  /// `text` is UTF-8, and may start with a byte order mark.
  explicit JsonDocument(std::string_view text);
  JsonDocument(const JsonDocument&) = delete;
  JsonDocument& operator=(const JsonDocument&) = delete;

  const std::optional<JsonError>& error() const { return error_; }
  /// Null if there is an error.
  const JsonValue& root() const { return root_; }

 private:
  std::string text_;  // strings are unescaped in place
  std::vector<std::vector<JsonValue>> containers_;
  JsonValue root_;
  std::optional<JsonError> error_;
};

/// Appends one JSON value to a string. The output is printable ASCII; bytes that are not UTF-8 become U+FFFD.
class JsonWriter {
 public:
  explicit JsonWriter(std::string& out) : stream_{out}, writer_(stream_) {}

  /// What was written so far, which the caller may clear.
  std::string& text() const { return stream_.out; }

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
    friend void PutUnsafe(Stream& stream, char byte) { stream.Put(byte); }
    void Flush() {}
    std::string& out;
  };

  Stream stream_;
  rapidjson::Writer<Stream, rapidjson::UTF8<>, rapidjson::ASCII<>, JsonAllocator> writer_;
};

}  // namespace irvet
