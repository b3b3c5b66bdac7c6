#include "cli/project/source_root.h"

#include <algorithm>

#include "cli/project/files.h"
#include "report/wording.h"

namespace irvet::cli {
namespace {

std::string under_root(const std::string& path, std::string_view root) {
  if (path == "-") return path;
  std::string relative = relative_path(path, root);
  return relative.starts_with("../") ? join_path("", path) : relative;
}

}  // namespace

std::string make_paths_relative(const InputPath& input, std::string_view root, Report& report) {
  const auto relocate = [&](Location& location) {
    if (!location.file.empty()) location.file = under_root(location.file, root);
    // A relative source path starts from the compiler's folder, which the module does not record.
    if (location.source && is_absolute(location.source->file))
      location.source->file = under_root(location.source->file, root);
    if (input.container && !report::leads_to_source(location))
      location.source = {under_root(input.container->path, root), std::max<std::uint32_t>(input.container->line, 1)};
  };
  for (Diagnostic& diagnostic : report.diagnostics) {
    relocate(diagnostic.location);
    for (Note& note : diagnostic.notes)
      if (report::has_place(note.location)) relocate(note.location);
  }
  return under_root(input.path, root);
}

}  // namespace irvet::cli
