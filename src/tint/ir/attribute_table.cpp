#include "tint/ir/attribute_table.h"

#include <bit>

#include "tint/ir/spelling.h"
#include "tint/ir/table.h"

namespace irvet::tint {
namespace {

struct Header {
  std::uint32_t numbers : kNumericAttributes.size();  ///< a bit for each of kNumericAttributes that follows
  std::uint32_t has_binding_point : 1;                ///< which follows those
  std::uint32_t invariant : 1;
  std::uint32_t row_major : 1;
  // Each is one more than its enumerator, or 0:
  std::uint32_t interpolation : 6;
  std::uint32_t sampling : 6;
  std::uint32_t builtin : 8;
};

template <typename Enum>
std::uint32_t encode(std::optional<Enum> choice) {
  return choice ? index_of(*choice) + 1 : 0;
}

template <typename Enum>
std::optional<Enum> decode(std::uint32_t code) {
  return code == 0 ? std::nullopt : std::optional(static_cast<Enum>(code - 1));
}

}  // namespace

Attributes AttributeTable::operator[](AttributeSet set) const {
  std::size_t at = index_of(set);
  const auto header = std::bit_cast<Header>(words_[at]);
  Attributes attributes{.builtin = decode<BuiltinValue>(header.builtin),
                        .invariant = header.invariant != 0,
                        .interpolation = decode<Interpolation>(header.interpolation),
                        .sampling = decode<Sampling>(header.sampling),
                        .row_major = header.row_major != 0};
  for (std::uint32_t rest = header.numbers; rest != 0; rest &= rest - 1)
    attributes.*kNumericAttributes[std::countr_zero(rest)].field = words_[++at];
  if (header.has_binding_point) attributes.binding_point = BindingPoint{words_[at + 1], words_[at + 2]};
  return attributes;
}

AttributeSet AttributeTable::add(const Attributes& attributes) {
  if (attributes == Attributes{}) return AttributeSet::Empty;
  const auto first = static_cast<std::uint32_t>(words_.size());
  Header header{.has_binding_point = attributes.binding_point.has_value(),
                .invariant = attributes.invariant,
                .row_major = attributes.row_major,
                .interpolation = encode(attributes.interpolation),
                .sampling = encode(attributes.sampling),
                .builtin = encode(attributes.builtin)};
  words_.push_back(0);
  for (std::size_t i = 0; i < kNumericAttributes.size(); ++i) {
    if (const std::optional<std::uint32_t> number = attributes.*kNumericAttributes[i].field) {
      header.numbers |= 1U << i;
      words_.push_back(*number);
    }
  }
  if (const std::optional<BindingPoint> point = attributes.binding_point) {
    words_.push_back(point->group);
    words_.push_back(point->binding);
  }
  words_[first] = std::bit_cast<std::uint32_t>(header);
  return AttributeSet{first};
}

}  // namespace irvet::tint
