// Converts literal numbers between their bits and their spelling in assembly.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "spirv/grammar/grammar.h"

namespace irvet::spirv {

struct NumberType {
  enum class Kind : std::uint8_t { Unknown, Unsigned, Signed, Float };

  Kind kind = Kind::Unknown;
  Word width = 32;
  std::optional<FPEncoding> encoding;

  Word words() const { return width > 32 ? 2 : 1; }
  bool operator==(const NumberType&) const = default;
};

inline constexpr NumberType kLiteralInteger{NumberType::Kind::Unsigned};
inline constexpr NumberType kLiteralFloat{NumberType::Kind::Float};

/// The type that an instruction declares, given its opcode and the operands after its result.
NumberType number_type(Op op, std::span<const Word> operands);

/// Whether assembly can spell numbers of this type; others are written as raw words.
bool has_literals(const NumberType& type);

/// The bits of a literal, sign-extended for an integer. Empty if `text` is not a number of this type.
/// A number of unknown type is a 32-bit integer or float, depending on its spelling.
std::optional<std::uint64_t> parse_number(std::string_view text, const NumberType& type);

/// A text that `parse_number` turns into `words`, if there is any.
std::optional<std::string> spell_number(std::span<const Word> words, const NumberType& type);

/// Convert between a floating-point type's bits and their value, rounding to the nearest. Empty for any other type,
/// and for the encodings that have no sign bit.
std::optional<double> float_value(std::uint64_t bits, const NumberType& type);
std::optional<std::uint64_t> float_bits(double value, const NumberType& type);

std::string describe(const NumberType& type);  ///< "a signed integer of 16 bits"

}  // namespace irvet::spirv
