// The rules on any control-flow graph: block order, dominance of uses, and the parents of OpPhi.
#include <algorithm>

#include "spirv/check/topic.h"
#include "spirv/rules/flow/structure.h"

namespace irvet::spirv {
namespace {

constexpr Rule kEntryBlock{"spirv.flow.entry-block", "A function's entry block must not be the target of a branch",
                           "SPIR-V 2.16.1"};
constexpr Rule kBlockOrder{"spirv.flow.block-order", "A block must appear before the blocks that it dominates",
                           "SPIR-V 2.16.1"};
constexpr Rule kDominance{"spirv.id.dominance", "A value's definition must dominate its uses", "SPIR-V 2.16.1"};
constexpr Rule kPhiParents{"spirv.phi.parents", "OpPhi must list each predecessor of its block exactly once",
                           "SPIR-V OpPhi"};
constexpr Rule kPhiDominance{"spirv.phi.dominance",
                             "The definition of each OpPhi value must dominate the corresponding parent block",
                             "SPIR-V OpPhi"};

class GraphChecker {
 public:
  void compute(Checker& checker) { checker_ = &checker; }

  void check(const Function& function) {
    if (!cfg_.build(checker_->module, function)) return;
    // If the entry block has predecessors, later findings on the graph would only repeat this one.
    if (cfg_.has_branch_to_first() && !require_unique_entry(function)) return;
    require_block_order();
    require_dominated_uses(function);
    if (checker_->module.uses_opcode(Op::Phi)) check_phis();
    release_if_large(marks_);
    release_if_large(last_phi_);
    cfg_.forget_predecessors();
    check_structure(*checker_, function, cfg_);
  }

 private:
  bool require_unique_entry(const Function& function) {
    bool is_valid = true;
    for (const Word source : cfg_.predecessors(0))
      is_valid &=
          !checker_->report(kEntryBlock, cfg_.edge(source, 0), "branch to {}, the function's entry block", cfg_.name(0))
               .note(function, "the function begins here")
               .help("add an entry block that only branches to {}", cfg_.name(0))
               .is_error();
    return is_valid;
  }

  /// If each reachable block has an earlier reachable predecessor, all its dominators are earlier too.
  bool is_trivially_ordered() {
    marks_.reset(cfg_.size(), 0);
    marks_[0] = 1;
    for (Word block = 0; block < cfg_.size(); ++block) {
      if (marks_[block] == 0) continue;
      for (const Word target : cfg_.successors(block)) {
        if (target < block && marks_[target] == 0) return false;
        marks_[target] = 1;
      }
    }
    return true;
  }

  void require_block_order() {
    if (checker_->module.uses_fast_paths && is_trivially_ordered()) return;
    const DominatorTree& tree = cfg_.plain();
    marks_.reset(cfg_.size(), 0);
    for (Word block = 1; block < cfg_.size(); ++block) {
      const Word dominator = tree.reaches(block) ? tree.immediate_dominator(block) : 0;
      if (dominator > block && std::exchange(marks_[dominator], 1) == 0)
        checker_
            ->report(kBlockOrder, cfg_.label(block), "block {} appears before {}, which dominates it", cfg_.name(block),
                     cfg_.name(dominator))
            .note(cfg_.label(dominator), "{} is here", cfg_.name(dominator));
    }
  }

  void require_dominated_uses(const Function& function) {
    const Module& module = checker_->module;
    undominated_.clear();
    for (const CrossBlockUse& use : function.cross_block_uses.of(module.cross_block_uses)) {
      const Operand value = module.operand_at(use.at);
      const Word block = use.block - function.blocks.begin;
      if (value.definition().kind == IdKind::Value && !cfg_.dominates(cfg_.home_of(value), block))
        undominated_.push_back(use);
    }
    // A value that is defined in the wrong place is one mistake, however often it is used.
    const auto id_of = [&](const CrossBlockUse& use) { return module.words[use.at]; };
    std::stable_sort(undominated_.begin(), undominated_.end(),
                     [&](const auto& a, const auto& b) { return id_of(a) < id_of(b); });
    for (std::size_t i = 0; i < undominated_.size(); ++i) {
      if (i > 0 && id_of(undominated_[i]) == id_of(undominated_[i - 1])) continue;
      const Operand value = module.operand_at(undominated_[i].at);
      const Word block = undominated_[i].block - function.blocks.begin;
      checker_
          ->report(kDominance, value, "{} is used in block {}, which its definition does not dominate", value,
                   cfg_.name(block))
          .note(value.def(), "{} is defined here, in block {}", value, cfg_.name(cfg_.home_of(value)))
          .note(cfg_.label(block), "block {} begins here", cfg_.name(block))
          .help("define it earlier, or merge it with OpPhi");
    }
  }

