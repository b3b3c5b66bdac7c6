// This walks with readdir, as std::filesystem would spend more on a small shader's path than its check takes.
#include "cli/batch/find_inputs.h"

#include <dirent.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <functional>
#include <memory>
#include <utility>

#include "engine/formats.h"

namespace irvet::cli {
namespace {

struct Entry {
  std::string name;
  bool is_folder;
};

using NameFilter = std::function<bool(std::string_view name, bool is_folder)>;

class Walker {
 public:
  Walker(std::vector<InputPath>& inputs, const NameFilter& is_wanted) : inputs_(inputs), is_wanted_(is_wanted) {}

  /// The system's maximum path length bounds the recursion.
  void walk(const std::string& folder) {
    const std::string prefix = folder.ends_with('/') ? folder : folder + '/';
    std::vector<Entry> entries;
    if (const int error = list(prefix, entries)) inputs_.push_back({.path = folder, .error = error});
    std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) { return a.name < b.name; });
    for (const Entry& entry : entries) {
      std::string path;
      path.reserve(prefix.size() + entry.name.size());
      path.append(prefix).append(entry.name);
      if (entry.is_folder) {
        walk(path);
      } else {
        inputs_.push_back({.path = std::move(path), .is_from_folder = true});
      }
    }
  }

 private:
  /// Returns an errno value, or 0.
  int list(const std::string& prefix, std::vector<Entry>& entries) const {
    const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(prefix.c_str()), closedir);
    if (!folder) return errno;
    while (true) {
      errno = 0;
      const dirent* entry = readdir(folder.get());
      if (!entry) return errno;
      const std::string_view name = entry->d_name;
      if (name == "." || name == "..") continue;
      struct stat status{};
      int type = entry->d_type;
      if (type == DT_UNKNOWN && lstat((prefix + entry->d_name).c_str(), &status) == 0) type = IFTODT(status.st_mode);
      if (!is_wanted_(name, type == DT_DIR)) continue;
      // A broken link is kept, so that it is reported.
      if (type == DT_LNK && (stat((prefix + entry->d_name).c_str(), &status) != 0 || S_ISREG(status.st_mode)))
        type = DT_REG;
      if (type == DT_DIR || type == DT_REG) entries.push_back({std::string(name), type == DT_DIR});
    }
  }

  std::vector<InputPath>& inputs_;
  const NameFilter& is_wanted_;
};

std::vector<InputPath> find_files(std::span<const std::string> paths, const NameFilter& is_wanted) {
  using Kind = InputPath::Kind;
  std::vector<InputPath> inputs;
  for (const std::string& path : paths) {
    struct stat status{};
    if (path == "-") {
      inputs.push_back({path, Kind::StandardInput});
    } else if (stat(path.c_str(), &status) != 0) {
      const int error = errno;
      inputs.push_back({.path = path, .error = error});
    } else if (S_ISDIR(status.st_mode)) {
      Walker(inputs, is_wanted).walk(path);
    } else {
      inputs.push_back({path, S_ISREG(status.st_mode) ? Kind::RegularFile : Kind::Stream});
    }
  }
  return inputs;
}

}  // namespace

std::vector<InputPath> find_inputs(std::span<const std::string> paths, std::optional<Format> only) {
  return find_files(paths, [&](std::string_view name, bool is_folder) {
    const std::optional<Format> format = engine::format_by_suffix(name);
    return is_folder || (only ? format == only : format && format != Format::Json);  // most JSON files are not models
  });
}

std::vector<InputPath> find_all_files(std::span<const std::string> paths) {
  return find_files(paths, [](std::string_view name, bool /*is_folder*/) { return name != ".git"; });
}

}  // namespace irvet::cli
