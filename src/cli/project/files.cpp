#include "cli/project/files.h"

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <memory>

#include "base/format.h"
#include "base/utf8.h"
#include "cli/os/os.h"
#include "engine/flag.h"

namespace irvet::cli {
namespace {

namespace fs = std::filesystem;

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// Empty if the folder has been deleted.
const fs::path& current_folder() {
  static const fs::path folder = [] {
    std::error_code error;
    return fs::current_path(error);
  }();
  return folder;
}

fs::path path_of(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string text_of(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

fs::path normalised(std::string_view path) {
  const fs::path full = (current_folder() / path_of(path)).lexically_normal();
  return full.has_filename() ? full : full.parent_path();
}

std::error_code last_error() { return {errno, std::generic_category()}; }

[[noreturn]] void fail_to(std::string_view verb, std::string_view path, std::string_view reason) {
  throw engine::UsageError(formatv("cannot {} {}: {}", verb, path, reason));
}

}  // namespace

std::string absolute_path(std::string_view path) { return text_of(normalised(path)); }

std::string relative_path(std::string_view path, std::string_view base) {
  const fs::path full = normalised(path);
  const fs::path relative = full.lexically_relative(normalised(base));
  return text_of(relative.empty() ? full : relative);
}

std::string parent_folder(std::string_view path) { return text_of(normalised(path).parent_path()); }

std::string join_path(std::string_view folder, std::string_view path) {
  return text_of(path_of(folder) / path_of(path));
}

bool is_absolute(std::string_view path) { return path_of(path).has_root_directory(); }

bool path_exists(std::string_view path) { return os::kind_of(std::string(path)) != os::FileKind::Missing; }
bool is_folder(std::string_view path) { return os::kind_of(std::string(path)) == os::FileKind::Folder; }
bool is_regular_file(std::string_view path) { return os::kind_of(std::string(path)) == os::FileKind::Regular; }

std::optional<std::string> find_upwards(std::string_view name) {
  for (fs::path folder = current_folder();; folder = folder.parent_path()) {
    if (const std::string file = text_of(folder / name); is_regular_file(file)) return relative_path(file, ".");
    if (!folder.has_relative_path()) return std::nullopt;
  }
}

std::string read_text_file(const std::string& path, std::size_t max_mebibytes) {
  const File file(os::open_stream(path, "rb"), std::fclose);
  if (!file) fail_to("read", path, last_error().message());
  std::string text;
  char block[4096];
  while (const std::size_t size = std::fread(block, 1, sizeof block, file.get())) {
    text.append(block, size);
    if (text.size() > max_mebibytes << 20) fail_to("read", path, formatv("it is larger than {} MiB", max_mebibytes));
  }
  if (std::ferror(file.get())) fail_to("read", path, last_error().message());
  if (text.find('\0') != std::string::npos) fail_to("read", path, "it is binary or UTF-16, but must be UTF-8 text");
  return std::string(without_byte_order_mark(text));
}

void replace_file(const std::string& path, std::string_view content) {
  if (os::kind_of(path) > os::FileKind::Regular) fail_to("write", path, "it is not a regular file");
  const std::string target = os::follow_links(path);
  const std::string temporary =
      formatv("{}.{}.tmp", target, std::chrono::steady_clock::now().time_since_epoch().count());
  File file(os::open_stream(temporary, "wbx"), std::fclose);
  if (!file) fail_to("write", path, last_error().message());
  const bool is_written = std::fwrite(content.data(), 1, content.size(), file.get()) == content.size();
  if (std::fclose(file.release()) == 0 && is_written && os::move_over(temporary, target)) return;
  const std::error_code error = last_error();
  os::remove(temporary);
  fail_to("write", path, error.message());
}

}  // namespace irvet::cli
