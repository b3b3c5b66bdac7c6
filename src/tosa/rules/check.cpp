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
  if (!check_element_types(site)) return;
  if (check_type_combination(site)) check_zero_points(site);
  check_constant_operands(site);
  check_topic(site);
  site.forget_computed_sizes();
  check_level(site);
}

void check_operations(Model& model) {
  collect_symbols(model);
  for (Id id = 1; id < model.graph.op_count(); ++id) {
    check_operation(model, model.graph.op(id));
    model.trim();
  }
  model.sink.count_operators(model.counts);
}

// Only the outermost module names the target. That is the root, unless the root contains just one module.
Op outermost_module(const Graph& graph) {
  const Op last = graph.root().last();
  return last && last.id() == 1 && last.code() == OpCode::Module ? last : Op{};
}

}  // namespace

void check_graph(const Graph& graph, Origin& origin, Features default_target, Sink& sink) {
  const Op module = outermost_module(graph);
  const Attribute* const stated = module ? module.attribute(Key::TargetEnv) : nullptr;
  const bool is_stated = stated && stated->kind == Attribute::Kind::Target;
  const Features target = is_stated ? static_cast<Features>(stated->number().integer) : default_target;
  Model model(graph, origin, sink, overridden(target, sink.options().tosa), nullptr);
  check_target(model, is_stated ? module.place() : Place{});
  check_operations(model);
}

Requirements requirements_of(const Graph& graph, Origin& origin, Sink& sink) {
  Needs needs;
  Model model(graph, origin, sink, 0, &needs);
  check_operations(model);
  return needs.minimum_target(origin);
}

}  // namespace irvet::tosa
