// Loads an input into memory: a small file or a pipe into a reused buffer, a large file by mapping it.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/rule.h"
#include "cli/batch/find_inputs.h"

namespace irvet::cli {

/// Thrown when an input cannot be read.
struct ReadError {
  const Rule* rule;
  std::string message;
};

/// Unlike a vector, it grows without clearing or copying its pages.
class ReadBuffer {
 public:
  char* data() const { return data_.get(); }
  std::size_t capacity() const { return capacity_; }
  void reserve(std::size_t capacity);
  /// Tells AddressSanitizer that only the first `size` bytes may be touched.
  void fence(std::size_t size) const;

 private:
  std::unique_ptr<char, void (*)(void*)> data_{nullptr, std::free};
  std::size_t capacity_ = 0;
};

/// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(-1); }

  int number() const { return number_; }
  void reset(int number);

 private:
  int number_ = -1;
};

/// Keeps the folder of consecutive files open, because resolving its path again is a tenth of a small file's cost.
class FileOpener {
 public:
  /// Like open(2).
  int open(const std::string& path);

 private:
  std::string last_folder_;
  Descriptor folder_;
};

/// What a thread reuses from file to file.
struct ReadingTools {
  FileOpener opener;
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
  void map(std::size_t size);

  Descriptor descriptor_;
  std::string_view bytes_;
  std::optional<Format> format_;
  bool is_mapped_ = false;
};

}  // namespace irvet::cli
