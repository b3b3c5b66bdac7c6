// Parser: arrays and the values of constants. Values are checked in place, and are not decoded.
#include <algorithm>

#include "tosa/read/mlir_parser.h"

namespace irvet::tosa {
namespace {

bool fits(const Literal& literal, const Element& element) {
  if (element.bits > 64 || literal.text.empty()) return true;
  if (literal.overflows) return false;
  const Wide span = Wide{1} << element.bits;
  if (!literal.is_negative) return literal.magnitude < (element.family == Family::Signed ? span / 2 : span);
  return element.family != Family::Unsigned && !element.is_float() && literal.magnitude <= span / 2;
}

}  // namespace

void LiteralRange::add(const Literal& literal) {
  if (std::string_view& first = first_of_kind_[static_cast<std::size_t>(literal.kind)]; first.empty())
    first = literal.text;
  if (literal.kind == Literal::Kind::Float) return;
  if (literal.is_negative && literal.magnitude == 0 && !literal.overflows) negative_zero_ = literal.text;
  Literal& extreme = literal.is_negative ? min_ : max_;
  if (!extreme.overflows && (literal.overflows || literal.magnitude > extreme.magnitude)) extreme = literal;
}

void LiteralRange::require_fit(const Element& element, const Cursor& cursor) const {
  if (element.scalar == Scalar::MxInt8) {
    for (const std::string_view number : first_of_kind_)
      if (!number.empty()) cursor.fail(kLiteral, number, "values of !tosa.mxint8 must be written as a string");
  }
  if (element.family == Family::Opaque) return;
  const auto forbid = [&](std::string_view text, std::string_view what) {
    if (text.data()) cursor.fail(kLiteral, text, "{} is not a valid value of type {}", what, element.name);
  };
  const auto first = [&](Literal::Kind kind) { return first_of_kind_[static_cast<std::size_t>(kind)]; };
  forbid(string_, "a string");
  if (element.bits != 1) forbid(first(Literal::Kind::Bool), "true or false");
  if (element.is_float()) {
    forbid(first(Literal::Kind::Decimal), "a number with no decimal point");
  } else {
    forbid(first(Literal::Kind::Float), "a number with a decimal point");
  }
  forbid(negative_zero_, "a negative zero");
  for (const Literal* extreme : {&max_, &min_}) {
    if (!fits(*extreme, element))
      cursor.fail(kLiteral, extreme->text, "this number is out of range for {}", element.name);
  }
}

Attribute Parser::array_attribute() {
  cursor.expect('<');
  const char* const begin = cursor.here();
  const Type* const entry = cursor.take_word("i64") ? graph_.scalar_type(Scalar::I64) : type();
  const Element& element = entry->element();
  if (entry->kind != Type::Kind::Scalar || element.family == Family::Opaque)
    cursor.fail(kLiteral, {begin, cursor.position()}, "an array must contain integers or floats, not {}", *entry);
  if (cursor.peek() != '>') {
    cursor.expect(':');
    if (cursor.peek() == '>') cursor.expected("a number");
  }
  return array_entries(entry, '>');
}

Attribute Parser::array_entries(const Type* entry, char close) {
  const Element& element = entry->element();
  integers_.clear();
  LiteralRange range;
  if (cursor.peek() != close) {
    do {
      const Literal literal = cursor.literal();
      range.add(literal);
      // No operator takes more than one entry for each dimension, and one too many is enough to tell.
      if (element.is_float() || integers_.size() > kMaxRank) continue;
      const std::uint64_t bits = literal.is_negative ? 0 - literal.magnitude : literal.magnitude;
      integers_.push_back(number_from_bits(element, bits).integer);
    } while (cursor.take(','));
  }
  cursor.expect(close);
  range.require_fit(element, cursor);
  return Attribute::of_integers(entry, graph_.keep<std::int64_t>(integers_));
}

void Parser::dense_element(LiteralRange& range, bool has_type) {
  switch (cursor.peek()) {
    case '"': return range.add_string(cursor.string());
    case '(': {
      const char* const complex = cursor.position();
      cursor.skip_group();
      return range.add_string({complex, cursor.position()});
    }
    default:
      range.add(cursor.literal());
      if (has_type) optional_type();
  }
}

// Returns the shape implied by the brackets.
std::vector<std::int64_t> Parser::dense_list(LiteralRange& range, bool has_types) {
  std::vector<std::int64_t> shape;
  std::vector<std::int64_t> open;  // the entries so far of each list that is open
  const auto ragged = [&] {
    cursor.fail(kLiteral, {cursor.position() - 1, 1}, "the lists of this constant differ in length or depth");
  };
  for (;;) {
    const bool opens = cursor.take('[');
    if (opens) {
      if (open.size() == kMaxRank) reject_over_limit(cursor.sink(), cursor.place(), "dimensions", kMaxRank);
      open.push_back(0);
      if (cursor.peek() != ']') continue;
    } else {
      dense_element(range, has_types);
      ++open.back();
    }
    if (shape.empty()) shape.assign(open.size(), kUnknownSize);
    if (shape.size() != open.size()) ragged();
    while (!cursor.take(',')) {
      cursor.expect(']');
      std::int64_t& size = shape[open.size() - 1];
      if (!sizes_agree(size, open.back())) ragged();
      size = open.back();
      open.pop_back();
      if (open.empty()) return shape;
      ++open.back();
    }
  }
}

const Type* Parser::type_of_elements() {
  cursor.expect(':');
  return container_type();
}

const Type* Parser::container_type() {
  const char* const begin = cursor.here();
  const Type* const stated = type();
  if (stated->kind == Type::Kind::Scalar || stated->kind == Type::Kind::Function || stated->kind == Type::Kind::Shape)
    cursor.fail(kLiteral, {begin, cursor.position()}, "elements require a tensor type, not {}", *stated);
  return stated;
}

Attribute Parser::dense_attribute() {
  const std::string_view keyword{cursor.position() - 5, 5};
  cursor.expect('<');
  // Elements of a dialect's type are written as `dense<TYPE : [1.0 : f32, ...]>`.
  const bool starts_with_type = cursor.peek() == '!' || cursor.peek_word() == "tensor";
  const Type* leading = nullptr;
  if (starts_with_type) {
    const Nested nested(depth_, cursor.sink(), cursor.place());
    leading = container_type();
    cursor.expect(':');
  }
  const char first = cursor.peek();
  const char* const begin = cursor.position();
  LiteralRange range;
  std::vector<std::int64_t> shape;
  std::string_view string;
  bool is_hex = false;
  if (first == '"') {
    string = cursor.string(&is_hex);
  } else if (first == '[') {
    shape = dense_list(range, starts_with_type);
  } else if (first != '>') {
    dense_element(range, starts_with_type);
  }
  const std::string_view literals{begin, cursor.position()};
  cursor.expect('>');

  Constant& constant = graph_.keep_one(Constant{leading ? leading : type_of_elements()});
  const Type& stated = *constant.type;
  if (stated.kind == Type::Kind::Opaque) return Attribute::of_elements(&constant);
  if (!stated.is_static()) cursor.fail(kLiteral, keyword, "dense elements require a static shape, not {}", stated);
  if (first == '>' && stated.count() != 0) cursor.fail(kLiteral, keyword, "expected values for {}", stated);
  if (first == '[' && !std::ranges::equal(shape, stated.dims()))
    cursor.fail(kLiteral, keyword, "these values have shape {}, but their type is {}", Sizes{shape}, stated);
  if (first != '"') {
    range.require_fit(stated.element(), cursor);
    constant.encoding = Constant::Encoding::Literals;
    constant.data = literals;
    constant.is_splat = first != '[';
  } else if (stated.element().family != Family::Opaque) {
    if (!is_hex) cursor.fail(kLiteral, keyword, "this string must be \"0x\" and two hexadecimal digits for each byte");
    const std::string_view digits = string.substr(2);
    if (!adopt_dense(constant, Constant::Encoding::Hex, digits, digits.size() / 2)) {
      cursor.fail(kLiteral, keyword,
                  "this string contains {}, which is the size of neither one element nor all elements of {}",
                  Counted{digits.size() / 2, "byte"}, stated);
    }
  }
  return Attribute::of_elements(&constant);
}

Attribute Parser::resource_attribute() {
  cursor.expect('<');
  const std::string_view name = cursor.word_or_string("the name of a resource");
  cursor.expect('>');
  Constant& constant = graph_.keep_one(Constant{.type = type_of_elements(), .is_dense = false});
  resource_uses.push_back({name, &constant});
  return Attribute::of_elements(&constant);
}

}  // namespace irvet::tosa
