#include "tint/ir/types.h"

#include <algorithm>
#include <limits>

namespace irvet::tint {
namespace {

constexpr std::uint16_t kPlainData = kConstructible | kCreationFixed | kFixedSize | kLoadable;
/// A composite has one of these if all of its parts do, and one of kFromAnyPart if any does.
constexpr std::uint16_t kFromAllParts = kPlainData | kHostShareable | kAllNumeric;
constexpr std::uint16_t kFromAnyPart = kContainsAtomic | kContainsBool | kContainsAttributes | kContainsSubgroupMatrix |
                                       kContainsBindingArray | kContainsOpaque;
constexpr std::uint16_t kOpaqueFacts = kFromAllParts | kContainsOpaque;

template <typename Narrow = std::uint32_t>
constexpr Narrow saturate(std::uint64_t number) {
  return static_cast<Narrow>(std::min<std::uint64_t>(number, std::numeric_limits<Narrow>::max()));
}

constexpr std::uint32_t round_up(std::uint64_t size, std::uint32_t align) {
  return saturate(align == 0 ? size : (size + align - 1) / align * align);
}

constexpr TypeData simple(Kind kind) {
  TypeData type{{kind}};
  const auto scalar = [&](std::uint32_t size, int facts) {
    type.scalar = kind;
    type.size = type.align = size;
    type.facts = static_cast<std::uint16_t>(kPlainData | facts);
  };
  switch (kind) {
    case Kind::Bool: scalar(4, kContainsBool); break;
    case Kind::I8:
    case Kind::U8: scalar(1, kAllNumeric | (kind == Kind::U8 ? kHostShareable : 0)); break;
    case Kind::U16:
    case Kind::F16: scalar(2, kAllNumeric | kHostShareable); break;
    case Kind::I32:
    case Kind::U32:
    case Kind::F32: scalar(4, kAllNumeric | kHostShareable); break;
    case Kind::U64: scalar(8, kAllNumeric); break;
    case Kind::Sampler:
    case Kind::ComparisonSampler:
    case Kind::ExternalTexture:
      type.facts = kHandle | kLoadable;
      type.align = 1;
      break;
    case Kind::Poison: type.facts = kOpaqueFacts; break;
    default: break;
  }
  return type;
}

void lay_out_array(TypeData& array, const TypeData& element) {
  int lost = 0;
  if (array.extent != Extent::Fixed) lost |= kConstructible | kCreationFixed;
  if (array.extent == Extent::Runtime) lost |= kFixedSize | kLoadable;
  if (array.extent >= Extent::Override) lost |= kHostShareable;
  array.facts = element.facts & (kFromAllParts | kFromAnyPart) & ~lost;
  const std::uint64_t count = array.extent == Extent::Fixed ? array.count : 0;
  array.align = element.align;
  array.size = saturate(round_up(element.size, element.align) * (array.extent == Extent::Runtime ? 1 : count));
  array.leaves = saturate(element.leaves * count);
}

std::uint32_t hash_of(const TypeKey& key) {
  std::uint64_t small = 0;
  for (const std::uint32_t field : {index_of(key.kind), index_of(key.space), index_of(key.access),
                                    index_of(key.dimension), index_of(key.extent), index_of(key.texel_format)})
    small = small << 8 | field;
  return static_cast<std::uint32_t>(mix(mix(small, key.rows), std::uint64_t{index_of(key.element)} << 32 | key.count));
}

}  // namespace

void TypeTable::clear() {
  types_.reset(0);
  for (std::uint32_t kind = 0; kind <= index_of(Kind::Poison); ++kind) types_.add(simple(static_cast<Kind>(kind)));
  index_.clear();
  declarations_.reset(1);
  members_.clear();
  first_open_member_ = 0;
  open_align_ = 0;
  are_open_members_located_ = true;
}

Type TypeTable::intern(const TypeKey& key) {
  if (key.kind <= Kind::Poison) return simple_type(key.kind);
  Type& type = index_.slot(hash_of(key), [&](Type known) { return key == static_cast<TypeKey>(types_[known]); });
  if (type == Type::None) type = types_.add(with_facts(key));
  return type;
}

TypeData TypeTable::with_facts(const TypeKey& key) const {
  const TypeData& element = types_[key.element];
  TypeData type{key};
  type.depth = saturate<std::uint16_t>(element.depth + (key.element == Type::None ? 0 : 1));
  type.facts = element.facts & kFromAnyPart;
  type.align = 1;
  switch (key.kind) {
    case Kind::Vector:
      type.scalar = element.scalar;
      type.facts = element.facts & (kFromAllParts | kContainsOpaque);
      type.size = saturate(std::uint64_t{element.size} * key.count);
      type.align = key.packed ? element.size : saturate(std::uint64_t{element.size} * (key.count == 2 ? 2 : 4));
      type.leaves = key.count;
      break;
    case Kind::Matrix:
      type.scalar = element.scalar;
      lay_out_array(type, element);
      break;
    case Kind::Array: lay_out_array(type, element); break;
    case Kind::Atomic:
      type.facts |= kCreationFixed | kFixedSize | kHostShareable | kContainsAtomic;
      type.size = element.size;
      type.align = element.align;
      break;
    case Kind::Buffer:
      type.facts |= kHostShareable | (key.extent == Extent::Runtime ? 0 : kFixedSize);
      type.size = key.extent == Extent::Fixed ? key.count : 0;
      break;
    case Kind::BindingArray:
      type.facts |= kContainsBindingArray | (element.has(kHandle) ? kHandle | kLoadable : 0);
      break;
    case Kind::LeftMatrix:
    case Kind::RightMatrix:
    case Kind::ResultMatrix:
      type.facts |= kPlainData | kContainsSubgroupMatrix;
      type.align = element.align;
      break;
    case Kind::Pointer:
    case Kind::Reference:
    case Kind::SwizzleView: type.facts = element.facts & (kContainsOpaque | kAllNumeric); break;
    default: type.facts |= kHandle | kLoadable; break;
  }
  return type;
}

void TypeTable::add_member(Range name, Type type, const Attributes& layout, AttributeSet attributes) {
  const bool is_first = members_.size() == first_open_member_;
  const std::uint64_t end = is_first ? 0 : std::uint64_t{members_.back().offset} + members_.back().size;
  const std::uint32_t align = layout.align.value_or(types_[type].align);
  open_align_ = std::max(open_align_, align);
  members_.push_back(
      {name, type, layout.offset.value_or(round_up(end, align)), layout.size.value_or(types_[type].size), attributes});
  are_open_members_located_ &= layout.location.has_value();
}

Type TypeTable::add_struct(TypeDeclaration declaration, std::optional<std::uint32_t> align) {
  declaration.members = range_since(members_, first_open_member_);
  TypeData type{{.kind = Kind::Struct, .count = declaration.members.size()}};
  type.align = align.value_or(open_align_);
  type.leaves = 0;
  int all = kFromAllParts | kUniformMembers | kPassableMembers | (are_open_members_located_ ? kLocatedMembers : 0);
  int any = 0;
  for (const MemberData& member : declaration.members.of(members_)) {
    const TypeData& part = types_[member.type];
    const bool is_like_first = member.type == members_[first_open_member_].type;
    all &= (part.facts & kFromAllParts) | kLocatedMembers | (part.kind == Kind::Pointer ? kLoadable : 0) |
           (is_like_first ? kUniformMembers : 0) | (part.is_passable() ? kPassableMembers : 0);
    any |= (part.facts & kFromAnyPart) | (member.attributes == AttributeSet::Empty ? 0 : kContainsAttributes);
    type.depth = std::max(type.depth, saturate<std::uint16_t>(part.depth + 1));
    type.leaves = saturate(std::uint64_t{type.leaves} + part.leaves);
    type.size = std::max(type.size, saturate(std::uint64_t{member.offset} + member.size));
  }
  type.size = round_up(type.size, type.align);
  type.facts = static_cast<std::uint16_t>(all | any);
  first_open_member_ = members_.size();
  open_align_ = 0;
  are_open_members_located_ = true;
  return add_named(type, declaration);
}

Type TypeTable::add_opaque(Kind kind, Range name) {
  TypeData type{{kind}};
  type.facts = kOpaqueFacts;
  return add_named(type, {name});
}

Type TypeTable::add_named(TypeData type, const TypeDeclaration& declaration) {
  type.declaration = static_cast<std::uint32_t>(declarations_.size());
  declarations_.push_back(declaration);
  return types_.add(type);
}

}  // namespace irvet::tint
