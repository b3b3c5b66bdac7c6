// The control-flow graph of one function at a time. Its blocks are numbered from 0, in the order of the module.
#pragma once

#include "spirv/module/dominators.h"
#include "spirv/module/module.h"

namespace irvet::spirv {

class Cfg {
 public:
  struct Node {
    Word merge = kNone;            ///< of a header
    Word continue_target = kNone;  ///< of a loop header
    Op terminator = Op::Nop;
    std::uint8_t declared_edges = 0;  ///< to those two

    bool is_header() const { return merge != kNone; }
    bool is_loop_header() const { return continue_target != kNone; }
  };

  /// Returns false if an error that was already reported leaves the graph unknown. The graph is then unusable.
  bool build(const Module& module, const Function& function);

  Word size() const { return nodes_.size(); }
  const Node& operator[](Word block) const { return nodes_[block]; }
  bool has_headers() const { return has_headers_; }

  /// Along branches. Each neighbour is listed once, however many operands name it.
  std::span<const Word> successors(Word block) const { return edges_[block].subspan(nodes_[block].declared_edges); }
  /// Computed on the first call.
  std::span<const Word> predecessors(Word block) {
    if (!has_predecessors_) find_predecessors();
    return predecessors_[block];
  }
  void forget_predecessors() {
    predecessors_.release();
    has_predecessors_ = false;
  }
  bool has_branch_to_first() const { return has_branch_to_first_; }

  /// Over branch, merge and continue edges.
  const DominatorTree& structural() const { return structural_; }
  /// Over branch edges. Computed lazily, as structural dominance implies dominance and usually suffices.
  const DominatorTree& plain();
  /// Whether each path along branches to `b` goes through `a`. True if `b` is unreachable.
  bool dominates(Word a, Word b) {
    return structural_.dominates(a, b) || !plain().reaches(b) || plain_tree().dominates(a, b);
  }

  /// The block that `label` begins, or kNone if it is not in this function.
  Word block_of(Operand label) const {
    const Definition& definition = label.definition();
    const Word block = definition.home - first_block_;
    return definition.kind == IdKind::Label && block < blocks_.size() ? block : kNone;
  }
  /// The block that defines a value, or kNone if it is defined outside blocks.
  Word home_of(Operand value) const {
    const Definition& definition = value.definition();
    return definition.is_local && definition.home != kNone ? definition.home - first_block_ : kNone;
  }
  Inst label(Word block) const { return module_->inst_at(blocks_[block].label); }
  Operand name(Word block) const { return label(block).result(); }
  Inst merge_inst(Word block) const { return module_->inst_at(blocks_[block].merge); }
  Inst terminator(Word block) const { return module_->inst_at(blocks_[block].terminator); }
  /// The first operand of the terminator of `from` that names `to`.
  Operand edge(Word from, Word to) const;

 private:
  struct SwitchEdge {
    Word from;
    Word to;
    Word at;

    auto operator<=>(const SwitchEdge&) const = default;
  };

  bool add_node(Word block);
  void find_predecessors();
  void index_switch_edges() const;
  const DominatorTree& plain_tree() const { return has_headers_ ? plain_ : structural_; }

  const Module* module_ = nullptr;
  std::span<const Block> blocks_;
  Word first_block_ = 0;
  FlatVector<Node> nodes_;
  FlatVector<Word> last_source_;  // of an edge to each block
  Digraph edges_;                 // to the merge block, to the continue target, and then along branches
  Digraph predecessors_;
  Digraph branches_;
  DominatorTree structural_;
  DominatorTree plain_;
  mutable FlatVector<SwitchEdge> switch_edges_;  // sorted; filled by the first call of `edge`
  bool has_headers_ = false;
  bool has_branch_to_first_ = false;
  bool has_predecessors_ = false;
  bool has_plain_ = false;
};

}  // namespace irvet::spirv
