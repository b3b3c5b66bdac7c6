#include "irvet/device.h"

#include <gtest/gtest.h>

#include "engine/registry.h"
#include "irvet/irvet.h"

namespace irvet::engine {
namespace {

constexpr std::uint32_t kVulkan12 = 1U << 22 | 2U << 12;
constexpr std::string_view kWideShader = R"(
    ; Version: 1.5
    OpCapability Shader
    OpCapability Int64
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"
    OpExecutionMode %main LocalSize 1 1 1
    %void = OpTypeVoid
    %signature = OpTypeFunction %void
    %main = OpFunction %void None %signature
    %start = OpLabel
    OpReturn
    OpFunctionEnd)";

/// Destroys the report.
std::string text_of(irvet_report* report) {
  std::string text = irvet_report_text(report);
  irvet_report_destroy(report);
  return text;
}

/// The text report of the shader. Destroys the device.
std::string report_on(irvet_device* device) {
  irvet_options* options = irvet_options_create();
  EXPECT_TRUE(irvet_options_add_device(options, device)) << irvet_device_error(device);
  irvet_device_destroy(device);
  irvet_validator* validator = irvet_validator_create(options);
  const irvet_format format = irvet_detect_format(kWideShader.data(), kWideShader.size(), nullptr);
  irvet_report* report = irvet_check(validator, kWideShader.data(), kWideShader.size(), format);
  std::string text = text_of(irvet_render(report, "wide", IRVET_RENDER_TEXT));
  irvet_report_destroy(report);
  irvet_validator_destroy(validator);
  irvet_options_destroy(options);
  return text;
}

class Devices : public testing::Test {
  void SetUp() override {
    if (!make_backend(Ir::Spirv)) GTEST_SKIP();
  }
};

TEST_F(Devices, AreBuiltFromC) {
  irvet_device_builder* builder = irvet_device_builder_create("toy", kVulkan12, true);
  const std::string lacking = report_on(irvet_device_build(builder));
  EXPECT_TRUE(lacking.find("shaderInt64") < lacking.size() && lacking.find("toy") < lacking.size()) << lacking;
  EXPECT_FALSE(irvet_device_builder_set(builder, "VkPhysicalDeviceFeatures", "shaderInt65", 1));
  EXPECT_TRUE(irvet_device_builder_set(builder, "VkPhysicalDeviceFeatures", "shaderInt64", 1));
  EXPECT_EQ(report_on(irvet_device_build(builder)), "");
  irvet_device_builder_destroy(builder);
}

TEST_F(Devices, AreReadBackFromTheirProfiles) {
  DeviceBuilder builder("toy", kVulkan12);
  builder.set("VkPhysicalDeviceFeatures", "shaderInt64", 1);
  builder.set("VkPhysicalDeviceLimits", "maxComputeWorkGroupSize[1]", 777);
  const std::string json = device_profile(*builder.build());
  EXPECT_NE(json.find("777"), std::string::npos);
  EXPECT_EQ(device_profile(*parse_device(json)), json);
  EXPECT_EQ(report_on(irvet_device_parse(json.data(), json.size(), nullptr)), "");
}

TEST_F(Devices, OtherJsonIsRefused) {
  irvet_device* device = irvet_device_parse("[]", 2, nullptr);
  irvet_options* options = irvet_options_create();
  EXPECT_STRNE(irvet_device_error(device), "");
  EXPECT_FALSE(irvet_options_add_device(options, device));
  irvet_options_destroy(options);
  irvet_device_destroy(device);
}

TEST_F(Devices, TheirRulesAreListed) {
  const std::string lines = text_of(irvet_list_rules("spirv.device"));
  EXPECT_NE(lines.find("spirv.device.capability"), std::string::npos);
  EXPECT_EQ(lines.find("spirv.type."), std::string::npos);
}

}  // namespace
}  // namespace irvet::engine
