// Types.
#include <algorithm>

#include "tint/ir/keywords.h"
#include "tint/read/term_reader.h"

namespace irvet::tint {

constexpr Rule kNestingLimit{"tint.limit.nesting",
                             "A type or constant must be nested at most 512 levels deep in the text", "irvet's limits",
                             RuleTier::Essential};

namespace {

constexpr Type kUnreadable = simple_type(Kind::Poison);

/// The part of a type's key that its first word determines, if that word is a keyword.
std::optional<TypeKey> key_of_word(std::string_view word) {
  const auto is_size = [&](std::size_t at) { return word[at] >= '2' && word[at] <= '4'; };
  const auto size = [&](std::size_t at) { return static_cast<std::uint32_t>(word[at] - '0'); };
  if (word.size() == 4 && word.starts_with("vec") && is_size(3)) return TypeKey{.kind = Kind::Vector, .count = size(3)};

  static constexpr Keywords<kKindNames.size()> kKinds(kKindNames, [](std::string_view name) {
    return name == "vec" || name == "mat" || name.ends_with('_') ? "" : name;
  });
  if (const auto kind = kKinds.find(word)) return TypeKey{static_cast<Kind>(*kind)};

  if (word.size() == 6 && word.starts_with("mat") && is_size(3) && word[4] == 'x' && is_size(5))
    return TypeKey{.kind = Kind::Matrix, .count = size(3), .rows = size(5)};
  if (word == "__packed_vec3") return TypeKey{.kind = Kind::Vector, .packed = true, .count = 3};
  for (std::uint32_t kind = index_of(Kind::SampledTexture); kind <= index_of(Kind::StorageTexture); ++kind) {
    if (!word.starts_with(kKindNames[kind])) continue;
    if (const auto dimension = spelled<Dimension>(kDimensionNames, word.substr(kKindNames[kind].size())))
      return TypeKey{.kind = static_cast<Kind>(kind), .dimension = *dimension};
  }
  return std::nullopt;
}

bool needs_arguments(Kind kind) {
  return kind > Kind::Poison && kind != Kind::Buffer && kind != Kind::DepthTexture &&
         kind != Kind::DepthMultisampledTexture;
}

bool has_texel_format(Kind kind) { return kind == Kind::StorageTexture || kind == Kind::TexelBuffer; }

bool has_scalar_element(Kind kind) { return is_between(kind, Kind::Vector, Kind::Atomic) || kind >= Kind::LeftMatrix; }

}  // namespace

bool TermReader::is_type_keyword(std::string_view name) { return key_of_word(name).has_value(); }

Type& TermReader::named_type(std::string_view name) {
  return types_by_name_.slot(hash_text(name),
                             [&](Type type) { return spelling(module_.types.declaration(type).name) == name; });
}

Type TermReader::declare_struct(Type type) {
  const Range name = module_.types.declaration(type).name;
  const Type earlier = std::exchange(named_type(spelling(name)), type);
  const std::optional<TypeKey> key = key_of_word(spelling(name));
  if (key && key->kind <= Kind::F32) {
    // Tint prints the struct and the scalar alike. Only a scalar that WGSL lacks can be assumed not to be in use.
    const bool is_in_wgsl = is_between(key->kind, Kind::Void, Kind::Bool) || key->kind == Kind::I32 ||
                            key->kind == Kind::U32 || is_float(key->kind);
    shadowed_scalars_[index_of(key->kind)] = is_in_wgsl ? module_.types.add_opaque(Kind::Ambiguous, name) : type;
  }
  if (key || earlier != Type::None) recent_types_.fill({});
  return earlier;
}

bool TermReader::is_too_deep() {
  if (open_types_.size() + open_composites_.size() <= kMaxNesting) return false;
  in_.fail(kNestingLimit, token_at(in_.offset()), "nesting exceeds irvet's limit of {} levels", kMaxNesting);
  return true;
}

std::optional<Type> TermReader::read_whole_type(Range spelling, Reporter& reporter) {
  unusual_names_.clear();  // they point into text that may have moved
  in_.start(module_.text, spelling, reporter);
  in_.next_line();
  const Type type = read_type();
  in_.expect_line_end();
  if (in_.failed() || in_.next_line()) return std::nullopt;
  return type;
}

// Most of a module's text is the types of results, and few of them differ.
Type TermReader::read_result_type() {
  constexpr std::size_t kLongestKept = 128;
  const std::size_t length = in_.distance_to('=', kLongestKept);
  if (in_.ahead()[length] != '=') return read_type();

  const std::string_view text = in_.ahead().substr(0, length);
  Recent<Type>& recent = recent_types_[slot_for<kRecentTypes>(text)];
  if (recent.handle != Type::None && is_same_text(spelling(recent.spelling), text)) {
    in_.skip(length);
    return recent.handle;
  }
  const Range range = Range::with_size(in_.offset(), length);
  const Type type = read_type();
  if (in_.offset() == range.end) recent = {range, type};
  return type;
}

Type TermReader::read_type() {
  std::optional<Type> type;
  while (!type) type = open_type();
  for (; !open_types_.empty(); open_types_.pop_back()) {
    open_types_.back().element = *type;
    type = close_type(open_types_.back());
  }
  return *type;
}

/// Reads a type up to its element type and returns nothing, or reads all of a type that has no element type.
std::optional<Type> TermReader::open_type() {
  if (is_too_deep()) return kUnreadable;
  if (in_.peek() == '<' && in_.take("<function>")) return simple_type(Kind::Function);
  if (in_.peek() == '@' && in_.take("@stride(")) {  // 2024; core types have lost their stride since
    in_.number();
    in_.expect(')');
  }
  const Range word = in_.word();
  const Range name = unusual_names_.empty() ? word : extend_name(word);
  if (name.end != word.end) return read_named_type(name, false);
  if (name.empty() || (is_digit(spelling(name)[0]) && named_type(spelling(name)) == Type::None)) {
    in_.expected("a type", name);
    return kUnreadable;
  }
  const bool has_arguments = in_.peek() == '<';
  std::optional<TypeKey> key = key_of_word(spelling(name));
  if (!key) return read_named_type(name, has_arguments);
  if (key->kind <= Kind::F32) {
    const Type shadowing = shadowed_scalars_[index_of(key->kind)];
    const bool is_scalar =
        shadowing == Type::None || (!open_types_.empty() && has_scalar_element(open_types_.back().kind));
    return is_scalar ? simple_type(key->kind) : shadowing;
  }
  if (has_arguments && (needs_arguments(key->kind) || key->kind == Kind::Buffer)) return open_type_arguments(*key);

  // WGSL lets a struct take the name of one of these.
  if (const Type shadowing = named_type(spelling(name)); shadowing != Type::None) return shadowing;
  if (needs_arguments(key->kind)) return open_type_arguments(*key);
  if (key->kind == Kind::Buffer) key->extent = Extent::Runtime;
  return module_.types.intern(*key);
}

Type TermReader::read_named_type(Range name, bool has_arguments) {
  const bool is_dialect = is_dialect_name(spelling(name));
  if (has_arguments && !is_dialect) {
    in_.expected("a type", name).help("types with arguments include vec2, vec3, vec4, mat4x4, array, atomic and ptr");
    return kUnreadable;
  }
  for (int depth = 0; has_arguments; has_arguments = depth > 0) {
    if (in_.at_line_end()) {
      in_.expect('>');
      return kUnreadable;
    }
    depth += in_.peek() == '<' ? 1 : in_.peek() == '>' ? -1 : 0;
    name.end = in_.offset() + 1;
    in_.skip(1);
  }
  Type& type = named_type(spelling(name));
  if (type == Type::None) type = module_.types.add_opaque(is_dialect ? Kind::Dialect : Kind::Undeclared, name);
  return type;
}

std::optional<Type> TermReader::open_type_arguments(TypeKey key) {
  in_.expect('<');
  if (has_texel_format(key.kind)) key.texel_format = read_enum<std::uint8_t>(kTexelFormatNames, "a texel format");
  if (has_texel_format(key.kind) || key.kind == Kind::Buffer) return close_type(key);
  if (is_between(key.kind, Kind::Pointer, Kind::SwizzleView)) {
    key.space = in_.take_word("push_constant") ? AddressSpace::Immediate  // 2024
                                               : read_enum<AddressSpace>(kSpaceNames, "an address space");
    in_.expect(',');
  }
  open_types_.push_back(key);
  return std::nullopt;
}

/// Reads the arguments that follow the element type or the texel format.
Type TermReader::close_type(TypeKey key) {
  if (has_texel_format(key.kind) || is_between(key.kind, Kind::Pointer, Kind::SwizzleView)) {
    in_.expect(',');
    key.access = read_enum<Access>(kAccessNames, "read, write or read_write");
  }
  if (is_between(key.kind, Kind::SwizzleView, Kind::ResultMatrix)) {
    for (std::uint32_t* size : {&key.count, &key.rows}) {
      in_.expect(',');
      *size = in_.number();
    }
  } else if (key.kind == Kind::Matrix) {
    key.element = module_.types.vector(key.element, key.rows);
  } else if (is_between(key.kind, Kind::Array, Kind::BindingArray)) {
    key.extent = Extent::Runtime;
    if (key.kind == Kind::Buffer || in_.take(',')) read_extent(key);
  }
  in_.expect('>');
  return in_.failed() ? kUnreadable : module_.types.intern(key);
}

void TermReader::read_extent(TypeKey& key) {
  if (in_.take("<value>")) {
    key.extent = Extent::Hidden;
  } else if (in_.peek() == '%' || in_.at_word("undef")) {
    key.extent = Extent::Override;
    key.count = index_of(in_.take_word("undef") ? Value::Undef : use(read_used_name()));
  } else {
    key.extent = Extent::Fixed;
    key.count = in_.number();
  }
}

}  // namespace irvet::tint
