// cond_if and while_loop.
#include "tosa/rules/rules.h"

namespace irvet::tosa {
namespace {

constexpr std::string_view kControlFlowSpec = "TOSA 1.0, COND_IF and WHILE_LOOP";

constexpr Rule kRegion{"tosa.control-flow.region", "Each region of cond_if and while_loop is one block",
                       kControlFlowSpec};
constexpr Rule kLists{"tosa.control-flow.lists", "Regions take and yield the tensors that their operator has",
                      kControlFlowSpec};
constexpr Rule kCondition{"tosa.control-flow.condition", "A condition is a tensor of one boolean", kControlFlowSpec};
constexpr Rule kIsolation{"tosa.control-flow.isolation", "A region uses no value from outside, but for its arguments",
                          kControlFlowSpec};

/// Operands, results or arguments.
struct TensorList {
  std::string_view name;
  ValueList values;

  std::size_t size() const { return values.size(); }
  const Type* type(std::size_t index) const { return values[index].type(); }
};

bool require_match(const Site& site, const TensorList& a, const TensorList& b) {
  if (a.size() != b.size()) {
    return !site.fail(kLists, "{} are {}, but {} are {}", a.name, Counted{a.size(), "tensor"}, b.name, b.size())
                .is_error();
  }
  for (std::size_t i = 0; i < a.size(); ++i) {
    const Type* const left = a.type(i);
    const Type* const right = b.type(i);
    if (!left || !right) continue;
    if (!site.require(
            left->is_tensor() == right->is_tensor() && same_element(*left, *right) && shapes_agree(*left, *right),
            kLists, "number {} of {} is a {}, but that of {} is a {}", i + 1, a.name, *left, b.name, *right))
      return false;
  }
  return true;
}

Op yield_of(Block block) {
  const Op last = block.last();
  return last && last.code() == OpCode::Yield ? last : Op{};
}

bool is_single(const Type& type) { return !type.is_static() || type.count() == 1; }

void check_cond_if(const Site& site, Block then_block, Block else_block) {
  site.require(is_single(site.input().type), kCondition, "{} must have one element", site.input());
  const TensorList inputs{"its inputs", site.operands.without_first()};
  const TensorList outputs{"its outputs", site.results};
  if (require_match(site, {"the arguments of the then region", then_block.arguments()}, inputs))
    require_match(site, {"the arguments of the else region", else_block.arguments()}, inputs);
  const Op then_yield = yield_of(then_block);
  const Op else_yield = yield_of(else_block);
  if (then_yield && !require_match(site, {"the results of the then region", then_yield.operands()}, outputs)) return;
  if (else_yield) require_match(site, {"the results of the else region", else_yield.operands()}, outputs);
}

void check_while_loop(const Site& site, Block condition, Block body) {
  const TensorList inputs{"its inputs", site.operands};
  const Op next = yield_of(body);
  if (require_match(site, {"its outputs", site.results}, inputs) &&
      require_match(site, {"the arguments of the condition", condition.arguments()}, inputs) &&
      require_match(site, {"the arguments of the body", body.arguments()}, inputs) && next)
    require_match(site, {"the results of the body", next.operands()}, inputs);

  const Op verdict = yield_of(condition);
  if (!verdict) return;
  if (verdict.operands().size() != 1) {
    site.fail(kCondition, "the condition yields {}, but must yield one", Counted{verdict.operands().size(), "tensor"});
  } else if (const Type* const type = verdict.operands()[0].type()) {
    site.require(is_single(*type) && type->element().scalar == Scalar::Bool, kCondition,
                 "the condition yields a {}, but must yield one i1", *type);
  }
}

}  // namespace

extern constexpr RuleList kControlFlowRules{&kRegion, &kLists, &kCondition, &kIsolation};

void check_control_flow(const Site& site) {
  const Block first = site.op.first_block();
  const Block second = first ? first.next() : Block{};
  if (!second || first.region() != 0 || second.region() != 1 || second.next()) {
    site.fail(kRegion, "each of its two regions must be one block");
  } else if (require_terminators(site)) {
    site.op.code() == OpCode::CondIf ? check_cond_if(site, first, second) : check_while_loop(site, first, second);
  }
}

void check_isolation(const Site& site) {
  if (!site.is_strict()) return;
  const Block fence = site.op.block().fence();
  for (const Value value : site.operands) {
    if (!value.block() || value.block().depth() >= fence.depth() || !site.model.is_first_report(fence)) continue;
    constexpr std::string_view kNames[2][2] = {{"condition", "body"}, {"then region", "else region"}};
    Site(site.model, fence.owner())
        .fail(kIsolation, "its {} uses a value from outside",
              kNames[fence.owner().code() == OpCode::CondIf][fence.region() != 0])
        .note(site.op.place(), "this operation uses it")
        .help("pass the value as an input, and use the region's argument");
  }
}

}  // namespace irvet::tosa
