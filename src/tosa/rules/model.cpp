#include "tosa/rules/model.h"

#include <algorithm>
#include <cmath>

namespace irvet::tosa {
namespace {

constexpr std::size_t kMaxShortNameLength = 256;

std::uint64_t address_of(std::string_view bytes) { return reinterpret_cast<std::uintptr_t>(bytes.data()); }

std::uint32_t hash_of(Block module, std::string_view key) {
  return static_cast<std::uint32_t>(key.size() > kMaxShortNameLength
                                        ? hash_bytes({}, hash_bytes({}, address_of(key)) + module.id())
                                        : hash_bytes(key, module.id()));
}

bool is_less(const Number& a, const Number& b) { return a.integer < b.integer || a.real < b.real; }

// A constant that does not match its own result was already reported, and its values are meaningless.
bool matches(const Constant& constant, const Type& result) {
  if (result.kind != Type::Kind::Shape) return constant.type == &result && result.count() > 0;
  return constant.type->element().scalar == Scalar::Index && result.length() <= Values::kMaxListed &&
         (constant.type->count() == result.length() || result.length() == 0);
}

}  // namespace

const Attribute* Symbols::name_of(Op op) {
  if (op.code() != OpCode::Func && op.code() != OpCode::Variable && op.code() != OpCode::Module) return nullptr;
  const Attribute* const name = op.attribute(Key::SymName);
  return name && name->kind == Attribute::Kind::String ? name : nullptr;
}

std::string_view Symbols::key_of(std::string_view name) {
  if (name.size() <= kMaxShortNameLength) return name;
  const char*& first = first_spellings_[name.data()];
  if (!first) {
    if (!long_names_.find(name)) long_names_.add(name, true);
    first = long_names_.find_entry(name)->name.data();
  }
  return {first, name.size()};
}

bool Symbols::declares(Op op, Block module, std::string_view key) {
  const std::string_view own = key_of(name_of(op)->text());
  return op.block().module() == module && (key.size() > kMaxShortNameLength ? own.data() == key.data() : own == key);
}

Op Symbols::find(Block module, std::string_view name) {
  const std::string_view key = key_of(name);
  const Id found = index_.find(hash_of(module, key), [&](Id id) { return declares(graph_.op(id), module, key); });
  return found ? graph_.op(found) : Op{};
}

Op Symbols::add(Op op, std::string_view name) {
  const Block module = op.block().module();
  const std::string_view key = key_of(name);
  Id& first = index_.slot(hash_of(module, key), [&](Id id) { return declares(graph_.op(id), module, key); });
  if (first) return graph_.op(first);
  first = op.id();
  return {};
}

Model::Model(const Graph& checked, Origin& places, Sink& findings, Needs* collected)
    : graph(checked),
      origin(places),
      sink(findings),
      options(findings.options().tosa),
      newest(findings.options().strictness == Strictness::Compat ? Edition::Mlir22Draft : kNewestEdition),
      needs(collected),
      symbols(checked) {}

template <typename T>
std::span<T> Model::Store::allocate(std::size_t count) {
  T* const items = static_cast<T*>(memory.allocate(std::max<std::size_t>(count, 1) * sizeof(T), alignof(T)));
  std::uninitialized_value_construct_n(items, count);
  return {items, count};
}

Model::Store& Model::store_for(std::size_t count, std::size_t data_size) {
  const std::size_t bytes = sizeof(Values) + count * sizeof(Number);
  if (bytes <= data_size) return kept_;
  recent_bytes_ += bytes;
  return recent_;
}

void Model::trim() {
  constexpr std::size_t kMaxRecentBytes = std::size_t{1} << 16;
  if (recent_bytes_ <= kMaxRecentBytes) return;
  recent_.values.clear();
  recent_.memory.release();
  recent_bytes_ = 0;
}

const Values* Model::decoded(const Source& source) const {
  for (const Store* store : {&recent_, &kept_})
    if (const auto found = store->values.find(source); found != store->values.end()) return &found->second;
  return nullptr;
}

const Values* Model::values_of(Value value) {
  const Op producer = value.producer();
  if (!producer || producer.results().size() != 1) return nullptr;
  const Constant* const constant = constant_of(value);
  if (!constant) return computed_by(producer);
  const Type& type = *value.type();
  if (!constant->is_readable() || !matches(*constant, type)) return nullptr;

  const bool is_shape = type.kind == Type::Kind::Shape;
  const Scalar scalar = is_shape ? Scalar::None : type.element().scalar;
  const std::uint64_t count = is_shape ? type.length() : constant->stored_count();
  const Source source{address_of(constant->data), constant->data.size(), static_cast<std::uint64_t>(scalar), count};
  if (const Values* const known = decoded(source)) return known;

  Numbers numbers(*constant);
  if (is_shape) {
    Store& store = store_for(count, constant->data.size());
    Values& values = store.values[source];
    const std::span<std::int64_t> sizes = store.allocate<std::int64_t>(count);
    values.sizes = sizes;
    for (std::size_t i = 0; i < sizes.size(); ++i)
      sizes[i] = i > 0 && constant->is_splat ? sizes[0] : numbers.next().integer;
    return &values;
  }
  const std::size_t listed_count = count <= Values::kMaxListed ? count : 0;
  Store& store = store_for(listed_count, constant->data.size());
  Values& values = store.values[source];
  const std::span<Number> listed = store.allocate<Number>(listed_count);
  values.listed = listed;
  for (std::uint64_t i = 0; i < count; ++i) {
    const Number number = numbers.next();
    if (!listed.empty()) listed[i] = number;
    values.has_zero |= number.is_zero();
    values.has_minus_one |= number.integer == -1;
    values.has_nan |= std::isnan(number.real);
    if (i == 0 || std::isnan(values.min.real) || is_less(number, values.min)) values.min = number;
    if (i == 0 || std::isnan(values.max.real) || is_less(values.max, number)) values.max = number;
  }
  return &values;
}

std::vector<std::int64_t> Model::integers_of(Value value) {
  std::vector<std::int64_t> integers;
  for (const Number& number : values_of(value)->listed) integers.push_back(number.integer);
  const Constant& constant = *constant_of(value);
  if (!integers.empty() || constant.data.size() > integer_bytes_left_) return integers;
  integer_bytes_left_ -= constant.data.size();
  integers.resize(constant.stored_count());
  Numbers numbers(constant);
  for (std::int64_t& integer : integers) integer = numbers.next().integer;
  return integers;
}

const Type* Model::variable_type(Op variable) {
  const Attribute* const shape = variable.attribute(Key::VarShape);
  const Attribute* const element = variable.attribute(Key::Type);
  if (!shape || shape->kind != Attribute::Kind::Elements || !element || element->kind != Attribute::Kind::Type)
    return nullptr;
  const Constant& sizes = *shape->constant();
  if (!sizes.is_readable() || sizes.type->element().scalar != Scalar::Index || sizes.type->count() > kMaxRank)
    return nullptr;
  const auto [entry, is_new] = variable_shapes_.try_emplace(&sizes);
  if (is_new) {
    entry->second = kept_.allocate<std::int64_t>(static_cast<std::size_t>(sizes.stored_count()));
    Numbers numbers(sizes);
    for (std::int64_t& size : entry->second) {
      size = numbers.next().integer;
      if (size < 0) size = kUnknownSize;
    }
  }
  std::vector<std::int64_t> dims(entry->second.begin(), entry->second.end());
  dims.resize(static_cast<std::size_t>(sizes.type->count()), dims.empty() ? 0 : dims[0]);  // for a splat
  recent_bytes_ += sizeof(Type) + sizeof(std::int64_t) * dims.size();
  return Type::make({.kind = Type::Kind::Tensor, .element = element->type->element(), .dims = dims}, 0, recent_.memory);
}

const Values* Model::computed_by(Op producer) {
  const Computed* const found = std::ranges::lower_bound(computed_, producer.id(), {}, &Computed::producer);
  if (found == computed_.end() || found->producer != producer.id()) return nullptr;
  const Source source{0, producer.id(), 0, 0};
  if (const Values* const known = decoded(source)) return known;
  const Id end = found + 1 == computed_.end() ? computed_sizes_.size() : found[1].first;
  Store& store = store_for(end - found->first, 0);
  Values& values = store.values[source];
  const std::span<std::int64_t> sizes = store.allocate<std::int64_t>(end - found->first);
  std::copy_n(computed_sizes_.begin() + found->first, sizes.size(), sizes.begin());
  values.sizes = sizes;
  values.is_computed = true;
  return &values;
}

void Model::set_computed(Value shape, std::span<const std::int64_t> sizes) {
  computed_.push_back({shape.producer().id(), computed_sizes_.size()});
  for (const std::int64_t size : sizes) computed_sizes_.push_back(size);
}

bool Model::is_first_report(Value value, Once fault) {
  reported_values_.resize(graph.value_count());
  std::uint8_t& reported = reported_values_[value.id()];
  const auto bit = static_cast<std::uint8_t>(1U << static_cast<unsigned>(fault));
  return (std::exchange(reported, reported | bit) & bit) == 0;
}

bool Model::is_first_report(Block block) {
  if (block.id() >= reported_blocks_.size()) reported_blocks_.resize(block.id() + 1);
  return !std::exchange(reported_blocks_[block.id()], true);
}

}  // namespace irvet::tosa
