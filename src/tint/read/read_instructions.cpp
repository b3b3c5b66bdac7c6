// Instructions, and the targets that branches name in their comments.
#include <vector>

#include "tint/ir/describe.h"
#include "tint/ir/overloads.h"
#include "tint/read/reader.h"

namespace irvet::tint {
namespace {

constexpr Rule kUnknownInstruction{
    "tint.text.unknown-instruction",
    "An instruction must be a core instruction, a built-in function or a dialect instruction", "Tint IR, instructions",
    RuleTier::Essential};

bool is_control_name(std::string_view word) {
  const std::size_t cut = word.rfind('_');
  return cut != std::string_view::npos && cut + 1 < word.size() && is_anonymous(word.substr(cut + 1)) &&
         (word.starts_with("if_") || word.starts_with("loop_") || word.starts_with("switch_") ||
          word.starts_with("constexpr_if_"));
}

/// The block of its loop that a branch names; Root for one that names the control instruction itself.
Role role_named_by(Op branch) {
  if (branch == Op::Continue) return Role::Continuing;
  return branch == Op::NextIteration ? Role::Body : Role::Root;
}

}  // namespace

extern constexpr RuleList kInstructionTextRules{&kUnknownInstruction};

void Reader::read_instruction() {
  const Instruction instruction{module_.instructions.size()};
  InstructionData data;
  if (in_.peek() == '%' || in_.at_word("undef")) data.results = read_results(instruction);
  data.at = in_.offset();
  const std::size_t first_operand = module_.operands.size();
  read_operation(data);
  read_arguments(data);
  data.operands = range_since(module_.operands, first_operand);
  if (in_.peek() == '@') module_.extras_for(data).attributes = module_.attributes.add(read_attributes());
  if (is_control(data.op)) read_block_list(data);
  in_.expect_line_end();

  if (in_.failed()) {
    // Keep only the results. Consecutive bad lines without results share one instruction, to save memory.
    module_.operands.truncate(first_operand);
    if (data.block() != Block::None) module_.blocks.truncate(data.block());
    if (data.extras != ExtrasId::None) module_.extras.truncate(data.extras);
    const BlockData& block = module_[frames_.back().block];
    if (data.results.empty() && !block.empty() && module_[block.last].op == Op::Unreadable) return;
    data = {.at = data.at, .results = data.results};
  } else if (is_branch(data.op)) {
    data.link = index_of(read_target(data.op, instruction));
  } else if (data.op == Op::Phony && data.results.size() == 1 && module_[data.results[0]].kind == ValueKind::Missing) {
    data.results = {};
  }
  module_.instructions.add(data);
  module_.append(frames_.back().block, instruction);
  if (is_control(data.op)) {
    open_control(instruction);
  } else if (in_.peek() == '#') {
    read_aliases();
  }
}

IRVET_ALWAYS_INLINE inline Handles<Value> Reader::read_results(Instruction instruction) {
  open_declarations_.clear();
  do {
    if (in_.at_word("undef")) {
      open_declarations_.push_back(
          ValueData{ValueKind::Missing, Type::None, index_of(instruction), Range::with_size(in_.word().begin + 1, 0)});
      continue;
    }
    const Range name = read_declared_value_name();
    in_.expect(':');
    const Type type = read_result_type();
    const ValueData result{ValueKind::Result, type, index_of(instruction), name};
    if (open_declarations_.empty() && in_.take('=')) {  // most instructions have one
      const Value value = module_.values.add(result);
      declare_once(value);
      return Handles<Value>(Range::with_size(index_of(value), 1));
    }
    open_declarations_.push_back(result);
  } while (in_.take(','));
  in_.expect('=');
  // The next function's first line, after a brace was lost: it will be read again.
  if (in_.failed() && at_function()) return {};
  return declare_open();
}

IRVET_ALWAYS_INLINE inline void Reader::read_operation(InstructionData& instruction) {
  if (in_.peek() == '%') {
    Range both = read_used_name();
    if (in_.peek() == '.' && in_.offset() == both.end) both.end = in_.word().end;
    const std::size_t dot = spelling(both).rfind('.');
    if (dot == std::string_view::npos || dot == 0 || dot + 1 == both.size()) {
      in_.expected("an instruction", {both.begin - 1, both.end}).help("use 'let' to copy a value");
      return;
    }
    const Range object = Range::with_size(both.begin, dot);
    instruction.op = Op::MemberCall;
    module_.operands.push_back({use(object), instruction.at});
    module_.extras_for(instruction).word = {object.end + 1, both.end};
    return read_templates(instruction);
  }

  const Range name = in_.word();
  const Opcode opcode = find_opcode(spelling(name));
  instruction.op = opcode.op;
  instruction.intrinsic = opcode.intrinsic;
  if (opcode.op == Op::Dialect || (opcode.op == Op::Var && spelling(name) != describe(Op::Var)))
    module_.extras_for(instruction).word = name;
  if (opcode.op == Op::Intrinsic || opcode.op == Op::Dialect) return read_templates(instruction);
  if (opcode.op != Op::Unreadable) return;
  if (name.empty()) {
    in_.expected("an instruction");
    return;
  }
  const Finding finding = in_.fail(kUnknownInstruction, place_of(name), "unknown instruction or built-in function '{}'",
                                   Brief{spelling(name)});
  if (!finding.is_kept()) return;
  std::vector<std::string_view> known(intrinsic_names().begin(), intrinsic_names().end());
  for (const OpShape& shape : kOpShapes) known.push_back(shape.name);
  std::erase(known, "");
  suggest(finding, name, known);
}

void Reader::read_templates(InstructionData& instruction) {
  FlatVector<TemplateArgument>& arguments = module_.template_arguments;
  const std::size_t first = arguments.size();
  if (in_.take('<')) {
    do {
      const Majorness majorness = in_.take_word("row_major")   ? Majorness::Row
                                  : in_.take_word("col_major") ? Majorness::Column
                                                               : Majorness::None;
      arguments.push_back({majorness == Majorness::None ? read_type() : Type::None, majorness});
    } while (in_.take(','));
    in_.expect('>');
  } else if (instruction.intrinsic == bitcast_ && !instruction.results.empty()) {
    arguments.push_back({module_[instruction.results[0]].type});  // implicit in the 2024 spelling
  } else {
    return;
  }
  module_.extras_for(instruction).templates = range_since(arguments, first);
}

IRVET_ALWAYS_INLINE inline void Reader::read_arguments(InstructionData& instruction) {
  const bool takes_initializer = instruction.op == Op::Var || instruction.op == Op::Override;
  if (takes_initializer) in_.take(',');  // 2024
  if (in_.at_line_end() || in_.peek() == '[' || (in_.peek() == '@' && !in_.ahead().starts_with("@stride("))) {
    if (takes_initializer) module_.operands.push_back({Value::Undef, instruction.at});  // 2024
    if (instruction.op == Op::BreakIf) in_.expected("a condition");
  } else if (instruction.op == Op::Swizzle) {
    add_operand();
    in_.expect(',');
    module_.extras_for(instruction).word = in_.word();
  } else if (instruction.op == Op::BreakIf) {
    read_break_if(instruction);
  } else {
    read_operands();
  }
}

void Reader::read_break_if(InstructionData& instruction) {
  const auto read_list = [&](std::string_view label) {
    const std::size_t first = module_.operands.size();
    if (in_.take_word(label)) {
      in_.expect(':');
      in_.expect('[');
      read_operands();
      in_.expect(']');
    }
    return range_since(module_.operands, first).size();
  };
  add_operand();
  if (const std::uint32_t count = read_list("next_iteration")) module_.extras_for(instruction).next_iteration = count;
  read_list("exit_loop");
}

void Reader::read_block_list(InstructionData& control) {
  in_.expect('[');
  module_.add_blocks(control);
  if (control.op == Op::Switch) {
    read_cases(control);
  } else {
    bool is_first = true;
    for (Block block = control.block(); block != Block::None; block = module_[block].sibling) {
      const Role role = module_[block].role;
      const std::string_view key = describe(role).substr(0, 1);
      if (module_[block].is_omitted() && !(is_first ? in_.at_word(key) : in_.peek() == ',')) continue;
      if (!std::exchange(is_first, false)) in_.expect(',');
      if (!in_.take_word(key)) in_.expected(formatv("'{}:' and the {} block", key, role));
      in_.expect(':');
      read_label(block);
    }
  }
  in_.expect(']');
  in_.expect('{');
}

void Reader::read_cases(InstructionData& control) {
  if (in_.peek() == ']') return;
  Block block = Block::None;
  do {
    if (!in_.take_word("c")) in_.expected("'c:' and a case");
    in_.expect(':');
    in_.expect('(');
    const std::size_t first = module_.operands.size();
    while (in_.peek() != ',' && !in_.at_line_end()) {
      if (in_.at_word("default")) {
        module_.operands.push_back({Value::Default, in_.word().begin});
      } else {
        add_operand();
      }
    }
    in_.expect(',');
    block = module_.add_case(control, block, range_since(module_.operands, first));
    read_label(block);
    in_.expect(')');
  } while (in_.take(','));
}

void Reader::read_label(Block block) {
  if (in_.peek() == '$') {
    module_.blocks[block].label = in_.word(1);
  } else {
    in_.expected("a label such as $B2");
  }
}

void Reader::open_control(Instruction control) {
  const InstructionData data = module_[control];
  const auto index = static_cast<std::uint32_t>(frames_.size());
  Frame frame = frames_.back();
  frame.control = control;
  frame.block = Block::None;
  frame.upcoming = first_listed(data.block());
  frame.name = in_.take('#') ? in_.word() : Range{};
  if (!is_control_name(spelling(frame.name))) frame.name = {};
  add_target({frame.name, control, Role::Root});
  (is_if(data.op) ? frame.nearest_if : data.op == Op::Loop ? frame.nearest_loop : frame.nearest_switch) = index;
  if (data.op == Op::Loop) {
    const Range continuing = module_[data.block(kLoopContinuing)].label;
    add_target({module_[data.block(kLoopBody)].label, control, Role::Body});
    add_target({continuing, control, Role::Continuing});
    if (continuing.empty()) frame.nearest_loop_without_continuing = index;
  }
  frames_.push_back(frame);
}

void Reader::add_target(const Target& target) {
  const std::string_view text = spelling(target.name);
  if (text.empty()) return;
  targets_by_name_.slot(hash_text(text), [&](TargetId known) { return spelling(targets_[known].name) == text; }) =
      targets_.add(target);
}

const Reader::Target& Reader::find_target(Range name) const {
  const std::string_view text = spelling(name);
  return targets_[targets_by_name_.find(hash_text(text),
                                        [&](TargetId known) { return spelling(targets_[known].name) == text; })];
}

/// Empty if the comment names no target.
Range Reader::read_target_name(Op op) {
  if (!in_.take('#')) return {};
  if (op >= Op::Continue && !in_.take("->")) return {};
  if (op == Op::BreakIf && !(in_.take("[t:") && in_.take_word("exit_loop"))) return {};
  const bool is_label = in_.peek() == '$';
  const Range name = in_.word(is_label ? 1 : 0);
  return is_label || spelling(name) == "undef" || is_control_name(spelling(name)) ? name : Range{};
}

// A branch whose comment names no target, as in text written by hand, goes to the innermost one of its kind.
Instruction Reader::read_target(Op op, Instruction branch) {
  const Frame& here = frames_.back();
  const Op control = control_of(op);
  const Frame& nearest = frames_[control == Op::If     ? here.nearest_if
                                 : control == Op::Loop ? here.nearest_loop
                                                       : here.nearest_switch];
  const Range name = read_target_name(op);
  const Role role = role_named_by(op);
  if (name.empty() || (role == Role::Root && spelling(name) == spelling(nearest.name))) return nearest.control;
  if (spelling(name) == "undef") return Instruction::None;
  if (const Target& known = find_target(name); known.control != Instruction::None)
    return known.role == role ? known.control : Instruction::None;

  early_branches_.push_back({branch, name});
  // An empty continuing block is not printed, so its label is declared nowhere.
  if (op == Op::Continue) return frames_[here.nearest_loop_without_continuing].control;
  return role == Role::Root && nearest.name.empty() ? nearest.control : Instruction::None;
}

void Reader::resolve_early_branches() {
  for (const EarlyBranch& early : early_branches_) {
    const Target& known = find_target(early.name);
    if (known.control == Instruction::None) continue;
    InstructionData branch = module_[early.branch];
    branch.link = known.role == role_named_by(branch.op) ? index_of(known.control) : 0;
    module_.instructions.set(early.branch, branch);
  }
}

}  // namespace irvet::tint
