#include "tosa/rules/model.h"

#include <algorithm>
#include <cmath>

namespace irvet::tosa {
namespace {

bool is_less(const Number& a, const Number& b) { return a.integer < b.integer || a.real < b.real; }

// A constant that does not match its own result has been reported, and its values mean nothing.
bool matches(const Constant& constant, const Type& result) {
  if (result.kind != Type::Kind::Shape) return constant.type == &result && result.count > 0;
  return constant.type->element.scalar == Scalar::Index && result.length <= Values::kMostListed &&
         (constant.type->count == result.length || result.length == 0);
}

}  // namespace

Model::Model(const Graph& checked, Origin& places, Sink& findings, Features against, Needs* collected)
    : graph(checked),
      origin(places),
      sink(findings),
      options(findings.options().tosa),
      target(against),
      needs(collected) {}

template <typename T>
std::span<T> Model::allocate(std::size_t count) {
  T* const items = static_cast<T*>(memory_.allocate(std::max<std::size_t>(count, 1) * sizeof(T), alignof(T)));
  std::uninitialized_value_construct_n(items, count);
  return {items, count};
}

const Values*& Model::slot_of(const Op& producer) {
  values_.resize(graph.ops().size());
  return values_[producer.index];
}

const Values* Model::values_of(const Value& value) {
  if (!value.producer || value.producer->results.size() != 1) return nullptr;
  const Values*& slot = slot_of(*value.producer);
  if (slot) return slot;
  const Constant* const constant = constant_of(value);
  if (!constant || !constant->is_readable() || !matches(*constant, *value.type)) return nullptr;

  Values& values = allocate<Values>(1)[0];
  Numbers numbers(*constant);
  if (value.type->kind == Type::Kind::Shape) {
    const std::span<std::int64_t> sizes = allocate<std::int64_t>(value.type->length);
    for (std::size_t i = 0; i < sizes.size(); ++i)
      sizes[i] = i > 0 && constant->is_splat ? sizes[0] : numbers.next().integer;
    values.sizes = sizes;
    return slot = &values;
  }
  const std::uint64_t count = constant->stored_count();
  const std::span<Number> listed = allocate<Number>(count <= Values::kMostListed ? count : 0);
  values.listed = listed;
  for (std::uint64_t i = 0; i < count; ++i) {
    const Number number = numbers.next();
    if (!listed.empty()) listed[i] = number;
    values.has_zero |= number.is_zero();
    values.has_nan |= std::isnan(number.real);
    if (i == 0 || std::isnan(values.least.real) || is_less(number, values.least)) values.least = number;
    if (i == 0 || std::isnan(values.greatest.real) || is_less(values.greatest, number)) values.greatest = number;
  }
  return slot = &values;
}

void Model::set_computed(const Value& shape, std::span<const std::int64_t> sizes) {
  const std::span<std::int64_t> kept = allocate<std::int64_t>(sizes.size());
  std::ranges::copy(sizes, kept.begin());
  Values& values = allocate<Values>(1)[0];
  values.sizes = kept;
  values.is_computed = true;
  slot_of(*shape.producer) = &values;
}

}  // namespace irvet::tosa
