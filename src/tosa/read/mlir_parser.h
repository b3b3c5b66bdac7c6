// The parser of MLIR's types and attributes. Bytecode stores some of them as text too.
#pragma once

#include <optional>
#include <vector>

#include "tosa/graph/graph.h"
#include "tosa/read/mlir_cursor.h"

namespace irvet::tosa {

extern const Rule kEmptyTargetList;

/// An integer type as an element; `name` is used if it is not a TOSA type.
Element integer_element(Family family, std::uint32_t bits, std::string_view name);
/// The integer, float or index type that MLIR spells `word`.
std::optional<Element> element_named(std::string_view word);

/// A summary of the literals of one attribute, to be checked against the type that follows them.
class LiteralRange {
 public:
  void add(const Literal& literal);
  void add_string(std::string_view text) { string_ = text; }
  void require_fit(const Element& element, const Cursor& cursor) const;

 private:
  std::array<std::string_view, 4> first_of_kind_;
  std::string_view string_;
  std::string_view negative_zero_;
  Literal max_;
  Literal min_;
};

/// A constant whose data is a resource, which is defined at the end of the text.
struct ResourceUse {
  std::string_view name;
  Constant* constant;
};

class Parser {
 public:
  /// Variations on the syntax of a dictionary's entries.
  enum class Entries : std::uint8_t { Plain, BareKeywords, OfDialects };

  Parser(Cursor start, Graph& graph) : cursor(start), graph_(graph) {}

  const Type* type();
  /// Pushes the inputs and results of a function type onto `types`, and returns the number of inputs.
  std::size_t signature();
  /// Takes the alias of a function type.
  const Type& aliased_signature();
  /// Pushes one type, or a list of them in parentheses, onto `types`.
  void result_types();

  Attribute attribute();
  /// Pushes the entries whose names have a Key onto `attributes`. Returns the first name that `owner` does not declare.
  std::optional<std::string_view> dictionary(Entries entries = Entries::Plain, const Operator* owner = nullptr);
  /// Pushes attributes that are written as `axis(1)` or `mode<BILINEAR>`, as LLVM prints them after version 22.
  void inline_attributes(const Operator& owner);
  void optional_dictionary(Entries entries = Entries::Plain) {
    if (cursor.peek() == '{') dictionary(entries);
  }

  /// Takes `loc(...)` if that is next, and returns where its parenthesis opens; otherwise null.
  const char* optional_location();
  /// Takes `#name = ...` or `!name = ...`.
  void alias_definition();
  void report_undefined_locations();
  /// Where the parenthesis of the location that `alias` names opens; null if it is not a location.
  const char* aliased_location(std::string_view alias);

  Cursor cursor;
  // Stacks: each caller pops what it pushed.
  FlatVector<const Type*> types;
  FlatVector<Attribute> attributes;

  FlatVector<ResourceUse> resource_uses;

 private:
  struct AttributeAlias {
    Attribute attribute;
    const char* location = nullptr;
  };

  const Type* tensor_type();
  const Type* shaped_type(Type::Kind kind);
  const Type* dialect_type();
  const Type* block_scaled_type();
  /// The text from `begin` to the cursor, as the name of a type.
  std::string_view spelling_since(const char* begin);
  const Type* opaque_type(const char* begin);

  Attribute number_attribute(Scalar implied_integer = Scalar::I64);
  Attribute inline_value(AttributeForm form);
  Attribute keyword_attribute(std::string_view keyword);
  Attribute dialect_attribute();
  Attribute tosa_attribute(std::string_view mnemonic);
  Attribute target_env();
  Features target_list(std::string_view field, Features choices);
  const Type* optional_type() { return cursor.take(':') ? type() : nullptr; }

  Attribute array_attribute();
  /// Takes a list of numbers with commas, unless `close` is next, and then `close`.
  Attribute array_entries(const Type* entry, char close);
  Attribute dense_attribute();
  Attribute resource_attribute();
  void dense_element(LiteralRange& range, bool has_type);
  std::vector<std::int64_t> dense_list(LiteralRange& range, bool has_types);
  const Type* type_of_elements();
  const Type* container_type();

  Graph& graph_;
  NameMap<const Type*> spelled_types_;  // aliases, and tensor types as they were spelled
  NameMap<AttributeAlias> attribute_aliases_;
  NameMap<bool> entry_names_;  // of the dictionaries that are open
  FlatVector<std::string_view> early_locations_;
  std::vector<std::int64_t> integers_;
  std::uint32_t cached_types_ = 0;
  std::uint32_t depth_ = 0;
};

}  // namespace irvet::tosa
