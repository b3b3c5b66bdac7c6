// Pipelines through the public interfaces, as a Vulkan layer uses them.
#include <gtest/gtest.h>

#include <array>

#include "irvet/irvet.h"
#include "irvet/validator.h"

namespace irvet {
namespace {

constexpr std::uint32_t kVertexBit = 0x1;
constexpr std::uint32_t kFragmentBit = 0x10;

// Both entry points have one name, and SpecId 0 is the length of the array that they exchange.
constexpr std::string_view kTwoStages = R"(OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Vertex %vertex "main" %out
OpEntryPoint Fragment %fragment "main" %in
OpExecutionMode %fragment OriginUpperLeft
OpDecorate %length SpecId 0
OpDecorate %out Location 0
OpDecorate %in Location 0
%void = OpTypeVoid
%fn = OpTypeFunction %void
%float = OpTypeFloat 32
%uint = OpTypeInt 32 0
%length = OpSpecConstant %uint 2
%array = OpTypeArray %float %length
%out_pointer = OpTypePointer Output %array
%in_pointer = OpTypePointer Input %array
%out = OpVariable %out_pointer Output
%in = OpVariable %in_pointer Input
%vertex = OpFunction %void None %fn
%1 = OpLabel
OpReturn
OpFunctionEnd
%fragment = OpFunction %void None %fn
%2 = OpLabel
OpReturn
OpFunctionEnd
)";

PipelineInput stage_input(std::uint32_t stage, SpecValue::Bytes length, std::string_view text = kTwoStages) {
  return {text, Format::Spvasm, "", "main", stage, {{0, std::move(length)}}};
}

/// The rule ids of each report, with a semicolon after each report.
std::string rules_reported(const Pipeline& pipeline, RuleScope scope = RuleScope::All) {
  std::string rules;
  for (const Report& report : Validator({.scope = scope}).check_pipeline(pipeline)) {
    for (const Diagnostic& diagnostic : report.diagnostics) rules.append(diagnostic.rule).append(" ");
    rules += ";";
  }
  return rules;
}

TEST(PipelineInterface, EachStageHasItsOwnSpecialisationData) {
  const PipelineInput vertex = stage_input(kVertexBit, {3, 0, 0, 0});
  EXPECT_EQ(rules_reported({{vertex, stage_input(kFragmentBit, {3, 0, 0, 0})}}), ";;");
  EXPECT_EQ(rules_reported({{vertex, stage_input(kFragmentBit, {4, 0, 0, 0})}}), ";spirv.pipeline.missing-output ;");
  EXPECT_EQ(rules_reported({{stage_input(kVertexBit, {3})}}), "spirv.specialization.size ;");
}

TEST(PipelineInterface, APartialPipelineMayLackStages) {
  const PipelineInput fragment = stage_input(kFragmentBit, {4, 0, 0, 0});
  EXPECT_EQ(rules_reported({{fragment}, false}), "spirv.pipeline.missing-stage ;");
  EXPECT_EQ(rules_reported({{fragment}, true}), ";");
  EXPECT_EQ(rules_reported({{stage_input(kVertexBit, {3, 0, 0, 0}), fragment}, true}), ";;");
  EXPECT_EQ(rules_reported({}), "");
}

TEST(PipelineInterface, AnEntryPointMustHaveTheNameAndTheStage) {
  PipelineInput renamed = stage_input(kVertexBit, {3, 0, 0, 0});
  renamed.entry_point = "other";
  EXPECT_EQ(rules_reported({{renamed}}), "spirv.device.entry-point ;");
  EXPECT_EQ(rules_reported({{stage_input(/*geometry*/ 0x8, {3, 0, 0, 0})}}), "spirv.device.entry-point ;");
}

TEST(PipelineInterface, TheTwoScopesDivideTheFindings) {
  const std::string faulty = std::string(kTwoStages).insert(kTwoStages.find("%length ="), "%again = OpTypeFloat 32\n");
  const Pipeline pipeline{{stage_input(kVertexBit, {0, 0, 0, 0}, faulty)}};
  EXPECT_EQ(rules_reported(pipeline), "spirv.type.duplicate spirv.type.array-length ;");
  EXPECT_EQ(rules_reported(pipeline, RuleScope::Module), "spirv.type.duplicate ;");
  EXPECT_EQ(rules_reported(pipeline, RuleScope::Pipeline), "spirv.type.array-length ;");
}

TEST(PipelineInterface, WorksFromC) {
  irvet_pipeline* pipeline = irvet_pipeline_create();
  const auto add = [&](const char* name, std::uint32_t stage) {
    return irvet_pipeline_add(pipeline, kTwoStages.data(), kTwoStages.size(), IRVET_FORMAT_SPVASM, name, "main", stage);
  };
  const std::uint32_t length = 3;
  EXPECT_FALSE(irvet_pipeline_specialize(pipeline, 0, &length, sizeof length));
  ASSERT_TRUE(add("vertex", kVertexBit) && irvet_pipeline_specialize(pipeline, 0, &length, sizeof length));
  ASSERT_TRUE(add(nullptr, kFragmentBit) && irvet_pipeline_set_spec(pipeline, "length=4"));
  EXPECT_FALSE(irvet_pipeline_set_spec(pipeline, "length"));

  irvet_validator* validator = irvet_validator_create(nullptr);
  std::array<irvet_report*, 2> reports{};
  ASSERT_TRUE(irvet_check_pipeline(validator, pipeline, reports.data()));
  irvet_pipeline_destroy(pipeline);
  irvet_validator_destroy(validator);

  EXPECT_TRUE(irvet_report_valid(reports[0]));
  ASSERT_EQ(irvet_report_diagnostic_count(reports[1]), 1);
  const irvet_diagnostic* diagnostic = irvet_report_diagnostic(reports[1], 0);
  EXPECT_STREQ(irvet_location_file(irvet_diagnostic_location(diagnostic)), "");
  EXPECT_STREQ(irvet_location_file(irvet_note_location(irvet_diagnostic_note(diagnostic, 0))), "vertex");
  for (irvet_report* report : reports) irvet_report_destroy(report);
}

}  // namespace
}  // namespace irvet
