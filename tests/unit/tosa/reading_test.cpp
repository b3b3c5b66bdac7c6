#include <cmath>
#include <random>
#include <set>

#include "helpers.h"
#include "tosa/read/hex.h"
#include "tosa/read/reading.h"

namespace irvet::tosa {
namespace {

/// All that the rules can see of a model, as text.
std::string dump(std::string_view bytes, Format format, std::set<OpCode>& codes) {
  Graph graph;
  EXPECT_TRUE(read_graph(bytes, format, graph));
  std::string text;
  for (Id id = 0; id < graph.op_count(); ++id) {
    const Op op = graph.op(id);
    if (!is_tosa(op.code())) continue;
    codes.insert(op.code());
    text += outline(op);
    for (const AttributeParameter& parameter : operator_of(op.code()).attributes) {
      const Attribute* const attribute = op.attribute(parameter.key);
      using enum Attribute::Kind;
      if (!attribute) continue;
      if (attribute->kind == Integer || attribute->kind == Float)
        text += formatv(" {} {}", attribute->number().integer, attribute->number().real);
      if (attribute->kind == Integers) text += describe(Sizes{attribute->integers()});
      if ((attribute->kind == String || attribute->kind == Keyword) && attribute->text() != "PROPAGATE")
        text += attribute->text();
      if (attribute->kind == Type) text += describe(*attribute->type);
      if (attribute->kind == Elements) text += formatv(" {}", Numbers(*attribute->constant()).next().integer);
    }
    text += '\n';
  }
  return text;
}

TEST(Bytecode, GivesTheGraphOfItsTextForEveryOperator) {
  std::set<OpCode> codes;
  const std::string from_bytecode = dump(read_hex_case("every_operator.mlirbc.hex"), Format::Mlirbc, codes);
  EXPECT_EQ(codes.size(), 94U);
  EXPECT_EQ(from_bytecode, dump(read_case("every_operator.mlir"), Format::Mlir, codes));
}

TEST(Bytecode, NamesTheOperatorItsPositionAndItsSource) {
  std::string bytes = read_hex_case("constants.mlirbc.hex");
  bytes[bytes.find(std::string("\2\0\0\0\3\0\0\0", 8))] = 0;
  const Report report = check(bytes, Format::Mlirbc);
  ASSERT_EQ(rules_of(report), Names{"tosa.arithmetic.zero-divisor"});
  const Diagnostic& error = report.diagnostics[0];
  EXPECT_TRUE(error.location.offset);
  EXPECT_EQ(error.location.source.value().file, "net.py");
  EXPECT_EQ(error.location.source.value().line, 12U);
  EXPECT_EQ(error.notes.at(0).message,
            "operation 3 of 'main', from 'halve', is tosa.intdiv : (tensor<2xi32>, tensor<2xi32>) -> (tensor<2xi32>)");
}

TEST(HexDigits, EndAtTheFirstOtherByteWhereverItIs) {
  std::string text = repeated("0123456789abcdefABCDEF", 30);
  const char* const end = text.data() + text.size();
  EXPECT_EQ(skip_hex_digits(text.data(), end), end);
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char digit = text[at];
    for (int byte = 0; byte < 256; byte += at < 300 && at % 37 != 0 ? 51 : 1) {
      text[at] = static_cast<char>(byte);
      ASSERT_EQ(skip_hex_digits(text.data(), end), std::isxdigit(byte) ? end : &text[at]) << at << ' ' << byte;
    }
    text[at] = digit;
  }
}

TEST(HexDigits, EndAtTheFirstOtherByteOfAStringThatIsPrefetched) {
  std::string text((std::size_t{1} << 20) + 1000, 'c');
  const char* const end = text.data() + text.size();
  EXPECT_EQ(skip_hex_digits(text.data(), end), end);
  for (std::ptrdiff_t at = std::ssize(text) - 1; at >= 0; at -= 16'381) {
    *(text.begin() + at) = 'g';
    ASSERT_EQ(skip_hex_digits(text.data(), end) - text.data(), at);
  }
}

TEST(Numbers, AreReadAsTheirFormatsHaveThem) {
  const auto real = [](Scalar scalar, std::uint64_t bits) { return number_from_bits(element_of(scalar), bits).real; };
  EXPECT_EQ(real(Scalar::F16, 0xFBFF), -65504);
  EXPECT_EQ(real(Scalar::F16, 1), std::ldexp(1, -24));
  EXPECT_EQ(real(Scalar::Bf16, 0x3FC0), 1.5);
  EXPECT_EQ(real(Scalar::Fp8E4M3, 0x7E), 448);
  EXPECT_TRUE(std::isnan(real(Scalar::Fp8E4M3, 0x7F)));
  EXPECT_TRUE(std::isinf(real(Scalar::Fp8E5M2, 0x7C)));
  EXPECT_EQ(real(Scalar::Fp4E2M1, 7), 6);
  EXPECT_EQ(number_from_bits(element_of(Scalar::I4), 0xF).integer, -1);
  EXPECT_EQ(number_from_literal(element_of(Scalar::F32), "0.1").real, 0.1F);
  EXPECT_TRUE(std::isinf(number_from_literal(element_of(Scalar::F16), "65520.0").real));
}

std::optional<SourcePlace> source_of(const std::string& location) {
  const Report report =
      check("%0 = tosa.abs : () -> tensor<i32> loc(" + location +
            ")\n#file = loc(\"a.py\":3:4)\n#both = loc(fused[#unknown, #file])\n#unknown = loc(unknown)");
  EXPECT_EQ(rules_of(report), Names{"tosa.signature.count"});
  return report.diagnostics.at(0).location.source;
}

TEST(Text, LocationsBecomeSources) {
  EXPECT_FALSE(source_of("unknown"));
  EXPECT_EQ(source_of(R"("dense\2F1")").value().file, "dense/1");
  for (const char* location : {"#file", "#both", R"("layer"(#file))", R"(callsite(#file at "b.py":1:1))",
                               R"(fused<"pass">["a.py":3:4 to :9])"}) {
    const SourcePlace source = source_of(location).value();
    EXPECT_EQ(formatv("{}:{}:{}", source.file, source.line, source.column), "a.py:3:4") << location;
  }
}

TEST(Text, OtherLineEndsChangeNothing) {
  std::string text = "\xEF\xBB\xBF";
  for (const char c : read_case("other_dialects.mlir"))
    text += c == '\n' ? "\r\n" : c == ' ' ? "\t" : std::string(1, c);
  text.resize(text.size() - 2);
  const Report report = check(text);
  ASSERT_EQ(rules_of(report), Names{"tosa.read.unchecked"});
  EXPECT_TRUE(report.diagnostics[0].message.ends_with("tensor, linalg, arith and scf"));
}

TEST(Text, LimitsAreEnforced) {
  for (const std::string& text :
       {repeated("module {", 100000), "#a = " + repeated("[", 100000), "#a = " + repeated("{a = ", 100000),
        "!t = " + repeated("(", 100000), "!t = " + repeated("tensor<", 100000), repeated("a.b {", 100000),
        "#a = dense<" + repeated("[", 100000), "!t = tensor<" + repeated("1x", 257) + "i8>"})
    EXPECT_EQ(check(text).diagnostics.at(0).rule, "tosa.read.limit") << text.substr(0, 20);
}

TEST(Rules, ReadNoFurtherThanAShapeGoesWhenOthersAreIgnored) {
  Options options = everything();
  options.ignore = {"tosa.layout", "tosa.slice.output-shape"};
  const Report report = Validator(options).check(R"(func.func @f(%a: tensor<2x2xi8>) {
    %short = tosa.const_shape {values = dense<4> : tensor<1xindex>} : () -> !tosa.shape<1>
    %long = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
    tosa.slice %a, %short, %long : (tensor<2x2xi8>, !tosa.shape<1>, !tosa.shape<2>) -> tensor<1x1xi8>
    tosa.reshape %a, %short : (tensor<2x2xi8>, !tosa.shape<1>) -> tensor<4x1xi8>
    return })",
                                                 Format::Mlir);
  EXPECT_EQ(rules_of(report), Names{});
}

