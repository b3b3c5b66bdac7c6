// Parser: types.
#include <algorithm>
#include <charconv>

#include "base/bytes.h"
#include "tosa/read/mlir_parser.h"

namespace irvet::tosa {
namespace {

struct OtherFloat {
  std::string_view name;
  std::uint32_t bits;
};

constexpr OtherFloat kOtherFloats[] = {
    {"f64", 64},   {"f80", 80},       {"f128", 128},     {"tf32", 19},         {"f8E3M4", 8},
    {"f8E4M3", 8}, {"f8E4M3FNUZ", 8}, {"f8E5M2FNUZ", 8}, {"f8E4M3B11FNUZ", 8},
};

constexpr std::uint32_t kMaxIntegerWidth = (1U << 24) - 1;

}  // namespace

Element integer_element(Family family, std::uint32_t bits, std::string_view name) {
  for (const Element& element : kElements)
    if (element.family == family && element.bits == bits && element.scalar != Scalar::Index) return element;
  return {name, Scalar::Other, family, bits};
}

std::optional<Element> element_named(std::string_view word) {
  for (const Element& element : std::span(kElements).subspan(1))
    if (is_same_text(element.name, word)) return element;
  for (const auto& [name, bits] : kOtherFloats)
    if (is_same_text(name, word)) return Element{name, Scalar::Other, Family::Float, bits};
  const Family family = word.starts_with("si")   ? Family::Signed
                        : word.starts_with("ui") ? Family::Unsigned
                                                 : Family::Signless;
  if (family == Family::Signless && !word.starts_with('i')) return std::nullopt;
  const std::string_view digits = word.substr(family == Family::Signless ? 1 : 2);
  std::uint32_t bits = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), bits);
  if (error != std::errc{} || end != digits.data() + digits.size() || bits > kMaxIntegerWidth) return std::nullopt;
  return integer_element(family, bits, word);
}

const Type* Parser::type() {
  const char* const begin = cursor.here();
  if (cursor.rest().starts_with("tensor<")) return tensor_type();
  if (cursor.peek() == '!') return dialect_type();
  if (cursor.peek() == '(') {
    const std::size_t base = types.size();
    const std::size_t inputs = signature();
    const Type* const function = graph_.function_type(std::span(types).subspan(base), inputs);
    types.resize(base);
    return function;
  }
  const std::string_view word = cursor.word("a type");
  if (std::optional<Element> element = element_named(word)) {
    element->name = spelling_since(begin);  // a width can have any number of leading zeros
    return element->scalar == Scalar::Other ? graph_.intern({.kind = Type::Kind::Scalar, .element = *element})
                                            : graph_.scalar_type(element->scalar);
  }
  if (word == "tensor") return shaped_type(Type::Kind::Tensor);
  const bool is_vector = word == "vector";
  if (word != "none") {
    if (!is_vector && word != "memref" && word != "complex" && word != "tuple")
      cursor.fail(kSyntax, word, "expected a type, but found '{}'", word);
    if (cursor.peek() != '<') cursor.expect('<');
    const char* const opening = cursor.position();
    cursor.skip_group();
    if (is_vector && std::count(opening, cursor.position(), '[') == 0) {
      cursor.move_to(opening);
      return shaped_type(Type::Kind::Vector);
    }
  }
  return opaque_type(begin);
}

// A model spells few tensor types many times, so most are found by their text.
const Type* Parser::tensor_type() {
  constexpr std::size_t kMaxCachedSpelling = 128;
  constexpr std::uint32_t kMaxCachedTypes = 4096;
  const std::string_view ahead = cursor.rest().substr(0, kMaxCachedSpelling);
  const std::string_view spelling = ahead.substr(0, ahead.find('>') + 1);
  if (const Type* const* const known = spelled_types_.find(spelling)) {
    cursor.move_to(spelling.data() + spelling.size());
    return *known;
  }
  cursor.expect_word("tensor");
  const Type* const tensor = shaped_type(Type::Kind::Tensor);
  if (cursor.position() == spelling.data() + spelling.size() && cached_types_ < kMaxCachedTypes) {
    spelled_types_.add(spelling, tensor);
    ++cached_types_;
  }
  return tensor;
}

