// The decorations of each id and member, with groups resolved.
#pragma once

#include <span>

#include "spirv/module/ids.h"

namespace irvet::spirv {

/// One decoration on one id or member.
struct Decorated {
  Inst inst;  ///< OpDecorate or its kin, with the decoration as operand 0; through a group, the one on the group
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

  /// Of an id's decorations, members' included: those of one member, or with kNone the id's own.
  [[gnu::pure]] Decorations of_member(Word member) const;
  Decorations own() const { return all_.empty() || all_.front().member == kNone ? *this : of_member(kNone); }
  /// Among those of one id or one member: the first of that kind, or null.
  const Decorated* find(Decoration kind) const { return all_.empty() ? nullptr : search(kind); }
  bool has(Decoration kind) const { return find(kind) != nullptr; }

 private:
  [[gnu::pure]] const Decorated* search(Decoration kind) const;

  std::span<const Decorated> all_;
};

/// The most decorations that groups may hand out. Each pair of a decoration and a target counts.
inline constexpr std::size_t kMaxGroupDecorations = 1'000'000;

/// Fills `module.decorated` from its annotations. Returns the instruction that exceeds kMaxGroupDecorations, if any.
/// A string annotation without a string is an error of its own; spirv-val takes it, but as if it were absent.
Inst index_decorations(Module& module, bool skips_stringless);

}  // namespace irvet::spirv
