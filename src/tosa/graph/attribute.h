// The value of an operation's attribute.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

#include "tosa/graph/constant.h"
#include "tosa/spec/attributes.h"

namespace irvet::tosa {

/// The data that it points to must live as long as the graph.
class Attribute {
 public:
  // clang-format off
  enum class Kind : std::uint8_t { Other, Integer, Float, Integers, Keyword, String, Symbol, Type, Elements, Target };
  // clang-format on

  Attribute() = default;
  static Attribute of_number(const Type* type, Number number);
  static Attribute of_integers(const Type* entry, std::span<const std::int64_t> integers);
  static Attribute of_text(Kind kind, std::string_view text);
  static Attribute of_type(const Type* type);
  static Attribute of_elements(const Constant* constant);
  static Attribute of_target(std::int64_t features);
  /// The keyword that binary formats encode as `code`.
  static Attribute of_enumerant(Key key, std::uint64_t code);
  Attribute named(Key name) const;

  /// For a target, the integer is its Features.
  Number number() const {
    return kind == Kind::Float ? Number{.real = std::bit_cast<double>(value_)}
                               : Number{.integer = std::bit_cast<std::int64_t>(value_)};
  }
  std::span<const std::int64_t> integers() const { return {pointer<std::int64_t>(), size_}; }
  std::string_view text() const { return {pointer<char>(), size_}; }
  const Constant* constant() const { return pointer<Constant>(); }

  /// Texts, arrays and constants are equal only if they have the same address.
  bool operator==(const Attribute&) const = default;
  std::uint64_t hash() const;

  const Type* type = nullptr;  ///< of a number, of an array's entries or of the elements; or the type that is named
  Key key = Key::Unknown;
  Kind kind = Kind::Other;

 private:
  Attribute(Kind of, const Type* typed, std::uint64_t value, std::size_t size = 0)
      : type(typed), kind(of), size_(static_cast<std::uint32_t>(size)), value_(value) {}
  template <typename T>
  const T* pointer() const {
    return std::bit_cast<const T*>(static_cast<std::uintptr_t>(value_));
  }

  std::uint32_t size_ = 0;
  std::uint64_t value_ = 0;  // the bits of a number, or an address
};

}  // namespace irvet::tosa
