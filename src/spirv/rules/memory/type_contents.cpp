#include "spirv/rules/memory/type_contents.h"

#include <algorithm>

#include "spirv/check/type_facts.h"
#include "spirv/rules/memory/pointers.h"

namespace irvet::spirv {
namespace {

bool lays_out(const Decorated& decoration) {
  using enum Decoration;
  return is_one_of(decoration.kind, Block, BufferBlock, Offset, OffsetIdEXT, ArrayStride, ArrayStrideIdEXT,
                   MatrixStride, RowMajor, ColMajor);
}

void absorb(TypeContents& whole, const TypeContents& part) {
  if (!whole.layout) {
    whole.layout = part.layout;
    whole.laid_out = part.laid_out;
  }
  if (!whole.block) whole.block = part.block;
  if (!whole.fixed_pointer) whole.fixed_pointer = part.fixed_pointer;
  whole.largest_scalar = std::max(whole.largest_scalar, part.largest_scalar);
  whole.builtin |= part.builtin;
  whole.long_vector |= part.long_vector;
  whole.spec_sized_vector |= part.spec_sized_vector;
  whole.sub_byte_float |= part.sub_byte_float;
}

struct TypeContentsTable {
  void compute(Checker& checker) { of_type.reset(checker.module); }

  TypeContents compute(const Module& module, const Type& type) const {
    const bool is_fixed = is_logical_pointer(module, type) && !allows_variable_pointers(module, type.storage);
    if (type.is_pointer()) return {.fixed_pointer = is_fixed ? &type : nullptr, .largest_scalar = 8};
    TypeContents contents{.largest_scalar = type.width / 8,
                          .long_vector = type.is(TypeKind::Vector) && type.count > 4,
                          .spec_sized_vector = type.is(TypeKind::Vector) && type.count == 0,
                          .sub_byte_float = type.scalar().is(TypeKind::Float) && type.width < 8};
    if (!type.is(TypeKind::Struct) && !type.is_any_array()) return contents;
    for (const Decorated& decoration : module.all_decorations(type.id())) {
      if (lays_out(decoration) && !contents.layout) {
        contents.layout = &decoration;
        contents.laid_out = &type;
      }
      if (is_one_of(decoration.kind, Decoration::Block, Decoration::BufferBlock)) contents.block = &type;
      contents.builtin |= decoration.kind == Decoration::BuiltIn;
    }
    if (type.is_any_array())
      absorb(contents, of_type[type.element()]);
    else
      for (const Operand member : type.declaration().operands()) absorb(contents, of_type[member.as_type()]);
    return contents;
  }

  TypeFacts<TypeContents> of_type;
};

struct SmallStorage {
  StorageSet classes;
  std::optional<Capability> for_8_bits;
  Capability for_16_bits;
};

constexpr SmallStorage kSmallStorage[] = {
    {{StorageClass::StorageBuffer, StorageClass::PhysicalStorageBuffer},
     Capability::StorageBuffer8BitAccess,
     Capability::StorageBuffer16BitAccess},
    {{StorageClass::Uniform},
     Capability::UniformAndStorageBuffer8BitAccess,
     Capability::UniformAndStorageBuffer16BitAccess},
    {{StorageClass::PushConstant}, Capability::StoragePushConstant8, Capability::StoragePushConstant16},
    {{StorageClass::Input, StorageClass::Output}, std::nullopt, Capability::StorageInputOutput16},
    {{StorageClass::Workgroup},
     Capability::WorkgroupMemoryExplicitLayout8BitAccessKHR,
     Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR},
};

}  // namespace

const TypeContents& contents_of(Checker& checker, const Type& type) {
  TypeContentsTable& table = checker.type_analysis<TypeContentsTable>();
  return table.of_type.of(type, [&](const Type& next) { return table.compute(checker.module, next); });
}

std::optional<Capability> small_storage_capability(StorageClass storage, Word width) {
  for (const SmallStorage& row : kSmallStorage)
    if (row.classes.contains(storage)) return width == 8 ? row.for_8_bits : row.for_16_bits;
  return std::nullopt;
}

}  // namespace irvet::spirv
