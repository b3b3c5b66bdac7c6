// The list of topics. Each is defined in the file of its name.
#include "spirv/rules/topic.h"

namespace irvet::spirv {

// Declarations and the module as a whole.
extern const Topic kAvailabilityTopic;
extern const Topic kEnvironmentTopic;
extern const Topic kDebugTopic;

// Types and constants.

// Values.
extern const Topic kDerivativeTopic;

// Memory and functions.

// Images, synchronisation and the stages' own instructions.
extern const Topic kScopeTopic;

// Extended instruction sets.

// Decorations, entry points and interfaces.

// Control flow.
extern const Topic kBranchTopic;
extern const Topic kFlowGraphTopic;
extern const Topic kStructureTopic;

std::span<const Topic* const> all_topics() {
  // clang-format off
  static constexpr const Topic* kTopics[] = {
      // Declarations and the module as a whole.
      &kAvailabilityTopic,
      &kEnvironmentTopic,
      &kDebugTopic,

      // Types and constants.

      // Values.
      &kDerivativeTopic,

      // Memory and functions.

      // Images, synchronisation and the stages' own instructions.
      &kScopeTopic,

      // Extended instruction sets.

      // Decorations, entry points and interfaces.

      // Control flow.
      &kBranchTopic,
      &kFlowGraphTopic,
      &kStructureTopic,
  };
  // clang-format on
  return kTopics;
}

}  // namespace irvet::spirv
