// The floating-point encodings other than IEEE 754's. Each predicate looks at the type's scalar.
#pragma once

#include "spirv/module/module.h"

namespace irvet::spirv {

inline bool is_encoded(const Type& type) { return (type.traits & trait::kEncodedFloat) != 0; }

template <typename... Encoding>
bool has_encoding(const Type& type, Encoding... encodings) {
  return is_encoded(type) && is_one_of(type.scalar().declaration()[1].as<FPEncoding>(), encodings...);
}

inline bool is_bfloat16(const Type& type) { return has_encoding(type, FPEncoding::BFloat16KHR); }

inline bool is_float8(const Type& type) {
  return has_encoding(type, FPEncoding::Float8E4M3EXT, FPEncoding::Float8E5M2EXT);
}

inline bool is_float4_or_float6(const Type& type) {
  return has_encoding(type, FPEncoding::Float4E2M1EXT, FPEncoding::Float6E2M3EXT, FPEncoding::Float6E3M2EXT);
}

inline bool is_microscaling(const Type& type) {
  return is_float4_or_float6(type) || has_encoding(type, FPEncoding::Float8UnsignedE8M0EXT, FPEncoding::MXInt8EXT);
}

}  // namespace irvet::spirv
