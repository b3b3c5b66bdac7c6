#include "spirv/module/function.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/brief.h"
#include "base/call_graph.h"
#include "spirv/module/module.h"

namespace irvet::spirv {
namespace {

void resolve_calls(Module& module) {
  for (Call& call : module.calls)
    if (const Inst inst = module.inst_at(call.at); !inst.is_faulty()) call.callee = inst[0].definition().home;
}

ExecutionMode mode_of(Inst inst) { return inst.required(1).as<ExecutionMode>(); }

void attach_modes(Module& module) {
  FlatVector<Inst>& modes = module.execution_modes;
  modes.erase_if([](Inst inst) { return inst.is_faulty(); });
  const auto key = [](Inst inst) { return std::tuple(inst[0].id(), mode_of(inst), inst.at()); };
  std::sort(modes.begin(), modes.end(), [&](Inst a, Inst b) { return key(a) < key(b); });
  for (Inst* first = modes.begin(); first != modes.end();) {
    const Operand target = (*first)[0];
    Inst* const last = std::find_if(first, modes.end(), [&](Inst inst) { return inst[0].id() != target.id(); });
    if (target.definition().kind == IdKind::Function)
      module.functions[target.definition().home].modes = Modes({first, last});
    first = last;
  }
}

/// An entry point with a faulty interface still gives its function a stage, but no rule checks that interface.
void resolve_entry_points(Module& module) {
  for (const Inst declared : module.entry_point_insts) {
    const Inst inst = declared.skipping(declared.op() == Op::ConditionalEntryPointINTEL ? 1 : 0);
    if (inst[1].definition().kind != IdKind::Function) continue;
    Function& function = module.functions[inst[1].definition().home];
    const auto stage = inst[0].as<ExecutionModel>();
    function.is_entry_point = true;
    function.stages = function.stages | StageSet{stage};
    module.stages = module.stages | function.stages;
    if (!inst.is_faulty())
      module.entry_points.push_back({inst, stage, inst[2].string(), &function, inst.operands(inst.after_string(2))});
  }
}

void analyze_call_graph(Module& module) {
  const auto calls_of = [&](Word function) { return module.functions[function].calls.of(module.calls); };
  FlatVector<Word> entry_points;
  for (const Function& function : module.functions)
    if (function.is_entry_point && !function.calls.empty()) entry_points.push_back(function.index);
  // A function's set only grows, so each function is visited at most once per stage.
  propagate_to_callees(module.functions.size(), std::move(entry_points), calls_of, [&](Word caller, const Call& call) {
    StageSet& stages = module.functions[call.callee].stages;
    const StageSet merged = stages | module.functions[caller].stages;
    return std::exchange(stages, merged) != merged;
  });
  visit_callees_first(
      module.functions.size(), calls_of,
      [&](Word caller, const Call& call, bool closes_cycle) {
        module.functions[caller].reaches_recursion |= closes_cycle || module.functions[call.callee].reaches_recursion;
      },
      [&](Word function) { module.callees_first.push_back(function); });
}

}  // namespace

Modes::Modes(std::span<const Inst> all) : first_(all.data()), count_(static_cast<Word>(all.size())) {
  for (const Inst inst : all) filter_ |= filter_bit(mode_of(inst));
}

const Inst* Modes::search(ExecutionMode mode) const {
  const Inst* found = std::partition_point(begin(), end(), [&](Inst inst) { return mode_of(inst) < mode; });
  return found != end() && mode_of(*found) == mode ? found : nullptr;
}

std::string describe(const EntryPoint& entry) { return formatv("{} entry point '{}'", entry.stage, Brief{entry.name}); }

void link_functions(Module& module) {
  resolve_calls(module);
  attach_modes(module);
  resolve_entry_points(module);
  analyze_call_graph(module);
}

}  // namespace irvet::spirv
