// Structured control flow.
#include "spirv/rules/flow/structure.h"

#include <algorithm>

#include "spirv/check/reach.h"
#include "spirv/check/topic.h"
#include "spirv/module/constructs.h"

namespace irvet::spirv {
namespace {

constexpr Rule kOwnMerge{"spirv.structure.shared-merge", "A block must not be the merge block of more than one header",
                         "SPIR-V 2.11.1"};
constexpr Rule kLoopBlocks{"spirv.structure.loop-blocks",
                           "A loop's merge block must differ from its header and its continue target", "SPIR-V 2.11.1"};
constexpr Rule kHeaderDominates{"spirv.structure.header-dominance",
                                "A header must dominate its merge block, continue target and cases",
                                "SPIR-V 2.11.1 and 2.11.3"};
constexpr Rule kBackEdgeToLoop{"spirv.structure.back-edge", "In a shader, a back edge must target a loop header",
                               "SPIR-V 2.16.2"};
constexpr Rule kOneBackEdge{"spirv.structure.one-back-edge",
                            "A loop must have exactly one back edge, from its continue construct", "SPIR-V 2.11.1"};
constexpr Rule kContinueEnds{"spirv.structure.continue-exit",
                             "Every path through a continue construct must reach the back-edge block", "SPIR-V 2.11.1"};
constexpr Rule kExit{
    "spirv.structure.exit",
    "A branch out of a construct must be a break, a continue, a fall-through or a branch to the merge block",
    "SPIR-V 2.11.3"};
constexpr Rule kEntry{"spirv.structure.entry", "A construct must only be entered through its header", "SPIR-V 2.11.3"};
constexpr Rule kSelectionMerge{
    "spirv.structure.missing-merge",
    "In a shader, a switch or a conditional branch that starts a selection must have an OpSelectionMerge",
    "SPIR-V 2.16.2"};
constexpr Rule kSiblingBranch{
    "spirv.structure.sibling-branch",
    "A conditional branch without OpSelectionMerge must target a merge block or continue target", "SPIR-V 2.16.2",
    RuleTier::SpecOnly};
constexpr Rule kOneFallThrough{
    "spirv.structure.fall-through",
    "A case must fall through to at most one case, and be the target of at most one fall-through", "SPIR-V 2.11.3"};
constexpr Rule kCaseOrder{"spirv.structure.case-order",
                          "A case that falls through must be listed immediately before its target", "SPIR-V 2.11.3"};
constexpr Rule kKernelStructure{
    "spirv.structure.kernel", "Merge instructions must declare well-formed selections and loops, even outside shaders",
    "SPIR-V 2.11.1", RuleTier::Tolerated};
constexpr Rule kNesting{"spirv.limit.nesting-depth",
                        "Control flow must not be nested more than 1,023 deep, or --max-control-flow-nesting-depth",
                        "SPIR-V 2.17"};
constexpr Rule kReconvergence{
    "spirv.structure.reconvergence",
    "With MaximallyReconvergesKHR, paths must only join at a merge block, loop header, continue target or case",
    "SPV_KHR_maximal_reconvergence"};

bool reconverges_maximally(const EntryPoint& entry) {
  return entry.modes().has(ExecutionMode::MaximallyReconvergesKHR);
}

class StructureChecker {
 public:
  void compute(Checker& checker) {
    checker_ = &checker;
    is_shader_ = checker.has(Capability::Shader);
  }

  /// Constructs are defined by the merge instructions and back edges, so those are checked first.
  void check(const Function& function, Cfg& cfg) {
    if (!is_shader_ && !cfg.has_headers()) return;
    function_ = &function;
    cfg_ = &cfg;
    blocks_.assign(cfg.size(), {});
    falls_.clear();
    failed_ = false;
    check_merge_instructions();
    if (!failed_) check_back_edges();
    if (!failed_) check_headers();
    if (failed_ || !is_shader_) return;

    constructs_.build(cfg);
    for (const Word block : tree().reverse_postorder()) check_terminator(block);
    for (const Word block : tree().reverse_postorder()) {
      if (cfg[block].terminator == Op::Switch && cfg[block].is_header()) check_case_order(block);
      check_nesting(block);
    }
    if (checker_->has(Extension::KHR_maximal_reconvergence)) check_reconvergence();
  }

 private:
  struct BlockFacts {
    Word merge_of = kNone;
    Word back_edge_from = kNone;

    bool is_continue_target = false;
    bool is_case = false;
    bool has_bad_edge = false;
    bool is_chosen = false;  // the target of an earlier conditional branch or switch
  };

  struct FallThrough {
    Word to = kNone;
    Word from = kNone;
  };

  const DominatorTree& tree() const { return cfg_->structural(); }
  Operand name(Word block) const { return cfg_->name(block); }
  Inst label(Word block) const { return cfg_->label(block); }
  /// The reference checks the structure of shaders only.
  Citation in_shaders(const Rule& rule) const { return is_shader_ ? rule : kKernelStructure; }

