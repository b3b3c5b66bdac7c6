// The logical layout: where each instruction may appear.
#pragma once

#include "base/platform.h"
#include "base/sink.h"
#include "spirv/module/module.h"

namespace irvet::spirv {

// clang-format off
enum class Section : std::uint8_t {
  Capabilities, Extensions, Imports, MemoryModel, SamplerAddressing, EntryPoints, ExecutionModes, Sources, Names,
  Processes, Annotations, Declarations, Functions, Graphs,
  // Not sections, but the other categories of opcode.
  Plain,  ///< appears anywhere in a block
  Merge, Terminator, Phi, Variable,  // may appear in a block
  Label, Parameter, Function, Extended,
  Special,  ///< see admit_code
  None,
};
// clang-format on

/// A bit for each of the categories from Plain to Function. Here OpFunctionEnd counts as a Label.
using CodeSections = std::uint8_t;

template <typename... Category>
constexpr CodeSections code_sections(Category... categories) {
  return static_cast<CodeSections>(((1 << (static_cast<int>(categories) - static_cast<int>(Section::Plain))) | ...));
}

inline constexpr CodeSections kAfterBlockHead = code_sections(Section::Plain, Section::Merge, Section::Terminator);

/// Follows a module through its sections, and records its functions and blocks.
class LayoutTracker {
 public:
  LayoutTracker(Module& module, Sink& sink) : module_(module), sink_(sink) {}

  /// Takes the next instruction. Returns false if it is so misplaced that no rule could check it.
  bool admit(Inst inst, Section section) {
    if (section != usual_) return admit_unusual(inst, section);
    pass_code();
    return true;
  }
  /// What may come next and needs no more than `pass_code`: more of the section, or plain code in a block.
  Section usual() const { return usual_; }
  void pass_code() { head_ = Head::Passed; }
  /// Moves on to a later section, up to the declarations, that begins with `inst`.
  void advance_to(Section section, Inst inst) {
    section_ = usual_ = section;
    section_start_ = inst;
  }
  /// The categories that may come next, in a function or between functions.
  CodeSections admitted() const {
    if (function_ == kNone) return graph_ ? 0 : code_sections(Section::Function);
    if (pending_merge_) return code_sections(Section::Terminator);
    if (!block_is_open_)
      return module_.blocks.size() == entry_block_ ? code_sections(Section::Label, Section::Parameter)
                                                   : code_sections(Section::Label);
    return admitted_in_block();
  }
  /// As `admit`, for a label, a merge or a terminator that is `admitted`. Returns what is admitted next.
  template <Section kSection>
  CodeSections admit_control_flow(Inst inst) {
    if (kSection == Section::Terminator && pending_merge_) require_branch_after_merge(inst);
    kSection == Section::Label ? start_block(inst) : end_block(inst, kSection);
    usual_ = kSection == Section::Label ? Section::Plain : Section::None;
    return kSection == Section::Label
               ? admitted_in_block()
               : code_sections(kSection == Section::Merge ? Section::Terminator : Section::Label);
  }
  /// As `admit`, for an OpFunction or OpFunctionEnd that is `admitted`.
  void open_function(Inst inst);
  void end_function(Inst inst);
  void finish();

  /// The function and block that contain the last instruction, or kNone. A terminator is still in its block.
  Word function() const { return function_; }
  Word block() const { return block_; }
  Word entry_block() const { return entry_block_; }
  /// Whether `value` is local, but defined neither in this block nor in the entry block, which dominates all others.
  bool is_far(const Definition& value) const { return value.home < block_ && value.home != entry_block_; }

 private:
  /// What the open block may still have at its start.
  enum class Head : std::uint8_t { Variables, Phis, Passed };

  CodeSections admitted_in_block() const {
    if (head_ == Head::Passed) return kAfterBlockHead;
    return kAfterBlockHead | code_sections(head_ == Head::Variables ? Section::Variable : Section::Phi);
  }
  bool admit_unusual(Inst inst, Section section);
  bool admit_declaration(Inst inst, Section section);
  bool admit_code(Inst inst, Section section);
  bool admit_extended(Inst inst);
  bool admit_in_graph(Inst inst);
  bool admit_in_block(Inst inst, Section section);
  IRVET_COLD bool report_outside_block(Inst inst);
  IRVET_COLD bool report_misplaced_head(Inst inst);
  IRVET_COLD IRVET_NOINLINE void report_order(Section section, Inst inst);
  void enter(Section section, Inst inst);
  void close_function(Word end);
  bool open_block(Inst inst);
  void start_block(Inst label);
  void end_block(Inst inst, Section section);
  IRVET_COLD void report_unterminated(Inst next);
  void require_branch_after_merge(Inst next);
  IRVET_COLD void report_lone_merge(Inst next);

  Module& module_;
  Sink& sink_;

  Section section_{};
  Section usual_{};
  Inst section_start_;
  Inst memory_model_;
  Inst graph_;          // the open OpGraphARM
  Inst pending_merge_;  // the last instruction, if it was a merge
  Word function_ = kNone;
  Word block_ = kNone;
  Word entry_block_ = kNone;
  Head head_ = Head::Passed;
  bool block_is_open_ = false;
  bool has_function_body_ = false;
  bool is_outside_block_ = false;  // in a run of code outside any block, whose first instruction was reported
};

inline void LayoutTracker::require_branch_after_merge(Inst next) {
  const Op other = pending_merge_.op() == Op::LoopMerge ? Op::Branch : Op::Switch;
  if (!is_one_of(next.op(), Op::BranchConditional, other)) report_lone_merge(next);
  pending_merge_ = {};
}

inline void LayoutTracker::start_block(Inst label) {
  Range& blocks = module_.functions.back().blocks;
  head_ = blocks.empty() ? Head::Variables : Head::Phis;
  block_ = blocks.end++;
  module_.blocks.push_back({label.at()});
  block_is_open_ = has_function_body_ = true;
  is_outside_block_ = false;
}

/// With a merge or a terminator.
inline void LayoutTracker::end_block(Inst inst, Section section) {
  head_ = Head::Passed;
  if (section == Section::Merge) {
    module_.blocks.back().merge = inst.at();
    pending_merge_ = inst;
  } else {
    module_.blocks.back().terminator = inst.at();
    block_is_open_ = false;
  }
}

Section section_of(Op op);
/// Plain or Declarations, if the extended instruction is admitted there as any other is; otherwise Extended.
Section section_of(ExtSet set, Word number);

}  // namespace irvet::spirv
