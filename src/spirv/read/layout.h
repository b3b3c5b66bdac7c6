// The logical layout: which instruction may stand where.
#pragma once

#include "base/sink.h"
#include "spirv/module/module.h"

namespace irvet::spirv {

enum class Section : std::uint8_t;

/// Follows a module through its sections, and records its functions and blocks.
class LayoutTracker {
 public:
  LayoutTracker(Module& module, Sink& sink) : module_(module), sink_(sink) {}

  /// Takes the next instruction. Returns false if it stands where no rule could make sense of it.
  bool admit(Inst inst);
  void finish();

  /// What holds the last instruction; kNone if nothing does. A terminator is still in its block.
  Word function() const { return function_; }
  Word block() const { return block_; }

 private:
  /// What the open block may still take at its head.
  enum class Head : std::uint8_t { Variables, Phis, Passed };

  bool admit_declaration(Inst inst, Section section);
  bool admit_code(Inst inst);
  bool admit_extended(Inst inst);
  bool admit_in_graph(Inst inst);
  bool admit_in_block(Inst inst);
  void enter(Section section, Inst inst);
  void open_function(Inst inst);
  void close_function(Word end);
  bool open_block(Inst inst);
  void require_terminated(Inst next);
  void require_branch_after_merge(Inst next);

  Module& module_;
  Sink& sink_;
  Section section_{};
  Inst section_start_;
  Inst memory_model_;
  Inst graph_;          // the open OpGraphARM
  Inst pending_merge_;  // the last instruction, if it was a merge
  Word function_ = kNone;
  Word block_ = kNone;
  Head head_ = Head::Passed;
  bool block_is_open_ = false;
  bool has_function_body_ = false;
  bool is_astray_ = false;  // in a run of code outside any block, whose first instruction was reported
};

RuleList layout_rules();

}  // namespace irvet::spirv
