// Paths, and the small text files that configure a run. The paths returned use forward slashes.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace irvet::cli {

/// These are lexical: they do not follow links. A relative argument starts from the current folder.
std::string absolute_path(std::string_view path);
std::string relative_path(std::string_view path, std::string_view base);
std::string parent_folder(std::string_view path);
/// `path` itself if it is absolute.
std::string join_path(std::string_view folder, std::string_view path);
bool is_absolute(std::string_view path);

bool path_exists(std::string_view path);
bool is_folder(std::string_view path);
bool is_regular_file(std::string_view path);
/// The nearest file of that name at or above the current folder.
std::optional<std::string> find_upwards(std::string_view name);

/// UTF-8 text, without its byte order mark. Throws UsageError.
std::string read_text_file(const std::string& path, std::size_t max_mebibytes);
/// Atomically: a reader sees either the old content or the new. Throws UsageError.
void replace_file(const std::string& path, std::string_view content);

}  // namespace irvet::cli
