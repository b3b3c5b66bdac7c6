#include "tint/rules/control_flow.h"

#include <algorithm>

#include "tint/rules/rules.h"

namespace irvet::tint {
namespace {

constexpr std::string_view kFlow = "Tint IR, control flow";
constexpr Rule kTerminator{"tint.block.terminator", "A block must end in a terminator, and must not contain any other",
                           kFlow};
constexpr Rule kBlockParameter{
    "tint.block.parameter",
    "Only a loop's body and continuing block may have parameters, which must not be void or references", kFlow};
constexpr Rule kCondition{"tint.control.condition",
                          "The condition of if and break_if must be a bool, and that of switch an integer", "WGSL 9.4"};
constexpr Rule kControlResult{"tint.control.result-type", "The results of a control instruction must be constructible",
                              kFlow};
constexpr Rule kConstexprIf{"tint.control.constexpr-if", "constexpr_if must have two blocks and a bool result", kFlow};
constexpr Rule kLoopBlocks{"tint.loop.blocks",
                           "A loop's initializer must end in next_iteration and its continuing block in next_iteration "
                           "or break_if; a body with parameters requires an initializer",
                           kFlow};
constexpr Rule kSelector{"tint.switch.selector",
                         "Each case must have selectors, which must be constants of the condition's type",
                         "WGSL 9.4.2"};
constexpr Rule kDefault{"tint.switch.default", "A switch must have exactly one default", "WGSL 9.4.2"};
constexpr Rule kDuplicateSelector{"tint.switch.duplicate-selector", "A selector must not appear twice in a switch",
                                  "WGSL 9.4.2", RuleTier::SpecOnly};
constexpr Rule kTarget{"tint.branch.target",
                       "A branch must target an enclosing control instruction of the matching kind", kFlow};
constexpr Rule kJump{"tint.branch.jump",
                     "exit_if must exit the innermost if, and exit_loop and exit_switch may only jump out of ifs",
                     kFlow};
constexpr Rule kContinueJump{"tint.branch.continue-jump", "continue must not jump out of an inner loop", "WGSL 9.4.8",
                             RuleTier::SpecOnly};
constexpr Rule kLoopPart{"tint.branch.loop-part",
                         "Each loop branch must appear in the block of the loop that allows it", kFlow};
constexpr Rule kArguments{"tint.branch.arguments",
                          "A branch must have an argument of the right type for each result or parameter of its target",
                          kFlow};
constexpr Rule kReturn{"tint.branch.return",
                       "ret must be in a function, and must have a value of the return type unless that is void",
                       "WGSL 9.4.10"};

}  // namespace

extern constexpr RuleList kControlFlowRules{&kTerminator,        &kBlockParameter, &kCondition, &kControlResult,
                                            &kConstexprIf,       &kLoopBlocks,     &kSelector,  &kDefault,
                                            &kDuplicateSelector, &kTarget,         &kJump,      &kContinueJump,
                                            &kLoopPart,          &kArguments,      &kReturn};

// ---- The walk

void ControlFlow::start_module(bool notes_blocks) {
  notes_blocks_ = notes_blocks;
  open_frames_.reset(module_.blocks.size());
  scope_.clear();
}

void ControlFlow::start(Block top) {
  frames_.clear();
  frames_.push_back({.scope_base = static_cast<std::uint32_t>(scope_.size())});
  enter_block(top);
}

void ControlFlow::enter(Instruction control, bool has_usable_operands, Visibility visibility) {
  const InstructionData data = module_[control];
  for (const Value result : data.results) {
    if (const Type type = module_[result].type;
        context_.is_valid(type) && type != Type::Void && !module_[type].has(kConstructible))
      context_.report(kControlResult, context_.type_place(result),
                      "the results of {} must be constructible, but {} is not", data.op, context_.name(type));
  }
  if (is_if(data.op)) check_if(data, has_usable_operands);
  if (data.op == Op::Loop) check_loop(data);
  if (data.op == Op::Switch) check_switch(data, has_usable_operands);

  const auto index = static_cast<std::uint32_t>(frames_.size());
  frames_.push_back({.control = control,
                     .scope_base = static_cast<std::uint32_t>(scope_.size()),
                     .barrier = is_if(data.op) ? frames_.back().barrier : index,
                     .loop = data.op == Op::Loop ? index : frames_.back().loop,
                     .results = visibility});
  if (data.block() != Block::None) open_frames_[data.block()] = index;
  enter_block(data.block());
}

/// Enters the first block from `block` on that is not omitted.
void ControlFlow::enter_block(Block block) {
  while (block != Block::None && module_[block].is_omitted()) block = module_[block].sibling;
  Frame& frame = frames_.back();
  frame.block = block;
  frame.next = module_[block].first;
  frame.has_terminator_error = false;
  if (block == Block::None) return;
  note_block();
  if (module_[block].role == Role::Continuing && frame.first_continue != Instruction::None) {
    for (const Value value : std::span(scope_).subspan(frame.first_skipped))
      if (context_.values[value].visibility == Visibility::Visible)
        context_.values[value] = ValueState{Visibility::Skipped, index_of(frame.first_continue)};
  }
  if (!module_.parameters_of(module_[block]).empty()) check_block_parameters(module_[block]);
}

void ControlFlow::note_block() {
  const BlockData& block = module_[frames_.back().block];
  context_.is_in_root_block = frames_.back().block == Block::Root;
  if (notes_blocks_)
    context_.reporter().set_context_note("block", module_.spelling(block.label), place_of(block.label));
}

/// Moves on to a block that has instructions left; false if there is none.
bool ControlFlow::leave_blocks() {
  while (frames_.back().next == Instruction::None) {
    const Block block = frames_.back().block;
    if (block == Block::None) {
      leave_control();
      continue;
    }
    leave_block();
    if (frames_.size() == 1) {
      if (notes_blocks_) context_.reporter().set_context_note({}, {}, {});
      return false;
    }
    enter_block(module_[block].sibling);
  }
  return true;
}

void ControlFlow::leave_block() {
  const Frame& frame = frames_.back();
  const BlockData& block = module_[frame.block];
  if (block.role == Role::Root) return;
  // Values defined in a loop's initializer and body stay in scope until the loop ends.
  if (block.role != Role::Initializer && block.role != Role::Body) hide_down_to(frame.scope_base);
  const Op last = module_[block.last].op;
  if (frame.has_terminator_error || (!block.empty() && last == Op::Unreadable)) return;
  if (!is_terminator(last)) {
    const Op control = module_[frame.control].op;
    const std::string_view usual = block.role == Role::FunctionBody ? "ret"
                                   : is_if(control)                 ? "exit_if"
                                   : control == Op::Switch          ? "exit_switch"
                                   : block.role == Role::Body       ? "continue"
                                                                    : "next_iteration";
    context_.report(kTerminator, place_of(block.label), "this block does not end in a terminator")
        .note(frame.control == Instruction::None ? context_.place(context_.function)
                                                 : token_at(module_[frame.control].at),
              "the block's parent is here")
        .help("add a terminator such as {}", usual);
  } else if (last != Op::NextIteration &&
             (block.role == Role::Initializer || (block.role == Role::Continuing && last != Op::BreakIf))) {
    context_
        .report(kLoopBlocks, token_at(module_[block.last].at), "a loop's {} block must end in {}, not {}", block.role,
                block.role == Role::Initializer ? "next_iteration" : "next_iteration or break_if", last)
        .note(place_of(block.label), "the block starts here");
  }
}

void ControlFlow::leave_control() {
  const Frame frame = frames_.back();
  const InstructionData control = module_[frame.control];
  hide_down_to(frame.scope_base);
  open_frames_[control.block()] = 0;
  frames_.pop_back();
  note_block();
  for (const Value result : control.results) {
    const Type type = module_[result].type;
    declare(result, context_.is_valid(type) && module_[type].has(kConstructible));
    if (context_.values[result].visibility == Visibility::Visible) context_.values[result].visibility = frame.results;
  }
}

void ControlFlow::hide_down_to(std::uint32_t base) {
  for (const Value value : std::span(scope_).subspan(base)) context_.values[value] = {};
  scope_.truncate(base);
}

// ---- Control instructions

void ControlFlow::check_block_parameters(const BlockData& block) {
  if (block.role != Role::Body && block.role != Role::Continuing)
    context_.report(kBlockParameter, place_of(block.label),
                    "only the body and the continuing block of a loop can have parameters");
  for (const Value parameter : module_.parameters_of(block)) {
    const Type type = module_[parameter].type;
    bool is_usable = check_type(context_, type, context_.type_place(parameter));
    if (is_usable && (type == Type::Void || module_[type].kind == Kind::Reference))
      is_usable = !context_
                       .report(kBlockParameter, context_.type_place(parameter), "a block parameter cannot have type {}",
                               context_.name(type))
                       .is_error();
    declare(parameter, is_usable);
  }
}

void ControlFlow::check_if(const InstructionData& control, bool has_usable_operands) {
  if (has_usable_operands)
    require_type(context_, kCondition, module_.operands_in(control.operands)[0], Type::Bool, "the condition");
  if (control.op != Op::ConstexprIf) return;
  if (module_[control.block(kFalseBlock)].is_omitted())
    context_.report(kConstexprIf, token_at(control.at), "this constexpr_if has no false block");
  if (control.results.size() == 1 && !context_.fits(module_[control.results[0]].type, Type::Bool))
    context_.report(kConstexprIf, context_.type_place(control.results[0]),
                    "the result of constexpr_if must be a bool, not {}",
                    context_.name(module_[control.results[0]].type));
}

void ControlFlow::check_loop(const InstructionData& control) {
  const BlockData& body = module_[control.block(kLoopBody)];
  if (!module_.parameters_of(body).empty() && module_[control.block()].is_omitted())
    context_
        .report(kLoopBlocks, token_at(control.at),
                "the body of this loop has parameters, but the loop has no initializer to set them")
        .note(place_of(body.label), "the body is here");
}

void ControlFlow::check_switch(const InstructionData& control, bool has_usable_operands) {
  Type expected = Type::None;
  if (has_usable_operands) {
    const Operand condition = module_.operands_in(control.operands)[0];
    if (is_integer(module_[context_.type_of(condition)].kind)) {
      expected = context_.type_of(condition);
    } else {
      context_.note_declaration(
          context_.report(kCondition, place_of(condition), "the condition has type {}, but must be an integer",
                          context_.name(context_.type_of(condition))),
          condition.value);
    }
  }
  const Operand* first_default = nullptr;
  selectors_.clear();
  for (Block block = control.block(); block != Block::None; block = module_[block].sibling) {
    if (module_.selectors_of(module_[block]).empty())
      context_.report(kSelector, token_at(control.at), "the case {} has no selector",
                      Brief{module_.spelling(module_[block].label)});
    for (const Operand& selector : module_.selectors_of(module_[block])) {
      if (selector.value == Value::Default) {
        if (const Operand* earlier = std::exchange(first_default, &selector))
          context_.report(kDefault, place_of(selector), "this switch already has a default")
              .note(place_of(*earlier), "the previous default is here");
      } else if (module_[selector.value].kind != ValueKind::Scalar) {
        context_.report(kSelector, place_of(selector), "selector {} is not an integer constant",
                        context_.name(selector.value));
      } else if (context_.type_of(selector) == expected) {
        selectors_.push_back(selector);
      } else {
        require_type(context_, kSelector, selector, expected, "this selector");
      }
    }
  }
  if (!first_default)
    context_.report(kDefault, token_at(control.at), "this switch has no default")
        .help("add 'default' to the selectors of one case");

  const auto key = [&](Operand selector) { return std::pair(module_.bits_of(selector.value), selector.at); };
  std::sort(selectors_.begin(), selectors_.end(), [&](Operand a, Operand b) { return key(a) < key(b); });
  for (std::size_t i = 1; i < selectors_.size(); ++i)
    if (key(selectors_[i]).first == key(selectors_[i - 1]).first)
      context_
          .report(kDuplicateSelector, place_of(selectors_[i]), "duplicate selector {} in this switch",
                  context_.name(selectors_[i].value))
          .note(place_of(selectors_[i - 1]), "the previous selector is here");
}

// ---- Terminators

void ControlFlow::check_terminator(Instruction terminator, bool has_usable_operands) {
  const InstructionData data = module_[terminator];
  if (data.next != Instruction::None && !frames_.back().has_terminator_error) {
    frames_.back().has_terminator_error =
        context_
            .report(kTerminator, token_at(data.at), "{} is a terminator, but is not the last instruction in its block",
                    data.op)
            .note(token_at(module_[data.next].at), "this instruction is unreachable")
            .note(place_of(module_[frames_.back().block].label), "the block starts here")
            .is_error();
  }
  if (data.op == Op::Return && has_usable_operands) check_return(data);
  if (!is_branch(data.op)) return;
  if (!check_branch_target(terminator)) {
    frames_.back().has_terminator_error = true;
  } else if (data.op != Op::BreakIf || !data.operands.empty()) {
    check_branch_arguments(data);
  }
}

/// False if it has an error.
bool ControlFlow::check_branch_target(Instruction branch) {
  const InstructionData data = module_[branch];
  const InstructionData target = module_[data.target()];
  const Place place = token_at(data.at);
  const Op expected = control_of(data.op);
  const bool is_of_its_kind = expected == Op::If ? is_if(target.op) : target.op == expected;
  const std::uint32_t frame = is_of_its_kind ? open_frames_[target.block()] : 0;
  if (frame == 0) {
    if (data.target() == Instruction::None) {
      context_.report(kTarget, place, "this {} does not target an enclosing {}", data.op, expected);
    } else {
      context_
          .report(kTarget, place, "this {} must target an enclosing {}, but targets {}", data.op, expected,
                  is_of_its_kind ? "one that does not enclose it" : "another kind of instruction")
          .note(token_at(target.at), "the target is here");
    }
    return false;
  }
  const std::uint32_t innermost = data.op == Op::ExitIf     ? static_cast<std::uint32_t>(frames_.size() - 1)
                                  : data.op == Op::Continue ? frames_.back().loop
                                                            : frames_.back().barrier;
  if (data.op <= Op::Continue && frame != innermost) {
    const InstructionData crossed = module_[frames_[innermost].control];
    if (context_
            .report(data.op == Op::Continue ? kContinueJump : kJump, place,
                    "this {} cannot jump out of an inner {} to reach its {}", data.op, crossed.op, expected)
            .note(token_at(crossed.at), "the inner {} is here", crossed.op)
            .note(token_at(target.at), "the target is here")
            .help("exit one level at a time, and test a flag after the inner one")
            .is_error())
      return false;
  }
  return expected != Op::Loop || check_loop_branch(branch, frame);
}

bool ControlFlow::check_loop_branch(Instruction branch, std::uint32_t target) {
  const InstructionData data = module_[branch];
  Frame& loop = frames_[target];
  const Role role = module_[loop.block].role;
  const bool is_direct = target == frames_.size() - 1;
  std::string_view home;
  if (data.op == Op::ExitLoop || data.op == Op::Continue) {
    if (role != Role::Body) home = "in the body";
  } else if (data.op == Op::BreakIf) {
    if (role != Role::Continuing || !is_direct) home = "directly in the continuing block";
  } else if (role == Role::Body || !is_direct) {
    home = "directly in the initializer or the continuing block";
  }
  if (!home.empty()) {
    return !context_.report(kLoopPart, token_at(data.at), "{} must be {} of its loop", data.op, home)
                .note(place_of(module_[loop.block].label), "it is {} the {} block", is_direct ? "in" : "nested in",
                      role)
                .is_error();
  }
  if (data.op == Op::Continue && loop.first_continue == Instruction::None) {
    loop.first_continue = branch;
    loop.first_skipped = is_direct ? static_cast<std::uint32_t>(scope_.size()) : frames_[target + 1].scope_base;
  }
  return true;
}

void ControlFlow::check_branch_arguments(const InstructionData& branch) {
  const InstructionData target = module_[branch.target()];
  std::span<const Operand> arguments = module_.operands_in(branch.operands);
  const auto pass_to_block = [&](std::span<const Operand> passed, std::uint32_t index) {
    const BlockData& block = module_[target.block(index)];
    check_arguments(branch, passed, module_.parameters_of(block),
                    index == kLoopBody ? "the body takes" : "the continuing block takes",
                    block.label.empty() ? token_at(target.at) : place_of(block.label));
  };
  if (branch.op == Op::Continue) return pass_to_block(arguments, kLoopContinuing);
  if (branch.op == Op::NextIteration) return pass_to_block(arguments, kLoopBody);
  if (branch.op == Op::BreakIf) {
    const std::uint32_t body_arguments = module_.extras[branch.extras].next_iteration;
    require_type(context_, kCondition, arguments[0], Type::Bool, "the condition");
    pass_to_block(arguments.subspan(1, body_arguments), kLoopBody);
    arguments = arguments.subspan(1 + body_arguments);
  }
  check_arguments(branch, arguments, target.results, "its control instruction expects", token_at(target.at));
}

void ControlFlow::check_arguments(const InstructionData& branch, std::span<const Operand> arguments,
                                  Handles<Value> receivers, std::string_view what, Place place) {
  if (arguments.size() != receivers.size()) {
    if (receivers.size() == 1 && module_[receivers[0]].kind == ValueKind::Missing) return;
    context_
        .report(kArguments, token_at(branch.at), "{} passes {}, but {} {}", branch.op,
                Counted{arguments.size(), "value"}, what, receivers.size())
        .note(place, "the target is here");
    return;
  }
  for (std::size_t i = 0; i < arguments.size(); ++i)
    if (const Type expected = module_[receivers[i]].type;
        context_.type_of(arguments[i]) != expected && expected != Type::Void)
      context_.note_declaration(require_type(context_, kArguments, arguments[i], expected, "this argument"),
                                receivers[i]);
}

void ControlFlow::check_return(const InstructionData& ret) {
  if (context_.function == Function::None) {
    context_.report(kReturn, token_at(ret.at), "ret is not inside a function");
    return;
  }
  const FunctionData& function = module_[context_.function];
  const std::span<const Operand> value = module_.operands_in(ret.operands);
  Finding finding;
  if (function.return_type == Type::Void) {
    if (!value.empty())
      finding = context_.report(kReturn, place_of(value[0]), "{} returns void, so ret takes no value",
                                context_.name(function.value));
  } else if (!value.empty()) {
    finding = require_type(context_, kReturn, value[0], function.return_type, "the returned value");
  } else if (function.return_type != Type::None && module_[function.return_type].kind != Kind::Ambiguous) {
    finding = context_.report(kReturn, token_at(ret.at), "{} returns {}, so ret needs a value",
                              context_.name(function.value), context_.name(function.return_type));
  }
  finding.note(token_at(function.return_at), "the return type is here");
}

}  // namespace irvet::tint
