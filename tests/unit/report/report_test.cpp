#include <gtest/gtest.h>

#include <random>

#include "report/github.h"
#include "report/json.h"
#include "report/printable.h"
#include "report/sarif.h"
#include "report/spec_link.h"
#include "report/text.h"

namespace irvet::report {
namespace {

Report report_of(Diagnostic diagnostic) { return {.valid = false, .diagnostics = {std::move(diagnostic)}}; }

Report binary_report() {
  const SourcePlace source{"light.frag", 41, 17, "  vec3 sum = color + index;"};
  return report_of({.rule = "a.b.c",
                    .message = "100% {wrong}",
                    .vuid = "VUID-1",
                    .location = {.instruction = 212, .offset = 812, .source = source, .excerpt = {"%s = OpX %i", 9, 2}},
                    .notes = {{"%i is here", {.instruction = 198, .offset = 0, .excerpt = {"%i = OpY", 0, 2}}}, {"so"}},
                    .help = "convert it"});
}

std::string text_of(const Report& report) {
  std::string out;
  write_text(out, "a.spv", report, /*colored=*/false);
  return out;
}

/// The excerpt and the line under it, when "MARK" is marked in `line`.
std::string carets_for(std::string line) {
  const auto begin = static_cast<std::uint32_t>(line.find("MARK"));
  const std::string text = text_of(report_of({.location = {.line = 1, .excerpt = {std::move(line), begin, 4}}}));
  return text.substr(text.find("   |"));
}

TEST(Text, LeadsFromABinaryToItsSource) {
  EXPECT_EQ(text_of(binary_report()), R"(error[a.b.c]: 100% {wrong}
  --> light.frag:41:17 (a.spv, instruction 212)
   :  vec3 sum = color + index;
   |  %s = OpX %i
   |           ^^
   = note: %i is here
  --> a.spv (instruction 198)
   |  %i = OpY
   |  --
   = note: so
   = help: convert it
   = vuid: VUID-1

)");
}

TEST(Text, NamesTheLayerOfAPlaceInText) {
  const Location location{.line = 3, .column = 9, .source = SourcePlace{"conv1"}};
  EXPECT_NE(text_of(report_of({.location = location})).find("--> a.spv:3:9 (from conv1)\n"), std::string::npos);
}

TEST(Text, CaretsStayUnderTheirOperand) {
  EXPECT_EQ(carets_for("\ta\tMARK"), "   |  a    MARK\n   |       ^^^^\n\n");
  EXPECT_EQ(carets_for("名前 MARK"), "   |  名前 MARK\n   |       ^^^^\n\n");
  EXPECT_EQ(carets_for("e\u0301 MARK"), "   |  e\u0301 MARK\n   |    ^^^^\n\n");
  EXPECT_EQ(carets_for("\x1b MARK"), "   |  \\x1b MARK\n   |       ^^^^\n\n");
}

TEST(Text, SurvivesAMarkBeyondItsExcerpt) {
  EXPECT_NE(text_of(report_of({.location = {.line = 1, .excerpt = {"ab", 9, 9}}})).find("|    ^\n"), std::string::npos);
}

TEST(Printable, EscapesWhatATerminalWouldObey) {
  EXPECT_EQ(printable("a\r\n\x7f"), "a\\x0d\\n\\x7f");
  EXPECT_EQ(printable("\xc2\x9b \x9b \xe2\x80"), "\\u{9b} \\x9b \\xe2\\x80");
  EXPECT_EQ(printable(std::string{'\xe2', '\x80', '\xae'}), "\\u{202e}");
  EXPECT_EQ(printable("\xed\xa0\x80"), "\\xed\\xa0\\x80");
  EXPECT_EQ(printable_lines("a\x1b\nb"), "a\\x1b\nb");
}

TEST(Printable, EscapesInvisibleCharacters) {
  EXPECT_EQ(printable("\u200b\u200f\u061c\u2060\ufeff\u00ad\u2028\u3164\U000e0041"),
            "\\u{200b}\\u{200f}\\u{61c}\\u{2060}\\u{feff}\\u{ad}\\u{2028}\\u{3164}\\u{e0041}");
}

TEST(Text, AFileNameStartsNoWorkflowCommand) {
  for (const std::string file : {"::error::x.spv", " ::error::x.spv", "##vso[task.complete]x.spv"}) {
    std::string out;
    write_text(out, file, Report{.omitted = 1}, /*colored=*/false);
    EXPECT_TRUE(out.starts_with("./" + file)) << out;
    write_text(out = "", file, Requirements{}, /*colored=*/false);
    EXPECT_TRUE(out.starts_with("./" + file)) << out;
  }
}

TEST(Json, HasOnlyTheKeysThatApply) {
  std::string out;
  write_json(out, "a\"\xff", binary_report());
  EXPECT_EQ(out,
            R"({"file":"a\"\uFFFD","valid":false,"diagnostics":[{"rule":"a.b.c","severity":"error",)"
            R"("message":"100% {wrong}","vuid":"VUID-1","instruction":212,"offset":812,)"
            R"("source":{"file":"light.frag","line":41,"column":17},)"
            R"("notes":[{"message":"%i is here","instruction":198,"offset":0},{"message":"so"}],"help":"convert it"}]})"
            "\n");
}

TEST(LongReport, IsDrainedInPiecesThatAddUpToTheWhole) {
  Report report = binary_report();
  report.diagnostics.resize(2000, report.diagnostics.front());
  const auto expect_drained = [](auto write) {
    std::string whole;
    write(whole, TextWriter());
    std::string drained;
    std::string rest;
    write(rest, [&](std::string_view piece) { drained += piece; });
    EXPECT_LT(rest.size(), whole.size() / 4);
    EXPECT_TRUE(drained + rest == whole);
  };
  expect_drained([&](std::string& out, const TextWriter& drain) { write_text(out, "a.spv", report, false, drain); });
  expect_drained([&](std::string& out, const TextWriter& drain) { write_json(out, "a.spv", report, drain); });
  expect_drained([&](std::string& out, const TextWriter& drain) { write_github(out, "a.spv", report, drain); });
}

TEST(Github, AnnotatesTheSourceInOneEscapedLine) {
  std::string out;
  write_github(out, "a.spv", binary_report());
  EXPECT_EQ(out,
            "::error file=light.frag,line=41,col=17,title=a.b.c::100%25 {wrong}%0Aat light.frag:41:17 (a.spv, "
            "instruction 212)%0Ain %25s = OpX %25i%0Anote: %25i is here%0A  at a.spv (instruction 198)%0Anote: so"
            "%0Ahelp: convert it%0Avuid: VUID-1\n");
}

TEST(Sarif, InputMakesNoPlaceholderAndNoLink) {
  std::string out;
  SarifLog(out).add("/a b.spv", report_of({.message = "{0} [a](b)"}));
  EXPECT_NE(out.find(R"x("text":"{{0}} \\[a\\](b)")x"), std::string::npos) << out;
  EXPECT_NE(out.find(R"("uri":"file:///a%20b.spv")"), std::string::npos) << out;
}

TEST(SpecLink, FollowsFromTheCitation) {
  const auto target = [](std::string_view spec, std::string_view vuid = {}) {
    const std::string link = spec_link({.spec = spec, .vuid = vuid});
    return link.substr(link.rfind('/') + 1);
  };
  EXPECT_EQ(target("SPIR-V 2.16.1; SPV_KHR_abort"), "SPIRV.html#_universal_validation_rules");
  EXPECT_EQ(target("SPIR-V 3.3.10"), "SPIRV.html#_image_instructions");
  EXPECT_EQ(target("SPIR-V 2.30"), "SPIRV.html#_specification");
  EXPECT_EQ(target("SPIR-V OpPhi and 2.16.1"), "SPIRV.html#OpPhi");
  EXPECT_EQ(target("TOSA 1.0, FFT2D and RFFT2D"), "tosa_spec_1_0_2.html#_fft2d");
  EXPECT_EQ(target("WGSL 13.3.1.4"), "#interpolation");
  EXPECT_EQ(target("SPIR-V 2.4", "VUID-RuntimeSpirv-x-06429"), "spirvenv.html#VUID-RuntimeSpirv-x-06429");
  EXPECT_EQ(target("irvet's limits"), "");
  EXPECT_TRUE(spec_link({.spec = "SPV_KHR_abort; SPV_NV_x"}).ends_with("/extensions/KHR/SPV_KHR_abort.html"));
}

TEST(AllFormats, LetNoControlCharacterThrough) {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    std::string noise(24, '\0');
    for (char& byte : noise) byte = static_cast<char>(random());
    const Location location{.source = SourcePlace{noise, 1, 1, noise}, .excerpt = {noise, 5, 7}};
    const Report report =
        report_of({.message = noise, .location = location, .notes = {{noise, location}}, .help = noise});
    const Requirements requirements{{{noise, noise, {{noise, location}}}}, {{noise, noise}}, {noise}};
    std::string text;
    write_text(text, noise, report, false);
    write_text(text, noise, requirements, false);
    write_github(text, noise, report);
    write_json(text, noise, report, requirements);
    SarifLog(text).add(noise, report);
    ASSERT_EQ(printable_lines(text), text);
  }
}

}  // namespace
}  // namespace irvet::report