TEST(Readers, GiveAVerdictOnAnyDamage) {
  const std::pair<std::string, Format> seeds[] = {
      {read_case("every_operator.mlir"), Format::Mlir},
      {read_case("other_dialects.mlir"), Format::Mlir},
      {read_hex_case("every_operator.mlirbc.hex"), Format::Mlirbc},
      {read_hex_case("constants.mlirbc.hex"), Format::Mlirbc},
      {read_hex_case("names.tosa.hex"), Format::Tosa},
  };
  std::mt19937 random(1);
  Validator validator(everything());
  for (const auto& [seed, format] : seeds) {
    int refused = 0;
    for (int round = 0; round < 400; ++round) {
      // Exactly as long as the input, so that a sanitizer sees any read past its end.
      std::vector<char> bytes(seed.begin(), seed.end() - (round % 8 == 0 ? random() % seed.size() : 0));
      for (std::size_t left = 1 + random() % 3; left > 0; --left)
        bytes[random() % bytes.size()] = random() % 2 ? static_cast<char>(random()) : seed[random() % seed.size()];
      const Report report = validator.check({bytes.data(), bytes.size()}, format);
      ASSERT_TRUE(report.valid || !report.diagnostics.empty());
      refused += !report.valid;
    }
    EXPECT_GT(refused, 120);
  }
}

}  // namespace
}  // namespace irvet::tosa
