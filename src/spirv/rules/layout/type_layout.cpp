#include "spirv/rules/layout/type_layout.h"

#include <algorithm>
#include <bit>
#include <tuple>

namespace irvet::spirv {
namespace {

constexpr Word kExtendedUnit = 16;

Word scalar_size(const Type& type) { return std::clamp<Word>(type.width / 8, 1, 1 << 16); }

Word& alignment(TypeLayout& layout, Alignment kind) { return layout.alignments[static_cast<std::size_t>(kind)]; }

void set_extent(TypeLayout& layout, Bytes size, Word scalar_alignment, Word base_alignment) {
  layout.size = size;
  layout.alignments = {1, scalar_alignment, base_alignment, base_alignment};
  layout.loose_alignment = base_alignment;
}

void extend(TypeLayout& layout) {
  alignment(layout, Alignment::Extended) = std::max(alignment(layout, Alignment::Extended), kExtendedUnit);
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

std::string describe(Layout layout) {
  constexpr std::string_view kLayoutNames[] = {"an explicit", "the scalar", "the standard (std430)",
                                               "the uniform (std140)"};
  return formatv("{} layout", kLayoutNames[static_cast<std::size_t>(layout.alignment)]);
}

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
  TypeLayout layout{.innermost = &type};
  const Word scalar = scalar_size(type);
  if (type.is_scalar() || type.is(TypeKind::Vector)) {
    set_extent(layout, saturating_multiply(scalar, type.count), scalar,
               static_cast<Word>(vector_alignment(scalar, type.count)));
  } else if (type.is_pointer()) {
    const Word size = checker.module.addressing_model == AddressingModel::Physical32 ? 4 : 8;
    set_extent(layout, size, size, size);
  } else if (type.is_any_array()) {
    measure_array(checker, type, layout);
  } else if (type.is(TypeKind::Struct)) {
    measure_struct(checker, type, layout);
  } else if (const DescriptorLayout descriptor = descriptor_layout(checker.options(), type, handle_size_);
             descriptor.alignment != 0) {
    set_extent(layout, descriptor.size, descriptor.alignment, descriptor.alignment);
  }
  return layout;
}

void TypeLayouts::measure_array(const Checker& checker, const Type& type, TypeLayout& layout) const {
  layout = of(type.element());
  layout.members = {};
  extend(layout);
  const Decorations decorations = checker.module.decorations(type.id());
  layout.stride_decoration = decorations.find(Decoration::ArrayStride);
  if (!layout.stride_decoration) layout.stride_decoration = decorations.find(Decoration::ArrayStrideIdEXT);
  layout.stride = layout.stride_decoration ? number_in(checker, *layout.stride_decoration) : std::nullopt;
  layout.is_sized = layout.is_sized && layout.stride && type.count != 0;
  if (layout.stride.value_or(0) == 0) return;

  const Word stride = *layout.stride;
  const auto room = [&](Word step, const Type& array) {
    return step - std::min<Bytes>(step, of(array.element()).last_start);
  };
  if (!layout.tightest || room(stride, type) < room(*of(*layout.tightest).stride, *layout.tightest))
    layout.tightest = &type;
  if (!layout.least_aligned || std::countr_zero(stride) < std::countr_zero(*of(*layout.least_aligned).stride))
    layout.least_aligned = &type;
  if (layout.is_sized)
    layout.last_start = saturating_add(layout.last_start, saturating_multiply(type.count - 1, stride));
}

void TypeLayouts::measure_struct(const Checker& checker, const Type& type, TypeLayout& layout) {
  layout.members.begin = static_cast<Word>(members_.size());
  Word index = 0;
  for (const Operand member : type.declaration().operands())
    members_.push_back({.type = &member.as_type(), .index = index++});
  layout.members.end = static_cast<Word>(members_.size());
  const std::span<Member> members = std::span(members_).last(index);
  for (const Decorated& decoration : checker.module.all_decorations(type.id()))
    if (decoration.member < index) decorate(checker, members[decoration.member], decoration);

  const auto by_offset = [](const Member& a, const Member& b) {
    return std::tie(a.offset, a.index) < std::tie(b.offset, b.index);
  };
  if (!std::is_sorted(members.begin(), members.end(), by_offset)) std::sort(members.begin(), members.end(), by_offset);
  for (const Member& member : members) {
    const Bytes size = size_of(*member.type, &member, checker.vulkan() ? Alignment::Base : Alignment::None);
    if (member.offset) layout.size = std::max(layout.size, saturating_add(*member.offset, size));
    for (const Alignment kind : {Alignment::Scalar, Alignment::Base, Alignment::Extended})
      alignment(layout, kind) = std::max(alignment(layout, kind), alignment_of(*member.type, &member, kind));
    const bool has_structs = of(*member.type).innermost->is(TypeKind::Struct);
    const Alignment own = member.type->is(TypeKind::Vector) ? Alignment::Scalar : Alignment::Base;
    layout.loose_alignment = std::max(layout.loose_alignment, has_structs ? of(*member.type).loose_alignment
                                                                          : alignment_of(*member.type, &member, own));
    extend(layout);
  }
}

Bytes TypeLayouts::size_of(const Type& type, const Member* member, Alignment kind) const {
  const TypeLayout& layout = of(type);
  const Type& inner = *layout.innermost;
  if (!layout.is_sized) return 0;
  Bytes size = of(inner).size;
  if (inner.is(TypeKind::Matrix) && member && member->matrix_stride) {
    // In Vulkan, the last column of a column-major matrix occupies its whole stride.
    const Word stride = member->matrix_stride->value();
    const std::uint64_t vectors = member->is_row_major ? inner.element().count : inner.count;
    const Bytes last = member->is_row_major || kind == Alignment::None ? matrix_vector_size(inner, *member) : stride;
    size = saturating_add(saturating_multiply(std::max<std::uint64_t>(vectors, 1) - 1, stride), last);
  }
  return saturating_add(layout.last_start, size);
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
