#include <gtest/gtest.h>
#include <unistd.h>

#include <cstring>
#include <fstream>

#include "engine/batch/input_file.h"
#include "engine/registry.h"
#include "irvet/irvet.h"

namespace irvet::engine {
namespace {

class MappedFile : public testing::Test {
 protected:
  MappedFile() { std::ofstream(input_.path) << std::string(kSize, ' '); }
  ~MappedFile() override { unlink(input_.path.c_str()); }

  /// The rule that is broken if the file is cut to `size` while its last byte is about to be read.
  std::string_view rule_when_cut_to(std::size_t size) {
    try {
      InputFile(input_, {}, tools_).with_bytes([&](std::string_view bytes) {
        if (size != kSize) {
          ASSERT_EQ(truncate(input_.path.c_str(), static_cast<off_t>(size)), 0);
        }
        last_byte_ = bytes.back();
      });
      return "";
    } catch (const ReadError& error) {
      return error.rule->id;
    }
  }

  static constexpr std::size_t kSize = 3 * InputFile::kMostReadBytes;
  InputPath input_{testing::TempDir() + "irvet-" + std::to_string(getpid()) + ".mlir"};
  ReadingTools tools_;
  volatile char last_byte_ = 0;
};

TEST_F(MappedFile, IsReadWhole) {
  EXPECT_EQ(rule_when_cut_to(kSize), "");
  EXPECT_TRUE(last_byte_ == ' ');
}

TEST_F(MappedFile, MayLoseItsPagesMoreThanOnce) {
  EXPECT_EQ(rule_when_cut_to(2 * InputFile::kMostReadBytes), "io.file.changed");
  EXPECT_EQ(rule_when_cut_to(0), "io.file.changed");
}

TEST_F(MappedFile, MayShrinkWithinItsLastPage) { EXPECT_EQ(rule_when_cut_to(kSize - 1), "io.file.changed"); }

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
  EXPECT_EQ(refusal("--target-env", "vulcan1.3"), "'vulcan1.3' is unknown; did you mean 'vulkan1.3'?");
  EXPECT_EQ(refusal("--target-env", "vulkan1.3"), "accepted");
  EXPECT_EQ(refusal("--target-env", nullptr), "--target-env takes a value");
  EXPECT_EQ(refusal("--pedantic", "yes"), "--pedantic takes no value");
  EXPECT_EQ(refusal("--pedantik", nullptr), "the flag --pedantik is unknown; did you mean --pedantic?");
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
