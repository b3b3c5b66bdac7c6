#include "tosa/graph/graph.h"

#include <algorithm>

namespace irvet::tosa {
namespace {

template <typename T>
void append_bytes(std::string& key, std::span<const T> items) {
  key.append(reinterpret_cast<const char*>(items.data()), items.size_bytes());
}

}  // namespace

Attribute Attribute::of_number(const Type* type, Number number) {
  Attribute attribute(type->element.is_float() ? Kind::Float : Kind::Integer, type);
  attribute.number = number;
  return attribute;
}

Attribute Attribute::of_integers(const Type* entry, std::span<const std::int64_t> integers) {
  Attribute attribute(Kind::Integers, entry);
  std::construct_at(&attribute.integers, integers);
  return attribute;
}

Attribute Attribute::of_text(Kind kind, std::string_view text) {
  Attribute attribute(kind);
  std::construct_at(&attribute.text, text);
  return attribute;
}

Attribute Attribute::of_type(const Type* type) { return Attribute(Kind::Type, type); }

Attribute Attribute::of_elements(const Constant* constant) {
  Attribute attribute(Kind::Elements, constant->type);
  attribute.constant = constant;
  return attribute;
}

Attribute Attribute::of_enumerant(Key key, std::uint64_t code) {
  const std::span<const std::string_view> keywords = keywords_of(key);
  const std::uint64_t index = code - (key == Key::BlockSize ? kBlockSize : 1);
  return of_text(Kind::Keyword, index < keywords.size() ? keywords[index] : "UNKNOWN").named(key);
}

Attribute Attribute::named(Key name) const {
  Attribute copy = *this;
  copy.key = name;
  return copy;
}

const Constant* constant_of(const Value& value) {
  const Op* const op = value.producer;
  if (!op || (op->code != OpCode::Const && op->code != OpCode::ConstShape && op->code != OpCode::ArithConstant))
    return nullptr;
  const Attribute* const values = op->attribute(op->code == OpCode::ArithConstant ? Key::Value : Key::Values);
  return values && values->kind == Attribute::Kind::Elements ? values->constant : nullptr;
}

Graph::Graph() {
  Op& module = keep_one(Op{.region_count = 1, .code = OpCode::Module});
  ops_.push_back(&module);
  root_ = &add_block(module, OpCode::Module, nullptr, 0, {});
}

const Type* Graph::intern(Type type) {
  const Element& element = type.element;
  const std::uint32_t head[] = {
      static_cast<std::uint32_t>(type.kind) | static_cast<std::uint32_t>(type.is_inexact) << 8 |
          static_cast<std::uint32_t>(element.scalar) << 16,
      type.kind == Type::Kind::Shape || type.kind == Type::Kind::Function ? type.length
                                                                          : static_cast<std::uint32_t>(type.rank())};
  key_.clear();
  append_bytes<std::uint32_t>(key_, head);
  append_bytes(key_, type.dims);
  append_bytes(key_, type.members);
  if (element.scalar == Scalar::Other) key_ += element.name;
  if (const Type* const* const known = types_.find(key_)) return *known;

  // The key holds the dimensions and the members already, and well aligned.
  auto* const key = static_cast<char*>(memory_.allocate(key_.size(), alignof(std::int64_t)));
  std::memcpy(key, key_.data(), key_.size());
  type.dims = {reinterpret_cast<const std::int64_t*>(key + sizeof head), type.dims.size()};
  type.members = {reinterpret_cast<const Type* const*>(key + sizeof head), type.members.size()};
  type.count = element_count(type);
  const Type* const kept = &keep_one(type);
  types_.add({key, key_.size()}, kept);
  return kept;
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

const Type* Graph::function_type(std::span<const Type* const> members, std::size_t input_count) {
  return intern({.kind = Type::Kind::Function,
                 .is_inexact = std::ranges::any_of(members, &Type::is_inexact),
                 .length = static_cast<std::uint32_t>(input_count),
                 .members = members});
}

Op& Graph::begin_op(Block& block, Place place) {
  Op& op = keep_one(Op{.place = place, .block = &block, .index = static_cast<std::uint32_t>(ops_.size())});
  ops_.push_back(&op);
  block.last = &op;
  block.is_empty = false;
  return op;
}

void Graph::finish(Op& op, OpCode code, std::span<const Value* const> operands, std::span<const Attribute> attributes,
                   std::span<const Type* const> results) {
  op.code = code;
  if (!operands.empty()) op.operands = keep(operands);
  op.results = make_values(results, &op, op.block);
  if (attributes.empty()) return;
  const std::span<Attribute> kept = keep(attributes);
  std::uint64_t seen = 0;
  for (const Attribute& attribute : attributes) {
    const std::uint64_t bit = std::uint64_t{1} << static_cast<unsigned>(attribute.key);
    if (!(seen & bit)) kept[op.attribute_count++] = attribute;
    seen |= bit;
  }
  op.first_attribute = kept.data();
}

void Graph::skip_op(Block& block) {
  block.last = nullptr;
  block.is_empty = false;
}

Block& Graph::add_block(Op& owner, OpCode code, Block* previous, std::uint32_t region,
                        std::span<const Type* const> arguments) {
  Block& block = keep_one(Block{.owner = &owner, .region = region});
  (previous ? previous->next : owner.first_block) = &block;
  block.arguments = make_values(arguments, nullptr, &block);
  if (const Block* const outer = owner.block) {
    block.fence = outer->fence;
    block.module = outer->module;
    block.depth = outer->depth + 1;
    block.nesting = outer->nesting;
  }
  if (code == OpCode::Module) block.module = &block;
  if (code == OpCode::CondIf || code == OpCode::WhileLoop) {
    block.fence = &block;
    ++block.nesting;
  }
  return block;
}

const Value& Graph::add_constant(Block& block, Place place, const Constant& constant) {
  Constant& values = keep_one(constant);
  const Type* const type = constant.type;
  if (type->kind == Type::Kind::Shape) {
    const std::int64_t length = type->length;
    values.type = tensor_type(type->element, {&length, 1});
  }
  const bool is_shape = values.type != type;
  const Attribute attribute = Attribute::of_elements(&values).named(is_shape ? Key::Values : Key::Value);
  Op& op = begin_op(block, place);
  finish(op, is_shape ? OpCode::ConstShape : OpCode::ArithConstant, {}, {&attribute, 1}, {&type, 1});
  return op.results[0];
}

std::array<Attribute, 2> Graph::variable_attributes(const Type& tensor) {
  std::string sizes;
  for (const std::int64_t size : tensor.dims) sizes += std::to_string(is_known(size) ? size : -1) + ',';
  const auto rank = static_cast<std::int64_t>(tensor.rank());
  const Constant shape{tensor_type(element_of(Scalar::Index), {&rank, 1}), keep_text(sizes),
                       Constant::Encoding::Literals};
  const Type* const element = intern({.kind = Type::Kind::Scalar, .element = tensor.element});
  return {Attribute::of_elements(&keep_one(shape)).named(Key::VarShape), Attribute::of_type(element).named(Key::Type)};
}

std::span<Value> Graph::make_values(std::span<const Type* const> types, const Op* producer, const Block* block) {
  if (types.empty()) return {};
  auto* const values = static_cast<Value*>(memory_.allocate(types.size() * sizeof(Value), alignof(Value)));
  for (std::size_t i = 0; i < types.size(); ++i) std::construct_at(values + i, Value{types[i], producer, block});
  return {values, types.size()};
}

const Op* OpFinder::find(const Graph& graph, Place place) {
  const auto offset_of = [](const Op* op) { return op->place.offset; };
  if (by_offset_.empty()) {
    by_offset_.assign(graph.ops().begin(), graph.ops().end());
    std::ranges::stable_sort(by_offset_, {}, offset_of);
  }
  const auto found = std::ranges::lower_bound(by_offset_, place.offset, {}, offset_of);
  return found != by_offset_.end() && (*found)->place.offset == place.offset ? *found : nullptr;
}

}  // namespace irvet::tosa
