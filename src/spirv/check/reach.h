// What entry points reach through the call graph: the limits that code puts on its stage, and the globals it uses.
#pragma once

#include <span>

#include "base/platform.h"
#include "spirv/check/checker.h"

namespace irvet::spirv {

using EntryPointTest = bool (*)(const EntryPoint&);

/// An entry point that passes `test` and reaches `function`, or null. The call graph is walked once for each test.
const EntryPoint* entry_reaching(Checker& checker, const Function& function, EntryPointTest test);

/// An entry point of one of `stages` that reaches `function`, or null.
const EntryPoint* entry_reaching(Checker& checker, const Function& function, StageSet stages);

/// Adds the notes that lead from a finding in `function` to `entry`.
Finding note_reach(Finding finding, const Function& function, const EntryPoint& entry);

IRVET_COLD Finding report_stage(Checker& checker, Citation cited, Inst inst, StageSet allowed, std::string_view what);

/// Reports if an entry point of a stage that is not `allowed` reaches `inst`, the instruction under check.
/// `what` is the subject of the message, such as "the Workgroup scope"; by default the instruction.
inline Finding limit_stages(Checker& checker, Citation cited, Inst inst, StageSet allowed, std::string_view what = {}) {
  const Function* function = checker.function();
  return function && function->stages.intersects(~allowed) ? report_stage(checker, cited, inst, allowed, what)
                                                           : Finding();
}

/// The global variables that the static call tree of `entry` uses: one use of each, in order of their ids.
/// The result is valid until the call for another entry point.
std::span<const Use> globals_used_by(Checker& checker, const EntryPoint& entry);

}  // namespace irvet::spirv
