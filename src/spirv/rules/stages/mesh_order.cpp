// A mesh shader must set its output counts before it writes an output.
#include <algorithm>
#include <vector>

#include "spirv/check/reach.h"
#include "spirv/check/topic.h"
#include "spirv/check/vulkan_rule.h"
#include "spirv/module/pointer_access.h"

namespace irvet::spirv {
namespace {

constexpr Rule kOrder = vulkan_rule("spirv.mesh.set-outputs-first",
                                    "A mesh shader must call OpSetMeshOutputsEXT before it writes an output",
                                    "VUID-StandaloneSpirv-MeshEXT-07106", RuleTier::SpecOnly);

bool writes_output(Inst inst) {
  bool writes = false;
  for_each_access(inst, [&](const PointerAccess& access) {
    writes |= access.writes() && access.storage() == StorageClass::Output;
  });
  return writes;
}

/// Finds the writes that no OpSetMeshOutputsEXT can precede. One that follows it on some path only may be guarded by
/// the same condition, so it passes.
class OutputOrder {
 public:
  void compute(Checker& checker) {
    module_ = &checker.module;
    functions_.assign(module_->functions.size(), {});
    states_.assign(module_->blocks.size(), State::Unreached);
    for (const Word index : module_->callees_first) find_whether_sets(module_->functions[index]);
    for (const EntryPoint& entry : module_->entry_points)
      if (entry.stage == ExecutionModel::MeshEXT) functions_[entry.function->index].entered = State::Unset;
    for (std::size_t left = module_->callees_first.size(); left > 0; --left) {
      const Function& function = module_->functions[module_->callees_first[left - 1]];
      if (functions_[function.index].entered == State::Unreached || function.blocks.empty() || !function.is_well_formed)
        continue;
      spread(function);
      report_first_early_write(checker, function);
    }
  }

 private:
  enum class State : std::uint8_t { Unreached, Unset, MayBeSet };  // later states take precedence

  struct Facts {
    bool sets = false;
    State entered = State::Unreached;
  };

  Facts* callee_of(Inst inst) {
    if (inst.op() != Op::FunctionCall || inst[0].definition().kind != IdKind::Function) return nullptr;
    return &functions_[inst[0].definition().home];
  }

  bool sets_outputs(Inst inst) {
    const Facts* callee = callee_of(inst);
    return inst.op() == Op::SetMeshOutputsEXT || (callee && callee->sets);
  }

  void find_whether_sets(const Function& function) {
    bool sets = function.reaches_recursion;
    if (function.stages.contains(ExecutionModel::MeshEXT))
      for (Inst inst = function.inst; inst && inst.at() < function.end && !sets; inst = inst.next())
        sets = sets_outputs(inst);
    functions_[function.index].sets = sets;
  }

  void raise(Word block, State state) {
    if (states_[block] >= state) return;
    states_[block] = state;
    work_.push_back(block);
  }

  void spread(const Function& function) {
    for (raise(function.blocks.begin, functions_[function.index].entered); !work_.empty();) {
      const Block& block = module_->blocks[work_.back()];
      State state = states_[work_.back()];
      work_.pop_back();
      for (Inst inst = module_->inst_at(block.label); inst && inst.at() < block.terminator; inst = inst.next()) {
        if (Facts* callee = callee_of(inst)) callee->entered = std::max(callee->entered, state);
        if (sets_outputs(inst)) state = State::MayBeSet;
      }
      for (const Operand target : module_->inst_at(block.terminator).operands()) {
        if (!is_id_use(target.kind()) || target.definition().kind != IdKind::Label) continue;
        if (const Word next = target.definition().home; next >= function.blocks.begin && next < function.blocks.end)
          raise(next, state);
      }
    }
  }

  void report_first_early_write(Checker& checker, const Function& function) {
    for (Word index = function.blocks.begin; index < function.blocks.end; ++index) {
      if (states_[index] != State::Unset) continue;
      const Block& block = module_->blocks[index];
      for (Inst inst = module_->inst_at(block.label); inst && inst.at() < block.terminator && !sets_outputs(inst);
           inst = inst.next()) {
        if (inst.is_faulty() || !writes_output(inst)) continue;
        const Finding finding =
            checker.report(kOrder, inst, "{} writes an output before any OpSetMeshOutputsEXT", inst);
        if (const EntryPoint* entry = entry_reaching(checker, function, {ExecutionModel::MeshEXT}))
          note_reach(finding, function, *entry);
        return;
      }
    }
  }

  const Module* module_ = nullptr;
  std::vector<Facts> functions_;
  std::vector<State> states_;  // on entering each block
  std::vector<Word> work_;
};

}  // namespace

extern constexpr Topic kMeshOrderTopic{
    .rules = {&kOrder},
    .applies =
        [](const Checker& checker) {
          return checker.vulkan() && checker.has(Capability::MeshShadingEXT) && checker.wants(kOrder);
        },
    .whole_module = [](Checker& checker) { checker.analysis<OutputOrder>(); },
};

}  // namespace irvet::spirv
