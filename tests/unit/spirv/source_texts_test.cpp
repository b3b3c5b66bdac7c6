// Positions in embedded source, wherever its lines fall among chunks and DebugSourceContinued instructions.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "irvet/validator.h"

namespace irvet::spirv {
namespace {

struct Position {
  std::size_t line;
  std::size_t column;
};

/// Checks the positions in a source that consists of `pieces`, the last of which comes `repeats` more times.
Report check(const std::vector<std::string>& pieces, const std::vector<Position>& positions, int repeats = 0) {
  std::string strings;
  std::string info;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const std::string text = "%text" + std::to_string(i);
    strings += text + " = OpString \"" + pieces[i] + "\"\n";
    info += i == 0 ? "%source" : text + "_";
    info += i == 0 ? " = OpExtInst %void %d DebugSource %name " : " = OpExtInst %void %d DebugSourceContinued ";
    info += text + "\n";
  }
  const std::string repeat = " = OpExtInst %void %d DebugSourceContinued %text" + std::to_string(pieces.size() - 1);
  for (int i = 0; i < repeats; ++i) info += "%again" + std::to_string(i) + repeat + "\n";
  info += "%unit = OpExtInst %void %d DebugCompilationUnit %one %one %source %one\n";
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const std::string block = "%block" + std::to_string(i);
    info += block + "line = OpConstant %uint " + std::to_string(positions[i].line) + "\n";
    info += block + "column = OpConstant %uint " + std::to_string(positions[i].column) + "\n";
    info += block + " = OpExtInst %void %d DebugLexicalBlock %source ";
    info += block + "line ";
    info += block + "column %unit\n";
  }
  const std::string module =
      "OpCapability Shader\nOpCapability Linkage\n%d = OpExtInstImport \"NonSemantic.Shader.DebugInfo.100\"\n"
      "OpMemoryModel Logical GLSL450\n%name = OpString \"a\"\n" +
      strings + "%void = OpTypeVoid\n%uint = OpTypeInt 32 0\n%one = OpConstant %uint 1\n" + info;
  return Validator(Options{}).check(module, Format::Spvasm);
}

std::size_t count_outside(const std::vector<std::string>& pieces, const std::vector<Position>& positions) {
  const Report report = check(pieces, positions);
  for (const Diagnostic& found : report.diagnostics) EXPECT_EQ(found.rule, "spirv.debug-info.in-source");
  return report.diagnostics.size();
}

TEST(SourceTexts, EachLineHasItsWidthHoweverTheTextIsCut) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    std::string text;
    std::vector<Position> ends;
    for (std::size_t line = 1, count = 1 + random() % 200; line <= count; ++line) {
      const std::size_t width = random() % 50 == 0 ? 2040 + random() % 4000 : random() % 40;
      text += std::string(width, 'x');
      if (line < count || width == 0 || random() % 2 == 0) text += random() % 2 == 0 ? "\n" : "\r\n";
      ends.push_back({line, width + 1});
    }
    std::vector<std::string> pieces;
    for (std::size_t at = 0; at < text.size(); at += pieces.back().size())
      pieces.push_back(text.substr(at, random() % (seed % 2 == 0 ? 30 : 9000)));

    std::shuffle(ends.begin(), ends.end(), random);
    EXPECT_EQ(count_outside(pieces, ends), 0U);
    for (Position& end : ends) ++end.column;
    ends.push_back({ends.size() + 1, 0});
    EXPECT_EQ(count_outside(pieces, ends), ends.size());
  }
}

TEST(SourceTexts, ALineDirectiveTurnsTheRuleOffUnlessItNamesLineOne) {
  const std::vector<Position> outside = {{1, 9000}, {9, 1}};
  const std::string long_line = std::string(2044, 'x') + "\n";
  EXPECT_EQ(count_outside({long_line + "#line 12\n"}, outside), 0U);
  EXPECT_EQ(count_outside({"x\n#line 1", "2"}, outside), 0U);
  EXPECT_EQ(count_outside({long_line + "#line 1\r\n#line 1 \\\"a long name\\\""}, outside), 2U);
  EXPECT_EQ(count_outside({"// ", "#line 12\n"}, outside), 2U);
}

TEST(SourceTexts, ASourceThatIsTooLongToCheckGetsOneWarning) {
  const std::vector<std::string> pieces = {std::string(100'000, '\n')};
  EXPECT_TRUE(check(pieces, {{1'000'000, 1}}, 9).diagnostics.empty());
  const Report report = check(pieces, {{1, 1}, {2, 5}}, 20);
  EXPECT_TRUE(report.valid);
  ASSERT_EQ(report.diagnostics.size(), 1U);
  EXPECT_EQ(report.diagnostics[0].rule, "spirv.limit.embedded-source");
}

}  // namespace
}  // namespace irvet::spirv
