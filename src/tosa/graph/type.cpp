#include "tosa/graph/type.h"

#include <algorithm>

#include "base/format.h"

namespace irvet::tosa {
namespace {

constexpr std::size_t kMaxShown = 40;

std::string size_text(std::int64_t size) { return is_known(size) ? std::to_string(size) : "?"; }

template <typename Items, typename Show>
std::string joined(const Items& items, std::string_view separator, Show show) {
  std::string text;
  for (std::size_t i = 0; i < items.size() && i <= kMaxShown; ++i) {
    if (i > 0) text += separator;
    text += i == kMaxShown ? "..." : show(items[i]);
  }
  return text;
}

std::string shaped(std::string_view keyword, const Type& type) {
  const std::string dims = type.is_ranked() ? joined(type.dims(), "x", size_text) : "*";
  return formatv("{}<{}{}{}>", keyword, dims, dims.empty() ? "" : "x", type.element().name);
}

// Function types within function types are not spelled out: aliases could make their text exponentially long.
std::string member_text(const Type* type) { return type->kind == Type::Kind::Function ? "(...)" : describe(*type); }

}  // namespace

const Type* Type::make(const TypeParts& parts, std::uint32_t id, std::pmr::memory_resource& memory) {
  static constexpr Element kNoElement;
  const Element& element = parts.element;
  const std::size_t size = sizeof(Type) + parts.dims.size_bytes() + parts.members.size_bytes();
  Type* const type = new (memory.allocate(size, alignof(Type))) Type;
  std::ranges::copy(parts.dims, reinterpret_cast<std::int64_t*>(type + 1));
  std::ranges::copy(parts.members, reinterpret_cast<const Type**>(type + 1));
  type->element_ = element.scalar != Scalar::Other ? &element_of(element.scalar)
                   : element.name.empty() ? &kNoElement
                                          : new (memory.allocate(sizeof element, alignof(Element))) Element(element);
  type->kind = parts.kind;
  type->is_inexact = parts.is_inexact;
  type->id_ = id;
  type->length_ = parts.length;
  type->rank_ = static_cast<std::uint16_t>(parts.dims.size());
  const Wide count = type->full_count();
  type->is_static_ = count >= 0;
  type->count_ = static_cast<std::uint32_t>(count >= 0 ? std::min<Wide>(count, kMany) : parts.members.size());
  return type;
}

Wide Type::full_count() const {
  constexpr Wide kSaturated = Wide{1} << 96;
  if (!is_ranked()) return -1;
  Wide count = 1;
  for (const std::int64_t size : dims()) {
    if (size < 0) return -1;
    count = saturating_product(count, size, kSaturated);
  }
  return count;
}

bool may_be_same(const Type* a, const Type* b) {
  if (a == b || !a || !b) return true;
  return a->is_inexact && b->is_inexact && a->kind == b->kind && std::ranges::equal(a->dims(), b->dims()) &&
         same_element(*a, *b);
}

bool same_element(const Type& a, const Type& b) {
  const Element& left = a.element();
  const Element& right = b.element();
  if (left.scalar != Scalar::Other || right.scalar != Scalar::Other) return left.scalar == right.scalar;
  return left.family == right.family && (left.family == Family::Opaque || left.name == right.name);
}

bool shapes_agree(const Type& a, const Type& b) {
  return &a == &b || !a.is_ranked() || !b.is_ranked() || std::ranges::equal(a.dims(), b.dims(), sizes_agree);
}

std::string describe(const Type& type) {
  switch (type.kind) {
    case Type::Kind::Tensor:
    case Type::Kind::UnrankedTensor: return shaped("tensor", type);
    case Type::Kind::Vector: return shaped("vector", type);
    case Type::Kind::Shape: return formatv("!tosa.shape<{}>", type.length());
    case Type::Kind::Function:
      return formatv("({}) -> ({})", joined(type.inputs(), ", ", member_text),
                     joined(type.results(), ", ", member_text));
    default: return std::string(type.element().name);
  }
}

std::string describe(Sizes sizes) { return "[" + joined(sizes.values, ", ", size_text) + "]"; }

}  // namespace irvet::tosa
