// The memory that Workgroup variables occupy.
#pragma once

#include <cstdint>
#include <vector>

#include "spirv/module/module.h"

namespace irvet::spirv {

/// Sizes in bytes, which saturate at 64 bits. Offset, ArrayStride and MatrixStride count where a type
/// has them; the rest follows the standard storage buffer layout, with a Boolean as 32 bits. An array that can be
/// specialised has its default length, or 1 if OpSpecConstantOp computes it.
class WorkgroupSizes {
 public:
  /// Takes one pass over the module's types.
  explicit WorkgroupSizes(const Module& module);

  std::uint64_t bytes_of(Inst variable) const;
  std::uint64_t bytes_of(const Type& type) const { return extents_[type.index].size; }
  std::uint64_t alignment_of(Inst variable) const;

 private:
  struct Extent {
    std::uint64_t size = 0;
    std::uint64_t alignment = 1;
  };

  Extent measure(const Module& module, const Type& type) const;
  Extent measure_struct(const Module& module, const Type& type) const;

  std::vector<Extent> extents_;  // by Type::index
};

}  // namespace irvet::spirv