  template <typename... Args>
  IRVET_COLD Finding fail(Citation rule, Place place, FormatString<Args...> format, const Args&... args) {
    const Finding finding = checker_->report(rule, place, format, args...);
    failed_ |= finding.is_error();
    return finding;
  }

  void check_merge_instructions() {
    for (Word block = 0; block < cfg_->size(); ++block) {
      const Cfg::Node& node = (*cfg_)[block];
      if (!node.is_header()) continue;
      if (node.is_loop_header()) blocks_[node.continue_target].is_continue_target = true;
      if (const Word other = std::exchange(blocks_[node.merge].merge_of, block); other != kNone)
        fail(kOwnMerge, cfg_->merge_inst(block)[0], "{} is already the merge block of {}", name(node.merge),
             name(other))
            .note(cfg_->merge_inst(other), "the other merge instruction is here")
            .note(*function_, "the function begins here");
      else if (node.is_loop_header() && (node.merge == block || node.merge == node.continue_target))
        fail(kLoopBlocks, cfg_->merge_inst(block)[0], "{} is both the merge block and the {} of this loop",
             name(node.merge), node.merge == block ? "header" : "continue target");
    }
  }

  void check_back_edges() {
    for (const Word block : tree().reverse_postorder()) {
      for (const Word target : cfg_->successors(block)) {
        if (!tree().is_back_edge(block, target)) continue;
        if (!(*cfg_)[target].is_loop_header()) {
          if (is_shader_)
            fail(kBackEdgeToLoop, cfg_->edge(block, target), "back edge to {}, which has no OpLoopMerge", name(target))
                .note(label(target), "{} begins here", name(target))
                .note(label(block), "the branch is in block {}", name(block));
        } else if (const Word other = std::exchange(blocks_[target].back_edge_from, block); other != kNone) {
          fail(in_shaders(kOneBackEdge), cfg_->edge(std::min(block, other), target),
               "loop {} has more than one back edge", name(target))
              .note(cfg_->terminator(std::max(block, other)), "the other back edge is here")
              .note(label(target), "the loop header begins here")
              .help("make both blocks branch to the continue target");
        }
      }
    }
  }

  bool require_dominated(Word header, Word block, Operand naming, std::string_view role) {
    if (block != header && tree().dominates(header, block)) return true;
    const Finding finding = fail(in_shaders(kHeaderDominates), naming, "the {} {} {} its header {}", role, name(block),
                                 block == header ? "is the same block as" : "is not dominated by", name(header))
                                .note(label(header), "the header begins here")
                                .note(label(block), "the {} begins here", role);
    if (blocks_[block].is_continue_target && block == (*cfg_)[header].merge)
      finding.help("{} is also a continue target; give this header a merge block of its own", name(block));
    return false;
  }

  void check_headers() {
    for (const Word block : tree().reverse_postorder()) {
      const Cfg::Node& node = (*cfg_)[block];
      if (!node.is_header() || !require_dominated(block, node.merge, cfg_->merge_inst(block)[0], "merge block"))
        continue;
      if (node.is_loop_header()) check_loop(block);
      if (node.terminator != Op::Switch) continue;
      for (const Word target : cfg_->successors(block)) {
        blocks_[target].is_case = true;
        if (!tree().dominates(block, target)) {
          require_dominated(block, target, cfg_->edge(block, target), "case");
          break;
        }
      }
    }
  }

  void check_loop(Word header) {
    const Word target = (*cfg_)[header].continue_target;
    const Word latch = blocks_[header].back_edge_from;
    const Inst merge = cfg_->merge_inst(header);
    if (target != header && !require_dominated(header, target, merge[1], "continue target")) return;
    if (latch == kNone)
      fail(in_shaders(kOneBackEdge), merge, "no block branches back to the loop header {}", name(header))
          .note(label(header), "the header begins here");
    else if (!tree().dominates(target, latch))
      fail(in_shaders(kOneBackEdge), cfg_->edge(latch, header),
           "this back edge is not dominated by the continue target {}", name(target))
          .note(merge, "the loop is declared here")
          .note(label(latch), "the back-edge block begins here");
    else if (target == header && latch != header)
      fail(in_shaders(kContinueEnds), merge[1],
           "the header is its own continue target, but the back edge comes from another block, {}", name(latch))
          .note(label(latch), "{} begins here", name(latch));
  }

  void check_terminator(Word block) {
    const Construct& inner = constructs_[constructs_.inside(block)];
    const std::span<const Word> targets = cfg_->successors(block);
    if (inner.continuing != kNone && targets.empty())
      report_continue_exit(block, cfg_->terminator(block), constructs_[inner.continuing]);
    bool is_valid = true;
    for (const Word target : targets) is_valid = is_valid && check_edge(block, target);
    if (is_valid) require_merge_instruction(block);
    if (targets.size() > 1 || (*cfg_)[block].terminator != Op::Branch)
      for (const Word target : targets) blocks_[target].is_chosen = true;
  }

