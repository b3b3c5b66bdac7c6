// A rule: one demand of a specification, under an id that never changes.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace irvet {

/// Who checks a rule; with the strictness, that decides its severity.
enum class Standing : std::uint8_t {
  Essential,  ///< later rules rely on it, so it cannot be ignored
  Reference,  ///< the reference validator checks it too
  Beyond,     ///< only irvet checks it
  Tolerated,  ///< only irvet checks it, and a mainstream compiler breaks it today
  Notice,     ///< no fault, only worth knowing: always a warning
};

struct Rule {
  std::string_view id;       ///< ir.topic.name
  std::string_view summary;  ///< what it demands, as one sentence with no full stop
  std::string_view spec;     ///< where that is written, such as "SPIR-V 2.16.2"
  Standing standing = Standing::Reference;
  std::string_view vuid;
  /// For a rule that is driven by a table whose rows have VUIDs of their own: lists them, for `explain`.
  std::vector<std::string> (*table_vuids)() = nullptr;
};

/// The rules of one file.
using RuleList = std::span<const Rule* const>;

}  // namespace irvet
