#include "base/utf8.h"

#include <algorithm>

#include "base/json.h"

namespace irvet {

std::optional<Utf8Character> decode_utf8(std::string_view text) {
  rapidjson::MemoryStream stream(text.data(), text.size());
  unsigned code = 0;
  if (!rapidjson::UTF8<>::Decode(stream, &code)) return std::nullopt;
  return Utf8Character{code, stream.Tell()};
}

std::string to_valid_utf8(std::string_view text) {
  if (std::all_of(text.begin(), text.end(), [](unsigned char byte) { return byte < 0x80; })) return std::string(text);
  std::string valid;
  while (!text.empty()) {
    const std::optional<Utf8Character> character = decode_utf8(text);
    valid += character ? text.substr(0, character->size) : "\xEF\xBF\xBD";
    text.remove_prefix(character ? character->size : 1);
  }
  return valid;
}

}  // namespace irvet
