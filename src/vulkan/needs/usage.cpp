#include "vulkan/needs/usage.h"

#include <algorithm>

#include "spirv/check/reach.h"
#include "spirv/rules/interface/builtin.h"
#include "spirv/rules/layout/bytes.h"
#include "spirv/rules/memory/variable.h"

namespace irvet::vulkan {
namespace {

/// The constant that is decorated WorkgroupSize, if any. It overrides every entry point's mode.
struct SizeConstant {
  void compute(Checker& checker) {
    const Module& module = checker.module;
    inst = {};
    if (!module.uses_enumerant(BuiltIn::WorkgroupSize)) return;
    for (const Id id : module.decorated_ids)
      if (is_constant(module.ids[id].op) && is_built_in(module.decorations(id), BuiltIn::WorkgroupSize))
        inst = module.def(id);
  }
  Inst inst;
};

}  // namespace

std::uint64_t WorkgroupSize::invocations() const {
  return saturating_multiply(saturating_multiply(sizes[0], sizes[1]), sizes[2]);
}

std::optional<WorkgroupSize> workgroup_size_of(Checker& checker, const EntryPoint& entry) {
  if (!kWorkgroupStages.contains(entry.stage) && entry.stage != ExecutionModel::Kernel) return std::nullopt;
  const Inst constant = checker.analysis<SizeConstant>().inst;
  const Inst* mode = entry.modes().find(ExecutionMode::LocalSize);
  if (!mode) mode = entry.modes().find(ExecutionMode::LocalSizeId);
  if (!constant && !mode) return std::nullopt;
  WorkgroupSize size{{}, constant ? constant : *mode};
  for (Word axis = 0; axis < 3; ++axis) {
    const Operand operand = size.source[2 + axis];
    const std::optional<std::uint64_t> value = constant                    ? constant.result().constant_at(axis)
                                               : is_id_use(operand.kind()) ? operand.default_value()
                                                                           : operand.word();
    if (!value) return std::nullopt;
    size.sizes[axis] = *value;
  }
  return size;
}

/// Variables follow each other, each at its alignment; but blocks all start at 0, and alias.
MemoryUse memory_use(NeedCollector& needs, const EntryPoint& entry, StorageClass storage) {
  MemoryUse use;
  if (!needs.module().uses_enumerant(storage)) return use;
  for (const Use& global : globals_used_by(needs.checker(), entry)) {
    const Variable variable(needs.module().operand_at(global.at).def());
    if (variable.storage != storage) continue;
    const WorkgroupSizes& sizes = needs.sizes();
    const Bytes bytes = sizes.bytes_of(variable.inst);
    use.bytes = is_decorated(variable.type, Decoration::Block)
                    ? std::max(use.bytes, bytes)
                    : saturating_add(round_up(use.bytes, sizes.alignment_of(variable.inst)), bytes);
    if (!use.largest || bytes > sizes.bytes_of(use.largest)) use.largest = variable.inst;
  }
  return use;
}

}  // namespace irvet::vulkan
