// Loads an input into memory: a small file or a pipe into a reused buffer, a large file by mapping it.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/platform.h"
#include "base/rule.h"
#include "cli/batch/find_inputs.h"
#include "cli/os/os.h"

namespace irvet::cli {

/// Thrown when an input cannot be read.
struct ReadError {
  const Rule* rule;
  std::string message;
};

/// Unlike a vector, it grows without clearing or copying its pages.
class ReadBuffer {
 public:
  /// Some AMD processors copy three times as slowly to an address that is 16 bytes into a page, as malloc's often are.
  static constexpr std::size_t kAlignment = 64;

  char* data() const { return block_.get() + padding_; }
  std::size_t capacity() const { return capacity_; }
  void reserve(std::size_t capacity);
  void fence(std::size_t size) const { fence_buffer(data(), size, capacity_); }

 private:
  std::unique_ptr<char, void (*)(void*)> block_{nullptr, std::free};
  std::size_t padding_ = 0;
  std::size_t capacity_ = 0;
};

/// What a thread reuses from file to file.
struct ReadingTools {
  os::FolderCache folders;
  ReadBuffer buffer;
};

class InputFile {
 public:
  /// Larger files are mapped, if writers can be excluded meanwhile.
  static constexpr std::size_t kMaxReadBytes = std::size_t{1} << 20;

  /// Throws ReadError. Without a `format` it is detected, and if that fails only the start of the input is read.
  InputFile(const InputPath& input, std::optional<Format> format, ReadingTools& tools);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  std::optional<Format> format() const { return format_; }

  /// They never change, whatever happens to the file. They last until this object goes, or its buffer is reused.
  std::string_view bytes() const { return bytes_; }

 private:
  void read_file(const InputPath& input, ReadBuffer& buffer);
  void read_stream(const InputPath& input, ReadBuffer& buffer);
  void copy(ReadBuffer& buffer);

  os::Descriptor descriptor_;
  std::string_view bytes_;
  std::optional<Format> format_;
  bool is_mapped_ = false;
};

}  // namespace irvet::cli
