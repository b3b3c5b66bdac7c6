// The assembler, the disassembler, and the places that they give to findings.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

#include "irvet/validator.h"
#include "spirv/read/assembler.h"

namespace irvet::spirv {
namespace {

using Words = std::vector<Word>;

/// Empty if `text` has errors.
Words assembled(const std::string& text) {
  const Options options;
  Sink sink(options);
  Assembly assembly;
  return assemble(text, assembly, sink) ? assembly.words : Words();
}

std::string bytes_of(const Words& words) { return {reinterpret_cast<const char*>(words.data()), words.size() * 4}; }
std::string printed(const Words& words) { return Validator().print(bytes_of(words)).text; }
Report check_binary(const std::string& text) { return Validator().check(bytes_of(assembled(text))); }

std::string marked(const Location& location) {
  return location.excerpt.text.substr(location.excerpt.mark_begin, location.excerpt.mark_length);
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

std::vector<std::string> case_texts() {
  std::vector<std::string> texts;
  for (const auto& entry : std::filesystem::directory_iterator(IRVET_SOURCE_DIR "/tests/cases/spirv"))
    if (entry.path().extension() == ".spvasm")
      texts.push_back((std::ostringstream() << std::ifstream(entry.path()).rdbuf()).str());
  std::sort(texts.begin(), texts.end());
  return texts;
}

/// A module with `debug` among its strings, and a faulty instruction after `before` in its function.
std::string faulty_module(const std::string& debug, const std::string& declarations, const std::string& before) {
  return "OpCapability Shader OpCapability Linkage\n"
         "%d = OpExtInstImport \"NonSemantic.Shader.DebugInfo.100\" OpMemoryModel Logical GLSL450\n" +
         debug +
         " OpName %sum \"sum\" %void = OpTypeVoid %fn = OpTypeFunction %void\n"
         "%float = OpTypeFloat 32 %uint = OpTypeInt 32 0 %half = OpConstant %float 0.5 %two = OpConstant %uint 2\n" +
         declarations + " %main = OpFunction %void None %fn %entry = OpLabel " + before +
         "\n%sum = OpFAdd %float %half %two\nOpReturn OpFunctionEnd";
}

TEST(SpirvAssembler, EncodesLiterals) {
  const struct {
    std::string type;
    std::string literal;
    Words words;  // none if it is refused
  } rows[] = {
      {"Int 16 1", "-2", {0xFFFFFFFE}},
      {"Int 16 1", "0x8000", {0xFFFF8000}},
      {"Int 16 1", "32768", {}},
      {"Int 8 0", "0377", {0xFF}},
      {"Int 8 0", "-0", {}},
      {"Int 48 1", "-1", {0xFFFFFFFF, 0xFFFFFFFF}},
      {"Int 64 0", "0x100000002", {2, 1}},
      {"Int 64 0", "18446744073709551616", {}},
      {"Int 128 0", "1", {}},
      {"Float 32", "-0", {0x80000000}},
      {"Float 32", "0.1", {0x3DCCCCCD}},
      {"Float 32", "1e-45", {1}},
      {"Float 32", "1e-5000", {0}},
      {"Float 32", "0x1p128", {0x7F800000}},
      {"Float 32", "-0x1.8p+128", {0xFFC00000}},
      {"Float 32", "inf", {}},
      {"Float 32", "0x1.8", {}},
      {"Float 64", "0x1.0000000000001p0", {1, 0x3FF00000}},
      {"Float 16", "0.3", {0x34CC}},  // towards zero
      {"Float 16", "65536", {}},
      {"Float 16 BFloat16KHR", "-1.5", {0xBFC0}},
      {"Float 8 Float8E4M3EXT", "448", {0x7E}},
      {"Float 8 Float8E5M2EXT", "0x1p16", {0x7C}},
      {"Float 4 Float4E2M1EXT", "-6", {0xF}},
      {"Float 8 Float8UnsignedE8M0EXT", "0.5", {126}},
      {"Float 8 MXInt8EXT", "-0.5", {0xE0}},
  };
  for (const auto& [type, literal, expected] : rows) {
    const std::string declaration = "%t = OpType" + type;
    const Words words = assembled(formatv("{} %c = OpConstant %t {}", declaration, literal));
    const std::size_t first = std::min(words.size(), assembled(declaration).size() + 3);
    EXPECT_EQ(Words(words.begin() + static_cast<std::ptrdiff_t>(first), words.end()), expected)
        << type << " " << literal;
  }
}

TEST(SpirvAssembler, OrdersTheParametersOfAMaskByBit) {
  const Words words = assembled("OpStore %p %v MakePointerAvailable|Aligned 4 %scope");
  EXPECT_EQ(Words(words.begin() + kHeaderWords, words.end()), (Words{0x6003E, 1, 2, 0xA, 4, 3}));
}

TEST(SpirvAssembler, TakesAliasesAndAnyLineEnds) {
  EXPECT_EQ(assembled("; note\r\n\tOpDecorateStringGOOGLE %7\r\n HlslSemanticGOOGLE \"a;b\";note"),
            assembled("OpDecorateString %name UserSemantic \"a\\;b\"\n"));
}

TEST(SpirvAssembler, TakesTheVersionFromTheLeadingComments) {
  EXPECT_EQ(assembled("; SPIR-V\r\n; Version: 1.3\r\nOpNop").at(1), 0x10300);
  EXPECT_EQ(assembled("OpNop\n; Version: 1.3\nOpNop").at(1), 0x10600);
  EXPECT_EQ(assembled("; not ; Version: 1.3\nOpNop").at(1), 0x10600);
}

TEST(SpirvAssembler, RefusesAnInstructionOverTheWordLimit) {
  EXPECT_FALSE(assembled("%s = OpTypeStruct" + repeated(" %a", 65533)).empty());
  const Report report = Validator().check("%s = OpTypeStruct" + repeated(" %a", 65534), Format::Spvasm);
  EXPECT_EQ(report.diagnostics.at(0).rule, "spirv.assembly.size");
}

TEST(SpirvAssembler, GivesAVerdictOnAnyText) {
  std::mt19937 random(1);
  Validator validator;
  constexpr std::string_view kCharacters("%!\"\\;=|(), \n-0.p\xFF\0", 18);
  for (const std::string& original : case_texts()) {
    for (int round = 0; round < 10; ++round) {
      std::string text = original.substr(0, original.size() - random() % original.size() / 4);
      for (int i = 0; i < 3; ++i) text[random() % text.size()] = kCharacters[random() % kCharacters.size()];
      const Report report = validator.check(text, Format::Spvasm);
      EXPECT_TRUE(report.valid || !report.diagnostics.empty()) << text;
    }
  }
}

TEST(SpirvDisassembler, EachCaseAssemblesToItselfAgain) {
  for (const std::string& text : case_texts()) {
    const Words words = assembled(text);
    ASSERT_FALSE(words.empty()) << text;
    EXPECT_EQ(assembled(printed(words)), words) << text;
  }
}

TEST(SpirvDisassembler, AnyBitsOfANumberSurvive) {
  std::mt19937 random(2);
  for (const std::string type :
       {"Int 8 1", "Int 64 1", "Int 96 0", "Float 16", "Float 32", "Float 64", "Float 16 BFloat16KHR",
        "Float 8 Float8E4M3EXT", "Float 6 Float6E2M3EXT", "Float 8 MXInt8EXT", "Float 8 Float8UnsignedE8M0EXT"}) {
    std::string text = "%t = OpType" + type;
    for (int i = 0; i < 500; ++i) {
      text += formatv(" %c{} = OpConstant %t !{}", i, (random() | (i % 4 == 0 ? 0x7FF00000 : 0)) >> (i % 3 * 12));
      if (type.find("64") != std::string::npos) text += formatv(" !{}", random());
    }
    const Words words = assembled(text);
    EXPECT_EQ(assembled(printed(words)), words) << type;
  }
}

TEST(SpirvDisassembler, SpellsSmallFloatsAsSpirvAsReadsThem) {
  const auto spelled = [](const std::string& type, int bits) {
    const std::string text = printed(assembled(formatv("%t = OpTypeFloat {} %c = OpConstant %t !{}", type, bits)));
    return text.substr(text.rfind(' ') + 1);
  };
  EXPECT_EQ(spelled("8 Float8E4M3EXT", 0x79), "0x1.2p+8\n");
  EXPECT_EQ(spelled("8 Float8E4M3EXT", 0x83), "-0x1.8p-8\n");
  EXPECT_EQ(spelled("6 Float6E2M3EXT", 0x19), "0x1.2p+2\n");
  EXPECT_EQ(spelled("6 Float6E2M3EXT", 0x01), "0.125\n");
  EXPECT_EQ(spelled("8 Float8UnsignedE8M0EXT", 0xFF), "!0xff\n");
}

TEST(SpirvDisassembler, AColourCodeInAStringSurvives) {
  const std::string text = printed(assembled("%s = OpString \"\x1b[31mred\""));
  EXPECT_NE(Validator().print(text, Format::Spvasm).text.find("31mred"), std::string::npos);
}

TEST(SpirvDisassembler, NamesIdsReadablyAndApart) {
  const Words words = assembled(R"x(
      OpName %a "x" OpName %b "x" OpName %c "7" OpName %d "light.färbe(vf3;" OpDecorate %e BuiltIn Position
      %float = OpTypeFloat 32 %vector = OpTypeVector %float 3 %pointer = OpTypePointer Input %vector
      %less = OpConstant %float -1.5 %all = OpConstantComposite %vector %a %b %c %d %e %less)x");
  const std::string text = printed(words);
  EXPECT_NE(text.find("%ptr_Input_v3float = OpTypePointer Input %v3float\n"), std::string::npos) << text;
  EXPECT_NE(text.find("%10 = OpConstantComposite %v3float %x_id1 %x_id2 %3 %light_f__rbe %Position %float_n1_5\n"),
            std::string::npos)
      << text;
  EXPECT_EQ(assembled(text), words);
}

TEST(SpirvDisassembler, KeepsBytesAfterTheEndOfAString) {
  const Words words = assembled("OpName %a !0x61006162");
  EXPECT_EQ(assembled(printed(words)), words);
}

TEST(SpirvDisassembler, ReportsOnlyDamage) {
  Words words = assembled(faulty_module("", "", "%x = OpCopyObject %float %missing"));
  EXPECT_TRUE(Validator().print(bytes_of(words)).report.diagnostics.empty());
  words.push_back(0x20011);
  EXPECT_FALSE(Validator().print(bytes_of(words)).report.valid);
}

TEST(SpirvLocator, PlacesAFindingInText) {
  const Location location = Validator().check(faulty_module("", "", ""), Format::Spvasm).diagnostics.at(0).location;
  EXPECT_EQ(location.line, 6);
  EXPECT_EQ(location.column, 28);
  EXPECT_EQ(location.instruction, 14);
  EXPECT_EQ(marked(location), "%two");
  EXPECT_FALSE(location.offset);
}

TEST(SpirvLocator, ShowsTheInstructionOfABinary) {
  const Location location = check_binary(faulty_module("", "", "")).diagnostics.at(0).location;
  EXPECT_EQ(location.excerpt.text, "%sum = OpFAdd %float %float_0_5 %uint_2");
  EXPECT_EQ(marked(location), "%uint_2");
  EXPECT_EQ(location.instruction, 14);
  EXPECT_FALSE(location.source);
}

TEST(SpirvLocator, CutsALongInstructionDownToItsFault) {
  const std::string members = repeated(" %float", 30000);
  const Report report = check_binary(faulty_module("", "%s = OpTypeStruct" + members + " %two" + members, ""));
  const Location& location = report.diagnostics.at(0).location;
  EXPECT_EQ(marked(location), "%uint_2");
  EXPECT_NE(location.excerpt.text.find("OpTypeStruct ... %float"), std::string::npos);
  EXPECT_TRUE(location.excerpt.text.ends_with("%float ..."));
  EXPECT_LT(location.excerpt.text.size(), 500);
}

TEST(SpirvLocator, FollowsOpLineIntoTheEmbeddedSource) {
  const std::string debug =
      "%file = OpString \"a.frag\" OpSource GLSL 450 %file \"// preamble\n#line 1\nfirst\r\nsec\" OpSourceContinued "
      "\"ond\r\n\"";
  const SourcePlace place = check_binary(faulty_module(debug, "", "OpLine %file 2 5"))
                                .diagnostics.at(0)
                                .location.source.value_or(SourcePlace());
  EXPECT_EQ(place.file, "a.frag");
  EXPECT_EQ(place.line, 2);
  EXPECT_EQ(place.column, 5);
  EXPECT_EQ(place.text, "second");
  for (const std::string end : {"OpNoLine", "OpBranch %next %next = OpLabel"})
    EXPECT_FALSE(check_binary(faulty_module(debug, "", "OpLine %file 2 5 " + end)).diagnostics.at(0).location.source);
}

TEST(SpirvLocator, FollowsDebugLineIntoTheEmbeddedSource) {
  const std::string text = faulty_module(
      "%file = OpString \"a.hlsl\" %start = OpString \"first\nsec\" %rest = OpString \"ond\"",
      "%source = OpExtInst %void %d DebugSource %file %start %more = OpExtInst %void %d DebugSourceContinued %rest",
      "%line = OpExtInst %void %d DebugLine %source %two %two %two %two");
  const SourcePlace place =
      Validator().check(text, Format::Spvasm).diagnostics.at(0).location.source.value_or(SourcePlace());
  EXPECT_EQ(place.file, "a.hlsl");
  EXPECT_EQ(place.line, 2);
  EXPECT_EQ(place.text, "second");
}

TEST(Suggestions, AreSoughtForTheFirstErrorsOnly) {
  const Report report = Validator().check(repeated("OpCapabilty Shader\n", 50), Format::Spvasm);
  ASSERT_EQ(report.diagnostics.size(), 50);
  EXPECT_EQ(report.diagnostics.front().help, "did you mean OpCapability?");
  EXPECT_EQ(report.diagnostics.back().help, "");
}

}  // namespace
}  // namespace irvet::spirv
