// The optional features that a Tint IR module may use. Tint does not print them, so the caller supplies them.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace irvet {

// clang-format off
/// One value of `--allow`. Each lifts a restriction, except DisallowVectorMinMaxClamp, which adds one.
enum class TintFeature : std::uint8_t {
  Integers8Bit, Integers16Bit, Integers64Bit, Floats16Bit,
  AnyInputAttachmentIndexType, AnyLetType, BackendSpecificShaderIo, BufferTypes,
  ClipDistancesOnF32ScalarAndVector, DuplicateBindings, LocationForNumericComposites, ModuleScopeLets,
  MslEntryPointInterface, MultipleEntryPoints, NonCoreTypes, Overrides,
  PhonyInstructions, PointSizeBuiltin, PointerToHandle, RefTypes,
  StructMatrixDecorations, SwizzleView, UnannotatedModuleIoVariables, VectorElementPointer,
  DisallowVectorMinMaxClamp,
};

/// The values of `--allow`, indexed by TintFeature. It also takes the names of two sets, `wgsl` and `none`.
inline constexpr std::array<std::string_view, 25> kTintFeatureNames{
    "8bit-integers", "16bit-integers", "64bit-integers", "16bit-floats",
    "any-input-attachment-index-type", "any-let-type", "backend-specific-shader-io", "buffer-types",
    "clip-distances-on-f32-scalar-and-vector", "duplicate-bindings", "location-for-numeric-composites",
    "module-scope-lets",
    "msl-entry-point-interface", "multiple-entry-points", "non-core-types", "overrides",
    "phony-instructions", "point-size-builtin", "pointer-to-handle", "ref-types",
    "struct-matrix-decorations", "swizzle-view", "unannotated-module-io-variables", "vector-element-pointer",
    "disallow-vector-min-max-clamp",
};
// clang-format on

/// A set of features. The empty one is `--allow none`.
class TintFeatures {
 public:
  constexpr TintFeatures() = default;
  constexpr TintFeatures(std::initializer_list<TintFeature> features) {
    for (const TintFeature feature : features) add(feature);
  }

  /// `--allow wgsl`: the features that IR converted directly from WGSL needs.
  static constexpr TintFeatures wgsl() {
    return {TintFeature::Floats16Bit, TintFeature::Integers64Bit, TintFeature::BufferTypes,
            TintFeature::MultipleEntryPoints, TintFeature::Overrides};
  }

  constexpr void add(TintFeature feature) { bits_ |= bit(feature); }
  constexpr void add(TintFeatures features) { bits_ |= features.bits_; }
  constexpr void remove(TintFeature feature) { bits_ &= ~bit(feature); }
  [[nodiscard]] constexpr bool has(TintFeature feature) const { return (bits_ & bit(feature)) != 0; }
  [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
  friend constexpr bool operator==(TintFeatures, TintFeatures) = default;

  /// Adds what one value of `--allow` names: a feature, `wgsl` or `none`. Returns false for an unknown name.
  [[nodiscard]] constexpr bool add_named(std::string_view name) {
    if (name == "wgsl") add(wgsl());
    if (name == "wgsl" || name == "none") return true;
    for (std::size_t index = 0; index < kTintFeatureNames.size(); ++index) {
      if (kTintFeatureNames[index] != name) continue;
      add(static_cast<TintFeature>(index));
      return true;
    }
    return false;
  }

 private:
  static constexpr std::uint64_t bit(TintFeature feature) { return std::uint64_t{1} << static_cast<unsigned>(feature); }

  std::uint64_t bits_ = 0;
};

struct TintOptions {
  TintFeatures allow = TintFeatures::wgsl();  ///< any `--allow` starts from the empty set instead
};

}  // namespace irvet
