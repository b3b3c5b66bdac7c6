// Vulkan's requirements for each built-in variable.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "spirv/check/signature.h"

namespace irvet::spirv {

/// The stages that read a built-in, and those that write it.
struct Flow {
  StageSet inputs;
  StageSet outputs;

  constexpr StageSet stages() const { return inputs | outputs; }
  constexpr Flow operator|(Flow other) const { return {inputs | other.inputs, outputs | other.outputs}; }
};

/// The last five digits of the VUIDs of one built-in; 0 where it has none.
struct BuiltInVuids {
  std::uint16_t stage;
  std::uint16_t storage;
  std::uint16_t type;
  std::uint16_t output_storage = 0;  ///< replaces `storage` in a stage that only writes it
  std::uint16_t input_storage = 0;   ///< likewise, in a stage that only reads it
};

struct BuiltInRow {
  enum Trait : std::uint8_t {
    kPerVertex = 1 << 0,     ///< arrayed in the stages that see several vertices
    kPerPrimitive = 1 << 1,  ///< arrayed in a mesh shader
    kRows = 1 << 2,          ///< an array of `type`
    kNoMember = 1 << 3,      ///< always a variable, never a block member
    kVolatile = 1 << 4,      ///< may change where ray tracing repacks invocations
    kUnchecked = 1 << 5,     ///< the reference does not check it
  };

  BuiltIn built_in;
  Flow flow;
  TypePattern type;
  BuiltInVuids vuids;
  Word traits = 0;

  bool is(Trait trait) const { return (traits & trait) != 0; }
  /// The stages in which it may change between two reads.
  StageSet volatile_stages() const {
    if (built_in == BuiltIn::RayTmaxKHR) return {ExecutionModel::IntersectionKHR};
    return is(kVolatile) ? kRayStages & ~StageSet{ExecutionModel::AnyHitKHR} : StageSet{};
  }
};

std::span<const BuiltInRow> built_in_rows();
/// Null for a built-in that the table does not list.
const BuiltInRow* find_built_in(BuiltIn built_in);

/// "VUID-Position-Position-04318", or nothing for 0. `middle` replaces the second name.
std::string built_in_vuid(BuiltIn built_in, Word number, std::string_view middle = {});

}  // namespace irvet::spirv
