// Interned types. A type's layout and properties are computed once, from those of its parts.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/hash_index.h"
#include "irvet/tint/ir.h"
#include "tint/ir/attribute_table.h"
#include "tint/ir/spelling.h"
#include "tint/ir/table.h"

namespace irvet::tint {

// clang-format off
/// Up to Poison, each kind has one type, whose handle is the kind's number.
enum class Kind : std::uint8_t {
  None, Void, Bool, I8, U8, U16, I32, U32, U64, F16, F32,
  String, Sampler, ComparisonSampler, ExternalTexture, AbstractInt, AbstractFloat, Function,
  Poison,  ///< could not be read, which has been reported
  Vector, Matrix, Atomic, Array, Buffer, BindingArray, ResourceTable, Pointer, Reference, SwizzleView,
  LeftMatrix, RightMatrix, ResultMatrix,
  InputAttachment, TexelBuffer, SampledTexture, MultisampledTexture, DepthTexture, DepthMultisampledTexture,
  StorageTexture,
  Struct,
  Dialect,     ///< a back end's own type, which is not checked
  Undeclared,  ///< a name that is not declared as a struct
  Ambiguous,   ///< a name that is both a scalar's and a struct's
};

/// The word that a type starts with, indexed by Kind. Sizes and texture dimensions are appended to it.
inline constexpr auto kKindNames = words(
    "undef", "void", "bool", "i8", "u8", "u16", "i32", "u32", "u64", "f16", "f32",
    "string", "sampler", "sampler_comparison", "texture_external", "abstract-int", "abstract-float", "<function>",
    "<unreadable>",
    "vec", "mat", "atomic", "array", "buffer", "binding_array", "resource_table", "ptr", "ref", "swizzle",
    "subgroup_matrix_left", "subgroup_matrix_right", "subgroup_matrix_result",
    "input_attachment", "texel_buffer", "texture_", "texture_multisampled_", "texture_depth_",
    "texture_depth_multisampled_", "texture_storage_");
// clang-format on

constexpr std::string_view describe(Kind kind) { return kKindNames[index_of(kind)]; }
constexpr Type simple_type(Kind kind) { return Type{index_of(kind)}; }
constexpr bool is_between(Kind kind, Kind first, Kind last) { return kind >= first && kind <= last; }
constexpr bool is_integer(Kind kind) { return is_between(kind, Kind::I8, Kind::U64); }
constexpr bool is_float(Kind kind) { return kind == Kind::F16 || kind == Kind::F32; }

/// How the length of an array or a buffer is given.
enum class Extent : std::uint8_t {
  Fixed,
  Runtime,
  Override,  ///< by the Value in `count`
  Hidden,    ///< by an override that the text shows only as `<value>`
};

/// The fields that identify a type.
struct TypeKey {
  Kind kind = Kind::None;
  AddressSpace space{};
  Access access{};
  Dimension dimension{};
  Extent extent{};
  std::uint8_t texel_format = 0;
  bool packed = false;
  Type element{};           ///< also a matrix's column, a pointer's store type and a texture's sample type
  std::uint32_t count = 0;  ///< of elements, columns, members or bytes
  std::uint32_t rows = 0;   ///< also the width of a swizzle view

  bool operator==(const TypeKey&) const = default;
};

enum Fact : std::uint16_t {
  kConstructible = 1 << 0,
  kCreationFixed = 1 << 1,  ///< its size is known when the shader is created
  kFixedSize = 1 << 2,      ///< its size is known when the pipeline is created
  kHostShareable = 1 << 3,
  kLoadable = 1 << 4,
  kAllNumeric = 1 << 5,
  kHandle = 1 << 6,
  kContainsAtomic = 1 << 7,
  kContainsBool = 1 << 8,
  kContainsAttributes = 1 << 9,
  kContainsSubgroupMatrix = 1 << 10,
  kContainsBindingArray = 1 << 11,
  kContainsOpaque = 1 << 12,
  kUniformMembers = 1 << 13,   ///< a struct whose members all have one type
  kLocatedMembers = 1 << 14,   ///< a struct whose members all have a location
  kPassableMembers = 1 << 15,  ///< a struct whose members could all be parameters
};

/// Sizes and counts saturate at the largest 32-bit number.
struct TypeData : TypeKey {
  Kind scalar = Kind::None;  ///< of a scalar, a vector or a matrix
  std::uint16_t facts = 0;
  std::uint16_t depth = 0;  ///< of nesting; 0 for a type without parts
  std::uint32_t size = 0;
  std::uint32_t align = 0;
  std::uint32_t leaves = 1;       ///< the scalars that an initializer must set
  std::uint32_t declaration = 0;  ///< of a named type

  bool has(Fact fact) const { return (facts & fact) != 0; }
  bool is_scalar() const { return is_between(kind, Kind::Bool, Kind::F32); }
  bool is_scalar_or_vector() const { return is_scalar() || kind == Kind::Vector; }
  bool is_numeric_scalar_or_vector() const { return is_scalar_or_vector() && scalar != Kind::Bool; }
  bool is_view() const { return is_between(kind, Kind::Pointer, Kind::SwizzleView); }
  bool is_subgroup_matrix() const { return is_between(kind, Kind::LeftMatrix, Kind::ResultMatrix); }
  bool is_passable() const {
    return has(kConstructible) || has(kHandle) || (kind == Kind::Pointer && space != AddressSpace::Handle);
  }
  bool is_named() const { return kind >= Kind::Struct; }
  bool is_opaque() const { return kind > Kind::Struct || kind == Kind::Poison; }
  /// 1 for a scalar.
  std::uint32_t width() const { return kind == Kind::Vector ? count : 1; }
};

struct MemberData {
  Range name;
  Type type{};
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
  AttributeSet attributes{};
};

struct TypeDeclaration {
  Range name;  ///< for a dialect's type, all of its spelling
  Range members;
  bool is_block = false;
  bool has_explicit_layout = false;
};

class TypeTable {
 public:
  TypeTable() { clear(); }
  void clear();

  const TypeData& operator[](Type type) const { return types_[type]; }
  std::uint32_t size() const { return types_.size(); }
  Handles<Type> handles() const { return types_.handles(); }

  Type intern(const TypeKey& key);
  Type vector(Type element, std::uint32_t width) {
    return intern({.kind = Kind::Vector, .element = element, .count = width});
  }
  Type matrix(Type element, std::uint32_t columns, std::uint32_t rows) {
    return intern({.kind = Kind::Matrix, .element = vector(element, rows), .count = columns, .rows = rows});
  }

  /// Adds a member to the struct that the next `add_struct` completes. WGSL's layout fills in what `layout` omits.
  void add_member(Range name, Type type, const Attributes& layout, AttributeSet attributes);
  Type add_struct(TypeDeclaration declaration, std::optional<std::uint32_t> align);
  Type add_opaque(Kind kind, Range name);

  const TypeDeclaration& declaration(Type type) const { return declarations_[types_[type].declaration]; }
  std::span<const MemberData> members(Type type) const { return declaration(type).members.of(members_); }

 private:
  TypeData with_facts(const TypeKey& key) const;
  Type add_named(TypeData type, const TypeDeclaration& declaration);

  Table<Type, TypeData> types_;
  HashIndex<Type> index_;
  FlatVector<TypeDeclaration> declarations_;
  FlatVector<MemberData> members_;
  std::size_t first_open_member_ = 0;
  std::uint32_t open_align_ = 0;
  bool are_open_members_located_ = true;
};

}  // namespace irvet::tint
