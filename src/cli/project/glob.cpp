#include "cli/project/glob.h"

#include <algorithm>

#include "base/format.h"
#include "base/utf8.h"
#include "cli/project/files.h"
#include "engine/flag.h"

namespace irvet::cli {
namespace {

std::vector<std::string> segments_of(std::string_view path) {
  std::vector<std::string> segments;
  for (std::size_t at = 0; at < path.size(); at += segments.back().size() + 1)
    segments.emplace_back(path.substr(at, path.find('/', at) - at));
  std::erase(segments, ".");
  return segments;
}

std::u32string characters_of(std::string_view text) {
  std::u32string characters;
  while (!text.empty()) {
    const auto [code, size] = decode_utf8(text).value_or(Utf8Character{static_cast<unsigned char>(text.front()), 1});
    characters += code;
    text.remove_prefix(size);
  }
  return characters;
}

/// `star` matches any run of items. Only the last star is ever retried, so the time is not exponential.
template <typename Items, typename Star, typename Equal>
bool matches_with_stars(const Items& pattern, const Items& items, const Star& star, const Equal& equal) {
  std::size_t at = 0;
  std::size_t after_star = 0;
  std::size_t star_end = 0;
  for (std::size_t item = 0; item < items.size();) {
    if (at < pattern.size() && pattern[at] == star) {
      after_star = ++at;
      star_end = item;
    } else if (at < pattern.size() && equal(pattern[at], items[item])) {
      ++at;
      ++item;
    } else if (after_star != 0) {
      at = after_star;
      item = ++star_end;
    } else {
      return false;
    }
  }
  while (at < pattern.size() && pattern[at] == star) ++at;
  return at == pattern.size();
}

bool matches_name(const std::string& pattern, const std::string& name) {
  return matches_with_stars(characters_of(pattern), characters_of(name), U'*',
                            [](char32_t wanted, char32_t found) { return wanted == U'?' || wanted == found; });
}

}  // namespace

Glob::Glob(std::string_view pattern, std::string_view root) : root_(absolute_path(root)) {
  if (pattern.empty()) throw engine::UsageError("a glob cannot be empty");
  // Other tools give these a meaning, so taking them literally would silently match nothing.
  if (pattern.starts_with('!') || pattern.find_first_of("[{\\") != std::string_view::npos) {
    throw engine::UsageError(
        formatv("unsupported syntax in the glob '{}'; use only *, ? and **, with / between folders", pattern));
  }
  segments_ = segments_of(relative_path(join_path(root_, pattern), root_));
  if (pattern.find('/') >= pattern.size() - 1) segments_.insert(segments_.begin(), "**");
  if (pattern.ends_with('/')) segments_.emplace_back("*");
  segments_.emplace_back("**");
}

bool Glob::matches(std::string_view path) const {
  return matches_with_stars(segments_, segments_of(relative_path(path, root_)), "**", matches_name);
}

bool matches_any(const std::vector<Glob>& globs, std::string_view path) {
  return std::any_of(globs.begin(), globs.end(), [&](const Glob& glob) { return glob.matches(path); });
}

}  // namespace irvet::cli
