// SPV_ARM_graph: graph types, constants, entry points, inputs and outputs. The reader has checked their layout.
#include <algorithm>
#include <tuple>
#include <vector>

#include "spirv/check/topic.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr std::string_view kGraphSpec = "SPV_ARM_graph";
constexpr Rule kGraphType{
    "spirv.graph.type",
    "A graph type must list its inputs and at least one output, each a tensor or an array of tensors", kGraphSpec};
constexpr Rule kGraphResultType{"spirv.graph.result-type",
                                "A graph must have a graph type, and a graph constant a tensor type", kGraphSpec};
constexpr Rule kConstantId{"spirv.graph.constant-id", "Each graph constant must have a unique GraphConstantID",
                           kGraphSpec};
constexpr Rule kEntryPoint{
    "spirv.graph.entry-point",
    "A module with the GraphARM capability must have a graph entry point, and each must name a graph", kGraphSpec};
constexpr Rule kEntryName{"spirv.graph.entry-name", "Graph entry points must have unique names", kGraphSpec};
constexpr Rule kInterface{
    "spirv.graph.interface",
    "A graph entry point must list a UniformConstant variable of the matching type for each input and output",
    kGraphSpec};
constexpr Rule kOrder{"spirv.graph.order", "A graph must begin with its inputs, and end by setting at least one output",
                      kGraphSpec};
constexpr Rule kIndex{"spirv.graph.index",
                      "The indexes of a graph input or output must be 32-bit integers within range", kGraphSpec};
constexpr Rule kConstantInputIndex{
    "spirv.graph.constant-input-index", "In Vulkan, the indexes of OpGraphInputARM must be constants",
    "Vulkan, SPIR-V Environment", RuleTier::Reference, "VUID-StandaloneSpirv-OpGraphInputARM-09931"};
constexpr Rule kConstantOutputIndex{
    "spirv.graph.constant-output-index", "In Vulkan, the indexes of OpGraphSetOutputARM must be constants",
    "Vulkan, SPIR-V Environment", RuleTier::Reference, "VUID-StandaloneSpirv-OpGraphSetOutputARM-09932"};
constexpr Rule kValueType{"spirv.graph.value-type",
                          "A graph input or output must have the type that the graph's type declares", kGraphSpec};
constexpr Rule kRepeated{"spirv.graph.repeated-index",
                         "A graph must define each input and set each output at most once", kGraphSpec};
constexpr Rule kOwnValues{"spirv.graph.other-graph", "A value defined in one graph must not be used in another",
                          kGraphSpec, RuleTier::SpecOnly};

/// The inputs and then the outputs of an OpTypeGraphARM.
struct GraphType {
  explicit GraphType(const Type& type) : ports(type.declaration().skipping(1)), inputs(type.declaration()[0].word()) {
    is_valid = type.op() == Op::TypeGraphARM && ports.size() > inputs;
  }
  Inst ports;
  Word inputs;
  bool is_valid;
};

/// Something that must be unique, with the instruction that claims it.
template <typename Key>
struct Claim {
  Key key;
  Word at;
  bool operator<(const Claim& other) const { return std::tie(key, at) < std::tie(other.key, other.at); }
};

/// An input or output, and 0 for the whole of it or 1 more than the index of an element.
using Port = std::tuple<Op, Word, std::uint64_t>;

struct Claims {
  std::vector<Claim<Word>> constant_ids;
  std::vector<Claim<std::string_view>> names;
  std::vector<Claim<Port>> ports;

  void compute(Checker& /*checker*/) {
    constant_ids.clear();
    names.clear();
  }
};

/// Calls `visit(earlier, later)` for each claim that clashes with the first of its run.
template <typename Key, typename Clash, typename Visit>
void for_each_clash(const Module& module, std::vector<Claim<Key>>& claims, Clash clash, Visit visit) {
  std::sort(claims.begin(), claims.end());
  for (std::size_t first = 0, i = 1; i < claims.size(); ++i) {
    if (clash(claims[first].key, claims[i].key))
      visit(module.inst_at(std::min(claims[first].at, claims[i].at)),
            module.inst_at(std::max(claims[first].at, claims[i].at)));
    else
      first = i;
  }
}

void check_graph_type(Checker& checker, Inst inst) {
  const Word inputs = inst[0].word();
  if (const Word listed = inst.size() - 1; listed <= inputs)
    checker.report(kGraphType, inst, "the graph type has {} and needs an output, but lists {}",
                   Counted{inputs, "input"}, Counted{listed, "type"});
  for (const Operand port : inst.operands(1))
    if (!port.as_type().without_array().is(TypeKind::Tensor))
      checker.report(kGraphType, port,
                     "a graph's input or output must be a tensor or an array of tensors, but this is {}",
                     port.as_type());
}

