#include "tosa/print/draw.h"

#include <algorithm>
#include <map>

#include "tosa/graph/function_locator.h"

namespace irvet::tosa {
namespace {

bool is_constant_op(Op op) {
  return op && (op.code() == OpCode::Const || op.code() == OpCode::ConstShape || op.code() == OpCode::ArithConstant);
}

std::string type_text(Value value) { return value.type() ? describe(*value.type()) : "unknown type"; }

/// The specification's name for an operand, or its position in a list.
std::string operand_label(Op op, std::size_t index) {
  std::size_t position = 0;
  for (const Parameter& parameter : operator_of(op.code()).operands) {
    if (parameter.is_list) return formatv("{} {}", parameter.name, index - position + 1);
    if (position++ == index) return std::string(parameter.name);
  }
  return formatv("operand {}", index + 1);
}

std::string region_title(Block block) {
  const bool is_first = block.region() == 0;
  switch (block.owner().code()) {
    case OpCode::Func: return "function " + symbol_name(block.owner());
    case OpCode::CondIf: return is_first ? "then" : "else";
    case OpCode::WhileLoop: return is_first ? "condition" : "body";
    default: return formatv("region {}", block.region() + 1);
  }
}

/// Most of a model's operators are constants, so they are lines in their users' nodes, and are marked in the first.
class GraphPainter {
 public:
  GraphPainter(const Graph& graph, Locator& locator, Drawing& drawing)
      : graph_(graph), locator_(locator), drawing_(drawing), sources_(graph.value_count(), Drawing::kNone) {}

  void draw() {
    for (Id id = 1; id < graph_.op_count() && !drawing_.is_full(); ++id) add_op(graph_.op(id));
    for (const auto& [op, node] : drawn_) add_edges(op, node);
  }

 private:
  using Index = Drawing::Index;
  using GroupKind = Drawing::GroupKind;
  using NodeKind = Drawing::NodeKind;

  Index group_of(Block block) const {
    const auto found = groups_.find(block.id());
    return found == groups_.end() ? Drawing::kNone : found->second;
  }

  void cover(Index node, Op op) {
    if (const Place place = op.place(); place.exists())
      drawing_.cover(node, place.offset, place.offset + std::max(place.length, 1U));
  }

  void add_op(Op op) {
    if (is_constant_op(op)) return;
    const bool is_container = op.code() == OpCode::Module || op.code() == OpCode::Func;
    const Index node = is_container ? Drawing::kNone : add_node(op);
    for (Block block = op.first_block(); block; block = block.next()) add_block(block, node);
  }

  Index add_node(Op op) {
    constexpr std::size_t kMaxLines = 64;
    const bool is_exit = op.code() == OpCode::Return || op.code() == OpCode::Yield;
    const NodeKind kind = is_exit ? NodeKind::Port : op.code() == OpCode::Foreign ? NodeKind::Faint : NodeKind::Plain;
    Drawing::Node node{kind, group_of(op.block()), std::string(operator_of(op.code()).name)};
    if (op.place().exists()) node.caption = caption_of(locator_.locate(op.place()));
    for (const Key key : {Key::Callee, Key::SymName})
      if (const std::string name = symbol_name(op, key); !name.empty()) node.title += " " + name;
    for (std::size_t i = 0; i < op.operands().size() && node.lines.size() < kMaxLines; ++i)
      if (const Value operand = op.operands()[i]; is_constant_op(operand.producer()))
        node.lines.push_back(formatv("{}: const {}", operand_label(op, i), type_text(operand)));
    for (const Value result : op.results())
      if (node.lines.size() < kMaxLines) node.lines.push_back("-> " + type_text(result));

    const Index added = drawing_.add_node(std::move(node));
    cover(added, op);
    for (const Value result : op.results()) sources_[result.id()] = added;
    drawn_.emplace_back(op, added);
    return added;
  }

  void add_block(Block block, Index owner_node) {
    const OpCode code = block.owner().code();
    Index group = group_of(block.owner().block());
    const GroupKind kind = code == OpCode::Func        ? GroupKind::Function
                           : code == OpCode::WhileLoop ? GroupKind::Loop
                                                       : GroupKind::Selection;
    if (code != OpCode::Module) group = drawing_.add_group(kind, region_title(block), group);
    groups_[block.id()] = group;
    for (std::size_t i = 0; i < block.arguments().size() && !drawing_.is_full(); ++i) {
      const Value argument = block.arguments()[i];
      const Index node =
          drawing_.add_node({NodeKind::Port, group, formatv("input {}", i + 1), {}, {type_text(argument)}});
      sources_[argument.id()] = node;
      drawing_.add_edge(owner_node, node, Drawing::EdgeKind::Region);
    }
  }

  void add_edges(Op op, Index node) {
    std::size_t computed = 0;
    for (const Value operand : op.operands()) computed += is_constant_op(operand.producer()) ? 0 : 1;
    for (std::size_t i = 0; i < op.operands().size() && !drawing_.is_full(); ++i) {
      const Value operand = op.operands()[i];
      Index& source = sources_[operand.id()];
      if (!is_constant_op(operand.producer())) {
        drawing_.add_edge(source, node, Drawing::EdgeKind::Forward, computed > 1 ? operand_label(op, i) : "");
      } else if (source == Drawing::kNone) {
        cover(source = node, operand.producer());
      }
    }
  }

  const Graph& graph_;
  Locator& locator_;
  Drawing& drawing_;
  std::vector<Index> sources_;  // by value: the node that produces it, or that first uses a constant
  std::map<Id, Index> groups_;  // by block
  std::vector<std::pair<Op, Index>> drawn_;
};

}  // namespace

void draw_graph(const Graph& graph, Locator& locator, Drawing& drawing) {
  GraphPainter(graph, locator, drawing).draw();
}

}  // namespace irvet::tosa
