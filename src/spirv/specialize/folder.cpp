#include "spirv/specialize/folder.h"

#include "spirv/specialize/scalar_ops.h"

namespace irvet::spirv {

/// A composite of `part(index)` for each index.
template <typename Part>
ConstantValue ConstantFolder::build(std::uint64_t count, Part part) {
  const std::size_t first = parts_.size();
  if (count > kMaxParts - first) {
    if (!over_limit) over_limit = inst_;
    return {};
  }
  for (Word index = 0; index < count; ++index) parts_.push_back(part(index));
  return {ConstantValue::Kind::Computed, static_cast<Word>(count), first};
}

template <typename Component>
ConstantValue ConstantFolder::map_components(Component component) {
  const Type& type = inst_.type();
  if (type.is(TypeKind::Vector)) return build(type.count, component);
  return type.is_scalar() ? component(0) : ConstantValue();
}

ConstantValue ConstantFolder::component_of(Operand operand, Word index) const {
  return part_of(inst_.module(), value_of(operand), index);
}

ConstantValue ConstantFolder::compute(Op op, Word index) {
  const ConstantValue a = component_of(inst_[0], index);
  const ConstantValue b = inst_[1].exists() ? component_of(inst_[1], index) : a;
  for (const ConstantValue& operand : {a, b})
    if (operand.kind == ConstantValue::Kind::Undefined) return operand;
  if (!a.is_scalar() || !b.is_scalar()) return {};
  const Type& type = inst_.type().scalar();
  const ScalarResult result = fold_scalars(op, type, inst_[0].type().scalar(), a.data, b.data);
  if (result.bits) return ConstantValue::scalar(truncate(*result.bits, type.width));
  if (result.why_undefined.empty()) return {};
  if (undefined.empty() || undefined.back().inst != inst_) undefined.push_back({inst_, result.why_undefined});
  return {ConstantValue::Kind::Undefined, 0, undefined.size() - 1};
}

ConstantValue ConstantFolder::select() {
  const auto choose = [&](ConstantValue condition) { return inst_[condition.data != 0 ? 1 : 2]; };
  if (inst_[0].type().is_scalar()) {
    const ConstantValue condition = value_of(inst_[0]);
    return condition.is_scalar() ? value_of(choose(condition)) : condition;
  }
  return map_components([&](Word index) {
    const ConstantValue condition = component_of(inst_[0], index);
    return condition.is_scalar() ? component_of(choose(condition), index) : condition;
  });
}

ConstantValue ConstantFolder::shuffle() {
  const std::uint64_t first_count = inst_[0].type().count;
  return map_components([&](Word index) {
    const Word source = inst_[2 + index].word();
    if (source == kNone) return ConstantValue();
    return source < first_count ? component_of(inst_[0], source)
                                : component_of(inst_[1], static_cast<Word>(source - first_count));
  });
}

ConstantValue ConstantFolder::bitcast(Word index) const {
  const Word from = inst_[0].type().width;
  const Word to = inst_.type().width;
  if (from == 0 || from > 64 || to > 64) return {};
  std::uint64_t bits = 0;
  for (Word done = 0; done < to;) {
    const Word position = index * to + done;
    const ConstantValue source = component_of(inst_[0], position / from);
    if (!source.is_scalar()) return source;
    bits |= source.data >> position % from << done;
    done += from - position % from;
  }
  return ConstantValue::scalar(truncate(bits, to));
}

ConstantValue ConstantFolder::extract() const {
  ConstantValue value = value_of(inst_[0]);
  for (const Operand index : inst_.operands(1)) value = part_of(inst_.module(), value, index.word());
  return value;
}

/// Copies each composite on the path, from the outermost in.
ConstantValue ConstantFolder::insert() {
  ConstantValue result = value_of(inst_[1]);
  std::optional<std::size_t> row;  // of the part that the indexes so far select
  const auto selected = [&]() -> ConstantValue& { return row ? parts_[*row] : result; };
  const Type* type = &inst_.type();
  for (const Operand index : inst_.operands(2)) {
    if (index.word() >= type->count) return {};
    const ConstantValue original = selected();
    const ConstantValue copy = build(type->count, [&](Word part) { return part_of(inst_.module(), original, part); });
    if (copy.kind != ConstantValue::Kind::Computed) return {};
    selected() = copy;
    row = copy.data + index.word();
    type = type->is(TypeKind::Struct) ? &type->member(index.word()) : &type->element();
  }
  selected() = value_of(inst_[0]);
  return result;
}

ConstantValue ConstantFolder::fold(Inst inst) {
  inst_ = inst.skipping(1);
  switch (const Op op = inst[0].as<Op>()) {
    case Op::Select: return select();
    case Op::VectorShuffle: return shuffle();
    case Op::CompositeExtract: return extract();
    case Op::CompositeInsert: return insert();
    case Op::Bitcast: return map_components([&](Word index) { return bitcast(index); });
    default: return map_components([&](Word index) { return compute(op, index); });
  }
}

}  // namespace irvet::spirv
