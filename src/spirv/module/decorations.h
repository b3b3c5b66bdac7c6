// The decorations of each id and member, with groups resolved.
#pragma once

#include <span>

#include "base/platform.h"
#include "spirv/module/ids.h"

namespace irvet::spirv {

/// One decoration on one id or member.
struct Decorated {
  Inst inst;  ///< OpDecorate or a variant, with the decoration as operand 0; through a group, the one on the group
  Decoration kind;
  Word member;  ///< kNone if it is on the id itself

  Operand parameter(Word index = 0) const { return inst[index + 1]; }
  Word value() const { return parameter().word(); }
  operator Place() const { return inst[0]; }
};

/// Decorations, sorted by member, then by kind, then by place.
class Decorations {
 public:
  Decorations() = default;
  explicit Decorations(std::span<const Decorated> all) : all_(all) {}

  auto begin() const { return all_.begin(); }
  auto end() const { return all_.end(); }
  std::size_t size() const { return all_.size(); }
  bool empty() const { return all_.empty(); }

  /// Selects the decorations of one member, or with kNone those of the id itself.
  IRVET_PURE Decorations of_member(Word member) const;
  /// The first of that kind, or null. All decorations here must belong to one id or one member.
  const Decorated* find(Decoration kind) const { return all_.empty() ? nullptr : search(kind); }
  bool has(Decoration kind) const { return find(kind) != nullptr; }

 private:
  IRVET_PURE const Decorated* search(Decoration kind) const;

  std::span<const Decorated> all_;
};

/// The maximum number of decorations that groups may apply. Each pair of a decoration and a target counts.
inline constexpr std::size_t kMaxGroupDecorations = 1'000'000;

/// Fills `module.decorated` from its annotations. Returns the instruction that exceeds kMaxGroupDecorations, if any.
/// A string annotation without a string is a separate error; spirv-val accepts and ignores it.
Inst index_decorations(Module& module, bool skips_stringless);

}  // namespace irvet::spirv
