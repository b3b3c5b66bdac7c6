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
