#include "spirv/module/cfg.h"

#include <algorithm>

namespace irvet::spirv {
namespace {

/// A terminator's operands from its first label on; they may include literals.
inline Operands targets_of(Inst terminator) {
  if (!is_branch(terminator.op())) return terminator.operands(terminator.size());
  return terminator.operands(terminator.op() == Op::Branch ? 0 : 1);
}

}  // namespace

IRVET_FLATTEN bool Cfg::build(const Module& module, const Function& function) {
  if (!function.is_well_formed || function.blocks.empty()) return false;
  module_ = &module;
  blocks_ = function.blocks.of(module.blocks);
  first_block_ = function.blocks.begin;
  has_headers_ = has_predecessors_ = has_plain_ = false;
  nodes_.reset(blocks_.size(), {});
  last_source_.reset(blocks_.size(), kNone);
  edges_.clear();
  switch_edges_.clear();
  for (Word block = 0; block < size(); ++block)
    if (!add_node(block)) return false;
  has_branch_to_first_ = last_source_[0] != kNone;
  release_if_large(last_source_);
  structural_.build(edges_);
  return true;
}

inline bool Cfg::add_node(Word block) {
  Node& node = nodes_[block];
  if (blocks_[block].merge != 0) {
    const Inst merge = merge_inst(block);
    has_headers_ = true;
    node.merge = block_of(merge[0]);
    if (node.merge == kNone) return false;
    edges_.add_edge(node.merge);
    node.declared_edges = 1;
    if (merge.op() == Op::LoopMerge) {
      node.continue_target = block_of(merge[1]);
      if (node.continue_target == kNone) return false;
      edges_.add_edge(node.continue_target);
      node.declared_edges = 2;
    }
  }
  const Inst last = terminator(block);
  node.terminator = last.op();
  for (const Operand operand : targets_of(last)) {
    if (operand.kind() != OperandKind::IdRef) continue;
    const Word target = block_of(operand);
    if (target == kNone) return false;
    if (std::exchange(last_source_[target], block) != block) edges_.add_edge(target);
  }
  edges_.end_node();
  return true;
}

void Cfg::find_predecessors() {
  predecessors_.assign_reverse_of(size(), [&](Word source) { return successors(source); });
  has_predecessors_ = true;
}

const DominatorTree& Cfg::plain() {
  if (has_headers_ && !std::exchange(has_plain_, true)) {
    branches_.clear();
    for (Word block = 0; block < size(); ++block) {
      for (const Word target : successors(block)) branches_.add_edge(target);
      branches_.end_node();
    }
    plain_.build(branches_);
    branches_.release();
  }
  return plain_tree();
}

// Each edge of a large switch may have an error, so its operands are not searched one by one.
Operand Cfg::edge(Word from, Word to) const {
  const Inst last = terminator(from);
  if (last.op() != Op::Switch) return last[last.op() != Op::BranchConditional ? 0 : block_of(last[1]) == to ? 1 : 2];
  if (switch_edges_.empty()) index_switch_edges();
  const SwitchEdge* found = std::lower_bound(switch_edges_.begin(), switch_edges_.end(), SwitchEdge{from, to, 0});
  return found != switch_edges_.end() && found->from == from && found->to == to ? module_->operand_at(found->at)
                                                                                : last[0];
}

void Cfg::index_switch_edges() const {
  for (Word block = 0; block < size(); ++block) {
    if (nodes_[block].terminator != Op::Switch) continue;
    for (const Operand operand : targets_of(terminator(block)))
      if (operand.kind() == OperandKind::IdRef) switch_edges_.push_back({block, block_of(operand), operand.at()});
  }
  std::sort(switch_edges_.begin(), switch_edges_.end());
}

}  // namespace irvet::spirv
