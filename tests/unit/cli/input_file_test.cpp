#include "cli/batch/input_file.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>

namespace irvet::cli {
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

  static constexpr std::size_t kSize = 3 * InputFile::kMaxReadBytes;
  InputPath input_{testing::TempDir() + "irvet-" + std::to_string(getpid()) + ".mlir"};
  ReadingTools tools_;
  volatile char last_byte_ = 0;
};

TEST_F(MappedFile, IsReadWhole) {
  EXPECT_EQ(rule_when_cut_to(kSize), "");
  EXPECT_TRUE(last_byte_ == ' ');
}

TEST_F(MappedFile, MayLoseItsPagesMoreThanOnce) {
  EXPECT_EQ(rule_when_cut_to(2 * InputFile::kMaxReadBytes), "io.file.changed");
  EXPECT_EQ(rule_when_cut_to(0), "io.file.changed");
}

TEST_F(MappedFile, MayShrinkWithinItsLastPage) { EXPECT_EQ(rule_when_cut_to(kSize - 1), "io.file.changed"); }

}  // namespace
}  // namespace irvet::cli
