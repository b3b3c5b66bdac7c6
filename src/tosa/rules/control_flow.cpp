// cond_if and while_loop.
#include "tosa/rules/rules.h"

namespace irvet::tosa {
namespace {

constexpr std::string_view kControlFlowSpec = "TOSA 1.0, COND_IF and WHILE_LOOP";

constexpr Rule kRegion{"tosa.control-flow.region", "Each region of cond_if and while_loop must have exactly one block",
                       kControlFlowSpec};
constexpr Rule kLists{"tosa.control-flow.lists",
                      "The arguments and results of a region must match its operator's inputs and outputs",
                      kControlFlowSpec};
constexpr Rule kCondition{"tosa.control-flow.condition", "A condition must be a tensor with one boolean element",
                          kControlFlowSpec};
constexpr Rule kIsolation{"tosa.control-flow.isolation", "A region must not use values that are defined outside it",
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
    return !site.fail(kLists, "{} must match {}: expected {}, but found {}", a.name, b.name,
                      Counted{b.size(), "tensor"}, a.size())
                .is_error();
  }
  for (std::size_t i = 0; i < a.size(); ++i) {
    const Type* const left = a.type(i);
    const Type* const right = b.type(i);
    if (!left || !right) continue;
    if (!site.require(
            left->is_tensor() == right->is_tensor() && same_element(*left, *right) && shapes_agree(*left, *right),
            kLists, "{} must match {}: expected {} at position {}, but found {}", a.name, b.name, *right, i + 1, *left))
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
  const TensorList inputs{"the inputs", site.operands.without_first()};
  const TensorList outputs{"the outputs", site.results};
  if (require_match(site, {"the arguments of the then region", then_block.arguments()}, inputs))
    require_match(site, {"the arguments of the else region", else_block.arguments()}, inputs);
  const Op then_yield = yield_of(then_block);
  const Op else_yield = yield_of(else_block);
  if (then_yield && !require_match(site, {"the results of the then region", then_yield.operands()}, outputs)) return;
  if (else_yield) require_match(site, {"the results of the else region", else_yield.operands()}, outputs);
}

void check_while_loop(const Site& site, Block condition, Block body) {
  const TensorList inputs{"the inputs", site.operands};
  const Op next = yield_of(body);
  if (require_match(site, {"the outputs", site.results}, inputs) &&
      require_match(site, {"the arguments of the condition", condition.arguments()}, inputs) &&
      require_match(site, {"the arguments of the body", body.arguments()}, inputs) && next)
    require_match(site, {"the results of the body", next.operands()}, inputs);

  const Op decision = yield_of(condition);
  if (!decision) return;
  if (decision.operands().size() != 1) {
    site.fail(kCondition, "the condition region yields {}, but must yield exactly one",
              Counted{decision.operands().size(), "tensor"});
  } else if (const Type* const type = decision.operands()[0].type()) {
    site.require(is_single(*type) && type->element().scalar == Scalar::Bool, kCondition,
                 "the condition region yields {}, but must yield a single i1", *type);
  }
}

}  // namespace

extern constexpr RuleList kControlFlowRules{&kRegion, &kLists, &kCondition, &kIsolation};

void check_control_flow(const Site& site) {
  const Block first = site.op.first_block();
  const Block second = first ? first.next() : Block{};
  if (!second || first.region() != 0 || second.region() != 1 || second.next()) {
    site.fail(kRegion, "both regions must have exactly one block");
  } else if (require_terminators(site)) {
    site.op.code() == OpCode::CondIf ? check_cond_if(site, first, second) : check_while_loop(site, first, second);
  }
}

Op find_guard(const Site& site) {
  for (Op op = site.op; op.parent(); op = op.parent()) {
    const Op owner = op.parent();
    const bool is_first_region = op.block().region() == 0;
    if (owner.code() == OpCode::Func) break;
    if (owner.code() == OpCode::Foreign || (owner.code() == OpCode::WhileLoop && !is_first_region)) return owner;
    if (owner.code() != OpCode::CondIf) continue;
    const bool has_condition = !owner.operands().empty() && owner.operands()[0].type();
    const Values* const condition = has_condition ? site.model.values_of(owner.operands()[0]) : nullptr;
    if (!condition || condition->has_zero == is_first_region) return owner;
  }
  return {};
}

void check_isolation(const Site& site) {
  if (!site.is_strict()) return;
  const Block control_block = site.op.block().control_block();
  for (const Value value : site.operands) {
    if (!value.block() || value.block().depth() >= control_block.depth() || !site.model.is_first_report(control_block))
      continue;
    constexpr std::string_view kNames[2][2] = {{"condition", "body"}, {"then region", "else region"}};
    Site(site.model, control_block.owner())
        .fail(kIsolation, "the {} uses a value that is defined outside it",
              kNames[control_block.owner().code() == OpCode::CondIf][control_block.region() != 0])
        .note(site.op.place(), "the value is used here")
        .help("pass the value as an input, and use the region's argument");
  }
}

}  // namespace irvet::tosa
