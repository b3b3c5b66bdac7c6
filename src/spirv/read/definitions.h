// Adds a decoded instruction to the module's tables.
#pragma once

#include "base/platform.h"
#include "spirv/module/module.h"
#include "spirv/read/layout.h"

namespace irvet::spirv {

constexpr bool may_have_tracked_result(Op op) { return op == Op::SampledImage || is_ext_inst(op); }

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

// Each of these fills in the `result` of a valid instruction.

inline void define_in_block(Module& module, Definition& result, Inst inst, const Type& type, Word block) {
  result = plain_value(type, inst.at(), inst.op(), block, true);
  if (inst.op() == Op::FunctionCall) module.calls.push_back({inst.at()});
  if (may_have_tracked_result(inst.op())) result.is_tracked = is_tracked_result(module, inst, type);
}

inline void define_outside_block(Module& module, Definition& result, Inst inst, const Type& type,
                                 const LayoutTracker& layout) {
  const bool is_function = inst.op() == Op::Function;
  result = plain_value(type, inst.at(), inst.op(), is_function ? layout.function() : layout.entry_block(),
                       layout.function() != kNone && !is_function);
  if (is_function) result.kind = IdKind::Function;
  if (is_variable(inst.op())) module.global_variables.push_back(inst);
  if (is_variable(inst.op()) || is_tracked_result(module, inst, type)) result.is_tracked = true;
}

inline void define_label(Definition& result, Inst inst, Word block) {
  result = {.at = inst.at(), .home = block, .op = Op::Label, .kind = IdKind::Label, .is_local = true};
}

void define_type(Module& module, Definition& result, Inst inst);

/// Any of the above. `type` is its result type, if it has one.
void define(Module& module, Inst inst, const Type& type, const LayoutTracker& layout);

/// The result is poison, unless the instruction belongs in `block` and its type is valid.
IRVET_COLD void define_faulty(Module& module, Inst inst, Word block);

/// Records what an instruction without a result says about the module.
void record(Module& module, Inst inst);

}  // namespace irvet::spirv
