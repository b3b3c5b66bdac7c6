#include "base/json.h"

#include <gtest/gtest.h>

namespace irvet {
namespace {

std::size_t error_line(std::string_view text) {
  JsonDocument document;
  const std::optional<JsonError> error = parse_json(text, document);
  return error ? error->line : 0;
}

TEST(Json, ReadsMembers) {
  JsonDocument document;
  ASSERT_FALSE(parse_json("\xEF\xBB\xBF{\"a\": \"b\\u0000c\",\r\n\"n\": 18446744073709551615}", document));
  EXPECT_EQ(string_of(*find_member(document, "a")), std::string_view("b\0c", 3));
  EXPECT_EQ(find_member(document, "n")->GetUint64(), UINT64_MAX);
  EXPECT_EQ(find_member(document, "z"), nullptr);
  EXPECT_EQ(find_member(*find_member(document, "a"), "a"), nullptr);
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
