#include "base/json.h"

#include <gtest/gtest.h>

namespace irvet {
namespace {

std::size_t error_line(std::string_view text) {
  const JsonDocument document(text);
  return document.error() ? document.error()->line : 0;
}

TEST(Json, ReadsMembers) {
  const JsonDocument document("\xEF\xBB\xBF{\"a\": \"b\\u0000c\",\r\n\"n\": [18446744073709551615, {}, -1.5, true]}");
  const JsonValue& root = document.root();
  EXPECT_EQ(root["a"].string, std::string_view("b\0c", 3));
  ASSERT_EQ(root["n"].items.size(), 4);
  EXPECT_EQ(root["n"].items[0].integer, UINT64_MAX);
  EXPECT_EQ(root["n"].items[2].number, -1.5);
  EXPECT_TRUE(root["n"].items[3].boolean);
  EXPECT_EQ(root["z"]["y"].kind, JsonValue::Kind::Null);
}

TEST(Json, ErrorsHaveALine) {
  EXPECT_EQ(error_line("{\n\"a\": 1,\n}"), 3);
  EXPECT_EQ(error_line(""), 1);
  EXPECT_EQ(error_line({"{}\n\0x", 5}), 2);
}

TEST(Json, DeepNestingUsesNoStack) {
  constexpr std::size_t kDepth = 1'000'000;
  EXPECT_EQ(error_line(std::string(kDepth, '[') + std::string(kDepth, ']')), 0);
}

TEST(Json, WritesPrintableAscii) {
  std::string out;
  JsonWriter(out).open('[').string("\x7F\n\xC3\xA9\xF0\x9F\x98\x80\xE2\x80").string({}).close(']');
  EXPECT_EQ(out, R"(["\u007F\n\u00E9\uD83D\uDE00\uFFFD\uFFFD",""])");
}

}  // namespace
}  // namespace irvet