const Type* Parser::shaped_type(Type::Kind kind) {
  const Nested nested(depth_, cursor.sink(), cursor.place());
  cursor.expect('<');
  std::vector<std::int64_t> dims;
  if (kind == Type::Kind::Tensor && cursor.take('*')) {
    kind = Type::Kind::UnrankedTensor;
    cursor.expect('x');
  }
  while (kind != Type::Kind::UnrankedTensor && (is_digit(cursor.peek()) || cursor.peek() == '?')) {
    if (dims.size() == kMaxRank) reject_over_limit(cursor.sink(), cursor.place(), "dimensions", kMaxRank);
    dims.push_back(cursor.take('?') ? kUnknownSize : cursor.count("a size"));
    cursor.expect('x');
  }
  const char* const element_begin = cursor.here();
  const Type& element = *type();
  if (element.kind != Type::Kind::Scalar && element.kind != Type::Kind::Opaque && element.kind != Type::Kind::Vector &&
      element.kind != Type::Kind::Shape)
    cursor.fail(kSyntax, {element_begin, cursor.position()}, "{} is not a valid tensor element type", element);
  TypeParts shaped{.kind = kind, .dims = dims};
  shaped.element = element.kind == Type::Kind::Scalar || element.kind == Type::Kind::Opaque
                       ? element.element()
                       : Element{spelling_since(element_begin)};
  shaped.is_inexact = shaped.element.bits == 0;
  if (kind == Type::Kind::Tensor && cursor.take(',')) {
    attribute();
    shaped.is_inexact = true;
  }
  cursor.expect('>');
  return graph_.intern(shaped);
}

const Type* Parser::dialect_type() {
  const std::string_view name = cursor.name('!', "a type");
  if (name == "!tosa.mxint8") return graph_.scalar_type(Scalar::MxInt8);
  if (name == "!tosa.block_scaled") return block_scaled_type();
  if (name == "!tosa.shape") {
    cursor.expect('<');
    const std::int64_t length = cursor.count("a non-negative shape length");
    if (length > kInt32Max) cursor.fail(kLiteral, name, "the length of this shape does not fit in 31 bits");
    cursor.expect('>');
    return graph_.shape_type(static_cast<std::uint32_t>(length));
  }
  if (name.starts_with("!tosa.")) cursor.fail(kSyntax, name, "TOSA has no type '{}'", name);
  if (cursor.adjacent() == '<') {
    cursor.skip_group();
  } else if (name.find('.') == std::string_view::npos) {
    const Type* const* const aliased = spelled_types_.find(name);
    if (!aliased) cursor.fail(kUndefinedName, name, "the type alias '{}' is not defined before this use", name);
    return *aliased;
  }
  return opaque_type(&name.front());
}

const Type* Parser::block_scaled_type() {
  const Nested nested(depth_, cursor.sink(), cursor.place());
  cursor.expect('<');
  cursor.expect_word("BLOCK_SHAPE_32");
  cursor.expect(':');
  cursor.expect_word(describe(Scalar::Fp8E8M0));
  cursor.expect(':');
  const char* const begin = cursor.here();
  const Type& value = *type();
  const Scalar scalar = value.kind == Type::Kind::Scalar ? block_scaled(value.element().scalar) : Scalar::None;
  if (scalar == Scalar::None)
    cursor.fail(kSyntax, {begin, cursor.position()}, "{} is not a value type of block-scaled data", value);
  if (cursor.take(',')) {  // the scales of a constant
    cursor.expect('{');
    cursor.list_until('}', [&] { number_attribute(); });
  }
  cursor.expect('>');
  return graph_.scalar_type(scalar);
}

std::string_view Parser::spelling_since(const char* begin) {
  constexpr std::size_t kMaxNameLength = 80;  // it is hashed for each type that has it as its element
  const std::string_view name{begin, cursor.position()};
  return name.size() <= kMaxNameLength ? name : graph_.keep_text(formatv("{}...", name.substr(0, kMaxNameLength)));
}

const Type* Parser::opaque_type(const char* begin) {
  return graph_.intern({.is_inexact = true, .element = {spelling_since(begin)}});
}

const Type& Parser::aliased_signature() {
  const char* const begin = cursor.here();
  const Type& function = *type();
  if (function.kind != Type::Kind::Function)
    cursor.fail(kSyntax, {begin, cursor.position()}, "expected a function type, but found {}", function);
  return function;
}

std::size_t Parser::signature() {
  if (cursor.peek() == '!') {
    const Type& function = aliased_signature();
    for (const Type* member : function.members()) types.push_back(member);
    return function.length();
  }
  if (cursor.peek() != '(') cursor.expected("a function type such as '(inputs) -> results'");
  const std::size_t base = types.size();
  result_types();
  const std::size_t inputs = types.size() - base;
  cursor.expect("->");
  result_types();
  return inputs;
}

void Parser::result_types() {
  const auto push_type = [&] {
    const Type* const next = type();
    types.push_back(next);
  };
  if (!cursor.take('(')) return push_type();
  const Nested nested(depth_, cursor.sink(), cursor.place_of({cursor.position() - 1, 1}));
  cursor.list_until(')', push_type);
}

}  // namespace irvet::tosa
