#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
// These need windows.h.
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <shlwapi.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <memory>
#include <system_error>
#include <thread>

#include "cli/os/os.h"

namespace irvet::cli::os {
namespace {

constexpr std::string_view kLongPathPrefix = R"(\\?\)";

std::wstring widen(std::string_view text) {
  std::wstring wide(text.size(), 0);
  const int size = static_cast<int>(text.size());
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size is passed
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

std::string narrow(std::wstring_view wide) {
  std::string text(3 * wide.size(), 0);
  const int size = static_cast<int>(wide.size());
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size is passed
  text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), size, text.data(), 3 * size, nullptr, nullptr));
  return text;
}

/// The absolute form, which is not limited to MAX_PATH.
std::wstring native(const std::string& path) {
  const std::wstring given = widen(path);
  std::wstring full(GetFullPathNameW(given.c_str(), 0, nullptr, nullptr), 0);
  full.resize(GetFullPathNameW(given.c_str(), static_cast<DWORD>(full.size()), full.data(), nullptr));
  if (full.starts_with(LR"(\\?\)") || full.starts_with(LR"(\\.\)")) return full;
  return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

/// Sets errno from the last error, and returns false.
bool failure() {
  const DWORD error = GetLastError();
  const bool is_missing = error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND || error == ERROR_INVALID_NAME;
  errno = is_missing ? ENOENT : error == ERROR_ACCESS_DENIED || error == ERROR_SHARING_VIOLATION ? EACCES : EIO;
  return false;
}

// NOLINTNEXTLINE(performance-no-int-to-ptr): the C runtime returns it as an integer
HANDLE handle_of(int file) { return reinterpret_cast<HANDLE>(_get_osfhandle(file)); }

DWORD console_mode(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(_fileno(stream)), &mode) ? mode : 0;
}

template <typename Visit>
bool for_each_entry(const std::string& prefix, Visit visit) {
  WIN32_FIND_DATAW entry;
  const HANDLE search = FindFirstFileW(native(prefix + '*').c_str(), &entry);
  if (search == INVALID_HANDLE_VALUE) return GetLastError() == ERROR_FILE_NOT_FOUND || failure();
  const std::unique_ptr<void, decltype(&FindClose)> closer(search, FindClose);
  do {
    if (const std::wstring_view name = entry.cFileName; name != L"." && name != L"..") visit(entry);
  } while (FindNextFileW(search, &entry));
  return GetLastError() == ERROR_NO_MORE_FILES || failure();
}

/// Adds the paths that match `path`, whose first `from` bytes are literal.
void add_matches(const std::string& path, std::size_t from, std::vector<std::string>& matches) {
  const std::size_t wildcard = path.find_first_of("*?", from);
  if (wildcard == std::string::npos) {
    if (kind_of(path) != FileKind::Missing) matches.push_back(path);
    return;
  }
  const std::string prefix = path.substr(0, path.find_last_of(R"(/\:)", wildcard) + 1);
  const std::size_t end = std::min(path.find_first_of(R"(/\)", wildcard), path.size());
  const std::wstring pattern = widen(path.substr(prefix.size(), end - prefix.size()));
  // FindFirstFileW would also match short names, and so a.spvasm with *.spv.
  for_each_entry(prefix, [&](const WIN32_FIND_DATAW& entry) {
    if (!PathMatchSpecW(entry.cFileName, pattern.c_str())) return;
    const std::string found = prefix + narrow(entry.cFileName);
    add_matches(found + path.substr(end), found.size(), matches);
  });
}

}  // namespace

std::vector<std::string> start(int /*argc*/, char** /*argv*/) {
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  for (std::FILE* stream : {stdout, stderr})
    if (const DWORD mode = console_mode(stream))
      SetConsoleMode(handle_of(_fileno(stream)), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);

  int count = 0;
  const std::unique_ptr<wchar_t*[], decltype(&LocalFree)> wide(CommandLineToArgvW(GetCommandLineW(), &count),
                                                               LocalFree);
  wchar_t* const name = CharLowerW(PathFindFileNameW(wide[0]));
  PathRemoveExtensionW(name);
  std::vector<std::string> arguments{narrow(name)};
  for (int i = 1; i < count; ++i) arguments.push_back(narrow(wide[i]));
  return arguments;
}

std::size_t usable_cores() { return std::thread::hardware_concurrency(); }

