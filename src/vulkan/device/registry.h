// What vk.xml and the specification say about devices. A fact is one version, extension, feature or property, under
// all of its names. To use a new one, write it as in `Fact::maintenance5` and run scripts/generate_vulkan_support.py.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "vulkan/device/facts.h"

namespace irvet::vulkan {

extern const char kNamePool[];

/// An offset rather than a pointer, so that the tables need no relocation.
struct Name {
  std::uint16_t first = 0;
  std::uint16_t size = 0;

  std::string_view view() const { return {kNamePool + first, size}; }
};

enum class FactKind : std::uint8_t {
  None,
  Version,  ///< the minor version
  Extension,
  Feature,
  Property,      ///< a Boolean
  Maximum,       ///< a limit that is better when larger
  Minimum,       ///< a limit that is better when smaller
  Stages,        ///< VkShaderStageFlags
  Operations,    ///< VkSubgroupFeatureFlags
  Independence,  ///< of float controls: 0 for none, 1 for 32 bits only, 2 for all
};

constexpr bool is_mask(FactKind kind) { return kind == FactKind::Stages || kind == FactKind::Operations; }
constexpr bool is_limit(FactKind kind) { return kind == FactKind::Maximum || kind == FactKind::Minimum; }

/// Whether a fact is at least as good as `value`. The default test always passes.
struct Test {
  constexpr Test() = default;
  constexpr Test(Fact tested, std::int32_t needed = 1) : fact(tested), value(needed) {}

  Fact fact = Fact::None;
  std::int32_t value = 0;
};

constexpr Test vulkan_1(std::int32_t minor) { return {Fact::apiVersion, minor}; }
inline constexpr std::int32_t kLatestMinorVersion = 4;

struct FactInfo {
  Name name;
  FactKind kind = FactKind::None;
  std::uint8_t min_version = 0;  ///< of an extension: the first minor version that it works on
  Test gate;                     ///< a property has its guaranteed value only if this passes
  std::int32_t guaranteed = 0;
  std::int32_t guaranteed_in_1_4 = 0;
};

struct Member {
  Name name;
  Fact fact;
};

extern const FactInfo kFacts[];
extern const Member kMembers[];

/// A structure of features or properties. Each alias has a row for each version or extension that defines it.
struct Structure {
  Name name;
  Test provider;
  std::uint16_t first_member;
  std::uint16_t member_count;

  std::span<const Member> members() const { return {kMembers + first_member, member_count}; }
  const Member* find(Fact fact) const;
  const Member* find(std::string_view member) const;
};

struct MandatoryFeature {
  Fact feature;
  Test conditions[3];
};

/// An enumerant. Aliases come after the names that they stand for.
struct Constant {
  Name name;
  FactKind kind;
  std::int32_t value;
};

std::span<const Structure> all_structures();  ///< sorted by name
std::span<const MandatoryFeature> mandatory_features();
std::span<const Constant> all_constants();

inline const FactInfo& info_of(Fact fact) { return kFacts[static_cast<std::size_t>(fact)]; }
inline std::string_view describe(Fact fact) { return info_of(fact).name.view(); }

/// These return Fact::None or null for an unknown name.
Fact find_extension(std::string_view name);
const Structure* find_structure(std::string_view name);
const Constant* find_constant(std::string_view name);

/// The name of one bit of a mask, or of a level of independence.
std::string_view constant_name(FactKind kind, std::int64_t value);
/// Converts Vulkan's value of a property to the one that a Test compares.
std::int64_t to_fact_value(FactKind kind, std::int64_t value);

}  // namespace irvet::vulkan
