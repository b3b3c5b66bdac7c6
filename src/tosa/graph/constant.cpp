#include "tosa/graph/constant.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "base/parse_number.h"

namespace irvet::tosa {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

struct FloatFormat {
  enum class Top : std::uint8_t { Ieee, OneNan, Finite };  // the meaning of the maximum exponent

  int exponent_bits;
  int fraction_bits;
  Top top;

  int bias() const { return (1 << (exponent_bits - 1)) - 1; }
};

FloatFormat format_of(Scalar scalar) {
  using enum FloatFormat::Top;
  switch (scalar) {
    case Scalar::F16: return {5, 10, Ieee};
    case Scalar::Bf16: return {8, 7, Ieee};
    case Scalar::F32: return {8, 23, Ieee};
    case Scalar::Fp8E4M3: return {4, 3, OneNan};
    case Scalar::Fp8E5M2: return {5, 2, Ieee};
    case Scalar::Fp6E2M3: return {2, 3, Finite};
    case Scalar::Fp6E3M2: return {3, 2, Finite};
    case Scalar::Fp4E2M1: return {2, 1, Finite};
    case Scalar::Fp8E8M0: return {8, 0, OneNan};
    default: return {11, 52, Ieee};
  }
}

double decode(FloatFormat format, std::uint64_t bits) {
  const std::uint64_t one = std::uint64_t{1} << format.fraction_bits;
  const int top_exponent = (1 << format.exponent_bits) - 1;
  const std::uint64_t fraction = bits & (one - 1);
  const int exponent = static_cast<int>(bits >> format.fraction_bits) & top_exponent;
  const double sign = bits >> (format.fraction_bits + format.exponent_bits) & 1 ? -1 : 1;
  if (exponent == top_exponent) {
    if (format.top == FloatFormat::Top::Ieee) return fraction == 0 ? sign * kInfinity : kNan;
    if (format.top == FloatFormat::Top::OneNan && fraction == one - 1) return kNan;
  }
  const bool is_subnormal = exponent == 0 && format.fraction_bits > 0;
  return sign * std::ldexp(static_cast<double>(is_subnormal ? fraction : one | fraction),
                           (is_subnormal ? 1 : exponent) - format.bias() - format.fraction_bits);
}

double rounded(FloatFormat format, double value) {
  if (value == 0 && format.fraction_bits == 0) return decode(format, 0);  // powers of two have no zero
  if (value == 0 || !std::isfinite(value)) return value;
  const int step = std::max(std::ilogb(value), 1 - format.bias()) - format.fraction_bits;
  const double near = std::ldexp(std::nearbyint(std::ldexp(value, -step)), step);
  const std::uint64_t all_ones = (std::uint64_t{1} << (format.exponent_bits + format.fraction_bits)) - 1;
  const std::uint64_t reserved = format.top == FloatFormat::Top::Ieee     ? std::uint64_t{1} << format.fraction_bits
                                 : format.top == FloatFormat::Top::OneNan ? 1
                                                                          : 0;
  const double largest = decode(format, all_ones - reserved);
  if (std::abs(near) <= largest) return near;
  if (format.top == FloatFormat::Top::OneNan) return kNan;
  return std::copysign(format.top == FloatFormat::Top::Ieee ? kInfinity : largest, value);
}

std::uint64_t digit_value(char digit) {
  return static_cast<std::uint64_t>(digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10);
}

}  // namespace

bool Constant::is_readable() const {
  const Element& element = type->element();
  return encoding != Encoding::Absent && type->is_static() && element.scalar != Scalar::Other &&
         element.family != Family::Opaque;
}

bool Constant::has_int4_minimum() const {
  std::uint64_t checked = 0;
  // A value is the low half of a byte, or either half if they are packed.
  const std::size_t step = encoding == Encoding::Hex ? 2 : 1;
  if (encoding != Encoding::Literals && !is_splat) {
    const std::uint64_t bytes = stored_bits == 4 ? stored_count() / 2 : stored_count();
    for (std::size_t at = 0; at < bytes * step; at += step) {
      const bool is_low = step == 2 ? data[at + 1] == '8' : (data[at] & 0x0F) == 0x08;
      const bool is_high = step == 2 ? data[at] == '8' : (data[at] & 0xF0) == 0x80;
      if (is_low || (is_high && stored_bits == 4)) return true;
    }
    checked = stored_bits == 4 ? 2 * bytes : bytes;
  }
  Constant rest = *this;
  rest.data.remove_prefix(checked * stored_bits / 8 * step);
  for (Numbers numbers(rest); checked < stored_count(); ++checked)
    if (numbers.next().integer == -8) return true;
  return false;
}