bool is_terminal(std::FILE* stream) { return console_mode(stream) != 0; }

bool supports_escapes(std::FILE* stream) { return (console_mode(stream) & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0; }

bool write(std::FILE* stream, std::string_view text) {
  if (text.empty()) return true;
  if (!is_terminal(stream)) return std::fwrite(text.data(), 1, text.size(), stream) == text.size();
  // Bytes would be shown in the console's code page.
  const std::wstring wide = widen(text);
  return WriteConsoleW(handle_of(_fileno(stream)), wide.data(), static_cast<DWORD>(wide.size()), nullptr, nullptr) ||
         failure();
}

bool is_closed_pipe(int error) { return error == EPIPE || error == EINVAL; }

FileKind kind_of(const std::string& path) {
  const std::wstring full = native(path);
  if (full.starts_with(LR"(\\.\)")) return FileKind::Other;  // a pipe or a device
  const DWORD attributes = GetFileAttributesW(full.c_str());
  if (attributes != INVALID_FILE_ATTRIBUTES)
    return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileKind::Folder : FileKind::Regular;
  failure();
  return FileKind::Missing;
}

std::vector<std::string> expand_wildcards(const std::string& operand) {
  const std::size_t from = operand.starts_with(kLongPathPrefix) ? kLongPathPrefix.size() : 0;
  std::vector<std::string> matches;
  if (operand.find_first_of("*?", from) != std::string::npos) add_matches(operand, from, matches);
  if (matches.empty()) return {operand};
  std::sort(matches.begin(), matches.end());
  return matches;
}

std::string folder_prefix(const std::string& folder) {
  if (folder.find_last_of(R"(/\:)") == folder.size() - 1) return folder;
  return folder + (folder.find('\\') == std::string::npos ? '/' : '\\');
}

bool list_folder(const std::string& prefix, const std::function<void(std::string_view, bool)>& visit) {
  return for_each_entry(prefix, [&](const WIN32_FIND_DATAW& entry) {
    const bool is_folder = (entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    const bool is_link =
        (entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && IsReparseTagNameSurrogate(entry.dwReserved0);
    if (!is_folder || !is_link) visit(narrow(entry.cFileName), is_folder);
  });
}

std::FILE* open_stream(const std::string& path, const char* mode) {
  std::wstring flags = widen(mode);
  std::erase(flags, L'x');  // msvcrt.dll lacks it
  return _wfopen(native(path).c_str(), flags.c_str());
}

std::string follow_links(const std::string& path) { return path; }

bool move_over(const std::string& from, const std::string& to) {
  return MoveFileExW(native(from).c_str(), native(to).c_str(), MOVEFILE_REPLACE_EXISTING) || failure();
}

void remove(const std::string& path) { DeleteFileW(native(path).c_str()); }

void Descriptor::reset(int number) {
  if (number_ >= 0) _close(number_);
  number_ = number;
}

int open_file(const std::string& path, FolderCache& /*cache*/) {
  return _wopen(native(path).c_str(), _O_RDONLY | _O_BINARY | _O_NOINHERIT);
}

int open_standard_input() { return _dup(_fileno(stdin)); }

std::ptrdiff_t read(int file, char* to, std::size_t limit) {
  return _read(file, to, static_cast<unsigned>(std::min<std::size_t>(limit, INT_MAX)));
}

bool await_writer(int /*file*/, int /*milliseconds*/) { return true; }

bool rewind(int file) { return _lseeki64(file, 0, SEEK_SET) == 0; }

std::optional<FileVersion> version_of(int file) {
  BY_HANDLE_FILE_INFORMATION status;
  if (!GetFileInformationByHandle(handle_of(file), &status) && !failure()) return std::nullopt;
  return FileVersion{std::uint64_t{status.nFileSizeHigh} << 32 | status.nFileSizeLow,
                     status.ftLastWriteTime.dwHighDateTime, status.ftLastWriteTime.dwLowDateTime};
}

// Windows can keep writers out only by making them fail, which would break the build that rewrites a shader.
std::string_view map_unchanging(int /*file*/, bool /*is_all_read*/) { return {}; }
void unmap(std::string_view /*bytes*/) {}
void prefer_large_pages(char* /*block*/, std::size_t /*size*/) {}

}  // namespace irvet::cli::os
