// The "Supported Data Types" of each operator. A row's columns are the type variables of the operator table.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "tosa/spec/scalar.h"
#include "tosa/spec/target.h"

namespace irvet::tosa {

using TypeCombination = std::array<Scalar, 4>;

/// In a row's need: also the extensions that introduce the row's types. The specification calls it DEDUCE-EXT.
inline constexpr Features kDeduced = kLevelNone << 1;

/// Supports any choice of one type from each set. If several rows apply, the first counts.
struct Support {
  std::array<ScalarSet, 4> types;
  Features need;
  Editions editions = {};

  constexpr bool matches(const TypeCombination& found) const {
    return types[0].has(found[0]) && types[1].has(found[1]) && types[2].has(found[2]) && types[3].has(found[3]);
  }
};

/// The extensions that introduce an element type.
constexpr Features extensions_of(Scalar scalar) {
  switch (scalar) {
    case Scalar::I16: return kInt16;
    case Scalar::I64: return kInt64;
    case Scalar::Bf16: return kBf16;
    case Scalar::Fp8E4M3: return kFp8E4M3;
    case Scalar::Fp8E5M2: return kFp8E5M2;
    case Scalar::BsFp8E4M3: return kMxCommon | kMxFp8E4M3;
    case Scalar::BsFp8E5M2: return kMxCommon | kMxFp8E5M2;
    case Scalar::BsFp6E2M3: return kMxCommon | kMxFp6E2M3;
    case Scalar::BsFp6E3M2: return kMxCommon | kMxFp6E3M2;
    case Scalar::BsFp4E2M1: return kMxCommon | kMxFp4E2M1;
    case Scalar::BsInt8: return kMxCommon | kMxInt8;
    default: return 0;
  }
}

namespace support {

using enum Scalar;

inline constexpr Editions kUntilMlir22{.last = Edition::Mlir22Draft};
inline constexpr Editions kSinceMlir22{Edition::Mlir22Draft};
inline constexpr Editions kSinceDraft{Edition::V1_1Draft};

inline constexpr ScalarSet kInts{I8, I16, I32};
inline constexpr ScalarSet kFloats{F16, F32};
inline constexpr ScalarSet kFp8{Fp8E4M3, Fp8E5M2};
inline constexpr ScalarSet kBlocks = kBlockScaledScalars;
inline constexpr ScalarSet kNarrowFloats = kFp8 | kBlocks | Bf16;
inline constexpr ScalarSet kAllFloats = kNarrowFloats | kFloats;
inline constexpr Features kFpDeduced = kProFp | kDeduced;

/// The rows of `base`, then those of `more`.
template <typename Base, std::size_t Count>
constexpr auto extend(const Base& base, const Support (&more)[Count]) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): an empty std::array has one byte, which rounds down
  std::array<Support, sizeof(Base) / sizeof(Support) + Count> rows{};
  std::copy(std::begin(more), std::end(more), std::copy(std::begin(base), std::end(base), rows.begin()));
  return rows;
}

/// `base`, then a row for each format of data that has its scales in another tensor. `other` is the second column.
template <typename Base = std::array<Support, 0>>
constexpr auto with_scales(Scalar other, Features need = 0, const Base& base = {}) {
  const auto row = [&](Scalar data) { return Support{{data, other}, need | extensions_of(block_scaled(data))}; };
  return extend(base, {row(Fp4E2M1), row(Fp6E2M3), row(Fp6E3M2), row(Fp8E4M3), row(Fp8E5M2), row(MxInt8)});
}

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
inline constexpr Support kAnyBlocks{{kBlocks}, kDeduced, kSinceDraft};
inline constexpr auto kBlockLayout = extend(kLayout, {kAnyBlocks});
inline constexpr Support kConcat[] = {
    {{Bool}, kProfiles}, {{I8}, kProInt}, {{I32}, kProInt}, {{F32}, kProFp}, {{F16}, kProFp}, {{I16}, kInt16},
    {{Bf16}, kBf16}, {{Fp8E4M3}, kFp8E4M3}, {{Fp8E5M2}, kFp8E5M2}, {{I64}, kInt64}, kAnyBlocks,
};
inline constexpr Support kIdentity[] = {
    {{kInts | Bool}, kProfiles}, {{kFloats}, kProFp}, {{I4}, kInt4}, {{I48}, kInt16},
    {{kFp8 | Bf16 | I64}, kDeduced}, kAnyBlocks,
};
inline constexpr auto kConst = extend(kIdentity, {
    {{Fp8E8M0}, kMxCommon}, {{Fp6E3M2}, kMxFp6E3M2}, {{Fp6E2M3}, kMxFp6E2M3}, {{Fp4E2M1}, kMxFp4E2M1},
    {{MxInt8}, kMxInt8},
});
inline constexpr Support kVariables[] = {
    {{I8}, kProInt | kVariable}, {{F32}, kProFp | kVariable}, {{F16}, kProFp | kVariable},
};
inline constexpr Support kDim[] = {
    {{kInts | kFloats}, kShape, kUntilMlir22},
    {{kInts}, kShape | kProInt, kSinceDraft}, {{kFloats}, kShape | kProFp, kSinceDraft},
    {{kFp8 | Bool | Bf16 | I64}, kShape | kDeduced}, {{kBlocks}, kShape | kDeduced, kSinceDraft},
    {{Fp8E8M0}, kShape | kMxCommon}, {{Fp6E3M2}, kShape | kMxFp6E3M2}, {{Fp6E2M3}, kShape | kMxFp6E2M3},
    {{Fp4E2M1}, kShape | kMxFp4E2M1}, {{MxInt8}, kShape | kMxInt8},
};

