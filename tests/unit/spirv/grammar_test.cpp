#include "spirv/grammar/grammar.h"

#include <gtest/gtest.h>

namespace irvet::spirv {
namespace {

// The two predicates rely on the order of the generator's sets.
TEST(Grammar, SetsAreClassifiedByTheirNames) {
  for (int index = 0; index < static_cast<int>(ExtSet::OtherNonSemantic); ++index) {
    const std::string_view name = kExtSets[index].import_name.view();
    EXPECT_EQ(is_non_semantic(ExtSet(index)), name.starts_with("NonSemantic.")) << name;
    const bool has_debug_types = name.find("DebugInfo") < name.size() && name.find("Graph") > name.size();
    EXPECT_EQ(is_debug_info(ExtSet(index)), has_debug_types) << name;
  }
}

}  // namespace
}  // namespace irvet::spirv
