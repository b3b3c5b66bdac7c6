// Patterns for paths, as in .gitignore.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace irvet::cli {

/// `*` and `?` match within a name, and `**` matches any number of folders. A pattern with a slash before its end
/// starts at `root`; any other matches at any depth. A pattern that matches a folder matches everything in it.
class Glob {
 public:
  /// Throws UsageError.
  Glob(std::string_view pattern, std::string_view root);

  bool matches(std::string_view path) const;

 private:
  std::string root_;
  std::vector<std::string> segments_;
};

bool matches_any(const std::vector<Glob>& globs, std::string_view path);

}  // namespace irvet::cli