// input, output
inline constexpr Support kArgMax[] = {
    {{I8, I32}, kProInt}, {{F32, I32}, kProFp}, {{F16, I32}, kProFp}, {{I16, I32}, kInt16}, {{Bf16, I32}, kBf16},
    {{Fp8E4M3, I32}, kFp8E4M3}, {{Fp8E5M2, I32}, kFp8E5M2},
    {{kInts | I64, I64}, kInt64}, {{kFp8 | Bf16, I64}, kDeduced},
    {{kFloats, I64}, kInt64, kUntilMlir22}, {{kFloats, I64}, kFpDeduced, kSinceDraft},
};
inline constexpr Support kMul[] = {
    {{I8, I32}, kProInt}, {{I16, I32}, kProInt}, {{I32, I32}, kProfiles}, {{F32, F32}, kProFp}, {{F16, F16}, kProFp},
    {{Bf16, Bf16}, kBf16}, {{I64, I64}, kInt64},
};
inline constexpr Support kResize[] = {
    {{I8, I32}, kProInt}, {{I8, I8}, kProInt}, {{F32, F32}, kProFp}, {{F16, F16}, kProFp},
    {{I16, I48}, kInt16}, {{I16, I16}, kInt16}, {{Bf16, Bf16}, kBf16},
    {{Fp8E4M3, Fp8E4M3}, kDeduced, kSinceDraft},     {{Fp8E5M2, Fp8E5M2}, kDeduced, kSinceDraft},
    {{BsFp8E4M3, BsFp8E4M3}, kDeduced, kSinceDraft}, {{BsFp8E5M2, BsFp8E5M2}, kDeduced, kSinceDraft},
    {{BsFp6E2M3, BsFp6E2M3}, kDeduced, kSinceDraft}, {{BsFp6E3M2, BsFp6E3M2}, kDeduced, kSinceDraft},
    {{BsFp4E2M1, BsFp4E2M1}, kDeduced, kSinceDraft}, {{BsInt8, BsInt8}, kDeduced, kSinceDraft},
};
inline constexpr Support kRescale[] = {{{kInts, kInts}, kProInt}, {{I48, kInts}, kInt16}};
inline constexpr Support kCast[] = {
    {{Bool, kInts}, kProInt}, {{kInts, Bool}, kProInt},
    {{I8, I16 | I32}, kProInt}, {{I16, I8 | I32}, kProInt}, {{I32, I8 | I16}, kProInt},
    {{kInts, kFloats}, kProFp}, {{kFloats, kInts}, kProFp}, {{F16, F32}, kProFp}, {{F32, F16}, kProFp},
    {{kInts | F32, Bf16}, kBf16}, {{Bf16, kInts | F32}, kBf16},
    {{kFp8, kFloats | Bf16}, kDeduced}, {{kFloats | Bf16, kFp8}, kDeduced},
    {{I32, I64}, kInt64}, {{I64, I32}, kInt64},
    {{Bool, I64}, kInt64, kSinceDraft}, {{I64, Bool}, kInt64, kSinceDraft},
    {{Bool, F32}, kProFp, kSinceDraft}, {{F32, Bool}, kProFp, kSinceDraft},
    {{kFp8 | kFloats | Bf16, kBlocks}, kDeduced, kSinceDraft},
    {{kBlocks, kFp8 | kFloats | Bf16}, kDeduced, kSinceDraft},
};

