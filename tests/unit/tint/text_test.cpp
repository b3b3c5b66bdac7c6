#include <gtest/gtest.h>
#include <sys/mman.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

#include "irvet/tint/builder.h"
#include "support.h"
#include "tint/ir/module.h"

namespace irvet::tint {
namespace {

std::vector<std::string> texts_in(std::string_view folder) {
  std::vector<std::string> texts;
  for (const auto& entry : std::filesystem::directory_iterator(std::filesystem::path(IRVET_SOURCE_DIR) / folder))
    if (entry.path().extension() == ".tir")
      texts.push_back((std::ostringstream() << std::ifstream(entry.path()).rdbuf()).str());
  std::sort(texts.begin(), texts.end());
  return texts;
}

TEST(TintText, ExamplesPrintAsTheyAreWritten) {
  const std::vector<std::string> examples = texts_in("examples/tint");
  ASSERT_FALSE(examples.empty());
  for (const std::string& text : examples) EXPECT_EQ(Validator().print(text, Format::Tir).text, text);
}

TEST(TintText, LineEndsAndTabsChangeNothing) {
  for (const std::string& text : texts_in("examples/tint")) {
    for (const std::string& saved : {replaced(text, "\n", "\r\n"), replaced(text, "  ", "\t"), "\xEF\xBB\xBF" + text,
                                     text.substr(0, text.size() - 1)}) {
      EXPECT_EQ(rules_of(check_text(saved)), Rules{});
      EXPECT_EQ(Validator().print(saved, Format::Tir).text, text);
    }
  }
}

TEST(TintText, FloatsKeepTheirValue) {
  for (const std::string number : {"0.0f", "-0.0f", "0.10000000149011611938f", "1.17549435e-38f", "1.40129846e-45f",
                                   "340282346638528859811704183484516925440.0f", "65504.0h"}) {
    const std::string printed = Validator().print(in_function("", "%1:void = print " + number), Format::Tir).text;
    EXPECT_NE(printed.find(" " + number + "\n"), std::string::npos) << printed;
  }
}

/// Changes a byte, or copies, drops or cuts off a piece; a piece is bytes, a word or a line.
std::string mutate(std::string text, const std::string& donor, std::mt19937& random) {
  const auto piece_of = [&](const std::string& from, const char* ends) {
    const std::size_t at = random() % (from.size() + 1);
    const std::size_t first = *ends ? from.find_last_of(ends, at) + 1 : at;
    const std::size_t end = *ends ? from.find_first_of(ends, first) : first + random() % 8;
    return std::pair(first, std::min(end, from.size()) - first);
  };
  const char* ends = std::array{"", " :,<>()\n", " :,<>()\n", "\n", "\n"}[random() % 5];
  const auto [at, length] = piece_of(text, ends);
  const auto [from, count] = piece_of(donor, ends);
  switch (random() % 16) {
    case 0: return text.substr(0, at);
    case 1: return text.replace(at, 1, 1, static_cast<char>(random()));
    case 2:
    case 3: return text.erase(at, length);
    case 4:
    case 5: return text.insert(at, donor, from, count + 1);
    default: return text.replace(at, length, donor, from, count);
  }
}

// Any bytes get a verdict. What can be read prints to a fixed point, and has one verdict as text and in memory.
TEST(TintText, SurvivesMutation) {
  std::vector<std::string> seeds = texts_in("tests/cases/tint");
  for (std::string& example : texts_in("examples/tint")) seeds.push_back(std::move(example));
  std::mt19937 random(5);
  Validator validator;
  int readable = 0;
  int rejected = 0;
  constexpr int kRounds = 20'000;
  for (int round = 0; round < kRounds; ++round) {
    std::string text = seeds[random() % seeds.size()];
    const std::string donor =
        replaced(replaced(random() % 2 ? text : seeds[random() % seeds.size()], "#~ ", ""), "#+ ", "");
    for (auto edits = 1 + random() % 4; edits > 0; --edits) text = mutate(text, donor, random);
    const std::vector<char> exact(text.begin(), text.end());  // no terminator, so a sanitizer sees a read past the end
    const Report report = validator.check({exact.data(), exact.size()}, Format::Tir);
    ASSERT_TRUE(report.valid || !report.diagnostics.empty()) << text;
    rejected += !report.valid;
    validator.requirements(text, Format::Tir);

    const PrintResult printed = validator.print(text, Format::Tir);
    if (!printed.report.valid) continue;
    ++readable;
    ASSERT_EQ(validator.print(printed.text, Format::Tir).text, printed.text) << text;
    if (report.valid) {
      ASSERT_TRUE(validator.check(printed.text, Format::Tir).valid) << text;
    }
    if (const std::optional<Builder> built = Builder::read(text)) {
      ASSERT_EQ(built->check().valid, report.valid) << text;
    }
  }
  EXPECT_GT(readable, kRounds / 10);
  EXPECT_GT(rejected, kRounds / 10);
}

TEST(TintText, IndependentFaultsGiveOneErrorEach) {
  const Report report = check_text(in_function("", R"(
    %a:i32 = add 1i, 1u
    %b:vec2<void> = construct
    %c:i32 = access %b, 0u
    %d:i32 = mul %gone, %gone
    %e:i32 = sine %d
    %g:i32 = add %a, %e
    %h:u32 = let %g)"));
  EXPECT_EQ(rules_of(report), (Rules{"tint.overload.operands", "tint.type.element", "tint.value.undefined",
                                     "tint.text.unknown-instruction", "tint.let.type"}));
  EXPECT_EQ(report.diagnostics[3].help, "did you mean 'sin'?");
}

TEST(TintText, IgnoredRuleHidesNoOther) {
  const std::string text = in_function("%p:ptr<function, i32, read>", "%1:u32 = load %p");
  EXPECT_EQ(rules_of(check_text(text)), Rules{"tint.type.pointer-access"});
  EXPECT_EQ(rules_of(check_text(text, {.ignore = {"tint.type"}})), Rules{"tint.memory.value-type"});
}

// ---- Logs

std::string dump(std::string_view title, std::string_view module) {
  const std::string rule(57, '=');
  return rule + "\n== IR dump " + std::string(title) + ":\n" + rule + "\n" + std::string(module);
}

TEST(TintLog, NamesThePassThatBrokeTheModule) {
  const std::string good = in_function("", "%x:i32 = let 1i");
  const std::string bad = in_function("", "%x:i32 = let 1u");
  const Report report =
      check_text("warning: unused variable\n" + dump("before core.First", good) + dump("before core.Second", good) +
                 "; SPIR-V\n%f = OpFunction\n" + dump("before core.Third", bad) + dump("before core.Fourth", bad));
  ASSERT_EQ(rules_of(report), (Rules{"tint.log.first-broken", "tint.let.type", "tint.let.type"}));
  EXPECT_EQ(report.diagnostics[0].message,
            "the IR first becomes invalid after the pass core.Second, in the dump 'before core.Third'");
  EXPECT_EQ(report.diagnostics[1].location.line, 27U);
  EXPECT_EQ(report.diagnostics[2].notes[0].message, "in the dump 'before core.Fourth'");

  const auto summary = [](const std::string& log) { return check_text(log).diagnostics[0].message; };
  EXPECT_NE(summary(dump("before A", good) + dump("after B", bad)).find("after the pass B"), std::string::npos);
  EXPECT_NE(summary(dump("before A", bad)).find("in the first dump"), std::string::npos);
  EXPECT_EQ(
      rules_of(check_text(replaced(dump("before A", good) + "void f() {\n}\n" + dump("after A", good), "\n", "\r\n"))),
      Rules{});
}

// ---- The minimum target

TEST(TintRequirements, AreEnoughAndAllNeeded) {
  const std::string text = R"($B1: {  # root
  %width:u32 = override 64u
  %half:ptr<private, f16, read_write> = var undef
  %tile:ptr<workgroup, array<vec3<f32>, %width>, read_write> = var undef
  %idle:ptr<workgroup, u32, read_write> = var undef
  %bytes:ptr<storage, buffer<6>, read> = var undef @binding_point(0, 0)
}
%main = @compute @workgroup_size(%width, 2u, 1u) func():void {
  $B2: {
    undef = phony %tile
    ret
  }
})";
  const Requirements least = Validator().requirements(text, Format::Tir).requirements;
  EXPECT_EQ(least.flags, (std::vector<std::string>{"--allow", "16bit-floats", "--allow", "buffer-types", "--allow",
                                                   "overrides", "--allow", "phony-instructions"}));
  EXPECT_EQ(least.needs[0].reasons[0].location.line, 3U);
  ASSERT_EQ(least.entry_points.size(), 1U);
  EXPECT_EQ(least.entry_points[0].workgroup_size, (std::vector<std::uint32_t>{64, 2, 1}));
  EXPECT_EQ(least.entry_points[0].shared_memory_bytes, 1024U);
  for (std::size_t left_out = 0; left_out <= least.needs.size(); ++left_out) {
    Options options{.tint = {{}}};
    for (std::size_t i = 0; i < least.needs.size(); ++i)
      ASSERT_TRUE(i == left_out || options.tint.allow.add_named(least.needs[i].value));
    EXPECT_EQ(check_text(text, options).valid, left_out == least.needs.size());
  }
  EXPECT_EQ(Validator().requirements(in_function("", ""), Format::Tir).requirements.flags,
            (std::vector<std::string>{"--allow", "none"}));
}

// ---- Size

TEST(TintSize, MillionInstructions) { EXPECT_TRUE(check_text(in_function("", repeat("discard\n", 1'000'000))).valid); }

TEST(TintSize, DeepBlocks) {
  constexpr std::size_t kDepth = 100'000;
  EXPECT_TRUE(
      check_text(in_function("", repeat("loop [b: $B2] {\n$B2: {\n", kDepth) + repeat("exit_loop\n}\n}\n", kDepth)))
          .valid);
}

TEST(TintSize, DeepCalls) {
  std::string text = "%f0 = @vertex func():vec4<f32> [@position] {\n$B1: {\n%1:void = call %f1\nunreachable\n}\n}\n";
  constexpr int kDepth = 100'000;
  for (int i = 1; i <= kDepth; ++i) {
    const std::string body =
        i == kDepth ? "discard" : "%" + std::to_string(i + 1) + ":void = call %f" + std::to_string(i + 1);
    text += "%f" + std::to_string(i) + in_function("", body).substr(2);
  }
  EXPECT_EQ(rules_of(check_text(text)), Rules{"tint.stage.indirect"});
}

TEST(TintSize, DeepTypes) {
  const auto faults_at = [](std::size_t depth) {
    return rules_of(check_text(in_function("%p:" + repeat("array<", depth) + "f32" + repeat(", 1>", depth), "")));
  };
  EXPECT_EQ(faults_at(255), Rules{});
  EXPECT_EQ(faults_at(256), Rules{"tint.type.depth"});
  EXPECT_EQ(faults_at(100'000), Rules{"tint.limit.nesting"});
  EXPECT_EQ(rules_of(check_text(in_function("", "%1:f32 = let " + repeat("vec2<f32>(", 100'000)))),
            Rules{"tint.limit.nesting"});
}

TEST(TintSize, InterfaceThatDoublesAtEachLevel) {
  std::string text = "S0 = struct {\na:f32\n}\n";
  for (int i = 1; i <= 60; ++i) {
    const std::string inner = "S" + std::to_string(i - 1);
    text.append("S")
        .append(std::to_string(i))
        .append(" = struct {\na:")
        .append(inner)
        .append("\nb:")
        .append(inner)
        .append("\n}\n");
  }
  text += "%main = @fragment func(%in:S60 [@location(0)]):void {\n$B1: {\nret\n}\n}\n";
  EXPECT_EQ(rules_of(check_text(text, {.tint = {{TintFeature::LocationForNumericComposites}}})),
            Rules{"tint.limit.interface"});
}

TEST(TintSize, TextBeyondTheLimit) {
  constexpr std::size_t kSize = kMaxTextBytes + 1;
  void* const pages = mmap(nullptr, kSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  ASSERT_NE(pages, MAP_FAILED);
  std::fill_n(static_cast<char*>(pages), 1 << 16, '\n');
  EXPECT_EQ(rules_of(check_text({static_cast<const char*>(pages), kSize})), Rules{"tint.limit.size"});
  munmap(pages, kSize);
}

}  // namespace
}  // namespace irvet::tint
