#include "engine/spec_flag.h"

#include "base/format.h"
#include "base/parse_number.h"
#include "engine/flag.h"

namespace irvet::engine {
namespace {

template <typename Number, typename... Base>
bool parse_into(SpecValue& spec, std::string_view text, Base... base) {
  Number number{};
  const auto [end, error] = parse_chars(text.data(), text.data() + text.size(), number, base...);
  spec.value = number;
  return error == std::errc() && end == text.data() + text.size();
}

SpecValue::Bytes parse_bytes(std::string_view digits) {
  SpecValue::Bytes bytes(digits.size() / 2);
  for (std::size_t at = 0; at < digits.size(); at += 2) {
    const char* const first = &digits[at];
    if (at + 1 == digits.size() || parse_chars(first, first + 2, bytes[at / 2], 16).ptr != first + 2)
      throw UsageError(formatv("'{}' is not pairs of hexadecimal digits", digits));
  }
  return bytes;
}

}  // namespace

SpecValue parse_spec_value(std::string_view text) {
  const std::size_t equals = text.rfind('=');
  if (equals == 0 || equals == std::string_view::npos) throw UsageError(formatv("'{}' is not ID=VALUE", text));
  const std::string_view constant = text.substr(0, equals);
  const std::string_view value = text.substr(equals + 1);
  SpecValue spec;
  if (constant.find_first_not_of("-0123456789") == std::string_view::npos)
    spec.id = parse_number(constant);
  else
    spec.name = constant;
  if (constexpr std::string_view kBytes = "bytes:"; value.starts_with(kBytes))
    spec.value = parse_bytes(value.substr(kBytes.size()));
  else if (value == "true" || value == "false")
    spec.value = value == "true";
  else if (!(value.starts_with("0x") && parse_into<std::uint64_t>(spec, value.substr(2), 16)) &&
           !parse_into<std::int64_t>(spec, value) && !parse_into<std::uint64_t>(spec, value) &&
           !parse_into<double>(spec, value))
    throw UsageError(formatv("'{}' is not an integer, a floating-point number, true or false", value));
  return spec;
}

}  // namespace irvet::engine
