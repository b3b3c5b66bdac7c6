// Adds a decoded instruction to the module's tables.
#pragma once

#include "base/platform.h"
#include "spirv/module/module.h"
#include "spirv/read/layout.h"

namespace irvet::spirv {

/// A non-semantic result is tracked, as semantic instructions must not use it. Of those, only OpenCL's debug
/// information could use a void result.
inline bool is_tracked_result(const Module& module, ExtSet set, const Type& type) {
  return is_non_semantic(set) && (!type.is(TypeKind::Void) || module.imports(ExtSet::OpenClDebugInfo));
}

inline bool is_tracked_result(const Module& module, Inst inst, const Type& type) {
  return is_ext_inst(inst.op()) ? is_tracked_result(module, inst.ext_set(), type) : inst.op() == Op::SampledImage;
}

constexpr Definition plain_value(const Type& type, Word at, Op op, Word block, bool is_local) {
  return {.type = &type,
          .at = at,
          .home = block,
          .op = op,
          .kind = IdKind::Value,
          .has_result_type = true,
          .is_local = is_local};
}

/// Defines a value inside a block, the common case.
inline void define_in_block(Module& module, Inst inst, const Type& type, Word block) {
  Definition& definition = module.ids.edit(module.words[inst.at() + 2]) =
      plain_value(type, inst.at(), inst.op(), block, true);
  if (inst.op() == Op::FunctionCall) module.calls.push_back({inst.at()});
  if (inst.op() == Op::SampledImage || is_ext_inst(inst.op()))
    definition.is_tracked = is_tracked_result(module, inst, type);
}

/// Defines any other result of a valid instruction. `type` is its result type, if it has one.
void define(Module& module, Inst inst, const Type& type, const LayoutTracker& layout);

/// The result is poison, unless the instruction belongs in `block` and its type is valid.
IRVET_COLD void define_faulty(Module& module, Inst inst, Word block);

/// Records what an instruction without a result says about the module.
void record(Module& module, Inst inst);

}  // namespace irvet::spirv
