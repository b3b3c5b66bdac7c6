#include "spirv/grammar/grammar.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "spirv/module/first_uses.h"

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

// The generator and `find_enumerant` must agree on the hash.
TEST(Grammar, EachEnumerantIsFoundAndNoOtherValueIs) {
  std::size_t found = 0;
  for (int index = 0; index < static_cast<int>(OperandKind::Opcode); ++index) {
    const auto kind = static_cast<OperandKind>(index);
    const auto& rows = info_of(kind).enumerants;
    for (const EnumerantInfo& row : rows) {
      found += find_enumerant(kind, row.value) == &row;
      for (const Word other : {row.value + 1, row.value + (1U << 16), ~row.value})
        EXPECT_EQ(find_enumerant(kind, other) != nullptr, std::ranges::count(rows, other, &EnumerantInfo::value) != 0);
    }
  }
  EXPECT_EQ(found, kEnumerantCount);
}

TEST(FirstUses, AreForgottenHoweverManyModulesFollow) {
  InstructionUses uses;
  uses.note(7, 100);
  for (int module = 0; module < 200'000; ++module) {
    uses.clear();
    ASSERT_FALSE(uses.has(7) || uses.has(8)) << module;
  }
  uses.note(7, 5);
  EXPECT_TRUE(uses.has(7));
  EXPECT_EQ(uses.begin()->at, 5U);
}

}  // namespace
}  // namespace irvet::spirv