  void check_phis() {
    marks_.reset(cfg_.size(), kNone);
    last_phi_.reset(cfg_.size(), 0);
    for (Word block = 1; block < cfg_.size(); ++block) {
      bool has_marked = false;
      bool parents_match = true;
      for (Inst inst = cfg_.label(block).next();
           is_one_of(inst.op(), Op::Phi, Op::Line, Op::NoLine) || is_debug_info(inst.ext_set()); inst = inst.next()) {
        if (inst.op() != Op::Phi || inst.is_faulty() || inst.size() % 2 != 0) continue;
        if (!std::exchange(has_marked, true))
          for (const Word predecessor : cfg_.predecessors(block)) marks_[predecessor] = block;
        // A wrong branch breaks every OpPhi of the block in the same way, so only the first is reported.
        parents_match = parents_match && require_parents(inst, block);
        if (parents_match) require_dominated_parents(inst, block);
      }
    }
  }

  bool require_parents(Inst phi, Word block) {
    for (Word i = 1; i < phi.size(); i += 2) {
      const Word parent = cfg_.block_of(phi[i]);
      if (parent == kNone) return true;  // not a label, which has its own rule
      if (marks_[parent] != block)
        return !checker_->report(kPhiParents, phi[i], "block {} does not branch to {}", phi[i], cfg_.name(block))
                    .is_error();
      if (std::exchange(last_phi_[parent], phi.at()) == phi.at())
        return !checker_->report(kPhiParents, phi[i], "OpPhi lists the parent {} twice", phi[i]).is_error();
    }
    for (const Word predecessor : cfg_.predecessors(block))
      if (last_phi_[predecessor] != phi.at())
        return !checker_->report(kPhiParents, phi, "OpPhi has no value for the predecessor {}", cfg_.name(predecessor))
                    .note(cfg_.terminator(predecessor), "the predecessor branches to {} here", cfg_.name(block))
                    .is_error();
    return true;
  }

  void require_dominated_parents(Inst phi, Word block) {
    for (Word i = 0; i < phi.size(); i += 2) {
      const Word home = phi[i].definition().kind == IdKind::Value ? cfg_.home_of(phi[i]) : kNone;
      const Word parent = cfg_.block_of(phi[i + 1]);
      if (home == kNone || parent == kNone || cfg_.dominates(home, parent) || !cfg_.plain().reaches(block)) continue;
      checker_
          ->report(kPhiDominance, phi[i], "the parent {} is not dominated by the definition of {}", phi[i + 1], phi[i])
          .note(phi[i].def(), "{} is defined here, in block {}", phi[i], cfg_.name(home));
    }
  }

  Checker* checker_ = nullptr;
  Cfg cfg_;
  FlatVector<Word> marks_;
  FlatVector<Word> last_phi_;  // the last OpPhi that listed each block
  std::vector<CrossBlockUse> undominated_;
};

void check_graphs(Checker& checker) {
  const Module& module = checker.module;
  for (const Function& function : module.functions) {
    const bool is_straight = function.is_well_formed && function.blocks.size() == 1 &&
                             !is_branch(module.inst_at(module.blocks[function.blocks.begin].terminator).op());
    if (!is_straight) checker.analysis<GraphChecker>().check(function);
  }
}

}  // namespace

extern constexpr Topic kFlowGraphTopic{.rules = {&kEntryBlock, &kBlockOrder, &kDominance, &kPhiParents, &kPhiDominance},
                                       .whole_module = check_graphs};

}  // namespace irvet::spirv
