// The values of a constant. They stay in the input, and are decoded only when a rule needs them.
#pragma once

#include <cstdint>
#include <string_view>

#include "tosa/graph/type.h"

namespace irvet::tosa {

struct Constant {
  enum class Encoding : std::uint8_t {
    Absent,    ///< elided, or stored elsewhere
    Bytes,     ///< little-endian, `stored_bits` for each value
    Hex,       ///< the same, as two digits a byte
    Literals,  ///< numbers as text, with brackets and commas between them
  };

  const Type* type = nullptr;
  std::string_view data;
  Encoding encoding = Encoding::Absent;
  std::uint8_t stored_bits = 0;
  bool is_splat = false;  ///< a single stored value is repeated
  bool is_dense = true;   ///< false for MLIR's resources and sparse elements

  /// Whether its values can be read.
  bool is_readable() const;
  /// Whether a readable constant of i4 contains -8. It is quick enough for weights.
  bool has_int4_minimum() const;
  /// How many values are stored. Only for a readable constant.
  std::uint64_t stored_count() const {
    return is_splat && type->count() > 0 ? 1 : static_cast<std::uint64_t>(type->count());
  }

  /// The size of `type`'s data with `bits` for each value.
  Wide bytes_at(std::uint32_t bits) const { return (type->count() * bits + 7) / 8; }
  /// Takes `size` bytes in `contents` as the data, if that is the size of all values, packed or in whole bytes.
  bool adopt(Encoding form, std::string_view contents, std::uint64_t size);
};

/// A value of an element type: `real` for a float, `integer` for the others, extended by its sign unless unsigned.
struct Number {
  std::int64_t integer = 0;
  double real = 0;

  bool is_zero() const { return integer == 0 && real == 0; }
};

Number number_from_bits(const Element& element, std::uint64_t bits);
/// `literal` is true, false, or a number that is already known to fit `element`.
Number number_from_literal(const Element& element, std::string_view literal);

/// Reads the stored values of a readable constant in order.
class Numbers {
 public:
  explicit Numbers(const Constant& constant) : constant_(constant) {}
  Number next();

 private:
  std::uint64_t byte_at(std::size_t index) const;
  std::string_view next_literal();

  const Constant& constant_;
  std::uint64_t position_ = 0;  // in bits, or in characters of literals
};

}  // namespace irvet::tosa