void claim_constant_id(Checker& checker, Inst inst) {
  checker.analysis<Claims>().constant_ids.push_back({inst[0].word(), inst.at()});
}

void check_entry_point(Checker& checker, Inst inst) {
  checker.analysis<Claims>().names.push_back({inst[1].string(), inst.at()});
  const Operand graph = inst[0];
  if (graph.op() != Op::GraphARM) {
    note_definition(checker.report(kEntryPoint, graph, "{} comes from {}, but must come from OpGraphARM", graph.role(),
                                   graph.def()),
                    graph);
    return;
  }
  const GraphType type(graph.type());
  if (!type.is_valid) return;
  const Inst interface = inst.skipping(inst.after_string(1));
  if (interface.size() != type.ports.size()) {
    checker
        .report(kInterface, inst, "the entry point lists {}, but its graph has {} inputs and outputs",
                Counted{interface.size(), "variable"}, type.ports.size())
        .note(graph.type(), "the graph's type is declared here");
    return;
  }
  for (Word i = 0; i < interface.size(); ++i) {
    const Operand variable = interface[i];
    const Type& pointee = variable.type().element();
    if (variable.op() != Op::Variable || variable.def()[0].as<StorageClass>() != StorageClass::UniformConstant)
      note_definition(checker.report(kInterface, variable, "{} must be an OpVariable in UniformConstant", variable),
                      variable);
    else if (pointee != type.ports[i].as_type())
      checker
          .report(kInterface, variable, "{} points to {}, but {} {} of the graph is {}", variable, pointee,
                  i < type.inputs ? "input" : "output", i < type.inputs ? i : i - type.inputs, type.ports[i].as_type())
          .note(type.ports[i], "the graph's type declares it here");
  }
}

void check_indexes(Checker& checker, Inst inst) {
  if (!checker.vulkan()) return;
  const bool is_input = inst.op() == Op::GraphInputARM;
  for (const Operand index : inst.operands(is_input ? 0 : 1))
    expect(checker, is_input ? kConstantInputIndex : kConstantOutputIndex, inst, index, anything.constant());
}

/// The type that the indexes of an input or output select; none if they are invalid or not yet known.
const Type& selected_type(Checker& checker, Inst indexes, const GraphType& graph) {
  const bool is_input = indexes.op() == Op::GraphInputARM;
  const std::string_view noun = is_input ? "input" : "output";
  const Word count = is_input ? graph.inputs : graph.ports.size() - graph.inputs;
  const std::optional<std::uint64_t> index = indexes[0].constant();
  if (!index) return kNoType;
  if (*index >= count) {
    checker.report(kIndex, indexes[0], "{} {} is out of range: the graph has {}", noun, *index, Counted{count, noun});
    return kNoType;
  }
  const Type& whole = graph.ports[*index + (is_input ? 0 : graph.inputs)].as_type();
  const Operand element = indexes[1];
  if (!element.exists()) return whole;
  if (!whole.is_any_array()) {
    checker.report(kIndex, element, "{} {} is {}, not an array, so it cannot have an ElementIndex", noun, *index,
                   whole);
    return kNoType;
  }
  if (whole.count != 0 && element.constant() >= whole.count)
    checker.report(kIndex, element, "element {} is out of range: {} {} is {}", *element.constant(), noun, *index,
                   whole);
  return whole.element();
}

void check_port(Checker& checker, Inst inst, const GraphType& graph, Claims& claims) {
  const bool is_input = inst.op() == Op::GraphInputARM;
  const Inst indexes = is_input ? inst : inst.skipping(1);
  const Operand element = indexes[1];
  if (!indexes[0].type().is_int(32) || (element.exists() && !element.type().is_int(32))) return;
  if (indexes[0].constant() && (!element.exists() || element.constant()))
    claims.ports.push_back(
        {{inst.op(), static_cast<Word>(*indexes[0].constant()), element.exists() ? *element.constant() + 1 : 0},
         inst.at()});
  if (graph.is_valid)
    expect_type(checker, kValueType, is_input ? inst.result_type() : inst[0], selected_type(checker, indexes, graph),
                "as the graph's type declares");
}

void check_order(Checker& checker, Inst previous, Inst inst) {
  if (inst.op() == Op::GraphInputARM && !is_one_of(previous.op(), Op::GraphARM, Op::GraphInputARM))
    checker.report(kOrder, inst, "OpGraphInputARM follows {}, but a graph's inputs must come first", previous);
  else if (previous.op() == Op::GraphSetOutputARM && !is_one_of(inst.op(), Op::GraphSetOutputARM, Op::GraphEndARM))
    checker.report(kOrder, inst, "{} follows OpGraphSetOutputARM, but a graph's outputs must come last", inst)
        .note(previous, "the output is set here");
}

