#include <algorithm>
#include <random>

#include "base/format.h"
#include "helpers.h"

namespace irvet::tosa {
namespace {

template <typename Enum, std::size_t N>
std::vector<Enum> parse_list(const std::string& list, const std::array<std::string_view, N>& names) {
  std::vector<Enum> values;
  for (std::size_t i = 0; i < N; ++i)
    if (("," + list + ",").find(formatv(",{},", names[i])) != std::string::npos) values.push_back(static_cast<Enum>(i));
  return values;
}

TosaOptions target_of(const std::vector<std::string>& flags) {
  return {parse_list<TosaVersion>(flags.at(1), kTosaVersionNames).at(0),
          parse_list<TosaProfile>(flags.at(3), kTosaProfileNames),
          parse_list<TosaExtension>(flags.at(5), kTosaExtensionNames),
          parse_list<TosaLevel>(flags.at(7), kTosaLevelNames).at(0)};
}

/// The target with each one of its parts taken away.
std::vector<TosaOptions> lesser_targets(const TosaOptions& target) {
  std::vector<TosaOptions> lesser;
  if (target.version != TosaVersion::V1_0) lesser.emplace_back(target).version = TosaVersion::V1_0;
  if (target.level != TosaLevel::EightK) lesser.emplace_back(target).level = TosaLevel::EightK;
  for (const TosaProfile profile : *target.profiles) std::erase(*lesser.emplace_back(target).profiles, profile);
  for (const TosaExtension extension : *target.extensions)
    std::erase(*lesser.emplace_back(target).extensions, extension);
  return lesser;
}

// {0} and {1} are element types, and {2} is dimensions.
// NOLINTBEGIN(bugprone-suspicious-missing-comma): the long ones take several lines
constexpr std::string_view kFunctions[] = {
    "(%a: tensor<{2}{0}>) {{ tosa.identity %a : (tensor<{2}{0}>) -> tensor<{2}{0}>",
    "(%a: tensor<{2}{0}>) {{ tosa.add %a, %a : (tensor<{2}{0}>, tensor<{2}{0}>) -> tensor<{2}{0}>",
    "(%a: tensor<{2}{0}>) {{ tosa.cast %a : (tensor<{2}{0}>) -> tensor<{2}{1}>",
    "(%a: tensor<{2}{0}>) {{ tosa.dim %a {{axis = 0 : i32}} : (tensor<{2}{0}>) -> !tosa.shape<1>",
    "(%a: tensor<2x{0}>) {{ tosa.argmax %a {{axis = 0 : i32}} : (tensor<2x{0}>) -> tensor<{1}>",
    "(%a: tensor<{0}>) {{ tosa.arithmetic_right_shift %a, %a {{round = true}} : (tensor<{0}>, tensor<{0}>) -> "
    "tensor<{0}>",
    "(%a: tensor<1x1x1x{0}>, %z: tensor<1x{0}>) {{ tosa.matmul %a, %a, %z, %z"
    " : (tensor<1x1x1x{0}>, tensor<1x1x1x{0}>, tensor<1x{0}>, tensor<1x{0}>) -> tensor<1x1x1x{1}>",
    "(%a: tensor<1x1x1x{0}>) {{ tosa.rfft2d %a : (tensor<1x1x1x{0}>) -> (tensor<1x1x1x{0}>, tensor<1x1x1x{0}>)",
    "(%a: tensor<1x1x1x1x{0}>) {{ tosa.max_pool2d %a {{kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>,"
    " stride = array<i64: 1, 9000>}} : (tensor<1x1x1x1x{0}>) -> tensor<1x1x1x1x{0}>",
    "(%a: tensor<1xi32>, %s: tensor<1xi8>, %z: tensor<1x{0}>) {{ tosa.rescale %a, %a, %s, %a, %z {{scale32 = true,"
    " rounding_mode = INEXACT_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false}}"
    " : (tensor<1xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1x{0}>) -> tensor<1x{0}>",
    "(%a: tensor<i1>) {{ tosa.while_loop (%x = %a) : (tensor<i1>) -> tensor<i1> {{ tosa.yield %x : tensor<i1> }}"
    " do {{ ^bb0(%x: tensor<i1>): tosa.yield %x : tensor<i1> }}",
};
// NOLINTEND(bugprone-suspicious-missing-comma)
constexpr std::string_view kElements[] = {"i1",  "i4",   "i8",  "i16",    "i32",      "i48",     "i64",
                                          "f16", "bf16", "f32", "f8E5M2", "f8E4M3FN", "f4E2M1FN"};
constexpr std::string_view kDimensions[] = {"2x", "2x", "2x", "2x", "2x", "?x", "*x", "1x1x1x1x1x1x1x", "4294967296x"};

void expect_minimal(const std::string& model) {
  SCOPED_TRACE(model);
  const RequirementsResult result = Validator().requirements(model, Format::Mlir);
  ASSERT_TRUE(result.report.valid);
  const auto passes = [&](const TosaOptions& target) {
    return Validator({.tosa = target}).check(model, Format::Mlir).valid;
  };
  const TosaOptions least = target_of(result.requirements.flags);
  EXPECT_TRUE(passes(least));
  const std::vector<TosaOptions> lesser = lesser_targets(least);
  EXPECT_TRUE(std::ranges::none_of(lesser, passes));
  // Each part that could be taken away has its reasons.
  const auto has_reasons = [](const Requirement& need) { return !need.reasons.empty(); };
  EXPECT_EQ(std::ranges::count_if(result.requirements.needs, has_reasons), std::ssize(lesser));
}

TEST(Requires, NamesATargetThatPassesAndHasNoPartToSpare) {
  std::mt19937 random(1);
  const auto any_of = [&](const auto& choices) { return choices[random() % std::size(choices)]; };
  for (int round = 0; round < 400; ++round) {
    std::string model;
    for (std::size_t left = 1 + random() % 4; left > 0;) {
      const std::string_view first = any_of(kElements);
      const std::string_view second = any_of(kElements);
      const std::string_view dimensions = any_of(kDimensions);
      const std::string body =
          vformatv(any_of(kFunctions), {format_arg(first), format_arg(second), format_arg(dimensions)});
      const std::string function = formatv("func.func @f{}{}\nreturn }}\n", left, body);
      if (!Validator().requirements(function, Format::Mlir).report.valid) continue;
      model += function;
      --left;
    }
    expect_minimal(model);
  }
  expect_minimal(read_case("every_operator.mlir"));
}

TEST(Requires, UsesTheRowsOfTheVersionThatItNames) {
  const std::string gather = R"(func.func @f(%a: tensor<1x1x1xi8>, %i: tensor<1x1xi32>, %x: tensor<f32>) {
    tosa.gather %a, %i : (tensor<1x1x1xi8>, tensor<1x1xi32>) -> tensor<1x1x1xi8>
    tosa.cast %x : (tensor<f32>) -> tensor<RESULT>
    return })";
  for (const auto& [result, profiles] : {std::pair("f16", "pro_int,pro_fp"), std::pair("i1", "pro_fp")}) {
    const std::string model = std::string(gather).replace(gather.find("RESULT"), 6, result);
    EXPECT_EQ(Validator().requirements(model, Format::Mlir).requirements.flags.at(3), profiles);
    expect_minimal(model);
  }
  expect_minimal(read_case("draft_operators.mlir"));
}

TEST(Requires, PointsAtTheFirstOperatorsAndLeavesAChoiceOfProfileOpen) {
  const std::string constant = "\"tosa.const\"() <{values = dense<1> : tensor<i8>}> : () -> tensor<i8>\n";
  const Requirements least = Validator().requirements(repeated(constant, 5), Format::Mlir).requirements;
  const Requirement& profile = least.needs.at(1);
  EXPECT_EQ(profile.value, "pro_int or pro_fp");
  ASSERT_EQ(profile.reasons.size(), 3U);
  EXPECT_EQ(profile.reasons[2].location.line, 3U);
}

TEST(TypeCombinations, SuggestTheNearestLegalOne) {
  const Report report = check("func.func @f(%a: tensor<i1>) { tosa.cast %a : (tensor<i1>) -> tensor<f16>\nreturn }");
  ASSERT_EQ(rules_of(report), Names{"tosa.type.combination"});
  EXPECT_EQ(report.diagnostics[0].help, "the closest supported combination is input i1 and output f32");
}

}  // namespace
}  // namespace irvet::tosa
