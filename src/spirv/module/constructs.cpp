#include "spirv/module/constructs.h"

namespace irvet::spirv {

/// A merge block, a continue target and a case have an edge from their header, which dominates them: so it is their
/// immediate dominator, and each block's construct follows from that of its immediate dominator alone.
void Constructs::build(const Cfg& cfg) {
  all_.reset(1, {});
  blocks_.reset(cfg.size(), {});
  for (const Word block : cfg.structural().reverse_postorder()) {
    const Word dominator = cfg.structural().immediate_dominator(block);
    Membership& member = blocks_[block];
    if (block == 0)
      member.around = 0;
    else if (block == cfg[dominator].merge)
      member.around = around(dominator);
    else if (block == cfg[dominator].continue_target)
      member.around = add(ConstructKind::Continue, block, dominator, around(dominator));
    else if (member.around == kBeginsCase)
      member.around = add(ConstructKind::Case, block, dominator, inside(dominator));
    else
      member.around = inside(dominator);

    member.inside = member.around;
    if (!cfg[block].is_header()) continue;
    const bool is_switch = cfg[block].terminator == Op::Switch;
    const ConstructKind selection = is_switch ? ConstructKind::Switch : ConstructKind::Selection;
    member.inside = add(cfg[block].is_loop_header() ? ConstructKind::Loop : selection, block, block, member.around);
    if (is_switch)
      for (const Word target : cfg.successors(block))
        if (target != block && cfg.structural().immediate_dominator(target) == block)
          blocks_[target].around = kBeginsCase;
  }
}

Word Constructs::add(ConstructKind kind, Word entry, Word header, Word parent) {
  const auto index = all_.size();
  const Construct outer = all_[parent];
  const bool is_loop = is_one_of(kind, ConstructKind::Loop, ConstructKind::Continue);
  const Word outer_switch = is_loop ? kNone : outer.inner_switch;
  all_.push_back({kind, entry, header, parent, is_loop ? index : outer.loop,
                  kind == ConstructKind::Continue ? index : outer.continuing,
                  kind == ConstructKind::Switch ? index : outer_switch,
                  outer.depth + (kind == ConstructKind::Case ? 0 : 1)});
  return index;
}

std::string_view describe(ConstructKind kind) {
  constexpr std::string_view kKindNames[] = {"function", "selection", "switch", "case", "loop", "continue construct"};
  return kKindNames[static_cast<Word>(kind)];
}

}  // namespace irvet::spirv
