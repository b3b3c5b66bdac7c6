#include "spirv/print/draw.h"

#include <map>

#include "spirv/module/constructs.h"
#include "spirv/print/disassembler.h"

namespace irvet::spirv {
namespace {

using Index = Drawing::Index;
using EdgeKind = Drawing::EdgeKind;
using GroupKind = Drawing::GroupKind;
using NodeKind = Drawing::NodeKind;

/// By ConstructKind.
constexpr GroupKind kGroupKinds[] = {GroupKind::Function, GroupKind::Selection, GroupKind::Selection,
                                     GroupKind::Case,     GroupKind::Loop,      GroupKind::Continue};

bool is_debug_marker(Inst inst) {
  return is_one_of(inst.op(), Op::Line, Op::NoLine) || inst.ext_set() == ExtSet::OpenClDebugInfo ||
         inst.ext_set() == ExtSet::ShaderDebugInfo;
}

/// When a branch takes the edge to `target`, which is one of its operands.
std::string condition_of(Inst branch, Operand target) {
  if (branch.op() == Op::Branch) return {};
  const bool is_first = target.at() == branch[1].at();
  if (branch.op() == Op::BranchConditional) return is_first ? "true" : "false";
  if (is_first) return "default";
  Word literal = target.at() - 1;
  while (branch.module().kinds[literal] == OperandKind::Continuation) --literal;
  const Excerpt excerpt = excerpt_of(branch, literal);
  return excerpt.text.substr(excerpt.mark_begin, excerpt.mark_length);
}

/// Edges come from the instructions rather than from the Cfg, which a faulty function does not have.
class FunctionPainter {
 public:
  FunctionPainter(const Module& module, Locator& locator, Drawing& drawing)
      : module_(module), locator_(locator), drawing_(drawing) {}

  void draw(const Function& function) {
    const std::span<const Block> blocks = function.blocks.of(module_.blocks);
    groups_ = {drawing_.add_group(GroupKind::Function, formatv("function {}", function.inst.result()))};
    nodes_.clear();
    has_cfg_ = cfg_.build(module_, function);
    if (has_cfg_) add_constructs();

    if (blocks.empty()) {
      const Index node = drawing_.add_node({NodeKind::Faint, groups_[0], "no body"});
      drawing_.cover(node, function.inst.at(), function.end);
    }
    const auto end_of = [&](Word block) { return block + 1 < blocks.size() ? blocks[block + 1].label : function.end; };
    std::vector<Index> added;
    for (Word block = 0; block < blocks.size() && !drawing_.is_full(); ++block) {
      added.push_back(add_block(block, module_.inst_at(blocks[block].label), end_of(block)));
      drawing_.cover(added.back(), blocks[block].label, end_of(block));
    }
    for (Word block = 0; block < added.size(); ++block)
      for (Inst inst = module_.inst_at(blocks[block].label); inst && inst.at() < end_of(block); inst = inst.next())
        add_edges(block, added[block], inst);
  }

 private:
  void add_constructs() {
    constructs_.build(cfg_);
    // Constructs are numbered in this order, each after its parent.
    for (const Word block : cfg_.structural().reverse_postorder()) {
      while (groups_.size() <= constructs_.inside(block)) {
        const Construct& construct = constructs_[static_cast<Word>(groups_.size())];
        groups_.push_back(drawing_.add_group(kGroupKinds[static_cast<std::size_t>(construct.kind)],
                                             describe(construct.kind), groups_[construct.parent]));
      }
    }
  }

  Index add_block(Word block, Inst label, Word end) {
    const bool is_reachable = !has_cfg_ || cfg_.plain().reaches(block);
    Drawing::Node node{is_reachable ? NodeKind::Plain : NodeKind::Faint,
                       groups_[has_cfg_ ? constructs_.inside(block) : 0],
                       formatv("{}{}", label.result(), is_reachable ? "" : " (unreachable)")};
    Location location = locator_.locate(label);
    for (Inst inst = label.next(); inst && inst.at() < end && inst.op() != Op::FunctionEnd; inst = inst.next()) {
      if (is_debug_marker(inst)) continue;
      if (node.lines.empty()) location.source = locator_.locate(inst).source;
      node.lines.push_back(excerpt_of(inst, inst.at()).text);
    }
    node.caption = caption_of(location);
    const Index added = drawing_.add_node(std::move(node));
    nodes_.try_emplace(label.id(), added);
    return added;
  }

