// Packed data reads back unchanged.
#include <gtest/gtest.h>

#include <random>
#include <tuple>

#include "support.h"
#include "tint/ir/module.h"

namespace irvet::tint {
namespace {

TEST(TintStorage, HashIndexKeepsItsEntriesAsItGrows) {
  std::mt19937 random(1);
  for (int round = 0; round < 20; ++round) {
    HashIndex<std::uint32_t> index;
    std::vector<std::uint32_t> hashes{0};
    const auto is = [](std::uint32_t wanted) { return [wanted](std::uint32_t key) { return key == wanted; }; };
    for (std::uint32_t key = 1; key < 1000; ++key) {
      // Many fall on the last slots of some size of the table, so that their runs wrap around.
      hashes.push_back(static_cast<std::uint32_t>(random()) | (key % 4 == 0 ? 0xF8 : 0));
      index.slot(hashes[key], is(key)) = key;
    }
    for (std::uint32_t key = 1; key < hashes.size(); ++key) ASSERT_EQ(index.find(hashes[key], is(key)), key);
  }
}

auto parts_of(const InstructionData& data) {
  return std::tuple(data.op, data.at, data.next, data.operands.begin, data.operands.size(), data.results.size(),
                    data.results.empty() ? Value::Undef : data.results[0], data.link, data.extras);
}

TEST(TintStorage, InstructionsReadBackThroughEdits) {
  std::mt19937 random(2);
  const auto one_of = [&](std::initializer_list<std::uint32_t> choices) {
    return choices.begin()[random() % choices.size()];
  };
  const auto make = [&](std::uint32_t index) {
    return InstructionData{.op = Op::Call,
                           .at = index,
                           .next = Instruction{one_of({0, index + 1, 7})},
                           .operands = Range::with_size(index * 3, one_of({0, 1, 31, 32, 70000})),
                           .results = Handles<Value>(Range::with_size(index + 5, one_of({0, 0, 1, 1, 2}))),
                           .link = one_of({0, 0, 9}),
                           .extras = ExtrasId{one_of({0, 0, 0, 4})}};
  };
  InstructionTable table;
  table.clear();
  std::vector<InstructionData> wanted(1);
  for (std::uint32_t index = 1; index < 1000; ++index) {
    const Instruction handle = table.add(wanted.emplace_back(make(index)));
    if (index % 3 == 0) table.set(handle, wanted[index] = make(index));
    if (index % 2 == 0) table.set_next(handle, wanted[index].next = make(index).next);
  }
  for (const Instruction handle : table.handles())
    ASSERT_EQ(parts_of(table[handle]), parts_of(wanted[index_of(handle)]));
}

TEST(TintStorage, AttributesReadBack) {
  std::vector<Attributes> sets{{},
                               {.builtin = BuiltinValue::Position},
                               {.builtin = BuiltinValue::SubgroupSize, .invariant = true},
                               {.interpolation = Interpolation::Undefined, .sampling = Sampling::Either},
                               {.row_major = true}};
  Attributes all{.binding_point = BindingPoint{0, UINT32_MAX}};
  for (const NumericAttribute& attribute : kNumericAttributes) {
    sets.emplace_back().*attribute.field = 0;
    all.*attribute.field = static_cast<std::uint32_t>(sets.size());
    sets.push_back(all);
  }
  AttributeTable table;
  table.clear();
  for (const Attributes& set : sets) EXPECT_EQ(table[table.add(set)], set);
}

TEST(TintStorage, TextsThatDifferInOneByteAreToldApart) {
  for (std::size_t size = 0; size < 40; ++size) {
    const std::string text(size, 'a');
    EXPECT_TRUE(is_same_text(text, std::string(size, 'a')));
    EXPECT_FALSE(is_same_text(text, text + 'a'));
    for (std::size_t at = 0; at < size; ++at) EXPECT_FALSE(is_same_text(text, std::string(text).replace(at, 1, "b")));
  }
}

TEST(TintStorage, ConstantsMixNumbersAndComposites) {
  const std::string constant = "S(1u, 2u, vec2<u32>(3u, 4u), 5u, true, array<vec2<u32>, 2>(vec2<u32>(6u)))";
  const std::string text = "S = struct {\na:u32\nb:u32\nc:vec2<u32>\nd:u32\ne:bool\nf:array<vec2<u32>, 2>\n}\n" +
                           in_function("", "%1:S = let " + constant);
  EXPECT_EQ(rules_of(check_text(text)), Rules{});
  EXPECT_NE(Validator().print(text, Format::Tir).text.find(constant), std::string::npos);
}

TEST(TintStorage, RepeatedLocationIsFoundAmongMany) {
  std::string parameters = "%first:f32 [@location(0)]";
  for (int i = 1; i < 20000; ++i)
    parameters += ", %" + std::to_string(i) + ":f32 [@location(" + std::to_string(i % 19999) + ")]";
  EXPECT_EQ(rules_of(check_text(replaced(in_function(parameters, ""), "func", "@fragment func"))),
            Rules{"tint.io.duplicate-location"});
}

}  // namespace
}  // namespace irvet::tint
