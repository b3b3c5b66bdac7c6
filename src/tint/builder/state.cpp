#include "tint/builder/state.h"

#include <algorithm>

#include "tint/ir/describe.h"

namespace irvet::tint {

void Builder::State::index() {
  links.reset(module.instructions.size());
  owners.reset(module.blocks.size());
  for (const Block each : module.blocks.handles()) {
    Instruction previous = Instruction::None;
    for (Instruction at = module[each].first; at != Instruction::None; at = module[at].next) {
      links[at] = {each, std::exchange(previous, at)};
      if (!is_control(module[at].op)) continue;
      for (Block inner = module[at].block(); inner != Block::None; inner = module[inner].sibling) {
        owners[inner] = at;
        if (module[at].op == Op::Switch) last_cases[at] = inner;
      }
    }
  }
  // From here on the printer makes names unique, so values take the names that they had in the source.
  for (const Alias& alias : module.aliases) module.values[alias.value].range = alias.name;
  module.aliases.clear();
  module.is_read = false;
}

Type Builder::State::known(Type type) const {
  require(type != Type::None && type != simple_type(Kind::Poison) && index_of(type) < module.types.size(),
          "invalid type handle {}", index_of(type));
  return type;
}

Value Builder::State::known(Value value) const {
  require(index_of(value) < module.values.size(), "invalid value handle {}", index_of(value));
  return value;
}

Block Builder::State::known(Block handle) const {
  require(handle != Block::None && index_of(handle) < module.blocks.size(), "invalid block handle {}",
          index_of(handle));
  return handle;
}

Function Builder::State::known(Function function) const {
  require(function != Function::None && index_of(function) < module.functions.size(), "invalid function handle {}",
          index_of(function));
  return function;
}

Instruction Builder::State::known(Instruction instruction) const {
  require(instruction != Instruction::None && index_of(instruction) < links.size(), "invalid instruction handle {}",
          index_of(instruction));
  require(!links[instruction].is_removed, "instruction {} has been removed", index_of(instruction));
  return instruction;
}

Range Builder::State::keep(std::string_view bytes) {
  require(text.size() + bytes.size() <= kMaxTextBytes, "the module's names take more than {} bytes", kMaxTextBytes);
  const std::size_t first = text.size();
  module.text = text.append(bytes);
  return range_since(text, first);
}

Range Builder::State::keep_name(std::string_view name) {
  require(std::all_of(name.begin(), name.end(), is_word_byte) && (name.empty() || !is_digit(name[0])),
          "'{}' is not a valid name: it must consist of letters, digits and _, and must not start with a digit",
          Brief{name});
  return keep(name);
}

Range Builder::State::add_operands(const Values& values) {
  know_all(values);
  const std::size_t first = module.operands.size();
  for (const Value value : values) module.operands.push_back({value});
  return range_since(module.operands, first);
}

Handles<Value> Builder::State::add_values(ValueKind kind, std::uint32_t owner, const Types& types) {
  know_all(types);
  const std::uint32_t first = module.values.size();
  for (const Type type : types) module.values.add(ValueData{kind, type, owner});
  return module.values.since(first);
}

Type Builder::State::intern(const TypeKey& key) {
  std::uint32_t depth = 1;
  for (Type inner = known(key.element); module[inner].element != Type::None; inner = module[inner].element) ++depth;
  require(depth <= kMaxNesting, "the type is nested more than {} levels deep", kMaxNesting);
  return module.types.intern(key);
}

Instruction Builder::State::add(Opcode opcode, const Values& operands, const Types& results) {
  InstructionData data{.op = opcode.op, .intrinsic = opcode.intrinsic, .operands = add_operands(operands)};
  data.results = add_values(ValueKind::Result, module.instructions.size(), results);
  if (is_control(data.op)) module.add_blocks(data);
  const Instruction instruction = module.instructions.add(data);
  links.add({});
  while (owners.size() < module.blocks.size()) owners.add(instruction);
  link(instruction);
  return instruction;
}

Instruction Builder::State::add_branch(Op op, Instruction control, const Values& operands) {
  const Op found = module[known(control)].op;
  require(op == Op::ExitIf ? is_if(found) : found == control_of(op), "{} cannot belong to {}", op,
          module.name_of(module[control]));
  const Instruction branch = add({op}, operands, {});
  InstructionData data = module[branch];
  data.link = index_of(control);
  module.instructions.set(branch, data);
  return branch;
}

void Builder::State::link(Instruction instruction) {
  BlockData& data = module.blocks[block];
  const Instruction previous =
      std::exchange(before == Instruction::None ? data.last : links[before].previous, instruction);
  module.set_after(block, previous, instruction);
  module.instructions.set_next(instruction, before);
  links[instruction] = {block, previous};
}

void Builder::State::unlink(Instruction instruction) {
  const Links old = std::exchange(links[instruction], {});
  if (old.block == Block::None) return;
  const Instruction next = module[instruction].next;
  module.instructions.set_next(instruction, Instruction::None);
  BlockData& data = module.blocks[old.block];
  module.set_after(old.block, old.previous, next);
  (next == Instruction::None ? data.last : links[next].previous) = old.previous;
  if (before == instruction) before = next;
}

}  // namespace irvet::tint
