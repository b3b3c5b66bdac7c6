#include "engine/flag.h"

#include <algorithm>
#include <charconv>

#include "base/format.h"
#include "base/suggest.h"

namespace irvet::engine {

std::size_t parse_choice(std::string_view value, Names names, std::string_view noun) {
  const auto name = std::find(names.begin(), names.end(), value);
  if (name != names.end()) return static_cast<std::size_t>(name - names.begin());
  if (const std::string_view near = nearest_name(value, names); !near.empty())
    throw UsageError(formatv("unknown {} '{}'; did you mean '{}'?", noun, value, near));
  throw UsageError(formatv("unknown {} '{}'; expected {}", noun, value, join_list(names, "or")));
}

std::uint32_t parse_number(std::string_view value) {
  std::uint32_t number = 0;
  const auto [stop, error] = std::from_chars(value.data(), value.data() + value.size(), number);
  if (error != std::errc() || stop != value.data() + value.size())
    throw UsageError(formatv("'{}' is not an integer from 0 to {}", value, UINT32_MAX));
  return number;
}

std::string describe_unknown_flag(std::string_view name, std::span<const FlagGroup* const> groups) {
  NearestName nearest(name);
  std::string_view completed;
  for (const FlagGroup* group : groups) {
    for (const Flag& flag : group->flags) {
      nearest.offer(flag.name);
      if (completed.empty() && flag.name.starts_with(name)) completed = flag.name;
    }
  }
  const std::string_view suggestion = completed.empty() ? nearest.best() : completed;
  if (suggestion.empty()) return formatv("unknown flag {}", name);
  return formatv("unknown flag {}; did you mean {}?", name, suggestion);
}

}  // namespace irvet::engine
