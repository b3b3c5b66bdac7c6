#include "cli/batch/input_file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <new>
#include <system_error>

#include "base/format.h"
#include "cli/batch/hex_dump.h"
#include "engine/formats.h"
#include "engine/input_rules.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

namespace irvet::cli {
namespace {

constexpr std::size_t kFirstReadBytes = std::size_t{128} << 10;
constexpr std::size_t kHugeBufferBytes = std::size_t{8} << 20;
constexpr int kWriterWaitMs = 2000;

[[noreturn]] void fail(int error) {
  throw ReadError{&engine::kUnreadable, formatv("cannot read the input: {}", std::generic_category().message(error))};
}

/// False if the time ran out; -1 waits forever.
bool await_data(int descriptor, int milliseconds) {
  pollfd request{.fd = descriptor, .events = POLLIN};
  return poll(&request, 1, milliseconds) != 0;
}

std::size_t read_some(int descriptor, char* to, std::size_t limit) {
  while (true) {
    if (const ssize_t count = read(descriptor, to, limit); count >= 0) return static_cast<std::size_t>(count);
    if (errno != EAGAIN && errno != EINTR) fail(errno);
    await_data(descriptor, -1);
  }
}

/// Reads after the first `size` bytes of the buffer until it contains `limit` or the input ends, and returns the new
/// size.
std::size_t fill(int descriptor, ReadBuffer& buffer, std::size_t size, std::size_t limit) {
  buffer.reserve(limit);
  for (std::size_t count = 1; size < limit && count != 0; size += count)
    count = read_some(descriptor, buffer.data() + size, limit - size);
  return size;
}

/// Makes every process that would write to the file wait until `descriptor` is closed. Returns false if the file is
/// already open for writing, belongs to another user, or is on a file system without leases.
bool exclude_writers(int descriptor) {
  // The kernel announces a waiting writer with a signal. SIGURG, unlike the default SIGIO, is ignored.
  return fcntl(descriptor, F_SETSIG, SIGURG) == 0 && fcntl(descriptor, F_SETLEASE, F_RDLCK) == 0;
}

struct stat status_of(int descriptor) {
  struct stat status{};
  if (fstat(descriptor, &status) != 0) fail(errno);
  return status;
}

std::size_t size_of(int descriptor) { return static_cast<std::size_t>(status_of(descriptor).st_size); }

bool is_same_version(const struct stat& a, const struct stat& b) {
  return a.st_size == b.st_size && a.st_mtim.tv_sec == b.st_mtim.tv_sec && a.st_mtim.tv_nsec == b.st_mtim.tv_nsec;
}

}  // namespace

void ReadBuffer::reserve(std::size_t capacity) {
  if (capacity <= capacity_) return;
  char* const old = data_.release();
  char* const grown = static_cast<char*>(std::realloc(old, capacity));
  data_.reset(grown ? grown : old);
  if (!grown) throw std::bad_alloc();
  capacity_ = capacity;
  if (capacity < kHugeBufferBytes) return;
  // Faulting in small pages would be most of the time that a long stream takes.
  const std::size_t into_page = reinterpret_cast<std::uintptr_t>(grown) % static_cast<std::size_t>(getpagesize());
  madvise(grown - into_page, capacity + into_page, MADV_HUGEPAGE);
}

void ReadBuffer::fence([[maybe_unused]] std::size_t size) const {
#ifdef __SANITIZE_ADDRESS__
  ASAN_UNPOISON_MEMORY_REGION(data(), size);
  ASAN_POISON_MEMORY_REGION(data() + size, capacity_ - size);
#endif
}

void Descriptor::reset(int number) {
  if (number_ >= 0) close(number_);
  number_ = number;
}

int FileOpener::open(const std::string& path) {
  // Without O_NONBLOCK, opening a FIFO would wait for a writer forever.
  constexpr int kFlags = O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC;
  const std::string_view folder = std::string_view(path).substr(0, path.rfind('/') + 1);
  if (folder != last_folder_) {
    last_folder_ = folder;
    folder_.reset(-1);
  } else if (folder_.number() < 0 && !folder.empty()) {
    folder_.reset(::open(last_folder_.c_str(), O_PATH | O_CLOEXEC));
  }
  return folder_.number() < 0 ? ::open(path.c_str(), kFlags) : openat(folder_.number(), &path[folder.size()], kFlags);
}

InputFile::InputFile(const InputPath& input, std::optional<Format> format, ReadingTools& tools) : format_(format) {
  if (input.error != 0) fail(input.error);
  descriptor_.reset(input.kind == InputPath::Kind::StandardInput ? dup(STDIN_FILENO) : tools.opener.open(input.path));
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
  if (is_mapped_) munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

void InputFile::read_file(const InputPath& input, ReadBuffer& buffer) {
  // A regular file reads short only at its end, so a small one costs three system calls.
  bytes_ = {buffer.data(), read_some(descriptor_.number(), buffer.data(), kFirstReadBytes)};
  if (!format_) format_ = detect_input_format(bytes_, input.path);
  if (bytes_.size() < kFirstReadBytes || !format_) return;

  // Readers trust what they have already decoded, so a mapping is safe only while nothing can write to the file.
  const int descriptor = descriptor_.number();
  if (size_of(descriptor) > kMaxReadBytes && exclude_writers(descriptor))
    if (const std::size_t size = size_of(descriptor); size != 0) return map(size);  // it may have just been truncated
  copy(buffer);
}

void InputFile::copy(ReadBuffer& buffer) {
  const int descriptor = descriptor_.number();
  const struct stat before = status_of(descriptor);
  const auto size = static_cast<std::size_t>(before.st_size);
  if (size > engine::kMaxInputBytes)
    throw ReadError{&engine::kTooLarge, formatv("the input has {} bytes, but must be smaller than 4 GiB", size)};
  if (lseek(descriptor, 0, SEEK_SET) != 0) fail(errno);
  if (fill(descriptor, buffer, 0, size) != size || !is_same_version(before, status_of(descriptor)))
    throw ReadError{&engine::kChanged, "the file changed while it was read"};
  bytes_ = {buffer.data(), size};
}

void InputFile::read_stream(const InputPath& input, ReadBuffer& buffer) {
  const int descriptor = descriptor_.number();
  std::size_t size = read_some(descriptor, buffer.data(), kFirstReadBytes);
  // A FIFO reads as empty until its writer arrives.
  if (size == 0 && !await_data(descriptor, kWriterWaitMs)) {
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

void InputFile::map(std::size_t size) {
  // All of a text is read, and one call maps it faster than page faults do. A binary's weights stay untouched.
  const int populate = engine::is_text(*format_) && size <= engine::kMaxStreamBytes ? MAP_POPULATE : 0;
  const void* const start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE | populate, descriptor_.number(), 0);
  if (start == MAP_FAILED) fail(errno);
  bytes_ = {static_cast<const char*>(start), size};
  is_mapped_ = true;
}

}  // namespace irvet::cli
