// Models large enough that the graph's tables grow, its short counts overflow and its caches are emptied.
#include "base/format.h"
#include "helpers.h"
#include "tosa/graph/graph.h"

namespace irvet::tosa {
namespace {

TEST(Graph, HoldsEachOfManyTypesOnce) {
  Graph graph;
  const auto type_of = [&](std::int64_t size) { return graph.tensor_type(element_of(Scalar::I8), {&size, 1}); };
  std::vector<const Type*> types(5000);
  for (std::size_t size = 0; size < types.size(); ++size) types[size] = type_of(size);
  for (std::size_t size = 0; size < types.size(); ++size) {
    ASSERT_EQ(type_of(size), types[size]);
    ASSERT_TRUE(types[size]->count() == size);
  }
  for (const std::int64_t size : {0xFFFFFFFEL, 0xFFFFFFFFL, 0x100000000L}) EXPECT_TRUE(type_of(size)->count() == size);
}

TEST(Graph, KeepsListsOfAnyLength) {
  Graph graph;
  const Type* const type = graph.scalar_type(Scalar::I8);
  const Attribute axis = Attribute::of_number(type, {7}).named(Key::Axis);
  const Id input = graph.add_value(type);
  for (const std::size_t inputs : {1, 65534, 65535, 65536}) {
    for (const std::size_t outputs : {1, 65534, 65535, 65536}) {
      const Op op = graph.begin_op(graph.root(), {});
      graph.finish(op, OpCode::Custom, std::vector(inputs, input), {&axis, 1}, std::vector(outputs, type));
      ASSERT_EQ(op.operands().size(), inputs);
      ASSERT_EQ(op.results().size(), outputs);
      EXPECT_EQ(op.operands()[inputs - 1].id(), input);
      EXPECT_EQ(op.results()[outputs - 1].producer().id(), op.id());
      EXPECT_EQ(op.attribute(Key::Axis)->number().integer, 7);
    }
  }
}

TEST(NameMap, RestoresShadowedNamesWhenAScopeEnds) {
  std::vector<std::string> names(3000);
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = std::to_string(i);
  NameMap<std::size_t> map;
  for (std::size_t i = 0; i < 2000; ++i) map.add(names[i], i);
  for (std::size_t i = 1000; i < 3000; ++i) map.add(names[i], 0);
  EXPECT_EQ(*map.find("1500"), 0U);
  EXPECT_FALSE(map.find("500", 2000));
  map.truncate(1800);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::size_t* const found = map.find(names[i]);
    ASSERT_EQ(found ? std::optional(*found) : std::nullopt, i < 1800 ? std::optional(i) : std::nullopt);
  }
}

TEST(Rules, FindEachOfManyFunctions) {
  std::string text;
  for (int i = 0; i < 3000; ++i) text += formatv("func.func @f{}() {{ call @f{}() : () -> () return }}\n", i, i / 2);
  EXPECT_EQ(rules_of(check(text)), Names{});
  EXPECT_EQ(rules_of(check(text + "func.func @f1500() { return }")), Names{"tosa.structure.symbol"});
}

TEST(Rules, TellLongNamesApart) {
  const std::string name = repeated("f", 300);
  const auto calling = [&](std::string_view ending) {
    return check(
        formatv("func.func private @{0}a() func.func @{0}b() {{ call @{0}{1}() : () -> () return }}", name, ending));
  };
  EXPECT_EQ(rules_of(calling("a")), Names{});
  EXPECT_EQ(rules_of(calling("c")), Names{"tosa.structure.call"});
}

TEST(Rules, ReadSharedDataAsEachConstantHasIt) {
  const Report report = check(R"(func.func @f(%a: tensor<1xi32>, %b: tensor<4xi8>) {
    %whole = "tosa.const"() <{values = dense_resource<data> : tensor<1xi32>}> : () -> tensor<1xi32>
    %bytes = "tosa.const"() <{values = dense_resource<data> : tensor<4xi8>}> : () -> tensor<4xi8>
    tosa.logical_left_shift %b, %bytes : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
    tosa.logical_left_shift %a, %whole : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
    return }
    {-# dialect_resources: {builtin: {data: "0x0400000001010101"}} #-})");
  ASSERT_EQ(rules_of(report), Names{"tosa.arithmetic.shift-amount"});
  EXPECT_EQ(report.diagnostics[0].location.line, 5);
}

TEST(Rules, KnowConstantsAndComputedShapesAfterManyOthers) {
  std::string text = R"(!t = tensor<2xi32>
    !s = !tosa.shape<1>
    func.func @f(%a: !t) {
    %zero = "tosa.const"() <{values = dense<[1, 0]> : !t}> : () -> !t
    %one = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !s
    %two = tosa.add_shape %one, %one : (!s, !s) -> !s
    %three = tosa.add_shape %two, %one : (!s, !s) -> !s
    tosa.intdiv %a, %zero : (!t, !t) -> !t
  )";
  for (int i = 1; i < 3000; ++i) {
    text += formatv(R"(%{0} = "tosa.const"() <{{values = dense<{0}> : !t}}> : () -> !t
      tosa.intdiv %a, %{0} : (!t, !t) -> !t
    )",
                    i);
  }
  text += R"(tosa.intdiv %a, %zero : (!t, !t) -> !t
    tosa.tile %a, %two : (!t, !s) -> tensor<4xi32>
    tosa.tile %a, %three : (!t, !s) -> tensor<4xi32>
    return })";
  EXPECT_EQ(rules_of(check(text)),
            (Names{"tosa.arithmetic.zero-divisor", "tosa.arithmetic.zero-divisor", "tosa.tile.output-shape"}));
}

}  // namespace
}  // namespace irvet::tosa
