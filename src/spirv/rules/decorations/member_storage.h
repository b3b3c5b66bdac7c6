// Decorations on struct members that limit the storage class of every variable that contains the struct.
#pragma once

#include <array>
#include <vector>

#include "spirv/rules/decorations/decoration_target.h"
#include "spirv/rules/interface/io.h"

namespace irvet::spirv {

inline constexpr Rule kMemberStorage{
    "spirv.decoration.member-storage",
    "A variable that contains a decorated member must be in a storage class that allows the decoration",
    "SPIR-V 3.2.19", RuleTier::SpecOnly};

/// Where Vulkan allows Location and Component.
inline constexpr StorageSet kLocated =
    kInputOrOutput |
    StorageSet{
        StorageClass::RayPayloadKHR,           StorageClass::IncomingRayPayloadKHR, StorageClass::HitAttributeKHR,
        StorageClass::HitObjectAttributeNV,    StorageClass::HitObjectAttributeEXT, StorageClass::CallableDataKHR,
        StorageClass::IncomingCallableDataKHR, StorageClass::ShaderRecordBufferKHR, StorageClass::TileImageEXT};

struct MemberRow {
  Decoration decoration;
  StorageSet storage;  ///< a BufferBlock in Uniform counts as StorageBuffer
  RuleTier tier;
  std::string_view vuid;
  bool is_vulkan_only = false;
};

inline constexpr StorageSet kStorageBuffers{StorageClass::StorageBuffer, StorageClass::ShaderRecordBufferKHR};
inline constexpr std::string_view kInterpolationVuid = "VUID-StandaloneSpirv-Flat-04670";
inline constexpr std::string_view kLocationVuid = "VUID-StandaloneSpirv-Location-06672";

inline constexpr MemberRow kMemberRows[] = {
    {Decoration::NoPerspective, kInputOrOutput, RuleTier::SpecOnly, kInterpolationVuid},
    {Decoration::Flat, kInputOrOutput, RuleTier::SpecOnly, kInterpolationVuid},
    {Decoration::Centroid, kInputOrOutput, RuleTier::SpecOnly, kInterpolationVuid},
    {Decoration::Sample, kInputOrOutput, RuleTier::SpecOnly, kInterpolationVuid},
    {Decoration::Patch, kInputOrOutput, RuleTier::SpecOnly},
    {Decoration::PerPrimitiveEXT, kInputOrOutput, RuleTier::SpecOnly},
    {Decoration::PerVertexKHR, {StorageClass::Input}, RuleTier::SpecOnly, "VUID-StandaloneSpirv-PerVertexKHR-06777"},
    {Decoration::Location, kLocated, RuleTier::SpecOnly, kLocationVuid, true},
    {Decoration::Component, kLocated, RuleTier::SpecOnly, kLocationVuid, true},
    {Decoration::Stream, {StorageClass::Output}, RuleTier::SpecOnly},
    {Decoration::XfbBuffer, {StorageClass::Output}, RuleTier::SpecOnly},
    {Decoration::XfbStride, {StorageClass::Output}, RuleTier::SpecOnly},
    {Decoration::NonWritable, kStorageBuffers, RuleTier::Tolerated},
    {Decoration::NonReadable, kStorageBuffers, RuleTier::Tolerated},
    {Decoration::Coherent, kStorageBuffers, RuleTier::Tolerated},
    {Decoration::Volatile, kStorageBuffers | StorageSet{StorageClass::Input}, RuleTier::Tolerated},
};

/// An analysis. Function and Private variables are exempt, as they are copies of whatever the struct is meant for.
class MemberStorage {
 public:
  void compute(Checker& checker);
  /// `row` is the index of the decoration in kMemberRows.
  void add(std::size_t row, const DecorationTarget& member, const Decorated& decoration);
  void check(Checker& checker);

 private:
  /// For each row, empty until it is seen: the decoration that each type contains, by Type::index.
  std::array<std::vector<const Decorated*>, std::size(kMemberRows)> contained_;
};

}  // namespace irvet::spirv
