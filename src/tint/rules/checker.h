// Runs all rules over a module: one walk over its instructions, then the call graph and the entry points.
#pragma once

#include <vector>

#include "irvet/requirements.h"
#include "tint/rules/context.h"
#include "tint/rules/control_flow.h"

namespace irvet::tint {

struct CheckSettings {
  TintFeatures allowed;
  bool notes_blocks = false;                      ///< each finding in a block gets a note on that block
  std::vector<EntryPointUsage>* usage = nullptr;  ///< if set, receives the entry points
};

/// It keeps its tables from one check to the next.
class Checker {
 public:
  explicit Checker(const Module& module) : module_(module), context_(module), flow_(context_) {}

  void check(Reporter& reporter, const CheckSettings& settings);
  /// After `check`.
  const Context& context() const { return context_; }

 private:
  void check_function(Function function);
  void walk(Block top);
  void check_instruction(Instruction instruction);
  bool check_operands(const InstructionData& instruction);
  void dispatch(const Checked& instruction);
  void declare_in_root(const InstructionData& instruction, Value result, Visibility visibility);
  void add_call(const InstructionData& call);

  const Module& module_;
  Context context_;
  ControlFlow flow_;
};

}  // namespace irvet::tint
