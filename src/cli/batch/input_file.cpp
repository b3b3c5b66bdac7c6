#include "cli/batch/input_file.h"

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <new>
#include <system_error>
#include <utility>

#include "base/format.h"
#include "cli/batch/hex_dump.h"
#include "engine/formats.h"
#include "engine/input_rules.h"

namespace irvet::cli {
namespace {

constexpr std::size_t kFirstReadBytes = std::size_t{128} << 10;
constexpr std::size_t kHugeBufferBytes = std::size_t{8} << 20;
constexpr int kWriterWaitMs = 2000;

[[noreturn]] void fail(int error) {
  throw ReadError{&engine::kUnreadable, formatv("cannot read the input: {}", std::generic_category().message(error))};
}

std::size_t read_some(int descriptor, char* to, std::size_t limit) {
  const std::ptrdiff_t count = os::read(descriptor, to, limit);
  if (count < 0) fail(errno);
  return static_cast<std::size_t>(count);
}

/// Reads after the first `size` bytes of the buffer until it contains `limit` or the input ends, and returns the new
/// size.
std::size_t fill(int descriptor, ReadBuffer& buffer, std::size_t size, std::size_t limit) {
  buffer.reserve(limit);
  for (std::size_t count = 1; size < limit && count != 0; size += count)
    count = read_some(descriptor, buffer.data() + size, limit - size);
  return size;
}

os::FileVersion version_of(int descriptor) {
  const std::optional<os::FileVersion> version = os::version_of(descriptor);
  if (!version) fail(errno);
  return *version;
}

}  // namespace

void ReadBuffer::reserve(std::size_t capacity) {
  if (capacity <= capacity_) return;
  char* const old = block_.release();
  char* const grown = static_cast<char*>(std::realloc(old, capacity + kAlignment));
  block_.reset(grown ? grown : old);
  if (!grown) throw std::bad_alloc();
  const std::size_t old_padding =
      std::exchange(padding_, kAlignment - reinterpret_cast<std::uintptr_t>(grown) % kAlignment);
  if (padding_ != old_padding) std::memmove(data(), grown + old_padding, capacity_);
  capacity_ = capacity;
  // Faulting in small pages would be most of the time that a long stream takes.
  if (capacity >= kHugeBufferBytes) os::prefer_large_pages(grown, capacity);
}

InputFile::InputFile(const InputPath& input, std::optional<Format> format, ReadingTools& tools) : format_(format) {
  if (input.error != 0) fail(input.error);
  const bool is_standard_input = input.kind == InputPath::Kind::StandardInput;
  descriptor_.reset(is_standard_input ? os::open_standard_input() : os::open_file(input.path, tools.folders));
  if (descriptor_.number() < 0) fail(errno);

  ReadBuffer& buffer = tools.buffer;
  buffer.reserve(kFirstReadBytes);
  buffer.fence(buffer.capacity());
  if (input.kind == InputPath::Kind::RegularFile) {
    read_file(input, buffer);
  } else {
    read_stream(input, buffer);
  }
  if (!is_mapped_) buffer.fence(bytes_.size());
}

InputFile::~InputFile() {
  if (is_mapped_) os::unmap(bytes_);
}

void InputFile::read_file(const InputPath& input, ReadBuffer& buffer) {
  // A regular file reads short only at its end, so a small one costs three system calls.
  const std::size_t limit = std::min(buffer.capacity(), kMaxReadBytes);
  bytes_ = {buffer.data(), read_some(descriptor_.number(), buffer.data(), limit)};
  if (!format_) format_ = detect_input_format(bytes_, input.path);
  if (bytes_.size() < limit || !format_) return;

  // Readers trust what they have already decoded, so a mapping is safe only while nothing can write to the file.
  if (const std::uint64_t size = version_of(descriptor_.number()).size; size > kMaxReadBytes) {
    // All of a text is read, and one call maps it faster than page faults do. A binary's weights stay untouched.
    bytes_ = os::map_unchanging(descriptor_.number(), engine::is_text(*format_) && size <= engine::kMaxStreamBytes);
    is_mapped_ = !bytes_.empty();
  }
  if (!is_mapped_) copy(buffer);
}

void InputFile::copy(ReadBuffer& buffer) {
  const int descriptor = descriptor_.number();
  const os::FileVersion before = version_of(descriptor);
  if (before.size > engine::kMaxInputBytes)
    throw ReadError{&engine::kTooLarge, formatv("the input has {} bytes, but must be smaller than 4 GiB", before.size)};
  const auto size = static_cast<std::size_t>(before.size);
  if (!os::rewind(descriptor)) fail(errno);
  buffer.reserve(kMaxReadBytes);  // so that the next such file takes one read
  if (fill(descriptor, buffer, 0, size) != size || before != version_of(descriptor))
    throw ReadError{&engine::kChanged, "the file changed while it was read"};
  bytes_ = {buffer.data(), size};
}

void InputFile::read_stream(const InputPath& input, ReadBuffer& buffer) {
  const int descriptor = descriptor_.number();
  std::size_t size = read_some(descriptor, buffer.data(), kFirstReadBytes);
  // A FIFO reads as empty until its writer arrives.
  if (size == 0 && !os::await_writer(descriptor, kWriterWaitMs)) {
    size = read_some(descriptor, buffer.data(), kFirstReadBytes);
    if (size == 0) throw ReadError{&engine::kUnreadable, "the input is a FIFO that no process writes to"};
  }
  size = fill(descriptor, buffer, size, kFirstReadBytes);
  if (!format_) format_ = detect_input_format({buffer.data(), size}, input.path);
  for (std::size_t wanted = kFirstReadBytes; format_ && size == wanted;) {
    if (size >= engine::kMaxStreamBytes)
      throw ReadError{&engine::kTooLarge, "an input from a pipe must be smaller than 1 GiB"};
    wanted *= 2;
    size = fill(descriptor, buffer, size, wanted);
  }
  bytes_ = {buffer.data(), size};
}

}  // namespace irvet::cli
