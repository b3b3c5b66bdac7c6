#include "tint/rules/checker.h"

#include "tint/rules/rules.h"

namespace irvet::tint {
namespace {

constexpr Rule kEmpty{"tint.module.empty", "An empty module is valid, but is rarely intended", "Tint IR, modules",
                      RuleTier::Notice};

}  // namespace

extern constexpr RuleList kModuleRules{&kEmpty};

void Checker::check(Reporter& reporter, const CheckSettings& settings) {
  context_.start(reporter, settings.allowed);
  if (module_.empty()) {
    if (!module_.lost_definitions) context_.report(kEmpty, {}, "the module is empty");
    return;
  }
  flow_.start_module(settings.notes_blocks);
  context_.function = Function::None;
  if (!module_.lost_root) walk(Block::Root);
  check_override_ids(context_);
  for (const Function function : module_.functions.handles())
    if (module_[function].body != Block::None) check_function(function);

  check_entry_point_names(context_);
  mark_tracked_globals(context_, settings.usage != nullptr);
  check_recursion(context_);
  check_stage_limits(context_);
  check_interfaces(context_, settings.usage);
}

void Checker::check_function(Function function) {
  const FunctionData& data = module_[function];
  const std::size_t first_call = context_.calls.size();
  const std::size_t first_use = context_.global_uses.size();
  const std::size_t first_limit = context_.stage_limits.size();
  context_.function = function;
  check_signature(context_, data);
  walk(data.body);
  for (const Value parameter : data.parameters) context_.values[parameter] = {};
  context_.summaries[function] = {range_since(context_.calls, first_call), range_since(context_.global_uses, first_use),
                                  range_since(context_.stage_limits, first_limit)};
}

void Checker::walk(Block top) {
  flow_.start(top);
  for (Instruction next = flow_.next(); next != Instruction::None; next = flow_.next()) check_instruction(next);
}

void Checker::check_instruction(Instruction instruction) {
  const InstructionData data = module_[instruction];
  const Visibility visibility =
      context_.is_in_root_block ? check_root_instruction(context_, data) : Visibility::Visible;
  const bool is_misplaced = visibility == Visibility::Poison;
  const bool has_counts = shape_of(data.op).accepts(data.results.size(), data.operands.size());
  if (!has_counts) report_counts(context_, data);
  const bool has_operands = !is_misplaced && check_operands(data) && has_counts;
  bool has_results = true;
  for (const Value result : data.results) has_results &= check_result(context_, data, result);

  const Value result = data.results.empty() ? Value::Undef : data.results[0];
  const Checked checked{instruction, data, module_.operands_in(data.operands), result, module_[result].type};
  if (data.op == Op::Call && has_counts) add_call(data);
  if (has_operands && has_results) dispatch(checked);
  if (const AttributeSet set = module_.extras[data.extras].attributes; set != AttributeSet::Empty) [[unlikely]] {
    const Site site = data.op == Op::Var ? kOnVariable : data.op == Op::Override ? kOnOverride : kOnOtherInstruction;
    const Attributes attributes = module_[set];
    check_attribute_site(context_, attributes, site, checked.place());
    if (attributes.align && has_operands && has_results) check_alignment(context_, checked, *attributes.align);
  }

  if (is_control(data.op)) return flow_.enter(instruction, has_operands, visibility);
  if (is_terminator(data.op) && !is_misplaced) flow_.check_terminator(instruction, has_operands);
  for (const Value declared : data.results) {
    flow_.declare(declared, has_results && !is_misplaced);
    if (context_.is_in_root_block && has_results && !is_misplaced) declare_in_root(data, declared, visibility);
  }
}

inline bool Checker::check_operands(const InstructionData& instruction) {
  const std::span<const Operand> operands = module_.operands_in(instruction.operands);
  bool are_usable = true;
  for (const Operand& operand : operands)
    if (context_.values[operand.value].visibility != Visibility::Visible)
      are_usable &= check_unusual_operand(context_, instruction.op, operand, &operand == operands.data());
  return are_usable;
}

IRVET_ALWAYS_INLINE inline void Checker::dispatch(const Checked& instruction) {
  switch (instruction.data.op) {
    case Op::Intrinsic: return check_intrinsic(context_, instruction);
    case Op::Var: return check_var(context_, instruction);
    case Op::Override: return check_override(context_, instruction);
    case Op::Let: return check_let(context_, instruction);
    case Op::Phony: return check_phony(context_, instruction);
    case Op::Load: return check_load(context_, instruction);
    case Op::Store: return check_store(context_, instruction);
    case Op::LoadVectorElement:
    case Op::StoreVectorElement: return check_vector_element(context_, instruction);
    case Op::Access: return check_access(context_, instruction);
    case Op::Swizzle: return check_swizzle(context_, instruction);
    case Op::Construct: return check_construct(context_, instruction);
    case Op::Convert: return check_convert(context_, instruction);
    case Op::Call: return check_user_call(context_, instruction);
    case Op::RefToPtr:
    case Op::PtrToRef: return check_view_cast(context_, instruction);
    case Op::LogicalAnd:
    case Op::LogicalOr: return check_short_circuit(context_, instruction);
    case Op::Discard: return context_.stage_limits.push_back({instruction.handle, {Stage::Fragment}});
    default: return;
  }
}

void Checker::declare_in_root(const InstructionData& instruction, Value result, Visibility visibility) {
  if (visibility != Visibility::RootVariable) {
    context_.values[result] = ValueState{visibility};
  } else if (module_[module_[result].type].is_view()) {
    context_.values[result] = ValueState{visibility, static_cast<std::uint32_t>(context_.globals.size())};
    context_.globals.push_back({result, module_.extras[instruction.extras].attributes});
  } else {
    context_.values[result] = ValueState{Visibility::Poison};
  }
}

// Separate from the call's own check, so that a call with invalid arguments is still in the call graph.
void Checker::add_call(const InstructionData& call) {
  const Operand target = module_.operands_in(call.operands)[0];
  if (module_[target.value].kind != ValueKind::Function) return;
  if (const Function callee{module_[target.value].owner}; module_[callee].stage == Stage::None)
    context_.calls.push_back({callee, target.at});
}

}  // namespace irvet::tint
