// Parser: attributes, dictionaries, aliases and locations.
#include <algorithm>

#include "tosa/read/mlir_parser.h"

namespace irvet::tosa {

constexpr Rule kEmptyTargetList{
    "tosa.mlir.empty-target-list",
    "Under --compat, a list of tosa.target_env must not be empty, because mlir-opt cannot parse it",
    "MLIR TOSA Dialect, TargetEnvAttr"};

namespace {

bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

}  // namespace

extern constexpr RuleList kMlirAttributeRules{&kEmptyTargetList};

Attribute Parser::attribute() {
  const char first = cursor.peek();
  if (is_digit(first) || first == '-') return number_attribute();
  if (starts_word(first)) return keyword_attribute(cursor.peek_word());
  switch (first) {
    case '"': {
      const std::string_view text = cursor.string();
      optional_type();
      return Attribute::of_text(Attribute::Kind::String, text);
    }
    case '@': {
      const std::string_view name = cursor.symbol();
      bool is_nested = false;
      for (; cursor.take("::"); is_nested = true) cursor.symbol();
      return is_nested ? Attribute{} : Attribute::of_text(Attribute::Kind::Symbol, name);
    }
    case '[': {
      const Nested nested(depth_, cursor.sink(), cursor.place());
      cursor.expect('[');
      cursor.list_until(']', [&] { attribute(); });
      return {};
    }
    case '{': {
      const std::size_t base = attributes.size();
      dictionary();
      attributes.resize(base);
      return {};
    }
    case '#': return dialect_attribute();
    case '!':
    case '(': return Attribute::of_type(type());
    default: cursor.expected("an attribute");
  }
}

Attribute Parser::number_attribute(Scalar implied_integer) {
  const Literal literal = cursor.literal();
  const Type* stated = literal.kind == Literal::Kind::Bool ? graph_.scalar_type(Scalar::Bool) : optional_type();
  if (!stated) {
    stated = literal.kind == Literal::Kind::Float
                 ? graph_.intern({.kind = Type::Kind::Scalar, .element = *element_named("f64")})
                 : graph_.scalar_type(implied_integer);
  }
  if (stated->kind != Type::Kind::Scalar || stated->element().family == Family::Opaque)
    cursor.fail(kLiteral, literal.text, "a number cannot have type {}", *stated);
  LiteralRange range;
  range.add(literal);
  range.require_fit(stated->element(), cursor);
  return Attribute::of_number(stated, number_from_literal(stated->element(), literal.text));
}

Attribute Parser::keyword_attribute(std::string_view keyword) {
  if (keyword == "true" || keyword == "false") return number_attribute();
  if (cursor.take_word("array")) return array_attribute();
  if (cursor.take_word("dense")) return dense_attribute();
  if (cursor.take_word("dense_resource")) return resource_attribute();
  if (cursor.take_word("unit") || optional_location()) return {};
  const bool is_sparse = keyword == "sparse";
  if (is_sparse || keyword == "affine_map" || keyword == "affine_set" || keyword == "strided" ||
      keyword == "distinct") {
    cursor.expect_word(keyword);
    if (keyword == "distinct" && cursor.peek() == '[') cursor.skip_group();
    if (cursor.peek() != '<') cursor.expect('<');
    cursor.skip_group();
    return is_sparse ? Attribute::of_elements(&graph_.keep_one(Constant{.type = type_of_elements(), .is_dense = false}))
                     : Attribute{};
  }
  if (is_capital(keyword[0])) cursor.expected("an attribute");
  return Attribute::of_type(type());
}

Attribute Parser::dialect_attribute() {
  const std::string_view name = cursor.name('#', "an attribute");
  Attribute attribute;
  if (name.starts_with("#tosa.")) {
    attribute = tosa_attribute(name.substr(name.find('.') + 1));
  } else if (name == "#tosa" && cursor.adjacent() == '<') {
    cursor.expect('<');
    attribute = tosa_attribute(cursor.word("the name of a TOSA attribute"));
    cursor.expect('>');
  } else if (cursor.adjacent() == '<') {
    cursor.skip_group();
  } else if (name.find('.') == std::string_view::npos) {
    const AttributeAlias* const alias = attribute_aliases_.find(name);
    if (!alias) cursor.fail(kUndefinedName, name, "the attribute alias '{}' is not defined before this use", name);
    return alias->attribute;
  }
  optional_type();
  return attribute;
}

Attribute Parser::tosa_attribute(std::string_view mnemonic) {
  if (mnemonic == "target_env") return target_env();
  const Key key = mnemonic == "resize_mode" ? Key::Mode : key_named(mnemonic);
  if (form_of(key) != AttributeForm::Keyword) {
    if (cursor.peek() == '<') cursor.skip_group();
    return {};
  }
  cursor.expect('<');
  const std::string_view keyword = cursor.word_or_string("a keyword");
  if (std::ranges::count(keywords_of(key), keyword) == 0)
    cursor.fail(kLiteral, keyword, "{} must be {}, but found {}", mnemonic, join_list(keywords_of(key), "or"), keyword);
  cursor.expect('>');
  return Attribute::of_text(Attribute::Kind::Keyword, keyword);
}

Attribute Parser::target_env() {
  const auto is_second_choice = [&](std::string_view field, const std::array<std::string_view, 2>& choices) {
    cursor.expect_word(field);
    cursor.expect('=');
    std::string_view value = cursor.word_or_string("a name or a string");
    if (value == "1.1" && &choices == &kTosaVersionNames) value = choices[1];
    if (value != choices[0] && value != choices[1])
      cursor.fail(kLiteral, value, "{} must be {}, but found {}", field, join_list(choices, "or"), value);
    cursor.expect(',');
    return value == choices[1];
  };
  cursor.expect('<');
  Features target = is_second_choice("specification_version", kTosaVersionNames) ? kVersion1_1 : 0;
  target |= is_second_choice("level", kTosaLevelNames) ? kLevelNone : 0;
  target |= target_list("profiles", kProfiles);
  cursor.expect(',');
  target |= target_list("extensions", kExtensions);
  cursor.expect('>');
  return Attribute::of_target(target);
}

Features Parser::target_list(std::string_view field, Features choices) {
  cursor.expect_word(field);
  cursor.expect('=');
  cursor.expect('[');
  // mlir-opt prints such a list itself, so only a run that must agree with it rejects one.
  if (cursor.peek() == ']' && cursor.sink().options().strictness == Strictness::Compat) {
    cursor.sink()
        .report(kEmptyTargetList, cursor.place(), "mlir-opt cannot read an empty list of {}", field)
        .help("write [none]");
  }
  Features listed = 0;
  cursor.list_until(']', [&] {
    const std::string_view name = cursor.word_or_string("a name");
    Features named = 0;
    for (Features one = 1; one <= choices; one <<= 1)
      if ((one & choices) && feature_name(one) == name) named = one;
    if (!named && name != "none") cursor.fail(kLiteral, name, "'{}' is not one of TOSA's {}", name, field);
    listed |= named;
  });
  return listed;
}

Attribute Parser::inline_value(AttributeForm form) {
  const char first = cursor.peek();
  if (form == AttributeForm::Keyword && is_capital(first))
    return Attribute::of_text(Attribute::Kind::String, cursor.word("a keyword"));
  if (form == AttributeForm::Int32 && (is_digit(first) || first == '-')) return number_attribute(Scalar::I32);
  if ((form == AttributeForm::Int32Array || form == AttributeForm::Int64Array) && cursor.take('['))
    return array_entries(graph_.scalar_type(form == AttributeForm::Int32Array ? Scalar::I32 : Scalar::I64), ']');
  return attribute();
}

void Parser::inline_attributes(const Operator& owner) {
  const std::size_t first = attributes.size();
  while (starts_word(cursor.peek())) {
    Cursor ahead = cursor;
    const std::string_view name = ahead.word("a name");
    const char opening = ahead.peek();
    if (opening != '(' && opening != '<') return;
    const Key key = key_named(name);
    if (!owner.attribute(key)) cursor.fail(kSyntax, name, "{} has no attribute '{}'", owner.name, shortened(name));
    if (std::ranges::count(std::span(attributes).subspan(first), key, &Attribute::key) != 0)
      cursor.fail(kRedefinedName, name, "the attribute '{}' is given twice", name);
    cursor.move_to(ahead.position() + 1);
    const Attribute value = inline_value(form_of(key));
    attributes.push_back(value.named(key));
    cursor.expect(opening == '(' ? ')' : '>');
  }
}

std::optional<std::string_view> Parser::dictionary(Entries entries, const Operator* owner) {
  std::optional<std::string_view> undeclared;
  const Nested nested(depth_, cursor.sink(), cursor.place());
  cursor.expect('{');
  const std::size_t outer_names = entry_names_.size();
  std::uint64_t keys = 0;
  cursor.list_until('}', [&] {
    const std::string_view name = cursor.word_or_string("the name of an attribute");
    const Key key = key_named(name);
    const std::uint64_t bit = std::uint64_t{1} << static_cast<unsigned>(key);
    if (key < Key::Legacy ? (keys & bit) != 0 : entry_names_.find(name, outer_names) != nullptr)
      cursor.fail(kRedefinedName, name, "the attribute '{}' is given twice", name);
    keys |= bit;
    if (owner && !undeclared && !owner->attribute(key)) undeclared = name;
    if (key >= Key::Legacy) entry_names_.add(name, true);
    if (entries == Entries::OfDialects && name.find('.') == std::string_view::npos && !name.starts_with("sym_"))
      cursor.sink().report(kSyntax, cursor.place_of(name),
                           "this attribute must have a dialect prefix, as in 'dialect.{}'", name);

    Attribute value;
    const bool takes_keyword = form_of(key) == AttributeForm::Keyword;
    if (cursor.take('=')) {
      const bool is_bare = takes_keyword && entries == Entries::BareKeywords && is_capital(cursor.peek());
      value = is_bare ? Attribute::of_text(Attribute::Kind::String, cursor.word("a keyword")) : attribute();
    }
    if (key != Key::Unknown) attributes.push_back(value.named(key));
  });
  entry_names_.truncate(outer_names);
  return undeclared;
}

const char* Parser::optional_location() {
  if (!cursor.take_word("loc")) return nullptr;
  if (cursor.peek() != '(') cursor.expect('(');
  const char* const opening = cursor.position();
  Cursor inside = cursor;
  inside.expect('(');
  if (inside.peek() == '#') {
    // Unlike other aliases, a location's may be defined further down.
    const std::string_view alias = inside.sigil_and_name();
    if (alias.find('.') == std::string_view::npos && inside.take(')')) {
      early_locations_.push_back(alias);
      cursor = inside;
      return opening;
    }
  }
  cursor.skip_group();
  return opening;
}

void Parser::alias_definition() {
  const bool is_type = cursor.peek() == '!';
  const std::string_view name = cursor.name(is_type ? '!' : '#', "an alias");
  if (name.find('.') != std::string_view::npos) cursor.fail(kSyntax, name, "the name of an alias cannot contain a dot");
  if (is_type ? spelled_types_.find(name) != nullptr : attribute_aliases_.find(name) != nullptr)
    cursor.fail(kRedefinedName, name, "the alias '{}' is defined twice", name);
  cursor.expect('=');
  if (is_type) return spelled_types_.add(name, type());
  const char* const location = optional_location();
  attribute_aliases_.add(name, {location ? Attribute{} : attribute(), location});
}

void Parser::report_undefined_locations() {
  for (const std::string_view alias : early_locations_) {
    if (aliased_location(alias)) continue;
    cursor.sink().report(kUndefinedName, cursor.place_of(alias), "'{}' is not defined as a location", alias);
  }
}

const char* Parser::aliased_location(std::string_view alias) {
  const AttributeAlias* const found = attribute_aliases_.find(alias);
  return found ? found->location : nullptr;
}

}  // namespace irvet::tosa
