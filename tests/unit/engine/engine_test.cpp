#include <gtest/gtest.h>

#include <cstring>

#include "engine/registry.h"
#include "irvet/irvet.h"

namespace irvet::engine {
namespace {

TEST(CInterface, RuleIdsAreCStrings) {
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): that a zero follows is the point
  for (const Rule* rule : all_rules()) EXPECT_EQ(std::strlen(rule->id.data()), rule->id.size()) << rule->id;
}

TEST(CInterface, SaysWhyAnOptionIsRefused) {
  irvet_options* options = irvet_options_create();
  const auto refusal = [&](const char* flag, const char* value) {
    const std::string verdict = irvet_options_set(options, flag, value) ? "accepted" : "";
    return verdict + irvet_options_error(options);
  };
  EXPECT_EQ(refusal("--target-env", "vulcan1.3"), "unknown value 'vulcan1.3'; did you mean 'vulkan1.3'?");
  EXPECT_EQ(refusal("--target-env", "vulkan1.3"), "accepted");
  EXPECT_EQ(refusal("--target-env", nullptr), "--target-env requires a value");
  EXPECT_EQ(refusal("--pedantic", "yes"), "--pedantic does not take a value");
  EXPECT_EQ(refusal("--pedantik", nullptr), "unknown flag --pedantik; did you mean --pedantic?");
  irvet_options_destroy(options);
}

TEST(CInterface, TheLastOverrideWins) {
  if (!make_backend(Ir::Spirv)) GTEST_SKIP();
  constexpr std::string_view kModule =
      "OpCapability Shader\nOpCapability Linkage\nOpMemoryModel Logical GLSL450\n"
      "%a = OpTypeVoid\n%b = OpTypeVoid\n";
  irvet_options* options = irvet_options_create();
  const auto is_valid_after = [&](const char* flag) {
    EXPECT_TRUE(irvet_options_set(options, flag, "spirv.type"));
    irvet_validator* validator = irvet_validator_create(options);
    irvet_report* report = irvet_check(validator, kModule.data(), kModule.size(), IRVET_FORMAT_SPVASM);
    const bool is_valid = irvet_report_valid(report);
    irvet_report_destroy(report);
    irvet_validator_destroy(validator);
    return is_valid;
  };
  EXPECT_TRUE(is_valid_after("--warn"));
  EXPECT_FALSE(is_valid_after("--deny"));
  EXPECT_TRUE(is_valid_after("--ignore"));
  irvet_options_destroy(options);
}

TEST(CInterface, DrawsAModuleAndDetailsItsFindings) {
  constexpr std::string_view kText = R"(OpCapability Shader OpMemoryModel Logical GLSL450
      OpEntryPoint GLCompute %main "main" %block OpExecutionMode %main LocalSize 1 1 1 OpMemberName %S 1 "second"
      OpDecorate %S Block OpMemberDecorate %S 0 Offset 0 OpMemberDecorate %S 1 Offset 2
      %void = OpTypeVoid %fn = OpTypeFunction %void %float = OpTypeFloat 32 %S = OpTypeStruct %float %float
      %pointer = OpTypePointer PushConstant %S %block = OpVariable %pointer PushConstant
      %main = OpFunction %void None %fn %entry = OpLabel %x = OpFNegate %float %block OpReturn OpFunctionEnd)";
  if (!make_backend(Ir::Spirv)) GTEST_SKIP();
  irvet_validator* validator = irvet_validator_create(nullptr);
  irvet_report* report = irvet_draw(validator, kText.data(), kText.size(), IRVET_FORMAT_SPVASM);
  irvet_validator_destroy(validator);

  EXPECT_TRUE(std::string_view(irvet_report_text(report)).starts_with("digraph"));
  ASSERT_GE(irvet_report_diagnostic_count(report), 2);
  const irvet_diagnostic* layout = irvet_report_diagnostic(report, 0);
  EXPECT_STREQ(irvet_diagnostic_table_cell(layout, 0, 1), "name");
  EXPECT_STREQ(irvet_diagnostic_table_cell(layout, irvet_diagnostic_table_marked_row(layout), 1), "second");
  EXPECT_EQ(irvet_diagnostic_table_cell(layout, 3, 0), nullptr);
  const irvet_diagnostic* last = irvet_report_diagnostic(report, irvet_report_diagnostic_count(report) - 1);
  EXPECT_STREQ(irvet_location_function(irvet_diagnostic_location(last)), "%main");
  EXPECT_EQ(irvet_diagnostic_table_cell(last, 0, 0), nullptr);
  irvet_report_destroy(report);
}

TEST(CInterface, AReportOutlivesItsValidator) {
  irvet_validator* validator = irvet_validator_create(nullptr);
  irvet_report* report = irvet_requires(validator, nullptr, 0, /*format=*/99);
  irvet_validator_destroy(validator);

  EXPECT_FALSE(irvet_report_valid(report));
  EXPECT_STREQ(irvet_report_ir(report), "");
  ASSERT_EQ(irvet_report_diagnostic_count(report), 1);
  const irvet_diagnostic* diagnostic = irvet_report_diagnostic(report, 0);
  EXPECT_STREQ(irvet_diagnostic_rule(diagnostic), "io.format.unknown");
  EXPECT_EQ(irvet_location_offset(irvet_diagnostic_location(diagnostic)), -1);
  EXPECT_STREQ(irvet_location_source_file(irvet_diagnostic_location(diagnostic)), "");
  EXPECT_EQ(irvet_report_diagnostic(report, 1), nullptr);
  EXPECT_EQ(irvet_diagnostic_note(diagnostic, 0), nullptr);
  EXPECT_EQ(irvet_report_requirement(report, 0), nullptr);
  EXPECT_EQ(irvet_report_flag(report, 0), nullptr);
  irvet_report_destroy(report);
}

}  // namespace
}  // namespace irvet::engine