  Finding report_continue_exit(Word block, Place place, const Construct& continuing) {
    const Word latch = blocks_[continuing.header].back_edge_from;
    const Finding finding =
        fail(kContinueEnds, place,
             "block {} exits the continue construct of loop {}, but only the back-edge block may do so", name(block),
             name(continuing.header));
    if (latch == kNone) return finding;
    return finding.note(label(latch), "the back-edge block, {}, must be last, and outside any inner construct",
                        name(latch));
  }

  /// Returns false after an error.
  bool check_edge(Word from, Word to) {
    const Word inside = constructs_.inside(from);
    const Construct& inner = constructs_[inside];
    const Construct& entered = constructs_[constructs_.around(to)];
    const bool is_back_edge = blocks_[to].back_edge_from == from;
    if (inner.loop != kNone) {
      const Construct& loop = constructs_[inner.loop];
      const Cfg::Node& header = (*cfg_)[loop.header];
      if (loop.kind == ConstructKind::Continue) {
        const bool is_latch = blocks_[loop.header].back_edge_from == from;
        const bool ends_iteration = to == loop.header || to == header.merge;
        if (ends_iteration && is_latch && inside == inner.loop) return true;
        if (ends_iteration) return !report_continue_exit(from, cfg_->edge(from, to), loop).is_error();
        if (is_latch) return !report_exit(from, to, loop).is_error();
      } else if (to == header.merge || to == header.continue_target) {
        return true;
      } else if (header.continue_target == from) {  // a loop of one block is its own continue construct
        return !report_exit(from, to, loop).is_error();
      }
    }
    if (constructs_.around(to) == inside && !is_back_edge) return true;
    if (inner.kind == ConstructKind::Selection && to == (*cfg_)[inner.header].merge) return true;
    if (inner.inner_switch != kNone && to == (*cfg_)[constructs_[inner.inner_switch].header].merge) return true;
    if (entered.kind == ConstructKind::Case && entered.entry == to) {
      if (entered.header == from) return true;
      if (inner.kind == ConstructKind::Case && inner.header == entered.header)
        return fall_through(from, inner.entry, to);
    }
    // A branch that skips a merge block pulls its target into the construct, so other edges to it fail too.
    if (!blocks_[to].has_bad_edge) blocks_[to].has_bad_edge = report_stray_edge(from, to, inner, entered).is_error();
    return !blocks_[to].has_bad_edge;
  }

  Finding report_stray_edge(Word from, Word to, const Construct& inner, const Construct& entered) {
    if (entered.depth <= inner.depth && inner.kind != ConstructKind::Function) return report_exit(from, to, inner);
    // If the target comes after the merge block, the branch to it from inside is the more likely mistake.
    if (const Word merge = (*cfg_)[entered.header].merge; to > merge)
      for (const Word source : cfg_->predecessors(to))
        if (tree().dominates(entered.header, source) && !tree().dominates(merge, source))
          return report_exit(source, to, entered)
              .note(label(from), "block {}, outside the construct, has the same target", name(from));
    return fail(kEntry, cfg_->edge(from, to), "branch into the {} of {} does not go through its header", entered.kind,
                name(entered.header))
        .note(label(from), "the branch is in block {}", name(from))
        .note(label(to), "{} begins here", name(to));
  }

  Finding report_exit(Word from, Word to, const Construct& left) {
    return fail(kExit, cfg_->edge(from, to), "branch to {} is not a structured exit from the {} of {}", name(to),
                left.kind, name(left.header))
        .note(label(from), "the branch is in block {}", name(from))
        .note(label(left.entry), "the {} begins here", left.kind)
        .help("branch to {}, the merge block, and continue from there", name((*cfg_)[left.header].merge));
  }

  bool fall_through(Word from, Word source, Word target) {
    falls_.resize(cfg_->size());
    const Word earlier_target = std::exchange(falls_[source].to, target);
    const Word earlier_source = std::exchange(falls_[target].from, source);
    if (earlier_target != kNone && earlier_target != target)
      fail(kOneFallThrough, cfg_->edge(from, target), "case {} falls through to both {} and {}", name(source),
           name(earlier_target), name(target))
          .note(label(source), "the case begins here");
    else if (earlier_source != kNone && earlier_source != source)
      fail(kOneFallThrough, cfg_->edge(from, target), "cases {} and {} both fall through to {}", name(earlier_source),
           name(source), name(target))
          .note(label(target), "the target case begins here");
    return true;
  }

