// The target of a TOSA model.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace irvet {

enum class TosaVersion : std::uint8_t { V1_0, V1_1Draft };

/// The values of `--tosa-version`, indexed by TosaVersion.
inline constexpr std::array<std::string_view, 2> kTosaVersionNames{"1.0", "1.1.draft"};

enum class TosaProfile : std::uint8_t { ProInt, ProFp };

/// The values of `--profiles`, indexed by TosaProfile. The flag's `none` is the empty list.
inline constexpr std::array<std::string_view, 2> kTosaProfileNames{"pro_int", "pro_fp"};

// clang-format off
enum class TosaExtension : std::uint8_t {
  Int16, Int4, Bf16, Fp8E4M3, Fp8E5M2, Fft, Variable, ControlFlow, DoubleRound, InexactRound, Dynamic,
  Mxfp, Int64, Shape,  // Mxfp is MLIR 22's name for MxCommon and the six formats after it
  MxCommon, MxFp4E2M1, MxFp6E2M3, MxFp6E3M2, MxFp8E4M3, MxFp8E5M2, MxInt8, MxfpConv,
};

/// The values of `--extensions`, indexed by TosaExtension. The flag's `none` is the empty list.
inline constexpr std::array<std::string_view, 22> kTosaExtensionNames{
    "int16", "int4", "bf16", "fp8e4m3", "fp8e5m2", "fft", "variable", "controlflow", "doubleround", "inexactround",
    "dynamic", "mxfp", "int64", "shape",
    "mx_common", "mx_fp4e2m1", "mx_fp6e2m3", "mx_fp6e3m2", "mx_fp8e4m3", "mx_fp8e5m2", "mx_int8", "mxfp_conv",
};
// clang-format on

enum class TosaLevel : std::uint8_t { EightK, None };

/// The values of `--level`, indexed by TosaLevel.
inline constexpr std::array<std::string_view, 2> kTosaLevelNames{"8k", "none"};

/// Each of the first four fields, if set, overrides its field of the module's `tosa.target_env`.
/// With neither, the target is version 1.0, both profiles, no extension and level 8k.
struct TosaOptions {
  std::optional<TosaVersion> version;
  std::optional<std::vector<TosaProfile>> profiles;
  std::optional<std::vector<TosaExtension>> extensions;
  std::optional<TosaLevel> level;
  /// Skips the profile, extension and version checks and the ERROR_IF checks of resize, mul, table, rescale,
  /// pad, scatter and region isolation, and lets rescale take unsigned types.
  bool relaxed = false;
  /// Allows a combination of element types that no profile or extension lists.
  bool allow_invalid_type_combinations = false;
};

}  // namespace irvet
