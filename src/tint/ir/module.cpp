#include "tint/ir/module.h"

#include "tint/ir/keywords.h"
#include "tint/ir/overloads.h"

namespace irvet::tint {

Opcode find_opcode(std::string_view name) {
  static constexpr Keywords<kOpShapes.size()> kNames(kOpShapes, [](const OpShape& shape) { return shape.name; });
  if (const auto index = kNames.find(name)) return {static_cast<Op>(*index)};
  if (const Intrinsic intrinsic = find_intrinsic(name); intrinsic != Intrinsic::None) return {Op::Intrinsic, intrinsic};
  if (name == "combined_texture_sampler") return {Op::Var};  // the GLSL back end's kind of variable
  return {is_dialect_name(name) ? Op::Dialect : Op::Unreadable};
}

void Module::clear() {
  types.clear();
  values.reset(index_of(Value::Default) + 1);
  instructions.clear();
  blocks.reset(index_of(Block::Root) + 1);
  functions.reset(1);
  block_lists.reset(1);
  attributes.clear();
  extras.reset(1);
  operands.clear();
  elements.clear();
  template_arguments.clear();
  aliases.clear();
  is_read = lost_root = lost_definitions = false;
  recent_scalars_.fill(Value::Undef);
}

std::string_view Module::name_of(const InstructionData& instruction) const {
  if (instruction.op == Op::Intrinsic) return describe(instruction.intrinsic);
  const Range word = extras[instruction.extras].word;
  return word.empty() || instruction.op == Op::Swizzle ? describe(instruction.op) : spelling(word);
}

bool Module::empty() const {
  return functions.handles().empty() && blocks[Block::Root].empty() && types.size() == index_of(Kind::Poison) + 1;
}

void Module::add_member(Range name, Type type, Attributes set) {
  const Attributes layout = set;
  set.align = set.offset = set.size = std::nullopt;
  types.add_member(name, type, layout, attributes.add(set));
}

void Module::add_blocks(InstructionData& control) {
  if (control.op == Op::Switch) return;
  const auto add = [&](Role role, bool is_last) {
    blocks.add(BlockData{.role = role, .sibling = is_last ? Block::None : Block{blocks.size() + 1}});
  };
  control.link = blocks.size();
  if (control.op == Op::Loop) {
    add(Role::Initializer, false);
    add(Role::Body, false);
    add(Role::Continuing, true);
  } else {
    add(Role::True, false);
    add(Role::False, true);
  }
}

Block Module::add_case(InstructionData& control, Block previous, Range selectors) {
  const Block block = blocks.add(BlockData{.role = Role::Case, .lists = block_lists.add({.selectors = selectors})});
  if (previous == Block::None) {
    control.link = index_of(block);
  } else {
    blocks[previous].sibling = block;
  }
  return block;
}

void Module::set_parameters(Block block, Handles<Value> parameters) {
  BlockData& data = blocks[block];
  if (data.role == Role::Case) {
    block_lists[data.lists].parameters = parameters;
  } else {
    data.lists = parameters.empty() ? BlockListsId::None : block_lists.add({parameters});
  }
}

Extras& Module::extras_for(Instruction instruction) {
  InstructionData data = instructions[instruction];
  Extras& found = extras_for(data);
  instructions.set(instruction, data);
  return found;
}

Extras& Module::extras_for(InstructionData& instruction) {
  if (instruction.extras == ExtrasId::None) instruction.extras = extras.add({});
  return extras[instruction.extras];
}

}  // namespace irvet::tint
