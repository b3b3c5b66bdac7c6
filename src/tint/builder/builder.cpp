// Creating, editing and inspecting a module.
#include "irvet/tint/builder.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "tint/builder/state.h"
#include "tint/ir/describe.h"

namespace irvet::tint {
namespace {

template <typename Handle>
std::vector<Handle> to_vector(Handles<Handle> handles) {
  std::vector<Handle> all;
  all.reserve(handles.size());
  for (const Handle handle : handles) all.push_back(handle);
  return all;
}

bool is_vector_size(std::uint32_t size) { return size >= 2 && size <= 4; }

bool fits_integer(const TypeData& type, std::int64_t value) {
  if (!is_integer(type.kind) || type.kind == Kind::U64) return type.kind == Kind::U64;
  const std::int64_t count = std::int64_t{1} << (8 * type.size);
  const std::int64_t min = type.kind == Kind::I8 || type.kind == Kind::I32 ? -count / 2 : 0;
  return value >= min && value < min + count;
}

}  // namespace

Builder::Builder() : state_(std::make_unique<State>()) {}
Builder::Builder(Builder&& other) noexcept = default;
Builder& Builder::operator=(Builder&& other) noexcept = default;
Builder::~Builder() = default;

// ---- Types

Type Builder::vector(Type element, std::uint32_t width) {
  State::require(is_vector_size(width), "a vector must have 2, 3 or 4 elements, not {}", width);
  return state_->intern({.kind = Kind::Vector, .element = element, .count = width});
}

Type Builder::matrix(Type element, std::uint32_t columns, std::uint32_t rows) {
  State::require(is_vector_size(columns), "a matrix must have 2, 3 or 4 columns, not {}", columns);
  return state_->intern({.kind = Kind::Matrix, .element = vector(element, rows), .count = columns, .rows = rows});
}

Type Builder::array(Type element, std::uint32_t count) {
  return state_->intern({.kind = Kind::Array, .element = element, .count = count});
}

Type Builder::array(Type element, Value override_count) {
  State::require(definition(override_count) != Instruction::None,
                 "the array length is not the result of an instruction");
  return state_->intern(
      {.kind = Kind::Array, .extent = Extent::Override, .element = element, .count = index_of(override_count)});
}

Type Builder::runtime_array(Type element) {
  return state_->intern({.kind = Kind::Array, .extent = Extent::Runtime, .element = element});
}

Type Builder::atomic(Type element) { return state_->intern({.kind = Kind::Atomic, .element = element}); }

Type Builder::pointer(AddressSpace space, Type stored, std::optional<Access> access) {
  const bool is_read_only =
      (space >= AddressSpace::Uniform && space <= AddressSpace::Immediate) || space == AddressSpace::In;
  return state_->intern({.kind = Kind::Pointer,
                         .space = space,
                         .access = access.value_or(is_read_only ? Access::Read : Access::ReadWrite),
                         .element = stored});
}

Type Builder::structure(std::string_view name, const std::vector<Field>& members) {
  State& state = *state_;
  State::require(!name.empty() && !is_dialect_name(name), "'{}' cannot be the name of a struct", Brief{name});
  std::vector<Range> names;
  for (const Field& member : members) {
    state.known(member.type);
    State::require(!member.name.empty(), "a member of {} has no name", Brief{name});
    names.push_back(state.keep_name(member.name));
  }
  // The text identifies a struct only by its name.
  std::string unique(name);
  for (std::uint32_t suffix = state.module.types.size();
       TermReader::is_type_keyword(unique) || state.reader.named_type(unique) != Type::None; ++suffix)
    unique = formatv("{}_{}", name, suffix);
  const Range kept = state.keep_name(unique);
  for (std::size_t i = 0; i < members.size(); ++i)
    state.module.add_member(names[i], members[i].type, members[i].attributes);
  const Type type = state.module.types.add_struct({kept}, std::nullopt);
  return state.reader.named_type(unique) = type;
}

Type Builder::type(std::string_view spelling) {
  State::require(spelling.find('%') == std::string_view::npos,
                 "use array(Type, Value) for an array whose length is a value");
  const Options options;
  Sink sink(options);
  Reporter reporter(sink);
  const std::optional<Type> found = state_->reader.read_whole_type(state_->keep(spelling), reporter);
  const Report report = sink.take_report();
  State::require(found.has_value(), "'{}' is not a type: {}", Brief{spelling},
                 report.valid ? "it has more than one line" : report.diagnostics[0].message);
  return *found;
}

std::uint32_t Builder::size_of(Type type) const { return state_->module[state_->known(type)].size; }
std::uint32_t Builder::align_of(Type type) const { return state_->module[state_->known(type)].align; }

std::uint32_t Builder::offset_of(Type structure, std::uint32_t member) const {
  const Module& module = state_->module;
  const TypeData& type = module[state_->known(structure)];
  State::require(type.kind == Kind::Struct && member < type.count, "{} has no member {}", TypeName{module, structure},
                 member);
  return module.types.members(structure)[member].offset;
}

// ---- Constants

Value Builder::boolean(bool value) { return state_->module.add_scalar(Type::Bool, value ? 1 : 0); }
Value Builder::i32(std::int32_t value) { return integer(Type::I32, value); }
Value Builder::u32(std::uint32_t value) { return integer(Type::U32, value); }

Value Builder::f32(float value) {
  State::require(std::isfinite(value), "an f32 constant must be finite");
  return state_->module.add_scalar(Type::F32, std::bit_cast<std::uint32_t>(value));
}

Value Builder::f16(float value) {
  State::require(std::abs(value) <= kMaxHalf, "{} does not fit in f16", value);
  return state_->module.add_scalar(Type::F16, std::bit_cast<std::uint32_t>(value));
}

Value Builder::integer(Type type, std::int64_t value) {
  Module& module = state_->module;
  State::require(fits_integer(module[state_->known(type)], value), "{} is not a valid constant of type {}", value,
                 TypeName{module, type});
  return module.add_scalar(type, static_cast<std::uint64_t>(value));
}

Value Builder::composite(Type type, const Values& elements) {
  Module& module = state_->module;
  state_->known(type);
  for (const Value element : elements) {
    const ValueData& data = module[state_->known(element)];
    State::require(
        data.is_constant() && module[data.type].depth < module[type].depth && module[type].depth <= kMaxNesting,
        "each element of a {} constant must be a constant of a less deeply nested type", TypeName{module, type});
  }
  const std::size_t first = module.elements.size();
  for (const Value element : elements) module.elements.push_back({element});
  return module.values.add(
      ValueData{.kind = ValueKind::Composite, .type = type, .range = range_since(module.elements, first)});
}

// ---- Functions and instructions

void Builder::append_to(Block block) {
  state_->block = state_->known(block);
  state_->before = Instruction::None;
}

void Builder::insert_before(Instruction instruction) {
  append_to(state_->links[state_->known(instruction)].block);
  state_->before = instruction;
}

Function Builder::function(std::string_view name, const Signature& signature) {
  State& state = *state_;
  Module& module = state.module;
  State::require(signature.workgroup_size.empty() || signature.workgroup_size.size() == 3,
                 "a workgroup size must have three values");
  FunctionData data{
      .name = state.keep_name(name), .stage = signature.stage, .return_type = state.known(signature.return_type)};
  data.return_attributes = module.attributes.add(signature.return_attributes);
  data.workgroup_size = state.add_operands(signature.workgroup_size);
  if (signature.subgroup_size) data.subgroup_size = state.add_operands({*signature.subgroup_size});
  const std::uint32_t first = module.values.size();
  for (const Field& parameter : signature.parameters)
    module.values.add(ValueData{ValueKind::Parameter, state.known(parameter.type),
                                index_of(module.attributes.add(parameter.attributes)),
                                state.keep_name(parameter.name)});
  data.parameters = module.values.since(first);
  data.value =
      module.values.add(ValueData{.kind = ValueKind::Function, .owner = module.functions.size(), .range = data.name});
  data.body = module.blocks.add(BlockData{.role = Role::FunctionBody});
  state.owners.add(Instruction::None);
  append_to(data.body);
  return module.functions.add(data);
}

Instruction Builder::instruction(std::string_view opcode, const Values& operands, const Types& results) {
  const Opcode found = find_opcode(opcode);
  State::require(found.op != Op::Unreadable, "unknown instruction '{}'", Brief{opcode});
  State::require(!is_branch(found.op), "{} needs its target: use exit, continue_loop, next_iteration or break_if",
                 opcode);
  State::require(found.op != Op::Swizzle, "swizzle needs its components: use Builder::swizzle");
  const bool has_own_name = found.op != Op::Intrinsic && opcode != describe(found.op);
  const Range word = has_own_name ? state_->keep_name(opcode) : Range{};
  const bool lacks_initializer = operands.empty() && (found.op == Op::Var || found.op == Op::Override);
  const Instruction added = state_->add(found, lacks_initializer ? Values{Value::Undef} : operands, results);
  if (has_own_name) state_->module.extras_for(added).word = word;
  if (opcode == "bitcast" && !results.empty()) set_templates(added, {results[0]});
  return added;
}

Value Builder::value(std::string_view opcode, Type type, const Values& operands) {
  return state_->module[instruction(opcode, operands, {type})].results[0];
}

Value Builder::var(Type pointer, Value initializer, const Attributes& attributes) {
  const Value variable = value("var", pointer, {initializer});
  set_attributes(definition(variable), attributes);
  return variable;
}

Value Builder::call(Function callee, const Values& arguments) {
  const FunctionData& function = state_->module[state_->known(callee)];
  Values operands{function.value};
  operands.insert(operands.end(), arguments.begin(), arguments.end());
  return value("call", function.return_type, operands);
}

Value Builder::swizzle(Type type, Value vector, std::string_view components) {
  const Range word = state_->keep_name(components);
  const Instruction added = state_->add({Op::Swizzle}, {vector}, {type});
  state_->module.extras_for(added).word = word;
  return state_->module[added].results[0];
}

Instruction Builder::ret(std::optional<Value> value) { return instruction("ret", value ? Values{*value} : Values{}); }

Instruction Builder::exit(Instruction control, const Values& results) {
  const Op op = state_->module[state_->known(control)].op;
  return state_->add_branch(op == Op::Loop     ? Op::ExitLoop
                            : op == Op::Switch ? Op::ExitSwitch
                                               : Op::ExitIf,
                            control, results);
}

Instruction Builder::continue_loop(Instruction loop, const Values& arguments) {
  return state_->add_branch(Op::Continue, loop, arguments);
}

Instruction Builder::next_iteration(Instruction loop, const Values& arguments) {
  return state_->add_branch(Op::NextIteration, loop, arguments);
}

Instruction Builder::break_if(Instruction loop, Value condition, const Values& next_arguments, const Values& results) {
  Values operands{condition};
  operands.insert(operands.end(), next_arguments.begin(), next_arguments.end());
  operands.insert(operands.end(), results.begin(), results.end());
  const Instruction branch = state_->add_branch(Op::BreakIf, loop, operands);
  state_->module.extras_for(branch).next_iteration = static_cast<std::uint32_t>(next_arguments.size());
  return branch;
}

Block Builder::add_case(Instruction switch_instruction, const Values& selectors) {
  InstructionData control = state_->module[state_->known(switch_instruction)];
  State::require(control.op == Op::Switch, "only a switch has cases");
  Block& last = state_->last_cases[switch_instruction];
  last = state_->module.add_case(control, last, state_->add_operands(selectors));
  state_->module.instructions.set(switch_instruction, control);
  state_->owners.add(switch_instruction);
  return last;
}

Builder::Values Builder::set_parameters(Block block, const Types& types) {
  const BlockData& data = state_->module[state_->known(block)];
  State::require(data.role == Role::Body || data.role == Role::Continuing, "a {} block cannot have parameters",
                 data.role);
  state_->module.set_parameters(block, state_->add_values(ValueKind::BlockParameter, 0, types));
  return parameters(block);
}

// ---- Editing

Value Builder::set_name(Value value, std::string_view name) {
  ValueData& data = state_->module.values[state_->known(value)];
  State::require(data.kind >= ValueKind::Result && !data.is_constant(),
                 "only results, parameters and functions have names");
  data.range = state_->keep_name(name);
  if (data.kind == ValueKind::Function) state_->module.functions[Function{data.owner}].name = data.range;
  return value;
}

void Builder::set_attributes(Instruction instruction, const Attributes& attributes) {
  Module& module = state_->module;
  module.extras_for(state_->known(instruction)).attributes = module.attributes.add(attributes);
}

void Builder::set_templates(Instruction instruction, const Types& types, Majorness majorness) {
  Module& module = state_->module;
  const Op op = module[state_->known(instruction)].op;
  State::require(op <= Op::MemberCall, "{} has no template list", op);
  state_->know_all(types);
  const std::size_t first = module.template_arguments.size();
  for (const Type type : types) module.template_arguments.push_back({type});
  if (majorness != Majorness::None) module.template_arguments.push_back({Type::None, majorness});
  module.extras_for(instruction).templates = range_since(module.template_arguments, first);
}

void Builder::set_operand(Instruction instruction, std::uint32_t index, Value value) {
  const Range operands = state_->module[state_->known(instruction)].operands;
  State::require(index < operands.size(), "an instruction with {} has no operand {}",
                 Counted{operands.size(), "operand"}, index);
  state_->module.operands[operands.begin + index].value = state_->known(value);
}

void Builder::replace_uses(Value old_value, Value new_value) {
  state_->know_all(Values{old_value, new_value});
  const ValueData& old_data = state_->module[old_value];
  State::require(old_data.kind != ValueKind::Marker && !old_data.is_constant(),
                 "cannot replace the uses of a constant");
  for (Operand& operand : state_->module.operands)
    if (operand.value == old_value) operand.value = new_value;
}

void Builder::insert(Instruction instruction) {
  State& state = *state_;
  if (is_control(state.module[state.known(instruction)].op)) {
    for (Instruction outer = state.owners[state.block]; outer != Instruction::None;
         outer = state.owners[state.links[outer].block])
      State::require(outer != instruction, "a control instruction cannot be inserted into one of its own blocks");
  }
  state.unlink(instruction);
  state.link(instruction);
}

void Builder::detach(Instruction instruction) { state_->unlink(state_->known(instruction)); }

void Builder::remove(Instruction instruction) {
  detach(instruction);
  state_->links[instruction].is_removed = true;
}

// ---- Inspection

std::vector<Function> Builder::functions() const { return to_vector(state_->module.functions.handles()); }
Block Builder::body(Function function) const { return state_->module[state_->known(function)].body; }
Builder::Values Builder::parameters(Function function) const {
  return to_vector(state_->module[state_->known(function)].parameters);
}
Builder::Values Builder::parameters(Block block) const {
  return to_vector(state_->module.parameters_of(state_->module[state_->known(block)]));
}
Builder::Values Builder::results(Instruction instruction) const {
  return to_vector(state_->module[state_->known(instruction)].results);
}
Type Builder::type_of(Value value) const { return state_->module[state_->known(value)].type; }

std::vector<Instruction> Builder::instructions(Block block) const {
  std::vector<Instruction> all;
  for (Instruction at = state_->module[state_->known(block)].first; at != Instruction::None;
       at = state_->module[at].next)
    all.push_back(at);
  return all;
}

std::vector<Block> Builder::blocks(Instruction control) const {
  const InstructionData data = state_->module[state_->known(control)];
  std::vector<Block> all;
  for (Block at = is_control(data.op) ? data.block() : Block::None; at != Block::None; at = state_->module[at].sibling)
    all.push_back(at);
  return all;
}

std::string Builder::opcode(Instruction instruction) const {
  return std::string(state_->module.name_of(state_->module[state_->known(instruction)]));
}

Builder::Values Builder::operands(Instruction instruction) const {
  Values all;
  for (const Operand& operand : state_->module.operands_in(state_->module[state_->known(instruction)].operands))
    all.push_back(operand.value);
  return all;
}

Instruction Builder::definition(Value value) const {
  const ValueData& data = state_->module[state_->known(value)];
  return data.kind == ValueKind::Result ? Instruction{data.owner} : Instruction::None;
}

std::string Builder::name_of(Value value) const {
  const ValueData& data = state_->module[state_->known(value)];
  const std::string_view name = data.is_constant() ? "" : state_->module.spelling(data.range);
  return std::string(is_anonymous(name) ? "" : name);
}

std::string Builder::name_of(Function function) const { return name_of(state_->module[state_->known(function)].value); }

}  // namespace irvet::tint
