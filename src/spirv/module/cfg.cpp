#include "spirv/module/cfg.h"

namespace irvet::spirv {
namespace {

/// A terminator's operands from its first label on; literals stand among them.
Operands targets_of(Inst terminator) {
  if (!is_branch(terminator.op())) return terminator.operands(terminator.size());
  return terminator.operands(terminator.op() == Op::Branch ? 0 : 1);
}

}  // namespace

bool Cfg::build(const Module& module, const Function& function) {
  if (!function.is_well_formed || function.blocks.size() == 0) return false;
  module_ = &module;
  blocks_ = function.blocks.of(module.blocks);
  first_block_ = function.blocks.begin;
  has_headers_ = has_plain_ = false;
  nodes_.assign(blocks_.size(), {});
  last_source_.assign(blocks_.size(), kNone);
  successors_.clear();
  structural_successors_.clear();
  for (Word block = 0; block < size(); ++block)
    if (!add_node(block)) return false;

  predecessors_.assign_reverse_of(successors_);
  if (has_headers_) structural_predecessors_.assign_reverse_of(structural_successors_);
  structural_.build(structural_successors_, has_headers_ ? structural_predecessors_ : predecessors_);
  return true;
}

bool Cfg::add_node(Word block) {
  Node& node = nodes_[block];
  if (blocks_[block].merge != 0) {
    const Inst merge = merge_inst(block);
    has_headers_ = true;
    node.merge = block_of(merge[0]);
    if (node.merge == kNone) return false;
    structural_successors_.add_edge(node.merge);
    if (merge.op() == Op::LoopMerge) {
      node.continue_target = block_of(merge[1]);
      if (node.continue_target == kNone) return false;
      structural_successors_.add_edge(node.continue_target);
    }
  }
  const Inst last = terminator(block);
  node.terminator = last.op();
  for (const Operand operand : targets_of(last)) {
    if (operand.kind() != OperandKind::IdRef) continue;
    const Word target = block_of(operand);
    if (target == kNone) return false;
    if (std::exchange(last_source_[target], block) == block) continue;
    successors_.add_edge(target);
    structural_successors_.add_edge(target);
  }
  successors_.end_node();
  structural_successors_.end_node();
  return true;
}

const DominatorTree& Cfg::plain() {
  if (has_headers_ && !std::exchange(has_plain_, true)) plain_.build(successors_, predecessors_);
  return plain_tree();
}

Operand Cfg::edge(Word from, Word to) const {
  for (const Operand operand : targets_of(terminator(from)))
    if (operand.kind() == OperandKind::IdRef && block_of(operand) == to) return operand;
  return terminator(from)[0];
}

}  // namespace irvet::spirv