void require_own_values(Checker& checker, Inst inst, Inst graph) {
  const Word first_graph = checker.module.graphs.front().at();
  if (graph.at() == first_graph || is_non_semantic(inst.ext_set())) return;
  for (const Operand use : inst.operands())
    if (is_id_use(use.kind()) && use.definition().at > first_graph && use.definition().at < graph.at())
      note_definition(checker.report(kOwnValues, use, "{} is defined in a graph other than {}", use, graph.result()),
                      use);
}

void check_body(Checker& checker, Inst graph, Claims& claims) {
  const GraphType type(graph.type());
  claims.ports.clear();
  bool sets_output = false;
  Inst previous = graph;
  Inst inst = graph.next();
  for (; inst && !is_one_of(inst.op(), Op::GraphEndARM, Op::GraphARM); inst = inst.next()) {
    sets_output |= inst.op() == Op::GraphSetOutputARM;
    if (inst.is_faulty()) continue;
    if (!is_non_semantic(inst.ext_set())) check_order(checker, std::exchange(previous, inst), inst);
    require_own_values(checker, inst, graph);
    if (is_one_of(inst.op(), Op::GraphInputARM, Op::GraphSetOutputARM)) check_port(checker, inst, type, claims);
  }
  if (!sets_output && inst.op() == Op::GraphEndARM)
    checker.report(kOrder, inst, "graph {} ends without an OpGraphSetOutputARM", graph.result());

  const auto overlap = [](const Port& first, const Port& next) {
    return first == next || first == Port{std::get<0>(next), std::get<1>(next), 0};
  };
  for_each_clash(checker.module, claims.ports, overlap, [&](Inst earlier, Inst later) {
    const bool is_input = later.op() == Op::GraphInputARM;
    checker
        .report(kRepeated, later, "{} {} is {} more than once", is_input ? "input" : "output",
                *later[is_input ? 0 : 1].constant(), is_input ? "defined" : "set")
        .note(earlier, "the previous one is here");
  });
}

void check_graphs(Checker& checker) {
  const Module& module = checker.module;
  Claims& claims = checker.analysis<Claims>();
  if (module.has(Capability::GraphARM) && !module.uses_opcode(Op::GraphEntryPointARM))
    checker.report(kEntryPoint, module.graphs.empty() ? Inst() : module.graphs.front(),
                   "the module has the GraphARM capability, but no OpGraphEntryPointARM");
  const auto equal = [](const auto& a, const auto& b) { return a == b; };
  for_each_clash(module, claims.constant_ids, equal, [&](Inst earlier, Inst later) {
    checker.report(kConstantId, later[0], "GraphConstantID {} is already used by {}", later[0], earlier.result())
        .note(earlier, "the previous constant is defined here");
  });
  for_each_clash(module, claims.names, equal, [&](Inst earlier, Inst later) {
    checker.report(kEntryName, later[1], "duplicate graph entry point name {}", later[1])
        .note(earlier, "the previous one is declared here");
  });
  for (const Inst graph : module.graphs) check_body(checker, graph, claims);
}

constexpr Signature kGraphSignatures[] = {
    {{Op::GraphARM}, declared_by(Op::TypeGraphARM), {}},
    {{Op::GraphConstantARM}, declared_by(Op::TypeTensorARM), {}, claim_constant_id},
    {{Op::GraphInputARM}, anything, {int32, int32}, check_indexes},
    {{Op::GraphSetOutputARM}, anything, {anything, int32, int32}, check_indexes},
};

constexpr InstructionCheck kGraphChecks[] = {
    {{Op::TypeGraphARM}, check_graph_type},
    {{Op::GraphEntryPointARM}, check_entry_point},
};

}  // namespace

extern constexpr Topic kGraphTopic{
    .rules = {&kGraphType, &kGraphResultType, &kConstantId, &kEntryPoint, &kEntryName, &kInterface, &kOrder, &kIndex,
              &kConstantInputIndex, &kConstantOutputIndex, &kValueType, &kRepeated, &kOwnValues},
    .applies = [](const Checker& checker) { return checker.has(Capability::GraphARM); },
    .signatures = kGraphSignatures,
    .signature_rules = {&kGraphResultType, &kIndex},
    .instructions = kGraphChecks,
    .whole_module = check_graphs,
};

}  // namespace irvet::spirv
