#include "spirv/check/topic.h"

namespace irvet::spirv {

#define IRVET_TOPIC(name) extern const Topic name;
#include "spirv/rules/topics.def"

std::span<const Topic* const> all_topics() {
  static constexpr const Topic* kTopics[] = {
#define IRVET_TOPIC(name) &(name),
#include "spirv/rules/topics.def"
  };
  return kTopics;
}

}  // namespace irvet::spirv
