// The blocks that the walk is in, the values in scope, and the rules of control flow that need them.
#pragma once

#include <cstdint>

#include "tint/rules/context.h"

namespace irvet::tint {

/// Iterates over the instructions of a block and its nested blocks in text order, without recursion.
class ControlFlow {
 public:
  explicit ControlFlow(Context& context) : context_(context), module_(context.module) {}

  void start_module(bool notes_blocks);
  void start(Block top);
  /// None when all are done.
  Instruction next() {
    if (frames_.back().next == Instruction::None && !leave_blocks()) return Instruction::None;
    return std::exchange(frames_.back().next, module_[frames_.back().next].next);
  }

  void declare(Value value, bool is_usable) {
    context_.values[value].visibility = is_usable ? Visibility::Visible : Visibility::Poison;
    scope_.push_back(value);
  }
  /// Its blocks come next. Its results are declared after them, with `visibility` if they are usable.
  void enter(Instruction control, bool has_usable_operands, Visibility visibility);
  void check_terminator(Instruction terminator, bool has_usable_operands);

 private:
  struct Frame {
    Instruction control{};  ///< None for the function's or the root block
    Block block{};
    Instruction next{};
    std::uint32_t scope_base = 0;
    std::uint32_t barrier = 0;  ///< the innermost frame, from this one outwards, that is not an `if`
    std::uint32_t loop = 0;     ///< the innermost that is a loop
    Visibility results{};
    bool has_terminator_error = false;  ///< the block's last instruction already has an error
    // Of a loop:
    Instruction first_continue{};
    std::uint32_t first_skipped = 0;  ///< in `scope_`
  };

  bool leave_blocks();
  void enter_block(Block block);
  void leave_block();
  void leave_control();
  void hide_down_to(std::uint32_t base);
  void note_block();
  void check_block_parameters(const BlockData& block);
  void check_if(const InstructionData& control, bool has_usable_operands);
  void check_loop(const InstructionData& control);
  void check_switch(const InstructionData& control, bool has_usable_operands);
  bool check_branch_target(Instruction branch);
  bool check_loop_branch(Instruction branch, std::uint32_t target);
  void check_branch_arguments(const InstructionData& branch);
  void check_arguments(const InstructionData& branch, std::span<const Operand> arguments, Handles<Value> receivers,
                       std::string_view what, Place place);
  void check_return(const InstructionData& ret);

  Context& context_;
  const Module& module_;
  bool notes_blocks_ = false;
  FlatVector<Frame> frames_;
  FlatVector<Value> scope_;
  Table<Block, std::uint32_t> open_frames_;  // by a control instruction's first block; 0 if it is not open
  FlatVector<Operand> selectors_;
};

}  // namespace irvet::tint
