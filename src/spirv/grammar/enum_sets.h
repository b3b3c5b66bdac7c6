// One-word sets of execution models and of storage classes.
#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "base/format.h"
#include "spirv/grammar/grammar.h"

namespace irvet::spirv {

/// A set of enumerants. Values below `kDense` are their own bit index, those of `kSparse` follow, and any others, which
/// a newer grammar may add, share the last bit.
template <typename E, Word kDense, const auto& kSparse>
class EnumSet {
 public:
  constexpr EnumSet() = default;
  constexpr EnumSet(std::initializer_list<E> values) {
    for (const E value : values) bits_ |= bit_of(value);
  }
  static constexpr EnumSet all() { return ~EnumSet{}; }

  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool contains(E value) const { return (bits_ & bit_of(value)) != 0; }
  constexpr bool intersects(EnumSet other) const { return (bits_ & other.bits_) != 0; }
  constexpr EnumSet operator|(EnumSet other) const { return from_bits(bits_ | other.bits_); }
  constexpr EnumSet operator&(EnumSet other) const { return from_bits(bits_ & other.bits_); }
  constexpr EnumSet operator~() const { return from_bits(~bits_); }
  constexpr bool operator==(const EnumSet&) const = default;

  std::vector<E> values() const {
    std::vector<E> found;
    for (const EnumerantInfo& enumerant : info_of(kind_of(E{})).enumerants)
      if (contains(static_cast<E>(enumerant.value))) found.push_back(static_cast<E>(enumerant.value));
    return found;
  }
  /// "Vertex, Geometry or Fragment"
  friend std::string describe(EnumSet set) { return join_list(set.values(), "or"); }

 private:
  static_assert(kDense + std::size(kSparse) < 32);

  static constexpr Word bit_of(E value) {
    if (static_cast<Word>(value) < kDense) return Word{1} << static_cast<Word>(value);
    Word index = 0;
    while (index < std::size(kSparse) && kSparse[index] != value) ++index;
    return Word{1} << (kDense + index);
  }
  static constexpr EnumSet from_bits(Word bits) {
    EnumSet set;
    set.bits_ = bits;
    return set;
  }

  Word bits_ = 0;
};

// clang-format off
inline constexpr ExecutionModel kExtensionStages[] = {
    ExecutionModel::TaskNV, ExecutionModel::MeshNV, ExecutionModel::RayGenerationKHR, ExecutionModel::IntersectionKHR,
    ExecutionModel::AnyHitKHR, ExecutionModel::ClosestHitKHR, ExecutionModel::MissKHR, ExecutionModel::CallableKHR,
    ExecutionModel::TaskEXT, ExecutionModel::MeshEXT};
inline constexpr StorageClass kExtensionStorageClasses[] = {
    StorageClass::PhysicalStorageBuffer, StorageClass::TileImageEXT, StorageClass::TileAttachmentQCOM,
    StorageClass::NodePayloadAMDX, StorageClass::CallableDataKHR, StorageClass::IncomingCallableDataKHR,
    StorageClass::RayPayloadKHR, StorageClass::HitAttributeKHR, StorageClass::IncomingRayPayloadKHR,
    StorageClass::ShaderRecordBufferKHR, StorageClass::HitObjectAttributeNV, StorageClass::TaskPayloadWorkgroupEXT,
    StorageClass::HitObjectAttributeEXT, StorageClass::CodeSectionINTEL, StorageClass::DeviceOnlyALTERA,
    StorageClass::HostOnlyALTERA};
// clang-format on

using StageSet = EnumSet<ExecutionModel, 7, kExtensionStages>;
using StorageSet = EnumSet<StorageClass, 13, kExtensionStorageClasses>;

inline constexpr StageSet kTessellationStages{ExecutionModel::TessellationControl,
                                              ExecutionModel::TessellationEvaluation};
inline constexpr StageSet kTaskStages{ExecutionModel::TaskNV, ExecutionModel::TaskEXT};
inline constexpr StageSet kMeshStages{ExecutionModel::MeshNV, ExecutionModel::MeshEXT};
inline constexpr StageSet kWorkgroupStages = StageSet{ExecutionModel::GLCompute} | kTaskStages | kMeshStages;
inline constexpr StageSet kRayStages{ExecutionModel::RayGenerationKHR, ExecutionModel::IntersectionKHR,
                                     ExecutionModel::AnyHitKHR,        ExecutionModel::ClosestHitKHR,
                                     ExecutionModel::MissKHR,          ExecutionModel::CallableKHR};

}  // namespace irvet::spirv
