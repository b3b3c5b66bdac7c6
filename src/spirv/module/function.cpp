#include "spirv/module/function.h"

#include <algorithm>
#include <tuple>

#include "spirv/module/module.h"

namespace irvet::spirv {
namespace {

void resolve_calls(Module& module) {
  for (Call& call : module.calls)
    if (const Inst inst = module.inst_at(call.at); !inst.is_faulty()) call.callee = inst[0].definition().home;
}

void attach_modes(Module& module) {
  FlatVector<Inst>& modes = module.execution_modes;
  modes.erase_if([](Inst inst) { return inst.is_faulty(); });
  const auto key = [](Inst inst) { return std::tuple(inst[0].id(), inst[1].word(), inst.at()); };
  std::sort(modes.begin(), modes.end(), [&](Inst a, Inst b) { return key(a) < key(b); });
  for (Inst* first = modes.begin(); first != modes.end();) {
    const Operand target = (*first)[0];
    Inst* const last = std::find_if(first, modes.end(), [&](Inst inst) { return inst[0].id() != target.id(); });
    if (target.definition().kind == IdKind::Function)
      module.functions[target.definition().home].modes = Modes({first, last});
    first = last;
  }
}

/// An entry point with a faulty interface still gives its function a stage, but no rule looks at that interface.
void resolve_entry_points(Module& module) {
  for (const Inst declared : module.entry_point_insts) {
    const Inst inst = declared.skipping(declared.op() == Op::ConditionalEntryPointINTEL ? 1 : 0);
    if (inst[1].definition().kind != IdKind::Function) continue;
    Function& function = module.functions[inst[1].definition().home];
    const auto stage = inst[0].as<ExecutionModel>();
    function.is_entry_point = true;
    function.stages = function.stages | StageSet{stage};
    if (!inst.is_faulty())
      module.entry_points.push_back({inst, stage, inst[2].string(), &function, inst.operands(inst.after_string(2))});
  }
}

/// A function's set only grows, so each is visited at most once for each stage.
void spread_stages(Module& module, std::vector<Word>& work) {
  for (const Function& function : module.functions)
    if (function.is_entry_point) work.push_back(function.index);
  while (!work.empty()) {
    const Function& caller = module.functions[work.back()];
    work.pop_back();
    for (const Call& call : caller.calls.of(module.calls)) {
      if (call.callee == kNone) continue;
      Function& callee = module.functions[call.callee];
      if ((callee.stages | caller.stages) == callee.stages) continue;
      callee.stages = callee.stages | caller.stages;
      work.push_back(call.callee);
    }
  }
}

/// A depth-first walk, whose stack holds each open function and its next call.
void order_callees_first(Module& module, std::vector<Word>& stack) {
  enum : std::uint8_t { kUnseen, kOpen, kDone };
  std::vector<std::uint8_t> state(module.functions.size(), kUnseen);
  const auto open = [&](Word function) {
    state[function] = kOpen;
    stack.insert(stack.end(), {function, module.functions[function].calls.begin});
  };
  for (Word root = 0; root < module.functions.size(); ++root) {
    if (state[root] == kUnseen) open(root);
    while (!stack.empty()) {
      Function& caller = module.functions[stack.end()[-2]];
      if (stack.back() == caller.calls.end) {
        state[caller.index] = kDone;
        module.callees_first.push_back(caller.index);
        stack.resize(stack.size() - 2);
        continue;
      }
      const Word callee = module.calls[stack.back()].callee;
      if (callee != kNone && state[callee] == kUnseen) {
        open(callee);
        continue;
      }
      if (callee != kNone && (state[callee] == kOpen || module.functions[callee].reaches_recursion))
        caller.reaches_recursion = true;
      ++stack.back();
    }
  }
}

}  // namespace

const Inst* Modes::find(ExecutionMode mode) const {
  const auto mode_of = [](Inst inst) { return inst[1].as<ExecutionMode>(); };
  const auto found = std::partition_point(begin(), end(), [&](Inst inst) { return mode_of(inst) < mode; });
  return found != end() && mode_of(*found) == mode ? &*found : nullptr;
}

std::string describe(const EntryPoint& entry) { return formatv("{} entry point '{}'", entry.stage, entry.name); }

void link_functions(Module& module) {
  resolve_calls(module);
  attach_modes(module);
  resolve_entry_points(module);
  std::vector<Word> work;
  spread_stages(module, work);
  order_callees_first(module, work);
}

}  // namespace irvet::spirv
