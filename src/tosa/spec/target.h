// Profiles, extensions, versions and levels.
#pragma once

#include <cstdint>
#include <limits>
#include <string_view>

#include "irvet/tosa_options.h"

namespace irvet::tosa {

/// A set of the bits below. As a requirement, it means any one of its profiles and all of its other bits.
using Features = std::uint32_t;

constexpr Features feature(TosaProfile profile) { return 1U << static_cast<unsigned>(profile); }
constexpr Features feature(TosaExtension extension) { return 4U << static_cast<unsigned>(extension); }

inline constexpr Features kProInt = feature(TosaProfile::ProInt);
inline constexpr Features kProFp = feature(TosaProfile::ProFp);
inline constexpr Features kInt16 = feature(TosaExtension::Int16);
inline constexpr Features kInt4 = feature(TosaExtension::Int4);
inline constexpr Features kBf16 = feature(TosaExtension::Bf16);
inline constexpr Features kFp8E4M3 = feature(TosaExtension::Fp8E4M3);
inline constexpr Features kFp8E5M2 = feature(TosaExtension::Fp8E5M2);
inline constexpr Features kFft = feature(TosaExtension::Fft);
inline constexpr Features kVariable = feature(TosaExtension::Variable);
inline constexpr Features kControlFlow = feature(TosaExtension::ControlFlow);
inline constexpr Features kDoubleRound = feature(TosaExtension::DoubleRound);
inline constexpr Features kInexactRound = feature(TosaExtension::InexactRound);
inline constexpr Features kDynamic = feature(TosaExtension::Dynamic);
inline constexpr Features kMxfp = feature(TosaExtension::Mxfp);
inline constexpr Features kInt64 = feature(TosaExtension::Int64);
inline constexpr Features kShape = feature(TosaExtension::Shape);
inline constexpr Features kMxCommon = feature(TosaExtension::MxCommon);
inline constexpr Features kMxFp4E2M1 = feature(TosaExtension::MxFp4E2M1);
inline constexpr Features kMxFp6E2M3 = feature(TosaExtension::MxFp6E2M3);
inline constexpr Features kMxFp6E3M2 = feature(TosaExtension::MxFp6E3M2);
inline constexpr Features kMxFp8E4M3 = feature(TosaExtension::MxFp8E4M3);
inline constexpr Features kMxFp8E5M2 = feature(TosaExtension::MxFp8E5M2);
inline constexpr Features kMxInt8 = feature(TosaExtension::MxInt8);
inline constexpr Features kMxfpConv = feature(TosaExtension::MxfpConv);
inline constexpr Features kVersion1_1 = kMxfpConv << 1;
inline constexpr Features kLevelNone = kVersion1_1 << 1;

inline constexpr Features kProfiles = kProInt | kProFp;
inline constexpr Features kExtensions = kVersion1_1 - kInt16;
inline constexpr Features kExtensionsSince1_1 = kVersion1_1 - kMxfp;
/// The extensions that kMxfp was split into.
inline constexpr Features kMxfpParts = kMxfpConv - kMxCommon;

/// The revisions of the specification, in order. `1.1.draft` means Mlir22Draft under `--compat`, and else V1_1Draft.
enum class Edition : std::uint8_t { V1_0, Mlir22Draft, V1_1Draft };
inline constexpr Edition kNewestEdition = Edition::V1_1Draft;

/// The editions that have a row of a table.
struct Editions {
  Edition first = Edition::V1_0;
  Edition last = kNewestEdition;
};

/// The profiles that `extensions` work with. No operator needs extensions of both profiles.
constexpr Features base_profiles(Features extensions) {
  if (extensions & (kInt16 | kInt4 | kDoubleRound | kInexactRound)) return kProInt;
  if (extensions & (kBf16 | kFp8E4M3 | kFp8E5M2 | kFft | kMxfp | kMxfpParts)) return kProFp;
  return kProfiles;
}

/// `need`, with the profile and the version that its extensions imply.
constexpr Features with_implied(Features need) {
  if (!(need & kProfiles)) need |= base_profiles(need);
  return need & kExtensionsSince1_1 ? need | kVersion1_1 : need;
}

/// The target that applies where neither the options nor the module name one.
inline constexpr Features kDefaultTarget = kProfiles;

/// `target`, with each field that `options` set replaced.
Features overridden(Features target, const TosaOptions& options);

/// The name of one profile or extension.
std::string_view feature_name(Features one);

/// The bounds of a level.
struct Level {
  std::int64_t rank;
  std::int64_t kernel;
  std::int64_t stride;
  std::int64_t scale;
  std::int64_t bytes;
  std::int64_t nesting;
  std::int64_t list_length;
  std::int64_t shape_length;  ///< MLIR 22's draft uses `rank` instead
};

inline constexpr std::int64_t kInt32Max = std::numeric_limits<std::int32_t>::max();
inline constexpr std::int64_t kInt64Max = std::numeric_limits<std::int64_t>::max();
inline constexpr Level kLevel8kBounds{6, 8192, 8192, 256, kInt32Max, 6, 64, 16};
inline constexpr Level kLevelNoneBounds{32, kInt32Max, kInt32Max, 2048, kInt64Max, 256, 256, 64};

}  // namespace irvet::tosa