// input and output, accumulator
inline constexpr Support kAvgPool[] = {
    {{I8, I32}, kProInt}, {{F32, F32}, kProFp}, {{F16, F16}, kProFp}, {{F16, F32}, kProFp}, {{I16, I32}, kInt16},
    {{Bf16, F32}, kBf16}, {{Fp8E4M3, F16}, kFp8E4M3}, {{Fp8E5M2, F16}, kFp8E5M2},
};

// values, indices
inline constexpr Support kGather[] = {
    {{kInts, I32}, kProInt, kUntilMlir22}, {{kInts | Bool, I32}, kProfiles, kSinceDraft},
    {{kFloats, I32}, kProFp}, {{kFp8 | Bf16, I32 | I64}, kDeduced},
    {{kInts | I64, I64}, kInt64}, {{Bool, I64}, kInt64, kSinceDraft},
    {{kFloats, I64}, kInt64, kUntilMlir22}, {{kFloats, I64}, kFpDeduced, kSinceDraft},
};
inline constexpr Support kRowGather[] = {
    {{kInts | Bool | I64, I32 | I64}, kProfiles | kDeduced}, {{kAllFloats, I32 | I64}, kFpDeduced},
};
inline constexpr auto kRowGatherWithScales = with_scales(I64, kInt64, with_scales(I32));

// input, table, output
inline constexpr Support kTable[] = {{{I8, I8, I8}, kProInt}, {{I16, I16, I32}, kInt16}};

// a, b, output
inline constexpr Support kMatMul[] = {
    {{I8, I8, I32}, kProInt}, {{F32, F32, F32}, kProFp}, {{F16, F16, F16}, kProFp}, {{F16, F16, F32}, kProFp},
    {{I16, I16, I48}, kInt16}, {{Bf16, Bf16, F32}, kBf16},
    {{Fp8E4M3, Fp8E4M3, F16}, kFp8E4M3}, {{Fp8E5M2, Fp8E5M2, F16}, kFp8E5M2},
    {{kFp8, kFp8, kFloats}, kDeduced, kSinceMlir22},
};
inline constexpr Support kMatMulT[] = {
    {{I8, I8, I32}, kProInt}, {{I16, I16, I48}, kInt16}, {{F16, F16, F16}, kProFp},
    {{kAllFloats, kAllFloats, F32}, kFpDeduced},
    {{kNarrowFloats, kNarrowFloats | F16, Bf16}, kFpDeduced}, {{F16, kNarrowFloats, Bf16}, kFpDeduced},
};

// input, weight, output, accumulator
inline constexpr Support kDepthwiseConvolution[] = {
    {{I8, I8, I32, I32}, kProInt}, {{F32, F32, F32, F32}, kProFp}, {{F16, F16, F16, kFloats}, kProFp},
    {{I8, I4, I32, I32}, kInt4}, {{I16, I8, I48, I48}, kInt16}, {{Bf16, Bf16, Bf16, F32}, kBf16},
    {{Fp8E4M3, Fp8E4M3, F16, F16}, kFp8E4M3}, {{Fp8E4M3, Fp8E4M3, F32, F32}, kFp8E4M3, kSinceDraft},
    {{Fp8E5M2, Fp8E5M2, F16, F16}, kFp8E5M2}, {{Fp8E5M2, Fp8E5M2, F32, F32}, kFp8E5M2, kSinceDraft},
};
inline constexpr auto kConvolution = extend(kDepthwiseConvolution, {
    {{kNarrowFloats | F16, kNarrowFloats | F16, F16, Bf16 | F32}, kFpDeduced, kSinceDraft},
    {{kAllFloats, kAllFloats, F32, F32}, kFpDeduced, kSinceDraft},
});

// data with separate scales, plain data
inline constexpr auto kReshapeWithScales = with_scales(None);
inline constexpr auto kMatMulBlockScaled = with_scales(F32);
inline constexpr auto kCastFromBlockScaled = with_scales(Bf16, kBf16, kMatMulBlockScaled);
inline constexpr auto kCastToBlockScaled = with_scales(Bf16, kBf16,
    extend(kMatMulBlockScaled, {{{Fp4E2M1, Bf16}, kMxCommon | kMxFp4E2M1}}));
inline constexpr auto kEveryFormatWithConv = with_scales(F32, kMxfpConv);
inline constexpr auto kConvolutionBlockScaled = std::span(kEveryFormatWithConv).first(5);  // all but MxInt8

// clang-format on

}  // namespace support
}  // namespace irvet::tosa
