#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <memory>
#include <thread>
#include <utility>

#include "cli/os/os.h"

#ifdef __linux__
#include <malloc.h>
#include <sched.h>
#endif

namespace irvet::cli::os {
namespace {

/// -1 waits forever.
bool await_data(int file, int milliseconds) {
  pollfd request{.fd = file, .events = POLLIN};
  return poll(&request, 1, milliseconds) != 0;
}

/// Fails if the file is open for writing, belongs to another user, or is on a file system without leases.
bool exclude_writers([[maybe_unused]] int file) {
#ifdef __linux__
  // The kernel announces a waiting writer with a signal. SIGURG, unlike the default SIGIO, is ignored.
  return fcntl(file, F_SETSIG, SIGURG) == 0 && fcntl(file, F_SETLEASE, F_RDLCK) == 0;
#else
  return false;
#endif
}

}  // namespace

std::vector<std::string> start(int argc, char** argv) {
  // Make a failed write an error with an exit status, rather than a fatal signal.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
#ifdef __GLIBC__
  // Return the blocks that large tables outgrow to the system, so that they do not add to peak memory.
  mallopt(M_MMAP_THRESHOLD, 256 << 10);
#endif
  if (argc == 0) return {""};
  std::vector<std::string> arguments(argv, argv + argc);
  arguments.front().erase(0, arguments.front().rfind('/') + 1);
  return arguments;
}

std::size_t usable_cores() {
#ifdef __linux__
  if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return std::thread::hardware_concurrency();
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool supports_escapes(std::FILE* stream) {
  const char* const terminal = std::getenv("TERM");
  return is_terminal(stream) && (!terminal || std::string_view(terminal) != "dumb");
}

bool write(std::FILE* stream, std::string_view text) {
  return text.empty() || std::fwrite(text.data(), 1, text.size(), stream) == text.size();
}

bool is_closed_pipe(int error) { return error == EPIPE; }

FileKind kind_of(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return FileKind::Missing;
  return S_ISDIR(status.st_mode) ? FileKind::Folder : S_ISREG(status.st_mode) ? FileKind::Regular : FileKind::Other;
}

std::vector<std::string> expand_wildcards(const std::string& operand) { return {operand}; }

std::string folder_prefix(const std::string& folder) { return folder.ends_with('/') ? folder : folder + '/'; }

bool list_folder(const std::string& prefix, const std::function<void(std::string_view, bool)>& visit) {
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(prefix.c_str()), closedir);
  if (!folder) return false;
  while (true) {
    errno = 0;
    const dirent* entry = readdir(folder.get());
    if (!entry) return errno == 0;
    const std::string_view name = entry->d_name;
    if (name == "." || name == "..") continue;
    struct stat status{};
    int type = entry->d_type;
    if (type == DT_UNKNOWN && lstat((prefix + entry->d_name).c_str(), &status) == 0) type = IFTODT(status.st_mode);
    if (type == DT_LNK && kind_of(prefix + entry->d_name) <= FileKind::Regular) type = DT_REG;
    if (type == DT_DIR || type == DT_REG) visit(name, type == DT_DIR);
  }
}

std::FILE* open_stream(const std::string& path, const char* mode) { return std::fopen(path.c_str(), mode); }

std::string follow_links(const std::string& path) {
  const std::unique_ptr<char, void (*)(void*)> target(realpath(path.c_str(), nullptr), std::free);
  return target ? target.get() : path;
}

bool move_over(const std::string& from, const std::string& to) { return std::rename(from.c_str(), to.c_str()) == 0; }

void remove(const std::string& path) { unlink(path.c_str()); }

void Descriptor::reset(int number) {
  if (const int old = std::exchange(number_, number); old >= 0) close(old);
}

int open_file(const std::string& path, FolderCache& cache) {
  // Without O_NONBLOCK, opening a FIFO would wait for a writer forever.
  constexpr int kFlags = O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC;
  const std::string_view folder = std::string_view(path).substr(0, path.rfind('/') + 1);
  if (folder != cache.path) {
    cache.path = folder;
    cache.folder.reset(-1);
  } else if (cache.folder.number() < 0 && !folder.empty()) {
    cache.folder.reset(open(cache.path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  }
  const int parent = cache.folder.number();
  const auto open_with = [&](int flags) {
    return parent < 0 ? open(path.c_str(), flags) : openat(parent, &path[folder.size()], flags);
  };
#ifdef __linux__
  // Updating the access time makes reading a new file a third slower. Only the file's owner may use O_NOATIME.
  if (!cache.has_other_owner) {
    if (const int file = open_with(kFlags | O_NOATIME); file >= 0 || errno != EPERM) return file;
    cache.has_other_owner = true;
  }
#endif
  return open_with(kFlags);
}

int open_standard_input() { return dup(STDIN_FILENO); }

std::ptrdiff_t read(int file, char* to, std::size_t limit) {
  constexpr std::size_t kMaxBytes = std::size_t{1} << 30;  // macOS refuses 2 GiB
  while (true) {
    const ssize_t count = ::read(file, to, std::min(limit, kMaxBytes));
    if (count >= 0 || (errno != EAGAIN && errno != EINTR)) return count;
    await_data(file, -1);
  }
}

bool await_writer(int file, int milliseconds) { return await_data(file, milliseconds); }

bool rewind(int file) { return lseek(file, 0, SEEK_SET) == 0; }

std::optional<FileVersion> version_of(int file) {
  struct stat status{};
  if (fstat(file, &status) != 0) return std::nullopt;
#ifdef __APPLE__
  const timespec modified = status.st_mtimespec;
#else
  const timespec modified = status.st_mtim;
#endif
  return FileVersion{static_cast<std::uint64_t>(status.st_size), modified.tv_sec, modified.tv_nsec};
}

std::string_view map_unchanging(int file, [[maybe_unused]] bool is_all_read) {
  const std::optional<FileVersion> version = exclude_writers(file) ? version_of(file) : std::nullopt;
  if (!version) return {};
  int flags = MAP_PRIVATE;
#ifdef MAP_POPULATE
  if (is_all_read) flags |= MAP_POPULATE;
#endif
  const void* const start = mmap(nullptr, version->size, PROT_READ, flags, file, 0);
  return start == MAP_FAILED ? std::string_view() : std::string_view(static_cast<const char*>(start), version->size);
}

void unmap(std::string_view bytes) { munmap(const_cast<char*>(bytes.data()), bytes.size()); }

void prefer_large_pages([[maybe_unused]] char* block, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
  const std::size_t into_page = reinterpret_cast<std::uintptr_t>(block) % static_cast<std::size_t>(getpagesize());
  madvise(block - into_page, size + into_page, MADV_HUGEPAGE);
#endif
}

}  // namespace irvet::cli::os