  void require_merge_instruction(Word block) {
    const Cfg::Node& node = (*cfg_)[block];
    const std::span<const Word> targets = cfg_->successors(block);
    if (node.is_header() && !node.is_loop_header()) return;
    if (node.terminator == Op::Switch) {
      fail(kSelectionMerge, cfg_->terminator(block), "this OpSwitch has no OpSelectionMerge before it");
    } else if (targets.size() == 2) {
      const auto is_exit = [&](Word target) {
        const bool enters_loop = (*cfg_)[target].continue_target == target && target != block;
        return blocks_[target].merge_of != kNone || (blocks_[target].is_continue_target && !enters_loop);
      };
      if (is_exit(targets[0]) || is_exit(targets[1])) return;
      checker_
          ->report(blocks_[targets[0]].is_chosen || blocks_[targets[1]].is_chosen ? kSiblingBranch : kSelectionMerge,
                   cfg_->terminator(block),
                   "this branch has no OpSelectionMerge, but neither {} nor {} is a merge block or continue target",
                   name(targets[0]), name(targets[1]))
          .help("{}", node.is_loop_header() ? "move the branch to a block of its own, with an OpSelectionMerge"
                                            : "add an OpSelectionMerge for the block where the two paths join");
    }
  }

  /// A default that is not also a case is skipped: a case that falls through to it precedes the default's successor.
  void check_case_order(Word header) {
    if (failed_ || falls_.empty()) return;
    const Inst inst = cfg_->terminator(header);
    Word stride = 2;
    while (inst[stride + 1].kind() == OperandKind::Continuation) ++stride;
    const Word fallback = cfg_->block_of(inst[1]);
    const auto for_each_label = [&](auto visit) {
      for (Word i = 1 + stride; i < inst.size(); i += stride) visit(i, cfg_->block_of(inst[i]));
    };
    bool lists_default = false;
    for_each_label([&](Word /*i*/, Word target) { lists_default |= target == fallback; });
    for_each_label([&](Word i, Word target) {
      if (target == (*cfg_)[header].merge) return;
      Word expected = falls_[target].to;
      if (expected == fallback && !lists_default) expected = falls_[fallback].to;
      const Word next = cfg_->block_of(inst[i + stride]);
      if (expected != kNone && next != target && next != expected && !failed_)
        fail(kCaseOrder, inst[i], "case {} falls through to {}, so it must be listed immediately before it",
             name(target), name(expected))
            .note(label(target), "the case begins here");
    });
  }

  void check_nesting(Word block) {
    const Construct& around = constructs_[constructs_.around(block)];
    const Word limit = checker_->options().limits.max_control_flow_nesting_depth;
    if (around.depth > limit && !failed_)
      fail(kNesting, label(block), "block {} is nested {} deep, which exceeds the limit of {}", name(block),
           around.depth, limit)
          .help("--max-control-flow-nesting-depth raises the limit");
  }

  void check_reconvergence() {
    const EntryPoint* entry = entry_reaching(*checker_, *function_, reconverges_maximally);
    if (!entry) return;
    for (Word block = 0; block < cfg_->size(); ++block) {
      const BlockFacts& facts = blocks_[block];
      const Cfg::Node& node = (*cfg_)[block];
      const bool may_join =
          facts.merge_of != kNone || facts.is_continue_target || facts.is_case || node.is_loop_header();
      if (cfg_->predecessors(block).size() > 1 && !may_join)
        note_reach(
            fail(kReconvergence, label(block),
                 "paths join in {}, which is not a merge block, loop header, continue target or case", name(block)),
            *function_, *entry);
      if (node.terminator == Op::BranchConditional && cfg_->successors(block).size() == 1 && !checker_->since({1, 6}))
        note_reach(fail(kReconvergence, cfg_->terminator(block), "both labels of this branch are the same"), *function_,
                   *entry);
    }
  }

  Checker* checker_ = nullptr;
  const Function* function_ = nullptr;
  Cfg* cfg_ = nullptr;
  Constructs constructs_;
  std::vector<BlockFacts> blocks_;
  std::vector<FallThrough> falls_;  // of each case; empty until one falls through
  bool is_shader_ = false;
  bool failed_ = false;
};

}  // namespace

void check_structure(Checker& checker, const Function& function, Cfg& cfg) {
  checker.analysis<StructureChecker>().check(function, cfg);
}

/// Its checks run on the graph that kFlowGraphTopic builds.
extern constexpr Topic kStructureTopic{.rules = {&kOwnMerge, &kLoopBlocks, &kHeaderDominates, &kBackEdgeToLoop,
                                                 &kOneBackEdge, &kContinueEnds, &kExit, &kEntry, &kSelectionMerge,
                                                 &kSiblingBranch, &kOneFallThrough, &kCaseOrder, &kKernelStructure,
                                                 &kNesting, &kReconvergence}};

}  // namespace irvet::spirv
