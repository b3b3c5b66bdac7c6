#include "spirv/grammar/numbers.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/format.h"
#include "base/parse_number.h"

namespace irvet::spirv {
namespace {

using Kind = NumberType::Kind;
using Bits = std::uint64_t;

constexpr Bits low_bits(Word count) { return count >= 64 ? ~Bits{0} : (Bits{1} << count) - 1; }

struct FloatFormat {
  std::optional<FPEncoding> encoding;
  Word width;
  int fraction_bits;
  int bias;
  Bits largest;  ///< the largest finite number
};

constexpr FloatFormat kFloatFormats[] = {
    {std::nullopt, 32, 23, 127, 0x7F7FFFFF},    {std::nullopt, 64, 52, 1023, 0x7FEFFFFFFFFFFFFF},
    {std::nullopt, 16, 10, 15, 0x7BFF},         {FPEncoding::BFloat16KHR, 16, 7, 127, 0x7F7F},
    {FPEncoding::Float8E4M3EXT, 8, 3, 7, 0x7E}, {FPEncoding::Float8E5M2EXT, 8, 2, 15, 0x7B},
    {FPEncoding::Float6E2M3EXT, 6, 3, 1, 0x1F}, {FPEncoding::Float6E3M2EXT, 6, 2, 3, 0x1F},
    {FPEncoding::Float4E2M1EXT, 4, 1, 1, 0x7},  {FPEncoding::Float8UnsignedE8M0EXT, 8, 0, 127, 0xFE},
    {FPEncoding::MXInt8EXT, 8, 6, 1, 0x7F},
};

const FloatFormat* format_of(const NumberType& type) {
  for (const FloatFormat& format : kFloatFormats)
    if (format.width == type.width && format.encoding == type.encoding) return &format;
  return nullptr;
}

template <typename T, typename... Options>
std::optional<T> read_whole(std::string_view text, Options... options) {
  T value{};
  const auto [end, error] = parse_chars(text.data(), text.data() + text.size(), value, options...);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

/// Removes a leading sign from `text`, and returns whether it was a minus.
bool take_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

bool take_hex_prefix(std::string_view& text) {
  const bool found = text.starts_with("0x") || text.starts_with("0X");
  if (found) text.remove_prefix(2);
  return found;
}

std::optional<Bits> parse_integer(std::string_view text, const NumberType& type) {
  const bool negative = take_sign(text);
  const bool is_hex = take_hex_prefix(text);
  const std::optional<Bits> value = read_whole<Bits>(text, is_hex ? 16 : text.starts_with('0') ? 8 : 10);
  if (!value || *value > low_bits(type.width)) return std::nullopt;
  if (type.kind == Kind::Unsigned) return negative ? std::nullopt : value;
  const Bits largest = low_bits(type.width) >> 1;
  if (negative) return *value <= largest + 1 ? std::optional(-*value) : std::nullopt;
  if (*value <= largest) return value;
  // A hexadecimal literal is a bit pattern, so it may set the sign bit.
  return is_hex ? std::optional(*value | ~low_bits(type.width)) : std::nullopt;
}

/// A non-negative number: significand * 2^exponent.
struct Magnitude {
  Bits significand = 0;
  std::int64_t exponent = 0;
};

/// Not from_chars, since assembly spells infinities and NaNs with the exponent that follows the largest.
std::optional<Magnitude> parse_hex_magnitude(std::string_view text) {
  const std::size_t mark = text.find('p');
  if (mark == std::string_view::npos) return std::nullopt;
  std::string_view power = text.substr(mark + 1);
  const bool is_small = take_sign(power);
  const std::optional<Word> exponent = read_whole<Word>(power);
  if (!exponent) return std::nullopt;

  Magnitude magnitude{0, is_small ? -std::int64_t{*exponent} : std::int64_t{*exponent}};
  bool in_fraction = false;
  for (const char& character : text.substr(0, mark)) {
    if (character == '.' && !in_fraction) {
      in_fraction = true;
      continue;
    }
    const std::optional<Word> digit = read_whole<Word>({&character, 1}, 16);
    if (!digit) return std::nullopt;
    const bool has_room = magnitude.significand >> 60 == 0;
    if (has_room) magnitude.significand = magnitude.significand << 4 | *digit;
    magnitude.exponent += (has_room ? 0 : 4) - (in_fraction ? 4 : 0);
  }
  return magnitude;
}

/// Whether `text` is a decimal number that is out of range only because it underflows.
bool is_tiny(std::string_view text) {
  const std::size_t mark = std::min(text.find("e-"), text.find("E-"));
  if (mark == std::string_view::npos) return read_whole<double>(text).value_or(1) < 1;
  return read_whole<float>(text.substr(0, mark)) && read_whole<Word>(text.substr(mark + 2));
}

template <typename Float>
std::optional<Magnitude> parse_decimal_magnitude(std::string_view text) {
  if (text.find_first_of("0123456789.") != 0) return std::nullopt;
  std::optional<Float> value = read_whole<Float>(text);
  if (!value && is_tiny(text)) value = 0;
  if (!value) return std::nullopt;
  int exponent = 0;
  const double fraction = std::frexp(*value, &exponent);
  return Magnitude{static_cast<Bits>(std::ldexp(fraction, 53)), exponent - 53};
}

/// Rounds towards zero. Empty if the exponent does not fit its field.
std::optional<Bits> encode(Magnitude magnitude, const FloatFormat& format, Word magnitude_bits) {
  if (magnitude.significand == 0) return 0;
  const int zeros = std::countl_zero(magnitude.significand);
  const std::int64_t biased = magnitude.exponent + 63 - zeros + format.bias;
  if (biased > static_cast<std::int64_t>(low_bits(magnitude_bits) >> format.fraction_bits)) return std::nullopt;
  const Bits significand = magnitude.significand << zeros >> (63 - format.fraction_bits);
  if (biased > 0) return (static_cast<Bits>(biased - 1) << format.fraction_bits) + significand;
  return 1 - biased < 64 ? significand >> (1 - biased) : 0;
}

std::optional<Bits> parse_float(std::string_view text, const FloatFormat& format) {
  const bool negative = take_sign(text);
  const bool is_hex = take_hex_prefix(text);
  const std::optional<Magnitude> magnitude = is_hex               ? parse_hex_magnitude(text)
                                             : format.width == 64 ? parse_decimal_magnitude<double>(text)
                                                                  : parse_decimal_magnitude<float>(text);
  const bool is_unsigned = format.encoding == FPEncoding::Float8UnsignedE8M0EXT;
  if (!magnitude || (negative && is_unsigned)) return std::nullopt;
  const Word magnitude_bits = format.width - (is_unsigned ? 0 : 1);
  const std::optional<Bits> exact = encode(*magnitude, format, magnitude_bits);
  const bool may_be_infinite = is_hex && format.encoding != FPEncoding::MXInt8EXT;
  if (!may_be_infinite && (!exact || *exact > format.largest)) return std::nullopt;
  const Bits bits = exact.value_or(low_bits(magnitude_bits) >> format.fraction_bits << format.fraction_bits);
  if (!negative) return bits;
  return format.encoding == FPEncoding::MXInt8EXT ? -bits & low_bits(format.width) : bits | Bits{1} << magnitude_bits;
}

std::string spell_hex_magnitude(Bits significand, int exponent) {
  if (significand == 0) return "0x0p+0";
  const int zeros = std::countl_zero(significand);
  std::string digits = formatv(".{:016x}", significand << zeros << 1);
  digits.erase(digits.find_last_not_of(".0") + 1);
  return formatv("0x1{}p{:+}", digits, exponent + 63 - zeros);
}

/// Null unless the type has a sign, an exponent and a fraction.
const FloatFormat* signed_format_of(const NumberType& type) {
  const bool has_sign = type.encoding != FPEncoding::Float8UnsignedE8M0EXT && type.encoding != FPEncoding::MXInt8EXT;
  return type.kind == Kind::Float && has_sign ? format_of(type) : nullptr;
}

double decode_finite(Bits magnitude, const FloatFormat& format) {
  const Bits fraction = magnitude & low_bits(format.fraction_bits);
  const auto biased = static_cast<int>(magnitude >> format.fraction_bits);
  const Bits significand = biased == 0 ? fraction : fraction | Bits{1} << format.fraction_bits;
  return std::ldexp(significand, std::max(biased, 1) - format.bias - format.fraction_bits);
}

std::string spell_float(Bits bits, const FloatFormat& format) {
  if (format.encoding == FPEncoding::Float8UnsignedE8M0EXT)
    return formatv("0x1p{:+}", static_cast<int>(bits & 0xFF) - format.bias);
  if (format.encoding == FPEncoding::MXInt8EXT) return formatv("{}", static_cast<std::int8_t>(bits) / 64.0);
  const std::string_view sign = bits >> (format.width - 1) != 0 ? "-" : "";
  const Bits magnitude = bits & low_bits(format.width - 1);
  const auto fraction_bits = static_cast<Word>(format.fraction_bits);
  const Bits fraction = magnitude & low_bits(fraction_bits);
  const auto biased = static_cast<int>(magnitude >> fraction_bits);
  const Bits significand = biased == 0 ? fraction : fraction | Bits{1} << fraction_bits;
  const int exponent = std::max(biased, 1) - format.bias - format.fraction_bits;
  // Under the largest exponent, spirv-as saturates a decimal even in a format that has finite numbers there.
  const bool has_largest_exponent = (magnitude | low_bits(fraction_bits)) == low_bits(format.width - 1);
  if (has_largest_exponent || format.width == 8)
    return formatv("{}{}", sign, spell_hex_magnitude(significand, exponent));
  const double value = std::ldexp(significand, exponent);
  return format.width == 64 ? formatv("{}{}", sign, value) : formatv("{}{}", sign, static_cast<float>(value));
}

}  // namespace

NumberType number_type(Op op, std::span<const Word> operands) {
  if (op == Op::TypeInt && operands.size() == 2) return {operands[1] != 0 ? Kind::Signed : Kind::Unsigned, operands[0]};
  if (op != Op::TypeFloat || operands.empty()) return {};
  if (operands.size() == 1) return {Kind::Float, operands[0]};
  return {Kind::Float, operands[0], static_cast<FPEncoding>(operands[1])};
}

bool has_literals(const NumberType& type) {
  return type.kind == Kind::Float ? format_of(type) != nullptr : type.width <= 64;
}

std::optional<std::uint64_t> parse_number(std::string_view text, const NumberType& type) {
  if (!has_literals(type)) return std::nullopt;
  if (type.kind == Kind::Float) return parse_float(text, *format_of(type));
  if (type.kind != Kind::Unknown) return parse_integer(text, type);
  if (text.find('.') != std::string_view::npos) return parse_float(text, *format_of(kLiteralFloat));
  return parse_integer(text, {text.starts_with('-') ? Kind::Signed : Kind::Unsigned});
}

std::optional<std::string> spell_number(std::span<const Word> words, const NumberType& type) {
  if (type.kind == Kind::Unknown || !has_literals(type) || words.size() != type.words()) return std::nullopt;
  const bool is_wide = words.size() == 2;
  const Bits bits = is_wide ? Bits{words[1]} << 32 | words[0] : words[0];
  const std::int64_t signed_value = is_wide ? static_cast<std::int64_t>(bits) : static_cast<std::int32_t>(bits);
  const std::string text = type.kind == Kind::Float    ? spell_float(bits, *format_of(type))
                           : type.kind == Kind::Signed ? std::to_string(signed_value)
                                                       : std::to_string(bits);
  if (type.encoding == FPEncoding::Float8UnsignedE8M0EXT && bits == 0xFF) return std::nullopt;  // NaN has no spelling
  // Bits above the type's width have no spelling.
  const std::optional<Bits> parsed = parse_number(text, type);
  return parsed && (*parsed & low_bits(32 * type.words())) == bits ? std::optional(text) : std::nullopt;
}

std::optional<double> float_value(std::uint64_t bits, const NumberType& type) {
  const FloatFormat* format = signed_format_of(type);
  if (!format) return std::nullopt;
  const Bits magnitude = bits & low_bits(format->width - 1);
  const bool is_infinite = (magnitude & low_bits(format->fraction_bits)) == 0;
  const double value = magnitude <= format->largest ? decode_finite(magnitude, *format) : is_infinite ? HUGE_VAL : NAN;
  return (bits >> (format->width - 1) & 1) != 0 ? -value : value;
}

std::optional<std::uint64_t> float_bits(double value, const NumberType& type) {
  const FloatFormat* format = signed_format_of(type);
  if (!format) return std::nullopt;
  const Bits all_ones = low_bits(format->width - 1);
  const Bits overflow = std::min(format->largest + 1, all_ones);  // infinity, where the format has one
  Bits magnitude = std::isnan(value) ? all_ones : overflow;
  if (std::isfinite(value)) {
    const int exponent = std::max(std::ilogb(value), 1 - format->bias) - format->fraction_bits;
    const auto significand = static_cast<Bits>(std::nearbyint(std::ldexp(std::fabs(value), -exponent)));
    magnitude = std::min(encode({significand, exponent}, *format, format->width - 1).value_or(overflow), overflow);
  }
  return magnitude | Bits{std::signbit(value)} << (format->width - 1);
}

std::string describe(const NumberType& type) {
  if (type.kind == Kind::Unknown) return "a 32-bit number";
  if (type.encoding) return formatv("a {} number of {} bits", *type.encoding, type.width);
  if (type.kind == Kind::Float) return formatv("a floating-point number of {} bits", type.width);
  return formatv("{} integer of {} bits", type.kind == Kind::Signed ? "a signed" : "an unsigned", type.width);
}

}  // namespace irvet::spirv
