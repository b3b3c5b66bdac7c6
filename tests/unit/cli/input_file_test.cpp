#include "cli/batch/input_file.h"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>
#include <thread>

namespace irvet::cli {
namespace {

class LargeFile : public testing::Test {
 protected:
  LargeFile() { std::ofstream(input_.path) << content_; }
  ~LargeFile() override { unlink(input_.path.c_str()); }

  const std::string content_ = std::string(3 * InputFile::kMaxReadBytes, ' ');
  InputPath input_{testing::TempDir() + "irvet-" + std::to_string(getpid()) + ".mlir"};
  ReadingTools tools_;
};

TEST_F(LargeFile, KeepsItsBytesWhileAnotherWriterTruncatesIt) {
  std::jthread writer;
  {
    const InputFile file(input_, {}, tools_);
    writer = std::jthread([&] { EXPECT_EQ(truncate(input_.path.c_str(), 0), 0); });
    std::this_thread::sleep_for(std::chrono::milliseconds(50));  // lets the writer go first, if it can
    EXPECT_TRUE(file.bytes() == content_);
  }
  writer.join();
  EXPECT_EQ(InputFile(input_, {}, tools_).bytes(), "");
}

TEST_F(LargeFile, KeepsItsBytesIfItIsAlreadyOpenForWriting) {
  os::Descriptor writer;
  writer.reset(open(input_.path.c_str(), O_WRONLY));
  const InputFile file(input_, {}, tools_);
  ASSERT_EQ(pwrite(writer.number(), "changed", 7, InputFile::kMaxReadBytes), 7);
  ASSERT_EQ(ftruncate(writer.number(), 2 * InputFile::kMaxReadBytes), 0);
  EXPECT_TRUE(file.bytes() == content_);
}

TEST_F(LargeFile, IsRefusedIfItChangesWhileItIsCopied) {
  os::Descriptor writer;
  writer.reset(open(input_.path.c_str(), O_WRONLY));
  const std::jthread resizer([&](const std::stop_token& stop) {
    for (off_t step = 0; !stop.stop_requested(); ++step)
      EXPECT_EQ(ftruncate(writer.number(), 2 * InputFile::kMaxReadBytes + step % 1000), 0);
  });
  std::string_view rule;
  for (int attempt = 0; attempt < 100'000 && rule.empty(); ++attempt) {
    try {
      const InputFile file(input_, {}, tools_);
    } catch (const ReadError& error) {
      rule = error.rule->id;
    }
  }
  EXPECT_EQ(rule, "io.file.changed");
}

}  // namespace
}  // namespace irvet::cli
