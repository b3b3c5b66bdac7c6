// The "Supported Data Types" of each operator. A row's columns are the type variables of the operator table.
#pragma once

#include <array>

#include "tosa/spec/scalar.h"
#include "tosa/spec/target.h"

namespace irvet::tosa {

using TypeCombination = std::array<Scalar, 4>;

struct Support {
  TypeCombination types;
  Features need;
};

namespace support {

using enum Scalar;

// clang-format off

// Operators with no type variable.
inline constexpr Support kAnyProfile[] = {{{}, kProfiles}};
inline constexpr Support kControlFlowOnly[] = {{{}, kControlFlow}};
inline constexpr Support kShapeOnly[] = {{{}, kShape}};

// Operators with one.
inline constexpr Support kBoolean[] = {{{Bool}, kProfiles}};
inline constexpr Support kFloating[] = {{{F32}, kProFp}, {{F16}, kProFp}, {{Bf16}, kBf16}};
inline constexpr Support kFourier[] = {{{F32}, kFft}};
inline constexpr Support kBitwise[] = {{{I8}, kProInt}, {{I16}, kProInt}, {{I32}, kProInt}, {{I64}, kInt64}};
inline constexpr Support kLogicalShift[] = {
    {{I8}, kProfiles}, {{I16}, kProfiles}, {{I32}, kProfiles}, {{I64}, kInt64},
};
inline constexpr Support kIntDiv[] = {{{I32}, kProfiles}, {{I64}, kInt64}};
inline constexpr Support kClz[] = {{{I32}, kProInt}, {{I64}, kInt64}};
inline constexpr Support kAdditive[] = {
    {{I32}, kProfiles}, {{F32}, kProFp}, {{F16}, kProFp}, {{Bf16}, kBf16}, {{I64}, kInt64},
};
inline constexpr Support kWide[] = {
    {{I32}, kProInt}, {{F32}, kProFp}, {{F16}, kProFp}, {{Bf16}, kBf16}, {{I64}, kInt64},
};
inline constexpr Support kNumeric[] = {
    {{I8}, kProInt}, {{I16}, kProInt}, {{I32}, kProInt}, {{F32}, kProFp}, {{F16}, kProFp}, {{Bf16}, kBf16},
    {{I64}, kInt64},
};
inline constexpr Support kSelect[] = {
    {{Bool}, kProfiles}, {{I8}, kProInt}, {{I16}, kProInt}, {{I32}, kProInt}, {{F32}, kProFp}, {{F16}, kProFp},
    {{Bf16}, kBf16}, {{I64}, kInt64},
};
inline constexpr Support kClamp[] = {
    {{I8}, kProInt}, {{F32}, kProFp}, {{F16}, kProFp}, {{I16}, kInt16}, {{Bf16}, kBf16},
};
inline constexpr Support kMaxPool[] = {
    {{I8}, kProInt}, {{F32}, kProFp}, {{F16}, kProFp}, {{I16}, kInt16}, {{Bf16}, kBf16},
    {{Fp8E4M3}, kFp8E4M3}, {{Fp8E5M2}, kFp8E5M2},
};
inline constexpr Support kLayout[] = {
    {{Bool}, kProfiles}, {{I8}, kProInt}, {{I16}, kProInt}, {{I32}, kProInt}, {{F32}, kProFp}, {{F16}, kProFp},
    {{Bf16}, kBf16}, {{Fp8E4M3}, kFp8E4M3}, {{Fp8E5M2}, kFp8E5M2}, {{I64}, kInt64},
};
inline constexpr Support kConcat[] = {
    {{Bool}, kProfiles}, {{I8}, kProInt}, {{I32}, kProInt}, {{F32}, kProFp}, {{F16}, kProFp}, {{I16}, kInt16},
    {{Bf16}, kBf16}, {{Fp8E4M3}, kFp8E4M3}, {{Fp8E5M2}, kFp8E5M2}, {{I64}, kInt64},
};
inline constexpr Support kIdentity[] = {
    {{Bool}, kProfiles}, {{I8}, kProfiles}, {{I16}, kProfiles}, {{I32}, kProfiles}, {{F32}, kProFp}, {{F16}, kProFp},
    {{I4}, kInt4}, {{I48}, kInt16}, {{Bf16}, kBf16}, {{Fp8E4M3}, kFp8E4M3}, {{Fp8E5M2}, kFp8E5M2}, {{I64}, kInt64},
};
inline constexpr Support kConst[] = {
    {{Bool}, kProfiles}, {{I8}, kProfiles}, {{I16}, kProfiles}, {{I32}, kProfiles}, {{F32}, kProFp}, {{F16}, kProFp},
    {{I4}, kInt4}, {{I48}, kInt16}, {{Bf16}, kBf16}, {{Fp8E4M3}, kFp8E4M3}, {{Fp8E5M2}, kFp8E5M2}, {{I64}, kInt64},
    {{Fp8E8M0}, kMxfp}, {{Fp6E3M2}, kMxfp}, {{Fp6E2M3}, kMxfp}, {{Fp4E2M1}, kMxfp}, {{MxInt8}, kMxfp},
};
inline constexpr Support kVariables[] = {
    {{I8}, kProInt | kVariable}, {{F32}, kProFp | kVariable}, {{F16}, kProFp | kVariable},
};
inline constexpr Support kDim[] = {
    {{Bool}, kShape}, {{I8}, kShape}, {{I16}, kShape}, {{I32}, kShape}, {{F32}, kShape}, {{F16}, kShape},
    {{Bf16}, kShape | kBf16}, {{Fp8E4M3}, kShape | kFp8E4M3}, {{Fp8E5M2}, kShape | kFp8E5M2}, {{I64}, kShape | kInt64},
    {{Fp8E8M0}, kShape | kMxfp}, {{Fp6E3M2}, kShape | kMxfp}, {{Fp6E2M3}, kShape | kMxfp}, {{Fp4E2M1}, kShape | kMxfp},
    {{MxInt8}, kShape | kMxfp},
};

// input, output
inline constexpr Support kArgMax[] = {
    {{I8, I32}, kProInt}, {{F32, I32}, kProFp}, {{F16, I32}, kProFp}, {{I16, I32}, kInt16}, {{Bf16, I32}, kBf16},
    {{Fp8E4M3, I32}, kFp8E4M3}, {{Fp8E5M2, I32}, kFp8E5M2},
    {{I8, I64}, kInt64}, {{I16, I64}, kInt64}, {{I32, I64}, kInt64}, {{I64, I64}, kInt64},
    {{F32, I64}, kInt64}, {{F16, I64}, kInt64}, {{Bf16, I64}, kInt64 | kBf16},
    {{Fp8E4M3, I64}, kInt64 | kFp8E4M3}, {{Fp8E5M2, I64}, kInt64 | kFp8E5M2},
};
inline constexpr Support kMul[] = {
    {{I8, I32}, kProInt}, {{I16, I32}, kProInt}, {{I32, I32}, kProfiles}, {{F32, F32}, kProFp}, {{F16, F16}, kProFp},
    {{Bf16, Bf16}, kBf16}, {{I64, I64}, kInt64},
};
inline constexpr Support kResize[] = {
    {{I8, I32}, kProInt}, {{I8, I8}, kProInt}, {{F32, F32}, kProFp}, {{F16, F16}, kProFp},
    {{I16, I48}, kInt16}, {{I16, I16}, kInt16}, {{Bf16, Bf16}, kBf16},
};
inline constexpr Support kRescale[] = {
    {{I8, I8}, kProInt},  {{I8, I16}, kProInt},  {{I8, I32}, kProInt},
    {{I16, I8}, kProInt}, {{I16, I16}, kProInt}, {{I16, I32}, kProInt},
    {{I32, I8}, kProInt}, {{I32, I16}, kProInt}, {{I32, I32}, kProInt},
    {{I48, I8}, kInt16},  {{I48, I16}, kInt16},  {{I48, I32}, kInt16},
};
inline constexpr Support kCast[] = {
    {{Bool, I8}, kProInt}, {{Bool, I16}, kProInt}, {{Bool, I32}, kProInt},
    {{I8, Bool}, kProInt}, {{I8, I16}, kProInt}, {{I8, I32}, kProInt},
    {{I16, Bool}, kProInt}, {{I16, I8}, kProInt}, {{I16, I32}, kProInt},
    {{I32, Bool}, kProInt}, {{I32, I8}, kProInt}, {{I32, I16}, kProInt},
    {{I8, F32}, kProFp}, {{I16, F32}, kProFp}, {{I32, F32}, kProFp}, {{F16, F32}, kProFp},
    {{I8, F16}, kProFp}, {{I16, F16}, kProFp}, {{I32, F16}, kProFp}, {{F32, F16}, kProFp},
    {{F32, I8}, kProFp}, {{F32, I16}, kProFp}, {{F32, I32}, kProFp},
    {{F16, I8}, kProFp}, {{F16, I16}, kProFp}, {{F16, I32}, kProFp},
    {{I8, Bf16}, kBf16}, {{I16, Bf16}, kBf16}, {{I32, Bf16}, kBf16}, {{F32, Bf16}, kBf16},
    {{Bf16, I8}, kBf16}, {{Bf16, I16}, kBf16}, {{Bf16, I32}, kBf16}, {{Bf16, F32}, kBf16},
    {{Fp8E4M3, F32}, kFp8E4M3}, {{Fp8E4M3, F16}, kFp8E4M3}, {{Fp8E4M3, Bf16}, kFp8E4M3 | kBf16},
    {{F32, Fp8E4M3}, kFp8E4M3}, {{F16, Fp8E4M3}, kFp8E4M3}, {{Bf16, Fp8E4M3}, kFp8E4M3 | kBf16},
    {{Fp8E5M2, F32}, kFp8E5M2}, {{Fp8E5M2, F16}, kFp8E5M2}, {{Fp8E5M2, Bf16}, kFp8E5M2 | kBf16},
    {{F32, Fp8E5M2}, kFp8E5M2}, {{F16, Fp8E5M2}, kFp8E5M2}, {{Bf16, Fp8E5M2}, kFp8E5M2 | kBf16},
    {{I32, I64}, kInt64}, {{I64, I32}, kInt64},
};

// input and output, accumulator
inline constexpr Support kAvgPool[] = {
    {{I8, I32}, kProInt}, {{F32, F32}, kProFp}, {{F16, F16}, kProFp}, {{F16, F32}, kProFp}, {{I16, I32}, kInt16},
    {{Bf16, F32}, kBf16}, {{Fp8E4M3, F16}, kFp8E4M3}, {{Fp8E5M2, F16}, kFp8E5M2},
};

// values, indices
inline constexpr Support kGather[] = {
    {{I8, I32}, kProInt}, {{I16, I32}, kProInt}, {{I32, I32}, kProInt}, {{F32, I32}, kProFp}, {{F16, I32}, kProFp},
    {{Bf16, I32}, kBf16}, {{Fp8E4M3, I32}, kFp8E4M3}, {{Fp8E5M2, I32}, kFp8E5M2},
    {{I8, I64}, kInt64}, {{I16, I64}, kInt64}, {{I32, I64}, kInt64}, {{I64, I64}, kInt64},
    {{F32, I64}, kInt64}, {{F16, I64}, kInt64}, {{Bf16, I64}, kInt64 | kBf16},
    {{Fp8E4M3, I64}, kInt64 | kFp8E4M3}, {{Fp8E5M2, I64}, kInt64 | kFp8E5M2},
};

// input, table, output
inline constexpr Support kTable[] = {{{I8, I8, I8}, kProInt}, {{I16, I16, I32}, kInt16}};

// a, b, output
inline constexpr Support kMatMul[] = {
    {{I8, I8, I32}, kProInt}, {{F32, F32, F32}, kProFp}, {{F16, F16, F16}, kProFp}, {{F16, F16, F32}, kProFp},
    {{I16, I16, I48}, kInt16}, {{Bf16, Bf16, F32}, kBf16},
    {{Fp8E4M3, Fp8E4M3, F16}, kFp8E4M3}, {{Fp8E4M3, Fp8E4M3, F32}, kFp8E4M3 | kVersion1_1},
    {{Fp8E5M2, Fp8E5M2, F16}, kFp8E5M2}, {{Fp8E5M2, Fp8E5M2, F32}, kFp8E5M2 | kVersion1_1},
    {{Fp8E4M3, Fp8E5M2, F16}, kFp8E4M3 | kFp8E5M2 | kVersion1_1},
    {{Fp8E4M3, Fp8E5M2, F32}, kFp8E4M3 | kFp8E5M2 | kVersion1_1},
    {{Fp8E5M2, Fp8E4M3, F16}, kFp8E4M3 | kFp8E5M2 | kVersion1_1},
    {{Fp8E5M2, Fp8E4M3, F32}, kFp8E4M3 | kFp8E5M2 | kVersion1_1},
};

// input, weight, output, accumulator
inline constexpr Support kConvolution[] = {
    {{I8, I8, I32, I32}, kProInt}, {{F32, F32, F32, F32}, kProFp}, {{F16, F16, F16, F16}, kProFp},
    {{F16, F16, F16, F32}, kProFp}, {{I8, I4, I32, I32}, kInt4}, {{I16, I8, I48, I48}, kInt16},
    {{Bf16, Bf16, Bf16, F32}, kBf16}, {{Fp8E4M3, Fp8E4M3, F16, F16}, kFp8E4M3},
    {{Fp8E5M2, Fp8E5M2, F16, F16}, kFp8E5M2},
};

// block-scaled data, plain data
inline constexpr Support kMatMulBlockScaled[] = {
    {{Fp4E2M1, F32}, kMxfp}, {{Fp6E2M3, F32}, kMxfp}, {{Fp6E3M2, F32}, kMxfp},
    {{Fp8E4M3, F32}, kMxfp}, {{Fp8E5M2, F32}, kMxfp}, {{MxInt8, F32}, kMxfp},
};
inline constexpr Support kCastFromBlockScaled[] = {
    {{Fp4E2M1, F32}, kMxfp}, {{Fp6E2M3, F32}, kMxfp}, {{Fp6E3M2, F32}, kMxfp},
    {{Fp8E4M3, F32}, kMxfp}, {{Fp8E5M2, F32}, kMxfp}, {{MxInt8, F32}, kMxfp},
    {{Fp4E2M1, Bf16}, kMxfp | kBf16}, {{Fp6E2M3, Bf16}, kMxfp | kBf16}, {{Fp6E3M2, Bf16}, kMxfp | kBf16},
    {{Fp8E4M3, Bf16}, kMxfp | kBf16}, {{Fp8E5M2, Bf16}, kMxfp | kBf16}, {{MxInt8, Bf16}, kMxfp | kBf16},
};
inline constexpr Support kCastToBlockScaled[] = {
    {{Fp4E2M1, F32}, kMxfp}, {{Fp6E2M3, F32}, kMxfp}, {{Fp6E3M2, F32}, kMxfp},
    {{Fp8E4M3, F32}, kMxfp}, {{Fp8E5M2, F32}, kMxfp}, {{MxInt8, F32}, kMxfp},
    {{Fp4E2M1, Bf16}, kMxfp},         {{Fp6E2M3, Bf16}, kMxfp | kBf16}, {{Fp6E3M2, Bf16}, kMxfp | kBf16},
    {{Fp8E4M3, Bf16}, kMxfp | kBf16}, {{Fp8E5M2, Bf16}, kMxfp | kBf16}, {{MxInt8, Bf16}, kMxfp | kBf16},
};

// clang-format on

}  // namespace support
}  // namespace irvet::tosa
