// A rule: one requirement of a specification, under an id that never changes.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace irvet {

/// Who reports a finding, and who emits such modules. With the strictness, that decides its severity.
enum class RuleTier : std::uint8_t {
  Essential,  ///< later rules rely on it, so it cannot be ignored
  Reference,  ///< the reference validator reports it too
  DebugInfo,  ///< like Reference, but it only concerns debug information, and mainstream compilers emit it
  SpecOnly,   ///< only irvet reports it
  Tolerated,  ///< only irvet reports it, and a mainstream compiler or a conformance suite emits it
  Pedantic,   ///< like Tolerated, but it is harmless, and the shader's author cannot avoid it
  Notice,     ///< informational: always a warning
};

struct Rule {
  std::string_view id;       ///< ir.topic.name
  std::string_view summary;  ///< what it requires, as one sentence with no full stop
  std::string_view spec;     ///< where it is specified, such as "SPIR-V 2.16.2"
  /// The usual tier of its findings. A Citation can give one finding another.
  RuleTier tier = RuleTier::Reference;
  std::string_view vuid;
  /// For a rule that is driven by a table whose rows have VUIDs of their own: lists them, for `explain`.
  std::vector<std::string> (*table_vuids)() = nullptr;
};

/// The rule of one finding, with that finding's VUID and tier. Both default to the rule's own.
struct Citation {
  Citation(const Rule& cited) : Citation(cited, cited.vuid) {}
  Citation(const Rule& cited, std::string_view own_vuid) : Citation(cited, cited.tier, own_vuid) {}
  Citation(const Rule& cited, RuleTier own_tier) : Citation(cited, own_tier, cited.vuid) {}
  Citation(const Rule& cited, RuleTier own_tier, std::string_view own_vuid)
      : rule(cited), vuid(own_vuid), tier(own_tier) {}

  const Rule& rule;
  std::string_view vuid;
  RuleTier tier;
};

/// The rules of one file. Each list has a line in its IR's `rules.def`, or is part of a SPIR-V topic.
using RuleList = std::initializer_list<const Rule*>;

}  // namespace irvet
