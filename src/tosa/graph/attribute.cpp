#include "tosa/graph/attribute.h"

#include "tosa/graph/name_map.h"

namespace irvet::tosa {
namespace {

std::uint64_t address_of(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

}  // namespace

Attribute Attribute::of_number(const Type* type, Number number) {
  if (type->element().is_float()) return {Kind::Float, type, std::bit_cast<std::uint64_t>(number.real)};
  return {Kind::Integer, type, static_cast<std::uint64_t>(number.integer)};
}

Attribute Attribute::of_integers(const Type* entry, std::span<const std::int64_t> integers) {
  return {Kind::Integers, entry, address_of(integers.data()), integers.size()};
}

Attribute Attribute::of_text(Kind kind, std::string_view text) {
  return {kind, nullptr, address_of(text.data()), text.size()};
}

Attribute Attribute::of_type(const Type* type) { return {Kind::Type, type, 0}; }

Attribute Attribute::of_elements(const Constant* constant) {
  return {Kind::Elements, constant->type, address_of(constant)};
}

Attribute Attribute::of_target(std::int64_t features) {
  return {Kind::Target, nullptr, static_cast<std::uint64_t>(features)};
}

Attribute Attribute::of_enumerant(Key key, std::uint64_t code) {
  const std::span<const std::string_view> keywords = keywords_of(key);
  const std::uint64_t index = key != Key::BlockSize || code == 1 ? code - 1 : code == kBlockSize ? 1 : keywords.size();
  return of_text(Kind::Keyword, index < keywords.size() ? keywords[index] : "UNKNOWN").named(key);
}

Attribute Attribute::named(Key name) const {
  Attribute copy = *this;
  copy.key = name;
  return copy;
}

std::uint64_t Attribute::hash() const {
  return hash_bytes({}, value_ * 31 + address_of(type) + static_cast<unsigned>(key));
}

}  // namespace irvet::tosa
