// Reads the terms that lines are made of: types, values and attributes.
#pragma once

#include <array>
#include <cstdint>

#include "tint/ir/module.h"
#include "tint/read/names.h"
#include "tint/read/scanner.h"

namespace irvet::tint {

extern const Rule kNestingLimit;

class TermReader {
 public:
  explicit TermReader(Module& module) : module_(module) {}

  /// Parses all of `spelling`, a part of the module's text, as a type. Returns nothing on an error.
  std::optional<Type> read_whole_type(Range spelling, Reporter& reporter);
  /// The struct, or the type of a dialect, that has this name; None if there is none, for the caller to fill in.
  Type& named_type(std::string_view name);
  /// Whether the name would be read as one of the core's own types.
  static bool is_type_keyword(std::string_view name);

 protected:
  void start(std::string_view text, Range part, Reporter& reporter);
  /// Empties the module. Numbered values are looked up in an array if the number is plausible for `text_bytes`.
  void start_module(std::string_view text, std::size_t text_bytes);
  /// Frees the table of value names, so that the rules can reuse the memory.
  void release_names();
  std::string_view spelling(Range range) const { return module_.spelling(range); }

  Type read_type();
  /// The same, but faster for the type of a result that has been seen before.
  Type read_result_type();
  /// Makes `type` the meaning of its name. Returns the type that had the name before, if any did.
  Type declare_struct(Type type);

  /// The name of a member, or after its `%`, of a value that is being declared with a type.
  Range read_typed_name() {
    const Range word = in_.word();
    return in_.peek() == ':' && in_.ahead()[1] > ':' && !word.empty() ? word : read_unusual_typed_name(word);
  }
  Range read_declared_value_name();
  /// The name after the `%` here, of a value that is being used.
  Range read_used_name();
  /// Extends a word that was just taken to the longest unusual name that starts with it, if there is one.
  Range extend_name(Range word);
  /// The left side of the current line, which is an Assignment, after `sigils` bytes.
  Range read_assigned_name(std::size_t sigils);

  Value read_value();
  /// Reads values with commas between them into the module's operands.
  void read_operands();
  void add_operand();
  /// The value that `name` refers to: an Undefined one, if it is not declared yet.
  Value use(Range name);
  /// Registers `value` under its name. Returns the value that had the name before, if any did.
  Value declare(Value value);
  /// Points the uses of names that were declared only later to their values.
  void resolve_early_uses();
  Value& named_value(std::string_view name);

  /// Reads attributes for as long as there are any, with or without commas between them.
  Attributes read_attributes();

  template <typename Enum, std::size_t Count>
  Enum read_enum(const std::array<std::string_view, Count>& names, std::string_view what) {
    const Range word = in_.word();
    const std::optional<Enum> found = spelled<Enum>(names, spelling(word));
    if (!found) suggest(in_.expected(what, word), word, names);
    return found.value_or(Enum{});
  }
  void suggest(const Finding& finding, Range word, std::span<const std::string_view> names) const;

  Module& module_;
  Scanner in_;
  Reporter* reporter_ = nullptr;

 private:
  /// What a spelling was last read as.
  template <typename Handle>
  struct Recent {
    Range spelling;
    Handle handle{};
  };

  /// A composite constant whose closing parenthesis is still to come.
  struct OpenComposite {
    Type type{};
    std::uint32_t at = 0;
    std::uint32_t first_open = 0;    ///< in `open_elements_`
    std::uint32_t first_stored = 0;  ///< in the module's elements
    bool is_flat = true;             ///< all its elements so far are numbers
  };

  static constexpr std::size_t kRecentTypes = 256, kRecentNumbers = 128;

  bool at_number() const { return is_digit(in_.peek()) || in_.peek() == '-'; }
  Value& hashed_value(std::string_view name);
  Range read_unusual_typed_name(Range word);
  bool is_too_deep();
  std::optional<Type> open_type();
  std::optional<Type> open_type_arguments(TypeKey key);
  Type close_type(TypeKey key);
  Type read_named_type(Range name, bool has_arguments);
  void read_extent(TypeKey& key);
  Value read_numbered_value();
  Value read_small_integer();
  Value read_number();
  Value read_string();
  bool take_constant_word(std::string_view word);
  std::optional<Value> read_scalar();
  Value read_composite();
  bool open_composite();
  Operand close_composite();
  void read_attribute(Attributes& attributes);

  UnusualNames unusual_names_;
  std::string_view unscanned_;  // the text whose functions are not in `unusual_names_` yet
  HashIndex<Type> types_by_name_;
  std::array<Type, index_of(Kind::F32) + 1> shadowed_scalars_{};  // by Kind: what the name means if a struct has it
  // Types and constants nest too deeply to read them recursively on a small stack.
  FlatVector<TypeKey> open_types_;
  FlatVector<OpenComposite> open_composites_;
  std::array<Recent<Type>, kRecentTypes> recent_types_{};
  std::array<Recent<Value>, kRecentNumbers> recent_numbers_{};
  HashIndex<Value> values_by_name_;
  FlatVector<Value> values_by_number_;
  std::size_t max_number_ = 0;
  bool has_early_uses_ = false;
  FlatVector<Operand> open_elements_;  // of the composite constants that are being read
};

}  // namespace irvet::tint