bool Constant::adopt(Encoding form, std::string_view contents, std::uint64_t size) {
  const std::uint32_t bits = type->element().bits;
  if (!type->is_static() || bits == 0 || bits > 64) return true;
  for (const std::uint32_t width : {(bits + 7) / 8 * 8, bits, std::bit_ceil(bits)}) {
    if (bytes_at(width) != size) continue;
    encoding = form;
    data = contents;
    stored_bits = static_cast<std::uint8_t>(width);
    return true;
  }
  return false;
}

Number number_from_bits(const Element& element, std::uint64_t bits) {
  const std::uint32_t spare = element.bits == 0 || element.bits >= 64 ? 0 : 64 - element.bits;
  bits <<= spare;
  if (element.is_float()) return {.real = decode(format_of(element.scalar), bits >> spare)};
  const bool is_unsigned = element.family == Family::Unsigned || element.bits == 1;
  return {.integer = is_unsigned ? static_cast<std::int64_t>(bits >> spare) : static_cast<std::int64_t>(bits) >> spare};
}

Number number_from_literal(const Element& element, std::string_view literal) {
  if (literal == "true" || literal == "false") return {.integer = literal == "true"};
  const bool is_negative = literal.starts_with('-');
  literal.remove_prefix(std::min(literal.find_first_of("0123456789"), literal.size()));
  const char* const begin = literal.data();
  const char* const end = begin + literal.size();
  const bool is_hex = literal.starts_with("0x");
  if (element.is_float() && !is_hex) {
    double value = 0;
    if (parse_chars(begin, end, value).ec == std::errc::result_out_of_range)
      value = literal.find('-') == std::string_view::npos ? kInfinity : 0;
    return {.real = rounded(format_of(element.scalar), is_negative ? -value : value)};
  }
  std::uint64_t bits = 0;
  parse_chars(begin + (is_hex ? 2 : 0), end, bits, is_hex ? 16 : 10);
  return number_from_bits(element, is_negative ? 0 - bits : bits);
}

Number Numbers::next() {
  const Element& element = constant_.type->element();
  if (constant_.is_splat) position_ = 0;
  if (constant_.encoding == Constant::Encoding::Literals) return number_from_literal(element, next_literal());
  const std::uint64_t first = position_ / 8;
  const std::uint64_t skipped = position_ % 8;
  position_ += constant_.stored_bits;
  std::uint64_t bits = 0;
  for (std::uint64_t byte = (position_ + 7) / 8; byte > first; --byte) bits = bits << 8 | byte_at(byte - 1);
  return number_from_bits(element, bits >> skipped);
}

std::uint64_t Numbers::byte_at(std::size_t index) const {
  const std::string_view data = constant_.data;
  if (constant_.encoding == Constant::Encoding::Bytes) return static_cast<unsigned char>(data[index]);
  return digit_value(data[2 * index]) << 4 | digit_value(data[2 * index + 1]);
}

std::string_view Numbers::next_literal() {
  const std::string_view text = constant_.data;
  const auto is_gap = [](char c) { return c <= ' ' || c == '[' || c == ']' || c == ',' || c == '/' || c == ':'; };
  // A comment ends with its line, and a value's own type with the value.
  while (position_ < text.size() && is_gap(text[position_])) {
    const char gap = text[position_++];
    if (gap == '/' || gap == ':')
      position_ = std::min(text.find_first_of(gap == '/' ? "\r\n" : ",", position_), text.size());
  }
  const std::size_t begin = position_;
  // A space may follow a minus sign.
  while (position_ < text.size() && (text[position_] == '-' || text[position_] <= ' ')) ++position_;
  while (position_ < text.size() && !is_gap(text[position_])) ++position_;
  return text.substr(begin, position_ - begin);
}

}  // namespace irvet::tosa
