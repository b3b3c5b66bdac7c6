// The code that stands in for a compiler's or a library's own gives the same results.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "base/bytes.h"
#include "base/parse_number.h"
#include "base/soft_int128.h"

namespace irvet {
namespace {

#if IRVET_HAS_INT128
TEST(SoftInt128, AgreesWithTheCompiler) {
  std::mt19937_64 random(1);
  const auto any = [&] { return static_cast<std::int64_t>(random()) >> random() % 64; };
  const auto same = [](SoftInt128 soft, Int128 hard) {
    return std::uint64_t(soft) == std::uint64_t(hard) && std::int64_t(soft >> 64) == std::int64_t(hard >> 64);
  };
  for (int round = 0; round < 5000; ++round) {
    const std::int64_t a = any(), b = any() / 4, c = any() | 1;
    const int shift = static_cast<int>(random() % 128);
    const SoftInt128 soft = SoftInt128(a) * b;
    const Int128 hard = Int128{a} * b;
    ASSERT_TRUE(same(soft, hard) && same(soft + c, hard + c) && same(soft - c, hard - c)) << round;
    ASSERT_TRUE(same(soft / c, hard / c) && same(soft % c, hard % c)) << round;
    ASSERT_TRUE(same(soft << shift, hard << shift) && same(soft >> shift, hard >> shift)) << round;
    ASSERT_EQ(soft < c, hard < c) << round;
    ASSERT_EQ(describe(SoftInt128(a)), std::to_string(a));
  }
}
#endif

TEST(Bytes, CountsLikeStdCount) {
  for (const std::size_t size : {0, 1, 63, 64, 65, 4031, 4032, 4033, 20'000}) {
    std::string text(size, '\n');
    EXPECT_EQ(count_bytes(text, '\n'), size);
    for (std::size_t at = 0; at < size; at += 3) text[at] = 'a';
    EXPECT_EQ(count_bytes(text, '\n'), std::ranges::count(text, '\n'));
  }
}

TEST(ParseChars, AgreesWithFromChars) {
  for (const std::string_view text :
       {"1.5x", "-0", "+1", ".5", "1e", "1e39", "1e-50", "inf", "0x10", "", "3.4028235e38"}) {
    const char* const first = std::to_address(text.begin());
    float ours = 0;
    float theirs = 0;
    const auto result = parse_chars(first, first + text.size(), ours);
    EXPECT_EQ(result, std::from_chars(first, first + text.size(), theirs)) << text;
    EXPECT_TRUE(result.ec != std::errc() || ours == theirs) << text;
  }
}

}  // namespace
}  // namespace irvet
