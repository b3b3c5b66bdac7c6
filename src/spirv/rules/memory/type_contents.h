// What a type contains, at any depth but not behind a pointer. Only the memory rules need these facts.
#pragma once

#include "spirv/check/checker.h"

namespace irvet::spirv {

struct TypeContents {
  const Decorated* layout = nullptr;    ///< a decoration that belongs to an explicit layout
  const Type* laid_out = nullptr;       ///< the type that has it
  const Type* block = nullptr;          ///< a struct with Block or BufferBlock
  const Type* fixed_pointer = nullptr;  ///< a logical pointer that cannot be a variable pointer
  Word largest_scalar = 0;              ///< in bytes; a pointer counts as 8
  bool builtin = false;
  bool long_vector = false;  ///< of more than four components
  bool spec_sized_vector = false;
  bool sub_byte_float = false;
};

const TypeContents& contents_of(Checker& checker, const Type& type);

/// The width, 8 or 16, of a scalar in `type` that a shader may only store and convert; else 0.
inline Word storage_only_width(const Module& module, const Type& type) {
  const bool has_8 = type.contains(Contains::Int8) && !module.has(Capability::Int8);
  const bool has_16 = (type.contains(Contains::Int16) && !module.has(Capability::Int16)) ||
                      (type.contains(Contains::Float16) && !module.has(Capability::Float16));
  return !(has_8 || has_16) || !module.has(Capability::Shader) ? 0 : has_8 ? 8 : 16;
}

/// The capability that lets `storage` contain scalars of `width` bits, 8 or 16, that the module cannot compute with.
std::optional<Capability> small_storage_capability(StorageClass storage, Word width);

}  // namespace irvet::spirv
