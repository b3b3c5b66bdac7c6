// The only unit that includes nlohmann/json, which is slow to compile: keep it clear of headers that change.
#include "report/json_writer.h"

#include <nlohmann/json.hpp>

namespace irvet::report {

JsonWriter& JsonWriter::token(std::string_view text) {
  if (needs_comma_) out_ += ',';
  out_ += text;
  needs_comma_ = true;
  return *this;
}

JsonWriter& JsonWriter::open(char bracket) {
  token({&bracket, 1});
  needs_comma_ = false;
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  out_ += bracket;
  needs_comma_ = true;
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  token("\"");
  out_.append(name).append("\":");
  needs_comma_ = false;
  return *this;
}

JsonWriter& JsonWriter::string(std::string_view text) {
  return token(nlohmann::json(text).dump(-1, ' ', /*ensure_ascii=*/true, nlohmann::json::error_handler_t::replace));
}

JsonWriter& JsonWriter::number(std::uint64_t value) { return token(std::to_string(value)); }

JsonWriter& JsonWriter::boolean(bool value) { return token(value ? "true" : "false"); }

JsonWriter& JsonWriter::optional(std::string_view name, std::string_view text) {
  return text.empty() ? *this : key(name).string(text);
}

JsonWriter& JsonWriter::optional(std::string_view name, std::uint64_t value) {
  return value == 0 ? *this : key(name).number(value);
}

}  // namespace irvet::report
