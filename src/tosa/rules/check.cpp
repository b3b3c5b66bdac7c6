#include "tosa/rules/check.h"

#include "tosa/rules/needs.h"
#include "tosa/rules/rules.h"

namespace irvet::tosa {
namespace {

void check_topic(Site& site) {
  switch (site.spec.topic) {
    case Topic::ArgMax: return check_argmax(site);
    case Topic::Pool: return check_pool(site);
    case Topic::Convolution: return check_convolution(site);
    case Topic::TransposeConvolution: return check_transpose_convolution(site);
    case Topic::Fourier: return check_fourier(site);
    case Topic::MatMul: return check_matmul(site);
    case Topic::BlockScaled: return check_block_scaled(site);
    case Topic::Clamp: return check_clamp(site);
    case Topic::Unary: return check_unary(site);
    case Topic::Broadcast: return check_broadcast(site);
    case Topic::Table: return check_table(site);
    case Topic::Reduce: return check_reduce(site);
    case Topic::Concat: return check_concat(site);
    case Topic::Pad: return check_pad(site);
    case Topic::Reshape: return check_reshape(site);
    case Topic::Reverse: return check_reverse(site);
    case Topic::Slice: return check_slice(site);
    case Topic::Tile: return check_tile(site);
    case Topic::Transpose: return check_transpose(site);
    case Topic::Gather: return check_gather(site);
    case Topic::Resize: return check_resize(site);
    case Topic::Rescale: return check_rescale(site);
    case Topic::Const: return check_const(site);
    case Topic::Identity: require_same_shape(site, kPreservedShape, site.input(), site.output()); return;
    case Topic::ControlFlow: return check_control_flow(site);
    case Topic::Variable: return check_variable(site);
    case Topic::Shape: return check_shape_operator(site);
    case Topic::ApplyScale: return check_apply_scale(site);
    case Topic::Structure: return check_structure(site);
    case Topic::None: return;
  }
}

void check_operation(Model& model, Op op) {
  Site site(model, op);
  check_order(site);
  if (op.block().control_block()) check_isolation(site);
  if (op.code() == OpCode::Foreign) return;
  const bool has_types = site.fetch_types();
  if (is_tosa(op.code()) && op.code() != OpCode::Yield) ++(has_types ? model.counts.checked : model.counts.skipped);
  if (!has_types || !check_signature(site)) return;
  if (!is_tosa(op.code())) return check_structure(site);
  if (!check_operator_edition(site) || !check_element_types(site)) return;
  if (check_type_combination(site)) check_zero_points(site);
  check_constant_operands(site);
  check_topic(site);
  site.forget_computed_sizes();
  check_level(site);
}

/// Gives each operation the target of the innermost module that states one.
class Targets {
 public:
  Targets(Model& model, Features default_target) : model_(model), default_(default_target) {}

  /// The module whose target applies inside `module`; none if the default does.
  Op source_for(Op module) const {
    // mlir-opt 22 looks only at the module that its pass runs on.
    if (model_.newest == Edition::Mlir22Draft) module = outermost_module(model_.graph);
    while (module && !(module.code() == OpCode::Module && stated_target(module))) module = module.parent();
    return module;
  }
  Features of(Op source) const { return overridden(source ? *stated_target(source) : default_, model_.options); }

  void select(Op op) {
    const Block module = op.block().module();
    if (model_.needs || std::exchange(current_, module) == module) return;
    model_.target = of(source_for(module.owner()));
    if ((model_.target & kMxfp) && model_.newest > Edition::Mlir22Draft) model_.target |= kMxfpParts;
  }

 private:
  Model& model_;
  Features default_;
  Block current_;
};

void check_operations(Model& model, GraphContext context) {
  const Graph& graph = model.graph;
  model.is_fragment = context.is_fragment;
  Targets targets(model, context.default_target);
  if (const Op module = outermost_module(graph); !model.needs && !(module && stated_target(module)))
    check_target(model, targets.of({}), {});
  collect_symbols(model);
  for (Id id = 1; id < graph.op_count(); ++id) {
    const Op op = graph.op(id);
    if (op.code() == OpCode::Module && !model.needs && targets.source_for(op) == op)
      check_target(model, targets.of(op), op.place());
    targets.select(op);
    check_operation(model, op);
    model.trim();
  }
  model.sink.count_operators(model.counts);

  if (!wants_interfaces(model)) return;
  for (Id id = 1; id < graph.op_count(); ++id) {
    const Op op = graph.op(id);
    if (op.code() != OpCode::Func && op.code() != OpCode::Return) continue;
    targets.select(op);
    check_interface(Site(model, op));
  }
}

}  // namespace

Op outermost_module(const Graph& graph) {
  const Op last = graph.root().last();
  return last && last.id() == 1 && last.code() == OpCode::Module ? last : Op{};
}

std::optional<Features> stated_target(Op module) {
  const Attribute* const stated = module.attribute(Key::TargetEnv);
  if (!stated || stated->kind != Attribute::Kind::Target) return std::nullopt;
  return static_cast<Features>(stated->number().integer);
}

void check_graph(const Graph& graph, Origin& origin, GraphContext context, Sink& sink) {
  Model model(graph, origin, sink, nullptr);
  check_operations(model, context);
}

void collect_needs(const Graph& graph, Origin& origin, GraphContext context, Sink& sink, Needs& needs) {
  Model model(graph, origin, sink, &needs);
  check_operations(model, context);
}

}  // namespace irvet::tosa
