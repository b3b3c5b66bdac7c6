#include "tosa/graph/graph.h"

#include <algorithm>

namespace irvet::tosa {
namespace {

constexpr std::uint32_t kNoOffset = UINT32_MAX;  // inputs are smaller than 4 GiB

std::uint8_t saturated(std::uint64_t count) {
  return static_cast<std::uint8_t>(std::min<std::uint64_t>(count, UINT8_MAX));
}

template <typename T>
std::string_view bytes_of(std::span<const T> items) {
  return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

std::uint64_t hash_of(const TypeParts& parts) {
  const std::uint64_t head = static_cast<unsigned>(parts.kind) | static_cast<unsigned>(parts.is_inexact) << 8 |
                             static_cast<unsigned>(parts.element.scalar) << 16 | std::uint64_t{parts.length} << 32;
  const std::uint64_t hash = hash_bytes(parts.members.empty() ? bytes_of(parts.dims) : bytes_of(parts.members), head);
  return parts.element.scalar == Scalar::Other ? hash_bytes(parts.element.name, hash) : hash;
}

bool is_same(const TypeParts& a, const TypeParts& b) {
  return a.kind == b.kind && a.is_inexact == b.is_inexact && a.length == b.length &&
         a.element.scalar == b.element.scalar &&
         (a.element.scalar != Scalar::Other || a.element.name == b.element.name) &&
         bytes_of(a.dims) == bytes_of(b.dims) && bytes_of(a.members) == bytes_of(b.members);
}

}  // namespace

Block Value::block() const {
  const Id owner = graph_->values_[id_].owner;
  if (owner == kNoId) return {};
  return owner & Graph::kOfBlock ? Block{graph_, owner & ~Graph::kOfBlock} : producer().block();
}

Place Op::place() const { return row().offset == kNoOffset ? Place{} : Place{row().offset, row().length}; }

const Attribute* Op::attribute(Key key) const {
  const Row& own = row();
  for (const Id id : std::span(graph_->links_).subspan(own.links + operand_count(), own.attribute_count))
    if (const Attribute& candidate = graph_->attributes_[id]; candidate.key == key) return &candidate;
  return nullptr;
}

const Constant* constant_of(Value value) {
  const Op op = value.producer();
  const OpCode code = op ? op.code() : OpCode::Foreign;
  if (code != OpCode::Const && code != OpCode::ConstShape && code != OpCode::ArithConstant) return nullptr;
  const Attribute* const values = op.attribute(code == OpCode::ArithConstant ? Key::Value : Key::Values);
  return values && values->kind == Attribute::Kind::Elements ? values->constant() : nullptr;
}

Graph::Graph() {
  types_.push_back(nullptr);
  attributes_.push_back({});
  reserve_values(1);  // kPoison
  ops_.push_back({.offset = kNoOffset, .block = kNoId, .region_count = 1, .code = OpCode::Module});
  add_block(op(0), OpCode::Module, {}, 0, {});
}

const Type* Graph::intern(const TypeParts& parts) {
  Id& id = type_index_.slot(static_cast<std::uint32_t>(hash_of(parts)),
                            [&](Id known) { return is_same(types_[known]->parts(), parts); });
  if (id == 0) id = types_.add(Type::make(parts, types_.size(), memory_));
  return types_[id];
}

const Type* Graph::scalar_type(Scalar scalar) {
  const Type*& type = scalar_types_[static_cast<std::size_t>(scalar)];
  if (!type) type = intern({.kind = Type::Kind::Scalar, .element = element_of(scalar)});
  return type;
}

const Type* Graph::tensor_type(Element element, std::span<const std::int64_t> dims) {
  return intern({.kind = Type::Kind::Tensor, .is_inexact = element.bits == 0, .element = element, .dims = dims});
}

const Type* Graph::unranked_type(Element element) {
  return intern({.kind = Type::Kind::UnrankedTensor, .is_inexact = element.bits == 0, .element = element});
}

const Type* Graph::shape_type(std::uint32_t length) {
  return intern({.kind = Type::Kind::Shape, .length = length, .element = element_of(Scalar::Index)});
}

const Type* Graph::function_type(Types members, std::size_t input_count) {
  return intern({.kind = Type::Kind::Function,
                 .is_inexact = std::ranges::any_of(members, &Type::is_inexact),
                 .length = static_cast<std::uint32_t>(input_count),
                 .members = members});
}

Op Graph::begin_op(Block block, Place place) {
  const Id id = ops_.add({.offset = place.exists() ? static_cast<std::uint32_t>(place.offset) : kNoOffset,
                          .block = block.id(),
                          .length = saturated(place.length)});
  blocks_[block.id()].last = id;
  blocks_[block.id()].is_empty = false;
  return op(id);
}

void Graph::finish(Op op, OpCode code, std::span<const Id> operands, std::span<const Attribute> attributes,
                   Types results) {
  attribute_ids_.clear();
  for (const Attribute& attribute : attributes) attribute_ids_.push_back(add_attribute(attribute));
  finish(op, code, operands, attribute_ids_, results, reserve_values(results.size()));
}

void Graph::finish(Op op, OpCode code, std::span<const Id> operands, std::span<const Id> attributes, Types results,
                   Id first_result) {
  Op::Row& row = ops_[op.id()];
  row.code = overload_for(code, operands.size());
  if (std::max(operands.size(), results.size()) < Op::kLongLists) {
    row.operand_count = static_cast<std::uint16_t>(operands.size());
    row.result_count = static_cast<std::uint16_t>(results.size());
  } else {
    row.operand_count = Op::kLongLists;
    links_.push_back(static_cast<Id>(operands.size()));
    links_.push_back(static_cast<Id>(results.size()));
  }
  row.links = links_.size();
  for (const Id operand : operands) links_.push_back(operand);
  std::uint64_t seen = 0;
  for (const Id attribute : attributes) {
    const std::uint64_t bit = std::uint64_t{1} << static_cast<unsigned>(attributes_[attribute].key);
    if (std::exchange(seen, seen | bit) & bit) continue;
    links_.push_back(attribute);
    ++row.attribute_count;
  }
  if (!results.empty()) links_.push_back(first_result);
  define_values(first_result, results, op.id());
}

void Graph::set_region_count(Op op, std::uint64_t count) { ops_[op.id()].region_count = saturated(count); }

void Graph::skip_op(Block block) {
  blocks_[block.id()].last = kNoId;
  blocks_[block.id()].is_empty = false;
}

Block Graph::add_block(Op owner, OpCode code, Block previous, std::uint64_t region, Types arguments,
                       Id first_argument) {
  const Id id = blocks_.size();
  if (first_argument == kNoId) first_argument = reserve_values(arguments.size());
  define_values(first_argument, arguments, kOfBlock | id);
  Block::Row row{.owner = owner.id(),
                 .first_argument = first_argument,
                 .argument_count = static_cast<Id>(arguments.size()),
                 .region = saturated(region)};
  if (owner.block()) {
    const Block::Row& outer = owner.block().row();
    row.control_block = outer.control_block;
    row.module = outer.module;
    row.depth = outer.depth + 1;
    row.nesting = outer.nesting;
  }
  if (code == OpCode::Module) row.module = id;
  if (code == OpCode::CondIf || code == OpCode::WhileLoop) {
    row.control_block = id;
    ++row.nesting;
  }
  blocks_.push_back(row);
  (previous ? blocks_[previous.id()].next : ops_[owner.id()].first_block) = id;
  return {this, id};
}

Id Graph::reserve_values(std::size_t count, Op producer, Block block) {
  const Id first = values_.size();
  values_.resize(first + count, {.owner = producer ? producer.id() : kOfBlock | block.id()});
  return first;
}

Id Graph::add_value(const Type* type, Block block) {
  const Id value = reserve_values(1, {}, block);
  set_type(value, type);
  return value;
}

void Graph::define_values(Id first, Types types, Id owner) {
  for (const Type* type : types) {
    values_[first].owner = owner;
    set_type(first++, type);
  }
}

Id Graph::add_attribute(const Attribute& attribute) {
  Id& recent = recent_attributes_[attribute.hash() % recent_attributes_.size()];
  if (attributes_[recent] != attribute) recent = attributes_.add(attribute);
  return recent;
}

Value Graph::add_constant(Block block, Place place, const Constant& constant) {
  Constant& values = keep_one(constant);
  const Type* const type = constant.type;
  if (type->kind == Type::Kind::Shape) {
    const std::int64_t length = type->length();
    values.type = tensor_type(type->element(), {&length, 1});
  }
  const bool is_shape = values.type != type;
  const Attribute attribute = Attribute::of_elements(&values).named(is_shape ? Key::Values : Key::Value);
  const Op op = begin_op(block, place);
  finish(op, is_shape ? OpCode::ConstShape : OpCode::ArithConstant, {}, {&attribute, 1}, {&type, 1});
  return op.results()[0];
}

std::array<Attribute, 2> Graph::variable_attributes(const Type& tensor) {
  std::string sizes;
  for (const std::int64_t size : tensor.dims()) sizes += std::to_string(is_known(size) ? size : -1) + ',';
  const auto rank = static_cast<std::int64_t>(tensor.rank());
  const Constant shape{tensor_type(element_of(Scalar::Index), {&rank, 1}), keep_text(sizes),
                       Constant::Encoding::Literals};
  const Type* const element = intern({.kind = Type::Kind::Scalar, .element = tensor.element()});
  return {Attribute::of_elements(&keep_one(shape)).named(Key::VarShape), Attribute::of_type(element).named(Key::Type)};
}

Op OpFinder::find(const Graph& graph, Place place) {
  const auto offset_of = [&](Id id) { return graph.op(id).place().offset; };
  const Id count = graph.op_count() - 1;  // the root has no place
  if (!std::exchange(is_prepared_, true)) {
    Id in_order = 1;
    while (in_order < count && offset_of(in_order) <= offset_of(in_order + 1)) ++in_order;
    for (Id id = 1; in_order < count && id <= count; ++id) by_offset_.push_back(id);
    std::ranges::sort(by_offset_, {}, [&](Id id) { return offset_of(id) << 32 | id; });
  }
  const auto id_at = [&](Id rank) { return by_offset_.empty() ? rank + 1 : by_offset_[rank]; };
  Id low = 0;
  for (Id high = count; low < high;) {
    const Id middle = low + (high - low) / 2;
    if (offset_of(id_at(middle)) < place.offset) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low < count && offset_of(id_at(low)) == place.offset ? graph.op(id_at(low)) : Op{};
}

}  // namespace irvet::tosa
