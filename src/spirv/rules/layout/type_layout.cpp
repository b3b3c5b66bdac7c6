#include "spirv/rules/layout/type_layout.h"

#include <algorithm>
#include <bit>
#include <tuple>

namespace irvet::spirv {
namespace {

constexpr Word kExtendedUnit = 16;

Word scalar_size(const Type& type) { return std::clamp<Word>(type.width / 8, 1, 1 << 16); }

Word& alignment(TypeLayout& type_layout, Alignment kind) {
  return type_layout.alignments[static_cast<std::size_t>(kind)];
}

void set_extent(TypeLayout& type_layout, Bytes size, Word scalar_alignment, Word base_alignment) {
  type_layout.size = size;
  type_layout.alignments = {1, scalar_alignment, base_alignment, base_alignment};
}

void extend(TypeLayout& type_layout) {
  alignment(type_layout, Alignment::Extended) = std::max(alignment(type_layout, Alignment::Extended), kExtendedUnit);
}

/// The bytes of a bindless image or sampler, or 0.
Word handle_size(const Module& module) {
  if (!module.uses_opcode(Op::SamplerImageAddressingModeNV)) return 0;
  Inst inst = module.first_inst();
  while (inst && inst.op() != Op::SamplerImageAddressingModeNV) inst = inst.next();
  return inst[0].word() / 8;
}

DescriptorLayout descriptor_layout(const SpirvOptions& options, const Type& type, Word handle) {
  const auto given = [](const std::optional<DescriptorLayout>& layout) { return layout.value_or(DescriptorLayout{}); };
  if (handle != 0 && is_one_of(type.kind, TypeKind::Image, TypeKind::Sampler, TypeKind::SampledImage))
    return {handle, handle};
  switch (type.op()) {
    case Op::TypeImage: return given(options.image_descriptor_layout);
    case Op::TypeSampler: return given(options.sampler_descriptor_layout);
    case Op::TypeTensorARM: return given(options.tensor_descriptor_layout);
    case Op::TypeBufferEXT:
    case Op::TypeAccelerationStructureKHR: return given(options.buffer_descriptor_layout);
    default: return {};
  }
}

/// The number that a decoration gives, unless it can be specialised or only the device knows it.
std::optional<Word> number_in(const Checker& checker, const Decorated& decoration) {
  const Operand parameter = decoration.parameter();
  if (!is_id_use(parameter.kind())) return parameter.word();
  if (const std::optional<std::uint64_t> value = parameter.constant()) return static_cast<Word>(*value);
  if (parameter.op() != Op::ConstantSizeOfEXT) return std::nullopt;
  const DescriptorLayout layout = descriptor_layout(checker.options(), parameter.def()[0].as_type(), 0);
  if (layout.alignment == 0) return std::nullopt;
  return static_cast<Word>(round_up(layout.size, layout.alignment));
}

void decorate(const Checker& checker, Member& member, const Decorated& decoration) {
  switch (decoration.kind) {
    case Decoration::Offset:
    case Decoration::OffsetIdEXT:
      member.offset_decoration = &decoration;
      member.offset = number_in(checker, decoration);
      break;
    case Decoration::MatrixStride: member.matrix_stride = &decoration; break;
    case Decoration::RowMajor: member.is_row_major = true; break;
    case Decoration::ColMajor: member.is_column_major = true; break;
    default: break;
  }
}

std::uint64_t vector_length(const Type& matrix, const Member& member) {
  return member.is_row_major ? matrix.count : matrix.element().count;
}

}  // namespace

Bytes matrix_vector_size(const Type& matrix, const Member& member) {
  return saturating_multiply(scalar_size(matrix), vector_length(matrix, member));
}

void TypeLayouts::compute(Checker& checker) {
  of_type_.reset(checker.module);
  handle_size_ = handle_size(checker.module);
  members_.clear();
}

const TypeLayout& TypeLayouts::measure(const Checker& checker, const Type& type) {
  return of_type_.of(type, [&](const Type& next) { return measure_one(checker, next); });
}

TypeLayout TypeLayouts::measure_one(const Checker& checker, const Type& type) {
  TypeLayout type_layout{.innermost = &type};
  const Word scalar = scalar_size(type);
  if (type.is_scalar() || type.is(TypeKind::Vector)) {
    set_extent(type_layout, saturating_multiply(scalar, type.count), scalar,
               static_cast<Word>(vector_alignment(scalar, type.count)));
  } else if (type.is_pointer()) {
    const Word size = checker.module.addressing_model == AddressingModel::Physical32 ? 4 : 8;
    set_extent(type_layout, size, size, size);
  } else if (type.is_any_array()) {
    measure_array(checker, type, type_layout);
  } else if (type.is(TypeKind::Struct)) {
    measure_struct(checker, type, type_layout);
  } else if (const DescriptorLayout layout = descriptor_layout(checker.options(), type, handle_size_);
             layout.alignment != 0) {
    set_extent(type_layout, layout.size, layout.alignment, layout.alignment);
  }
  return type_layout;
}

void TypeLayouts::measure_array(const Checker& checker, const Type& type, TypeLayout& type_layout) const {
  type_layout = of(type.element());
  type_layout.members = {};
  extend(type_layout);
  const Decorations decorations = checker.module.decorations(type.id());
  type_layout.stride_decoration = decorations.find(Decoration::ArrayStride);
  if (!type_layout.stride_decoration) type_layout.stride_decoration = decorations.find(Decoration::ArrayStrideIdEXT);
  type_layout.stride =
      type_layout.stride_decoration ? number_in(checker, *type_layout.stride_decoration) : std::nullopt;
  type_layout.is_sized = type_layout.is_sized && type_layout.stride && type.count != 0;
  if (type_layout.stride.value_or(0) == 0) return;

  const Word stride = *type_layout.stride;
  const auto room = [&](Word step, const Type& array) {
    return step - std::min<Bytes>(step, of(array.element()).last_start);
  };
  if (!type_layout.tightest || room(stride, type) < room(*of(*type_layout.tightest).stride, *type_layout.tightest))
    type_layout.tightest = &type;
  if (!type_layout.least_aligned || std::countr_zero(stride) < std::countr_zero(*of(*type_layout.least_aligned).stride))
    type_layout.least_aligned = &type;
  if (type_layout.is_sized)
    type_layout.last_start = saturating_add(type_layout.last_start, saturating_multiply(type.count - 1, stride));
}

void TypeLayouts::measure_struct(const Checker& checker, const Type& type, TypeLayout& type_layout) {
  type_layout.members.begin = static_cast<Word>(members_.size());
  Word index = 0;
  for (const Operand member : type.declaration().operands())
    members_.push_back({.type = &member.as_type(), .index = index++});
  type_layout.members.end = static_cast<Word>(members_.size());
  const std::span<Member> members = std::span(members_).last(index);
  for (const Decorated& decoration : checker.module.all_decorations(type.id()))
    if (decoration.member < index) decorate(checker, members[decoration.member], decoration);

  const auto by_offset = [](const Member& a, const Member& b) {
    return std::tie(a.offset, a.index) < std::tie(b.offset, b.index);
  };
  if (!std::is_sorted(members.begin(), members.end(), by_offset)) std::sort(members.begin(), members.end(), by_offset);
  for (const Member& member : members) {
    const Bytes size = size_of(*member.type, &member, checker.vulkan() ? Alignment::Base : Alignment::None);
    if (member.offset) type_layout.size = std::max(type_layout.size, saturating_add(*member.offset, size));
    for (const Alignment kind : {Alignment::Scalar, Alignment::Base, Alignment::Extended})
      alignment(type_layout, kind) = std::max(alignment(type_layout, kind), alignment_of(*member.type, &member, kind));
    extend(type_layout);
  }
}

Bytes TypeLayouts::size_of(const Type& type, const Member* member, Alignment kind) const {
  const TypeLayout& type_layout = of(type);
  const Type& inner = *type_layout.innermost;
  if (!type_layout.is_sized) return 0;
  Bytes size = of(inner).size;
  if (inner.is(TypeKind::Matrix) && member && member->matrix_stride) {
    // Under Vulkan, the last column of a column-major matrix takes its whole stride.
    const Word stride = member->matrix_stride->value();
    const std::uint64_t vectors = member->is_row_major ? inner.element().count : inner.count;
    const Bytes last = member->is_row_major || kind == Alignment::None ? matrix_vector_size(inner, *member) : stride;
    size = saturating_add(saturating_multiply(std::max<std::uint64_t>(vectors, 1) - 1, stride), last);
  }
  return saturating_add(type_layout.last_start, size);
}

Word TypeLayouts::alignment_of(const Type& type, const Member* member, Alignment kind) const {
  const Type& inner = *of(type).innermost;
  if (!inner.is(TypeKind::Matrix) || !member || kind == Alignment::None)
    return of(type).alignments[static_cast<std::size_t>(kind)];
  if (kind == Alignment::Scalar) return scalar_size(inner);
  const auto base = static_cast<Word>(vector_alignment(scalar_size(inner), vector_length(inner, *member)));
  return kind == Alignment::Extended ? std::max(base, kExtendedUnit) : base;
}

}  // namespace irvet::spirv
