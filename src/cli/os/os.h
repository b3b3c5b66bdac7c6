// All that the program needs from the operating system. posix.cpp and windows.cpp implement it.
// Text and paths are UTF-8, files are descriptors, and a function that fails sets errno.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace irvet::cli::os {

/// Sets up the process and its standard streams, and returns the arguments, starting with the program's bare name.
std::vector<std::string> start(int argc, char** argv);
/// 0 if it is not known.
std::size_t usable_cores();

bool is_terminal(std::FILE* stream);
/// Whether it is a terminal that understands escape sequences.
bool supports_escapes(std::FILE* stream);
bool write(std::FILE* stream, std::string_view text);
/// Whether a write failed with this errno value because the reader has gone.
bool is_closed_pipe(int error);

enum class FileKind : std::uint8_t { Missing, Regular, Folder, Other };

/// Follows links.
FileKind kind_of(const std::string& path);
/// The paths that an operand stands for: itself, unless it has wildcards that the shell has left to the program.
std::vector<std::string> expand_wildcards(const std::string& operand);
/// `folder` with a separator at its end.
std::string folder_prefix(const std::string& folder);
/// Visits the folders, regular files and links to files in a folder. A broken link counts as a file.
bool list_folder(const std::string& prefix, const std::function<void(std::string_view name, bool is_folder)>& visit);

/// Like fopen.
std::FILE* open_stream(const std::string& path, const char* mode);
/// The file that `path` is a link to, or else `path`.
std::string follow_links(const std::string& path);
/// Replaces `to` atomically.
bool move_over(const std::string& from, const std::string& to);
void remove(const std::string& path);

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
struct FolderCache {
  std::string path;
  Descriptor folder;
  bool has_other_owner = false;  ///< an earlier file belonged to another user, so O_NOATIME is not tried again
};

/// These return a descriptor for reading, or -1.
int open_file(const std::string& path, FolderCache& cache);
int open_standard_input();

/// Waits for at least one byte. Returns 0 at the end, and -1 on failure.
std::ptrdiff_t read(int file, char* to, std::size_t limit);
/// After a FIFO has read as empty: whether a writer came in time.
bool await_writer(int file, int milliseconds);
bool rewind(int file);

struct FileVersion {
  std::uint64_t size;
  std::int64_t modified_high;
  std::int64_t modified_low;
  bool operator==(const FileVersion&) const = default;
};
std::optional<FileVersion> version_of(int file);

/// Maps the whole file, if the system can make writers wait until it is closed. Otherwise the result is empty.
/// `is_all_read` says that every page will be needed.
std::string_view map_unchanging(int file, bool is_all_read);
void unmap(std::string_view bytes);
/// A hint that all of this large block will be written.
void prefer_large_pages(char* block, std::size_t size);

}  // namespace irvet::cli::os
