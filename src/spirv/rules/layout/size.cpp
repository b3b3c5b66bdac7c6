#include "spirv/rules/layout/size.h"

#include <algorithm>

#include "spirv/rules/layout/bytes.h"
#include "spirv/rules/memory/variable.h"

namespace irvet::spirv {
namespace {

std::uint64_t length_of(const Type& type) {
  return type.count != 0 ? type.count : type.declaration()[1].default_value().value_or(1);
}

}  // namespace

WorkgroupSizes::WorkgroupSizes(const Module& module) : extents_(module.types.size() + 1) {
  for (const Type& type : module.types) extents_[type.index] = measure(module, type);
}

std::uint64_t WorkgroupSizes::bytes_of(Inst variable) const { return extents_[Variable(variable).type.index].size; }

std::uint64_t WorkgroupSizes::alignment_of(Inst variable) const {
  return extents_[Variable(variable).type.index].alignment;
}

WorkgroupSizes::Extent WorkgroupSizes::measure(const Module& module, const Type& type) const {
  const Extent element = extents_[type.element().index];
  const Bytes scalar = type.scalar().is(TypeKind::Bool) ? 4 : std::max<Bytes>(type.width / 8, 1);
  if (type.is_scalar()) return {scalar, scalar};
  if (type.is_pointer()) return module.addressing_model == AddressingModel::Physical32 ? Extent{4, 4} : Extent{8, 8};
  switch (type.kind) {
    case TypeKind::Vector:
      return {saturating_multiply(scalar, length_of(type)), vector_alignment(scalar, length_of(type))};
    case TypeKind::Matrix:
    case TypeKind::Array: {
      const Decorated* stride = module.decorations(type.id()).find(Decoration::ArrayStride);
      const Bytes step = stride ? stride->value() : round_up(element.size, element.alignment);
      return {saturating_multiply(step, length_of(type)), element.alignment};
    }
    case TypeKind::Struct: return measure_struct(module, type);
    default: return {};
  }
}

WorkgroupSizes::Extent WorkgroupSizes::measure_struct(const Module& module, const Type& type) const {
  Extent whole;
  bool is_explicit = false;
  for (Word i = 0; i < type.count; ++i) {
    const Type& member = type.member(i);
    const Decorations decorations = module.member_decorations(type.id(), i);
    Extent part = extents_[member.index];
    if (const Decorated* stride = decorations.find(Decoration::MatrixStride); stride && member.is(TypeKind::Matrix))
      part.size = saturating_multiply(stride->value(),
                                      decorations.has(Decoration::RowMajor) ? member.element().count : member.count);
    const Decorated* offset = decorations.find(Decoration::Offset);
    is_explicit |= offset != nullptr;
    const Bytes start = offset ? offset->value() : round_up(whole.size, part.alignment);
    whole = {std::max(whole.size, saturating_add(start, part.size)), std::max(whole.alignment, part.alignment)};
  }
  if (!is_explicit) whole.size = round_up(whole.size, whole.alignment);
  return whole;
}

}  // namespace irvet::spirv
