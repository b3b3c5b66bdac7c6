#include "tint/print/draw.h"

#include <algorithm>

#include "tint/ir/describe.h"
#include "tint/reporter.h"

namespace irvet::tint {
namespace {

/// A block continues after each control instruction in it, so it is drawn as several nodes: one for each run of
/// instructions that ends with a control instruction or a terminator.
class FlowPainter {
 public:
  FlowPainter(const Module& module, Locator& locator, Drawing& drawing)
      : module_(module),
        locator_(locator),
        drawing_(drawing),
        entries_(module.blocks.size(), Drawing::kNone),
        merges_(module.instructions.size(), Drawing::kNone) {}

  void draw() {
    for (const Function function : module_.functions.handles()) add_function(module_[function]);
    for (const Exit& exit : exits_) add_edges(exit);
  }

 private:
  using Index = Drawing::Index;
  using EdgeKind = Drawing::EdgeKind;
  using GroupKind = Drawing::GroupKind;

  /// A run that is still to be drawn.
  struct Run {
    Block block;
    Instruction previous;  ///< None at the start of the block
    Index group;
  };

  /// The last instruction of a node.
  struct Exit {
    Index node;
    Instruction instruction;
    Role role;
  };

  void add_function(const FunctionData& function) {
    const Index group =
        drawing_.add_group(GroupKind::Function, formatv("function {}", ValueName{module_, function.value}));
    if (function.body == Block::None) {
      const Index node = drawing_.add_node({Drawing::NodeKind::Faint, group, "could not be read"});
      return drawing_.cover(node, function.extent.begin, function.extent.end);
    }
    runs_ = {{function.body, Instruction::None, group}};
    while (!runs_.empty() && !drawing_.is_full()) {
      const Run run = runs_.back();
      runs_.pop_back();
      add_run(run);
    }
    drawing_.cover(entries_[index_of(function.body)], function.extent.begin, line_at(function.extent.begin).end);
  }

  Range line_at(std::uint32_t offset) const {
    const std::string_view text = module_.text;
    const auto begin = static_cast<std::uint32_t>(text.substr(0, offset).rfind('\n') + 1);
    return {begin, static_cast<std::uint32_t>(std::min(text.find('\n', offset), text.size()) + 1)};
  }

  std::string text_of(Range line) const {
    std::string_view text = module_.text.substr(line.begin, line.size());
    text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
    return std::string(text.substr(std::min(text.find_first_not_of(" \t"), text.size())));
  }

  void add_run(Run run) {
    const BlockData& block = module_[run.block];
    const bool is_entry = run.previous == Instruction::None;
    const Instruction first = is_entry ? block.first : module_[run.previous].next;
    Drawing::Node node{.group = run.group,
                       .title = formatv("{}{}", module_.spelling(block.label), is_entry ? "" : ", continued")};
    if (first != Instruction::None) node.caption = caption_of(locator_.locate(token_at(module_[first].at)));
    Instruction last = Instruction::None;
    for (Instruction next = first; next != Instruction::None; next = module_[next].next) {
      last = next;
      node.lines.push_back(text_of(line_at(module_[last].at)));
      if (is_control(module_[last].op) || is_terminator(module_[last].op)) break;
    }
    const Index added = drawing_.add_node(std::move(node));
    (is_entry ? entries_[index_of(run.block)] : merges_[index_of(run.previous)]) = added;
    if (is_entry) drawing_.cover(added, block.label.begin, block.label.end);
    if (last == Instruction::None) return;

    const InstructionData data = module_[last];
    drawing_.cover(added, line_at(module_[first].at).begin, line_at(data.at).end);
    exits_.push_back({added, last, block.role});
    if (is_control(data.op) || data.next != Instruction::None) runs_.push_back({run.block, last, run.group});
    if (is_control(data.op)) push_blocks(data, run.group);
  }

  void push_blocks(const InstructionData& control, Index parent) {
    const GroupKind kind = control.op == Op::Loop ? GroupKind::Loop : GroupKind::Selection;
    const Index group = drawing_.add_group(kind, describe(control.op), parent);
    const std::ptrdiff_t first = std::ssize(runs_);
    for (Block block = control.block(); block != Block::None; block = module_[block].sibling) {
      if (module_[block].is_omitted()) continue;
      const bool is_continuing = module_[block].role == Role::Continuing;
      runs_.push_back({block, Instruction::None,
                       is_continuing ? drawing_.add_group(GroupKind::Continue, "continuing", group) : group});
    }
    std::reverse(runs_.begin() + first, runs_.end());
  }

  /// The node of a loop's block; kNone if the text omits the block, or if `loop` is not a loop.
  Index entry_of(Instruction loop, std::uint32_t block) const {
    return module_[loop].op == Op::Loop ? entries_[index_of(module_[loop].block(block))] : Drawing::kNone;
  }

  std::string condition_of(const BlockData& block) const {
    if (block.role != Role::Case) return std::string(describe(block.role));
    constexpr std::size_t kMaxLabelBytes = 24;
    std::string label;
    for (const Operand& selector : module_.selectors_of(block)) {
      if (label.size() > kMaxLabelBytes) return label + ", ...";
      label += formatv("{}{}", label.empty() ? "" : ", ", ValueName{module_, selector.value});
    }
    return label;
  }

  void add_edges(const Exit& exit) {
    const InstructionData data = module_[exit.instruction];
    if (!is_control(data.op) && !is_branch(data.op)) return;
    const Instruction control = is_control(data.op) ? exit.instruction : data.target();
    const Index merge = merges_[index_of(control)];
    const Index body = entry_of(control, kLoopBody);
    const Index continuing = entry_of(control, kLoopContinuing);
    const auto edge = [&](Index to, EdgeKind kind, std::string_view label = {}) {
      drawing_.add_edge(exit.node, to, kind, label);
    };
    switch (data.op) {
      case Op::Loop:
        edge(entry_of(control, 0) != Drawing::kNone ? entry_of(control, 0) : body, EdgeKind::Forward);
        edge(continuing, EdgeKind::Continue, "continue");
        return edge(merge, EdgeKind::Merge, "merge");
      case Op::If:
      case Op::ConstexprIf:
      case Op::Switch:
        for (Block block = data.block(); block != Block::None; block = module_[block].sibling)
          edge(module_[block].is_omitted() ? merge : entries_[index_of(block)], EdgeKind::Forward,
               condition_of(module_[block]));
        return edge(merge, EdgeKind::Merge, "merge");
      case Op::Continue:
        return continuing != Drawing::kNone ? edge(continuing, EdgeKind::Forward) : edge(body, EdgeKind::Back);
      case Op::NextIteration: return edge(body, exit.role == Role::Initializer ? EdgeKind::Forward : EdgeKind::Back);
      case Op::BreakIf: edge(merge, EdgeKind::Forward, "true"); return edge(body, EdgeKind::Back, "false");
      default: return edge(merge, EdgeKind::Forward);
    }
  }

  const Module& module_;
  Locator& locator_;
  Drawing& drawing_;
  std::vector<Index> entries_;  // by block: its first node
  std::vector<Index> merges_;   // by instruction: the node that starts after it
  std::vector<Run> runs_;
  std::vector<Exit> exits_;
};

}  // namespace

void draw_module(const Module& module, Locator& locator, Drawing& drawing) {
  FlowPainter(module, locator, drawing).draw();
}

}  // namespace irvet::tint
