#include "cli/batch/find_inputs.h"

#include <algorithm>
#include <cerrno>
#include <functional>
#include <utility>

#include "cli/os/os.h"
#include "engine/formats.h"

namespace irvet::cli {
namespace {

struct Entry {
  std::uint64_t sort_key;  ///< the first bytes of the name, which decide most comparisons
  std::size_t start;       ///< of the name, among those of the folder
  std::uint32_t size;
  bool is_folder;
};

std::uint64_t sort_key_of(std::string_view name) {
  std::uint64_t key = 0;
  for (std::size_t i = 0; i < sizeof key; ++i)
    key = key << 8 | (i < name.size() ? static_cast<std::uint8_t>(name[i]) : 0);
  return key;
}

using NameFilter = std::function<bool(std::string_view name, bool is_folder)>;

/// The system's maximum path length bounds the recursion.
void walk(const std::string& folder, const NameFilter& is_wanted, std::vector<InputPath>& inputs) {
  const std::string prefix = os::folder_prefix(folder);
  std::string names;
  std::vector<Entry> entries;
  const auto add_entry = [&](std::string_view name, bool is_folder) {
    if (!is_wanted(name, is_folder)) return;
    entries.push_back({sort_key_of(name), names.size(), static_cast<std::uint32_t>(name.size()), is_folder});
    names += name;
  };
  if (const int error = os::list_folder(prefix, add_entry) ? 0 : errno)
    inputs.push_back({.path = folder, .error = error});
  const auto name_of = [&](const Entry& entry) { return std::string_view(&names[entry.start], entry.size); };
  std::sort(entries.begin(), entries.end(), [&](const Entry& a, const Entry& b) {
    return a.sort_key != b.sort_key ? a.sort_key < b.sort_key : name_of(a) < name_of(b);
  });
  if (inputs.empty()) inputs.reserve(entries.size());
  for (const Entry& entry : entries) {
    std::string path;
    path.reserve(prefix.size() + entry.size);
    path.append(prefix).append(name_of(entry));
    if (entry.is_folder) {
      walk(path, is_wanted, inputs);
    } else {
      inputs.push_back({.path = std::move(path), .is_from_folder = true});
    }
  }
}

void add_path(const std::string& path, const NameFilter& is_wanted, std::vector<InputPath>& inputs) {
  using Kind = InputPath::Kind;
  if (path == "-") return inputs.push_back({path, Kind::StandardInput});
  const os::FileKind kind = os::kind_of(path);
  const int error = kind == os::FileKind::Missing ? errno : 0;
  if (kind == os::FileKind::Folder) return walk(path, is_wanted, inputs);
  inputs.push_back({path, kind == os::FileKind::Other ? Kind::Stream : Kind::RegularFile, error});
}

std::vector<InputPath> find_files(std::span<const std::string> operands, const NameFilter& is_wanted) {
  std::vector<InputPath> inputs;
  for (const std::string& operand : operands)
    for (const std::string& path : os::expand_wildcards(operand)) add_path(path, is_wanted, inputs);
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