  /// An id that is not a label of this function gets a node too.
  Index node_of(Operand label) {
    const auto [entry, is_new] = nodes_.try_emplace(label.id());
    if (is_new)
      entry->second = drawing_.add_node({NodeKind::Faint, groups_[0], describe(label), "not a block of this function"});
    return entry->second;
  }

  void add_edges(Word block, Index from, Inst inst) {
    if (drawing_.is_full()) return;
    if (is_one_of(inst.op(), Op::SelectionMerge, Op::LoopMerge))
      drawing_.add_edge(from, node_of(inst[0]), EdgeKind::Merge, "merge");
    if (inst.op() == Op::LoopMerge) drawing_.add_edge(from, node_of(inst[1]), EdgeKind::Continue, "continue");
    if (!is_branch(inst.op())) return;

    std::map<Index, std::pair<EdgeKind, std::string>> edges;  // one for all the cases that share a target
    for (const Operand target : inst.operands(inst.op() == Op::Branch ? 0 : 1)) {
      if (target.kind() != OperandKind::IdRef) continue;
      auto& [kind, label] = edges[node_of(target)];
      const bool is_back =
          has_cfg_ && cfg_.structural().reaches(block) && cfg_.structural().is_back_edge(block, cfg_.block_of(target));
      kind = is_back ? EdgeKind::Back : EdgeKind::Forward;
      constexpr std::size_t kMaxLabelBytes = 24;
      if (label.ends_with("...")) continue;
      label += label.size() > kMaxLabelBytes ? ", ..." : (label.empty() ? "" : ", ") + condition_of(inst, target);
    }
    for (const auto& [to, edge] : edges) drawing_.add_edge(from, to, edge.first, edge.second);
  }

  const Module& module_;
  Locator& locator_;
  Drawing& drawing_;
  Cfg cfg_;
  Constructs constructs_;
  bool has_cfg_ = false;
  std::vector<Index> groups_;  // by construct
  std::map<Id, Index> nodes_;  // by label
};

/// A graph of SPV_ARM_graph: a node for each instruction, and an edge for each use of a result.
void draw_graph(Inst graph, Locator& locator, Drawing& drawing) {
  const Index group = drawing.add_group(GroupKind::Function, formatv("graph {}", graph.result()));
  std::map<Id, Index> nodes;
  for (Inst inst = graph.next(); inst && !is_one_of(inst.op(), Op::GraphEndARM, Op::GraphARM); inst = inst.next()) {
    if (drawing.is_full()) return;
    if (is_debug_marker(inst) || (is_ext_inst(inst.op()) && is_non_semantic(inst.ext_set()))) continue;
    const bool is_port = is_one_of(inst.op(), Op::GraphInputARM, Op::GraphSetOutputARM);
    Drawing::Node node{is_port ? NodeKind::Port : NodeKind::Plain, group, describe(inst),
                       caption_of(locator.locate(inst))};
    if (inst.type()) node.lines = {formatv("{}: {}", inst.result(), inst.type())};
    const Index added = drawing.add_node(std::move(node));
    drawing.cover(added, inst.at(), inst.at() + inst.word_count());
    for (const Operand operand : inst.operands())
      if (const auto from = nodes.find(operand.id()); operand.kind() == OperandKind::IdRef && from != nodes.end())
        drawing.add_edge(from->second, added, EdgeKind::Forward);
    if (inst.result().exists()) nodes[inst.id()] = added;
  }
}

}  // namespace

void draw_module(const Module& module, Locator& locator, Drawing& drawing) {
  FunctionPainter painter(module, locator, drawing);
  for (const Function& function : module.functions)
    if (!drawing.is_full()) painter.draw(function);
  for (const Inst graph : module.graphs) draw_graph(graph, locator, drawing);
}

}  // namespace irvet::spirv
