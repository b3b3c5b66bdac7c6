// Writes JSON straight into a string, with no tree in between.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace irvet::report {

/// The output is ASCII. Bytes that are not UTF-8 become U+FFFD.
class JsonWriter {
 public:
  explicit JsonWriter(std::string& out) : out_(out) {}

  /// Opens an object ('{') or an array ('[').
  JsonWriter& open(char bracket);
  JsonWriter& close(char bracket);
  /// `name` must need no escapes.
  JsonWriter& key(std::string_view name);
  JsonWriter& string(std::string_view text);
  JsonWriter& number(std::uint64_t value);
  JsonWriter& boolean(bool value);

  /// A member, left out if it is empty or zero.
  JsonWriter& optional(std::string_view name, std::string_view text);
  JsonWriter& optional(std::string_view name, std::uint64_t value);

  template <typename Range>
  JsonWriter& strings(const Range& texts) {
    open('[');
    for (const auto& text : texts) string(text);
    return close(']');
  }

 private:
  JsonWriter& token(std::string_view text);

  std::string& out_;
  bool needs_comma_ = false;
};

}  // namespace irvet::report
