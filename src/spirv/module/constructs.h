// The structured constructs of a function, as a tree, and the innermost one of each block.
#pragma once

#include "spirv/module/cfg.h"

namespace irvet::spirv {

enum class ConstructKind : std::uint8_t { Function, Selection, Switch, Case, Loop, Continue };

/// Constructs refer to each other by index. A continue construct is a sibling of its loop, not a child.
struct Construct {
  ConstructKind kind = ConstructKind::Function;
  Word entry = 0;   ///< its first block
  Word header = 0;  ///< the block whose merge instruction declares it
  Word parent = kNone;
  Word loop = kNone;          ///< the innermost loop or continue construct, itself included
  Word continuing = kNone;    ///< the innermost continue construct, itself included
  Word inner_switch = kNone;  ///< the innermost switch, itself included, unless a loop intervenes
  Word depth = 0;             ///< how many merge instructions are open
};

/// For a graph in which each header structurally dominates its merge block and continue target.
class Constructs {
 public:
  void build(const Cfg& cfg);

  const Construct& operator[](Word index) const { return all_[index]; }
  /// The innermost construct of a structurally reachable block: for a header, the one that it declares.
  Word inside(Word block) const { return blocks_[block].inside; }
  /// The same, but leaving out the one that a header declares.
  Word around(Word block) const { return blocks_[block].around; }

 private:
  static constexpr Word kBeginsCase = kNone;  // marks `around` until the block is visited

  struct Membership {
    Word around = 0;
    Word inside = 0;
  };

  Word add(ConstructKind kind, Word entry, Word header, Word parent);

  FlatVector<Construct> all_;
  FlatVector<Membership> blocks_;
};

std::string_view describe(ConstructKind kind);

}  // namespace irvet::spirv
