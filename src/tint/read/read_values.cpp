// Names, constants and attributes.
#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "base/parse_number.h"
#include "base/suggest.h"
#include "tint/ir/describe.h"
#include "tint/read/term_reader.h"

namespace irvet::tint {
namespace {

constexpr Rule kConstantRange{"tint.text.constant-range", "A number must fit in the type that its suffix names",
                              "Tint IR, constants", RuleTier::Essential};

template <typename Number>
std::errc parse(std::string_view digits, Number& number) {
  const auto [end, error] = parse_chars(digits.data(), digits.data() + digits.size(), number);
  return end == digits.data() + digits.size() ? error : std::errc::invalid_argument;
}

template <typename Integer>
std::errc parse_integer(std::string_view digits, std::uint64_t& bits) {
  Integer number = 0;
  const std::errc error = parse(digits, number);
  bits = static_cast<std::uint64_t>(+number);
  return error;
}

std::errc parse_float(std::string_view digits, float max, std::uint64_t& bits) {
  float number = 0;
  const std::errc error = parse(digits, number);
  bits = std::bit_cast<std::uint32_t>(number);
  return error == std::errc{} && !(std::abs(number) <= max) ? std::errc::result_out_of_range : error;
}

std::errc parse_as(Type type, std::string_view digits, std::uint64_t& bits) {
  switch (type) {
    case Type::I8: return parse_integer<std::int8_t>(digits, bits);
    case Type::U8: return parse_integer<std::uint8_t>(digits, bits);
    case Type::U16: return parse_integer<std::uint16_t>(digits, bits);
    case Type::I32: return parse_integer<std::int32_t>(digits, bits);
    case Type::U32: return parse_integer<std::uint32_t>(digits, bits);
    case Type::U64: return parse_integer<std::uint64_t>(digits, bits);
    case Type::F16: return parse_float(digits, kMaxHalf, bits);
    case Type::F32: return parse_float(digits, std::numeric_limits<float>::max(), bits);
    default: return std::errc::invalid_argument;
  }
}

Type type_by_suffix(std::string_view number) {
  for (const Type type : {Type::F32, Type::I32, Type::U32, Type::F16, Type::I8, Type::U8, Type::U16, Type::U64}) {
    const std::string_view suffix = kConstantSuffixes[index_of(type)];
    if (number.size() >= suffix.size() && is_same_text(number.substr(number.size() - suffix.size()), suffix))
      return type;
  }
  return Type::None;
}

}  // namespace

extern constexpr RuleList kValueTextRules{&kSyntax, &kNestingLimit, &kConstantRange};

void TermReader::start(std::string_view text, Range part, Reporter& reporter) {
  in_.start(text, part, reporter);
  reporter_ = &reporter;
  unusual_names_.clear();
  unscanned_ = text.substr(part.begin, part.size());
}

void TermReader::start_module(std::string_view text, std::size_t text_bytes) {
  module_.clear();
  module_.text = text;
  module_.is_read = true;
  types_by_name_.clear();
  shadowed_scalars_ = {};
  recent_types_.fill({});
  recent_numbers_.fill({});
  max_number_ = text_bytes / 8;
  has_early_uses_ = false;
}

void TermReader::release_names() {
  values_by_name_.clear();
  values_by_number_.release();
  open_elements_.release();
}

void TermReader::suggest(const Finding& finding, Range word, std::span<const std::string_view> names) const {
  if (!finding.is_kept() || word.empty()) return;
  if (const std::string_view near = nearest_name(spelling(word), names); !near.empty())
    finding.help("did you mean '{}'?", near);
}

Range TermReader::read_unusual_typed_name(Range word) {
  const std::size_t length = in_.failed() ? 0 : typed_name_length(in_.from(word.begin));
  if (length <= word.size()) return word;
  const Range name = in_.retake(Range::with_size(word.begin, length));
  unusual_names_.add(spelling(name));
  return name;
}

Range TermReader::read_declared_value_name() {
  const Range name = in_.take('%') ? read_typed_name() : Range::with_size(in_.offset(), 0);
  if (name.empty()) in_.expected("a name such as %x");
  return name;
}

Range TermReader::read_assigned_name(std::size_t sigils) {
  const std::size_t length = Assignment(in_.line()).name.size();
  const Range whole = length == 0 ? in_.word(sigils) : in_.retake(Range::with_size(in_.offset(), length));
  const Range name{whole.begin + static_cast<std::uint32_t>(sigils), whole.end};
  if (name.empty()) in_.expected("a name such as %x", whole);
  unusual_names_.add(spelling(name));
  return name;
}

Range TermReader::extend_name(Range word) {
  const std::size_t length = in_.failed() ? 0 : unusual_names_.longest_at(in_.from(word.begin));
  return length > word.size() ? in_.retake(Range::with_size(word.begin, length)) : word;
}

Range TermReader::read_used_name() {
  const Range token = in_.word(1);
  const Range word{token.begin + 1, token.end};
  if ((in_.peek() == ',' || in_.peek() == '\n') && !word.empty()) [[likely]]
    return word;
  // A function may be called above its definition. Most modules never need that search.
  const bool is_complete = std::string_view("#@[])>").find(in_.peek()) != std::string_view::npos &&
                           module_[named_value(spelling(word))].kind >= ValueKind::Result;
  if (!is_complete) unusual_names_.add_functions(std::exchange(unscanned_, {}));
  const Range name = extend_name(word);
  if (name.empty()) in_.expected("a name such as %x", token);
  return name;
}

Value& TermReader::named_value(std::string_view name) {
  constexpr std::size_t kMaxDigits = 9;
  if (!name.empty() && name[0] > '0' && name[0] <= '9' && name.size() <= kMaxDigits) {
    std::size_t number = 0;
    std::size_t digits = 0;
    for (; digits < name.size() && is_digit(name[digits]); ++digits) number = number * 10 + (name[digits] - '0');
    if (digits == name.size() && number <= max_number_) {
      if (number >= values_by_number_.size()) values_by_number_.resize(number + 256);
      return values_by_number_[number];
    }
  }
  return hashed_value(name);
}

IRVET_NOINLINE IRVET_FLATTEN Value& TermReader::hashed_value(std::string_view name) {
  return values_by_name_.slot(hash_text(name),
                              [&](Value value) { return is_same_text(spelling(module_[value].range), name); });
}

Value TermReader::use(Range name) {
  Value& value = named_value(spelling(name));
  if (value == Value::Undef) value = module_.values.add(ValueData{.kind = ValueKind::Undefined, .range = name});
  return value;
}

IRVET_FLATTEN Value TermReader::declare(Value value) {
  const Range name = module_[value].range;
  if (name.empty()) return Value::Undef;
  const Value earlier = std::exchange(named_value(spelling(name)), value);
  if (module_[earlier].kind != ValueKind::Undefined) return earlier;
  module_.values[earlier].owner = index_of(value);
  has_early_uses_ = true;
  return Value::Undef;
}

void TermReader::resolve_early_uses() {
  if (!has_early_uses_) return;
  for (Operand& operand : module_.operands)
    if (const ValueData& value = module_[operand.value]; value.kind == ValueKind::Undefined && value.owner != 0)
      operand.value = Value{value.owner};
}

// Most operands are `%12` or `3u`. For any other, these two consume nothing and return Undef.

inline Value TermReader::read_numbered_value() {
  const Scanner::Digits digits = in_.digits(1);
  if (digits.count == 0 || is_word_byte(*digits.after) || in_.ahead()[1] == '0' ||
      digits.number >= values_by_number_.size())
    return Value::Undef;
  const Value value = values_by_number_[digits.number];
  if (value != Value::Undef) in_.skip(digits.count + 1);
  return value;
}

inline Value TermReader::read_small_integer() {
  const Scanner::Digits digits = in_.digits(0);
  const char suffix = digits.after[0];
  if (digits.count == 0 || (suffix != 'u' && suffix != 'i') || is_word_byte(digits.after[1])) return Value::Undef;
  in_.skip(digits.count + 1);
  return module_.add_scalar(suffix == 'u' ? Type::U32 : Type::I32, digits.number);
}

void TermReader::add_operand() {
  const std::uint32_t at = in_.offset();
  const bool is_name = in_.peek() == '%';
  Value value = is_name ? read_numbered_value() : read_small_integer();
  if (value == Value::Undef) value = is_name ? use(read_used_name()) : at_number() ? read_number() : read_value();
  module_.operands.push_back({value, at});
}

IRVET_FLATTEN void TermReader::read_operands() {
  do {
    add_operand();
  } while (in_.take(','));
}

IRVET_NOINLINE Value TermReader::read_value() {
  if (take_constant_word("undef")) return Value::Undef;
  if (take_constant_word("unused")) return Value::Unused;
  const std::optional<Value> scalar = read_scalar();
  return scalar ? *scalar : read_composite();
}

/// A struct may have the same name, so the word must not start a composite.
bool TermReader::take_constant_word(std::string_view word) {
  return in_.at_word(word) && in_.ahead()[word.size()] != '(' && in_.take(word);
}

std::optional<Value> TermReader::read_scalar() {
  if (at_number()) return read_number();
  if (in_.peek() == '"') return read_string();
  if (take_constant_word("true")) return module_.add_scalar(Type::Bool, 1);
  if (take_constant_word("false")) return module_.add_scalar(Type::Bool, 0);
  return std::nullopt;
}

IRVET_NOINLINE Value TermReader::read_number() {
  const Range word = in_.number_word();
  const std::string_view text = spelling(word);
  Recent<Value>& recent = recent_numbers_[slot_for<kRecentNumbers>(text)];
  if (recent.handle != Value::Undef && is_same_text(spelling(recent.spelling), text)) return recent.handle;

  const Type type = type_by_suffix(text);
  std::uint64_t bits = 0;
  const std::errc error = parse_as(type, text.substr(0, text.size() - kConstantSuffixes[index_of(type)].size()), bits);
  if (error == std::errc{}) {
    recent = {word, module_.add_scalar(type, bits)};
    return recent.handle;
  }
  if (error == std::errc::result_out_of_range) {
    in_.fail(kConstantRange, place_of(word), "{} does not fit in {}", Brief{text}, TypeName{module_, type});
  } else {
    in_.expected("a constant", word).help("a number needs a type suffix, as in -1i, 1u, 0.5f and 0.5h");
  }
  return Value::Undef;
}

Value TermReader::read_string() {
  const std::size_t length = in_.ahead().find_first_of("\"\n", 1);
  const Range bytes = Range::with_size(in_.offset() + 1, length - 1);
  in_.skip(length);
  in_.expect('"');
  return module_.values.add(ValueData{.kind = ValueKind::String, .type = simple_type(Kind::String), .range = bytes});
}

// The elements of each composite must be contiguous. So once an element is not a number, the elements are buffered in
// `open_elements_` until all are read.
Value TermReader::read_composite() {
  bool expects_element = open_composite() && in_.peek() != ')';
  Operand closed;
  while (!open_composites_.empty()) {
    OpenComposite& open = open_composites_.back();
    const std::uint32_t at = in_.offset();
    if (!expects_element) {
      closed = close_composite();
      if (open_composites_.empty()) break;
      open_elements_.push_back(closed);
    } else if (open.is_flat && at_number()) {
      module_.elements.push_back({read_number(), at});
    } else {
      if (std::exchange(open.is_flat, false)) module_.elements.move_tail(open.first_stored, open_elements_);
      if (const std::optional<Value> scalar = read_scalar()) {
        open_elements_.push_back({*scalar, at});
      } else if (open_composite()) {
        expects_element = in_.peek() != ')';
        continue;
      }
    }
    expects_element = in_.take(',');
  }
  return closed.value;
}

bool TermReader::open_composite() {
  const std::uint32_t start = in_.offset();
  if (!is_word_byte(in_.peek()) && !in_.ahead().starts_with("@stride(") &&
      unusual_names_.longest_at(in_.ahead()) == 0) {
    in_.expected(open_composites_.empty() ? "a value" : "a constant");
    return false;
  }
  const Type type = read_type();
  if (!in_.take('(')) {
    in_.fail(kSyntax, token_at(start), "expected a value, but found '{}'", TypeName{module_, type})
        .help("a name starts with %, and a composite constant lists its elements, as in vec2<i32>(1i, 2i)");
    return false;
  }
  open_composites_.push_back({type, start, open_elements_.size(), module_.elements.size()});
  return true;
}

Operand TermReader::close_composite() {
  const OpenComposite open = open_composites_.back();
  open_composites_.pop_back();
  in_.expect(')');
  const std::size_t first = open.is_flat ? open.first_stored : module_.elements.size();
  open_elements_.move_tail(open.first_open, module_.elements);
  const Range elements = range_since(module_.elements, first);
  return {module_.values.add(ValueData{.kind = ValueKind::Composite, .type = open.type, .range = elements}), open.at};
}

Attributes TermReader::read_attributes() {
  Attributes attributes;
  while (in_.peek() == '@') {
    read_attribute(attributes);
    if (in_.take(',') && in_.peek() != '@') in_.expected("an attribute");
  }
  return attributes;
}

void TermReader::read_attribute(Attributes& attributes) {
  const Range word = in_.word(1);
  const std::string_view name = spelling(word).substr(1);
  const auto set = [&](auto& field, auto value) {
    if (field) in_.fail(kSyntax, place_of(word), "duplicate attribute @{}", name);
    field = value;
  };
  const auto in_parentheses = [&](auto read) {
    in_.expect('(');
    read();
    in_.expect(')');
  };
  const auto numeric = std::find_if(kNumericAttributes.begin(), kNumericAttributes.end(),
                                    [&](const NumericAttribute& known) { return known.name == name; });
  if (numeric != kNumericAttributes.end()) {
    in_parentheses([&] { set(attributes.*numeric->field, in_.number()); });
  } else if (name == "binding_point") {
    in_parentheses([&] {
      const std::uint32_t group = in_.number();
      in_.expect(',');
      set(attributes.binding_point, BindingPoint{group, in_.number()});
    });
  } else if (name == "interpolate") {
    in_parentheses([&] {
      set(attributes.interpolation, read_enum<Interpolation>(kInterpolationNames, "perspective, linear or flat"));
      if (in_.take(',')) attributes.sampling = read_enum<Sampling>(kSamplingNames, "a sampling such as centroid");
    });
  } else if (name == "builtin") {
    in_parentheses([&] { set(attributes.builtin, read_enum<BuiltinValue>(kBuiltinValueNames, "a built-in value")); });
  } else if (name == "invariant") {
    set(attributes.invariant, true);
  } else if (name == "row_major") {
    set(attributes.row_major, true);
  } else if (const auto builtin = spelled<BuiltinValue>(kBuiltinValueNames, name)) {
    set(attributes.builtin, *builtin);
  } else {
    std::vector<std::string_view> known{"binding_point", "interpolate", "builtin", "invariant", "row_major"};
    known.insert(known.end(), kBuiltinValueNames.begin(), kBuiltinValueNames.end());
    for (const NumericAttribute& attribute : kNumericAttributes) known.push_back(attribute.name);
    suggest(in_.expected("an attribute", word), {word.begin + 1, word.end}, known);
  }
}

}  // namespace irvet::tint
