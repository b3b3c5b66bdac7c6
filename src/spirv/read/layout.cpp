#include "spirv/read/layout.h"

#include "spirv/grammar/ext_enums.h"

namespace irvet::spirv {

namespace {

constexpr Rule kOrder{"spirv.layout.order", "Instructions must appear in the order of the logical layout's sections",
                      "SPIR-V 2.4"};
constexpr Rule kOneMemoryModel{"spirv.layout.memory-model", "A module must have exactly one OpMemoryModel",
                               "SPIR-V 2.4"};
constexpr Rule kDeclarationsFirst{"spirv.layout.declarations-first",
                                  "Functions without a body must come before those with one", "SPIR-V 2.4"};
constexpr Rule kFunctionShape{"spirv.layout.function",
                              "A function must consist of OpFunction, its parameters, its blocks and OpFunctionEnd",
                              "SPIR-V 2.4", RuleTier::Essential};
constexpr Rule kInBlock{"spirv.layout.in-block", "Code must be inside a block of a function", "SPIR-V 2.4",
                        RuleTier::Essential};
constexpr Rule kTerminator{"spirv.layout.terminator", "Each block must end with a termination instruction",
                           "SPIR-V 2.4", RuleTier::Essential};
constexpr Rule kGraphShape{"spirv.layout.graph",
                           "A graph must run from OpGraphARM to OpGraphEndARM, and contain only graph instructions",
                           "SPV_ARM_graph", RuleTier::Essential};
constexpr Rule kDebugInfoPlace{
    "spirv.layout.debug-info",
    "Debug information about code must be in a function, and all other debug information among the declarations",
    "OpenCL.DebugInfo.100 and NonSemantic.Shader.DebugInfo, Binary Form"};
constexpr Rule kVariablesFirst{"spirv.layout.variables-first",
                               "A function's variables must be the first instructions of its first block",
                               "SPIR-V 2.4"};
constexpr Rule kPhisFirst{"spirv.layout.phis-first",
                          "OpPhi must come first in a block, and must not be in a function's first block",
                          "SPIR-V OpPhi"};
constexpr Rule kMergeThenBranch{"spirv.layout.merge-then-branch",
                                "A merge instruction must be immediately followed by a matching branch",
                                "SPIR-V OpLoopMerge and OpSelectionMerge", RuleTier::Essential};

constexpr std::string_view kSectionNames[] = {"capabilities",
                                              "extensions",
                                              "imports",
                                              "memory model",
                                              "sampler addressing mode",
                                              "entry points",
                                              "execution modes",
                                              "debug sources",
                                              "debug names",
                                              "OpModuleProcessed instructions",
                                              "annotations",
                                              "types, constants and global variables",
                                              "functions",
                                              "graphs"};

constexpr bool declares_alias_scope(Op op) {
  return is_one_of(op, Op::AliasDomainDeclINTEL, Op::AliasScopeDeclINTEL, Op::AliasScopeListDeclINTEL);
}

/// The three debug-info sets use the same numbers for these.
bool describes_code(ExtSet set, Word number) {
  using enum ShaderDebugInfoOp;
  const auto op = static_cast<ShaderDebugInfoOp>(number);
  return is_one_of(op, DebugScope, DebugNoScope, DebugDeclare, DebugValue) ||
         (set == ExtSet::ShaderDebugInfo && is_one_of(op, DebugLine, DebugNoLine, DebugFunctionDefinition));
}

}  // namespace

Section section_of(Op op) {
  switch (op) {
    case Op::Capability:
    case Op::ConditionalCapabilityINTEL: return Section::Capabilities;
    case Op::Extension:
    case Op::ConditionalExtensionINTEL: return Section::Extensions;
    case Op::ExtInstImport: return Section::Imports;
    case Op::MemoryModel: return Section::MemoryModel;
    case Op::SamplerImageAddressingModeNV: return Section::SamplerAddressing;
    case Op::EntryPoint:
    case Op::ConditionalEntryPointINTEL: return Section::EntryPoints;
    case Op::ExecutionMode:
    case Op::ExecutionModeId: return Section::ExecutionModes;
    case Op::String:
    case Op::Source:
    case Op::SourceContinued:
    case Op::SourceExtension: return Section::Sources;
    case Op::Name:
    case Op::MemberName: return Section::Names;
    case Op::ModuleProcessed: return Section::Processes;
    case Op::GraphEntryPointARM: return Section::Graphs;
    case Op::SelectionMerge:
    case Op::LoopMerge: return Section::Merge;
    case Op::Phi: return Section::Phi;
    case Op::Label: return Section::Label;
    case Op::FunctionParameter: return Section::Parameter;
    case Op::Function: return Section::Function;
    default: break;
  }
  if (info_of(op).instruction_class == InstructionClass::Annotation) return Section::Annotations;
  if (declares_type(op) || is_constant(op) ||
      is_one_of(op, Op::TypeForwardPointer, Op::GraphConstantARM, Op::AsmTargetINTEL, Op::AsmINTEL,
                Op::TypeStructContinuedINTEL, Op::ConstantCompositeContinuedINTEL,
                Op::SpecConstantCompositeContinuedINTEL) ||
      declares_alias_scope(op))
    return Section::Declarations;
  if (is_terminator(op)) return Section::Terminator;
  if (is_variable(op)) return Section::Variable;
  if (is_ext_inst(op)) return Section::Extended;
  const bool is_special = is_one_of(op, Op::FunctionEnd, Op::Line, Op::NoLine, Op::Undef, Op::PoisonKHR, Op::GraphARM,
                                    Op::GraphEndARM, Op::GraphInputARM, Op::GraphSetOutputARM);
  return is_special ? Section::Special : Section::Plain;
}

Section section_of(ExtSet set, Word number) {
  if (set == ExtSet::ShaderDebugInfo) return describes_code(set, number) ? Section::Plain : Section::Declarations;
  return set <= ExtSet::OpenClStd ? Section::Plain : Section::Extended;
}

inline bool LayoutTracker::admit_in_block(Inst inst, Section section) {
  if (!block_is_open_) return report_outside_block(inst);
  if (section == Section::Variable) return head_ == Head::Variables || report_misplaced_head(inst);
  if (section == Section::Phi) return head_ == Head::Phis || report_misplaced_head(inst);
  is_one_of(section, Section::Merge, Section::Terminator) ? end_block(inst, section) : pass_code();
  return true;
}

inline bool LayoutTracker::open_block(Inst inst) {
  if (block_is_open_) report_unterminated(inst);
  start_block(inst);
  return true;
}

bool LayoutTracker::admit_unusual(Inst inst, Section section) {
  if (pending_merge_) require_branch_after_merge(inst);
  if (!block_is_open_) block_ = kNone;
  const bool is_placed = section <= Section::Graphs                        ? admit_declaration(inst, section)
                         : section <= Section::Variable && block_is_open_  ? admit_in_block(inst, section)
                         : section == Section::Label && function_ != kNone ? open_block(inst)
                                                                           : admit_code(inst, section);
  const bool repeats = section_ <= Section::Declarations && section_ != Section::MemoryModel;
  usual_ = block_is_open_ && !pending_merge_ ? Section::Plain : repeats ? section_ : Section::None;
  return is_placed;
}

void LayoutTracker::report_order(Section section, Inst inst) {
  sink_
      .report(kOrder, inst, "{} belongs with the {}, before the {}", inst, kSectionNames[static_cast<int>(section)],
              kSectionNames[static_cast<int>(section_)])
      .note(section_start_, "the section for the {} begins here", kSectionNames[static_cast<int>(section_)]);
}

/// After a misplaced instruction reading continues from its section, so that one mistake gives one error.
void LayoutTracker::enter(Section section, Inst inst) {
  if (section < section_) report_order(section, inst);
  if (section == section_ || function_ != kNone || graph_) return;
  section_ = section;
  section_start_ = inst;
}

bool LayoutTracker::admit_declaration(Inst inst, Section section) {
  // spirv-val requires OpConstantPipeStorage in a block, so producers put it there too.
  if (inst.op() == Op::ConstantPipeStorage && block_is_open_) return admit_in_block(inst, Section::Plain);
  // Producers put alias scopes both among the annotations and among the declarations.
  if (declares_alias_scope(inst.op()) && section_ <= Section::Annotations) section = Section::Annotations;
  if (section == Section::Graphs && (function_ != kNone || graph_)) {
    sink_.report(kGraphShape, inst, "{} cannot appear inside a {}", inst, graph_ ? "graph" : "function");
    return false;
  }
  if (section == Section::MemoryModel && memory_model_) {
    sink_.report(kOneMemoryModel, inst, "the module has more than one OpMemoryModel")
        .note(memory_model_, "the first one is here");
    return false;
  }
  if (section == Section::MemoryModel) memory_model_ = inst;
  enter(section, inst);
  return true;
}

bool LayoutTracker::admit_code(Inst inst, Section section) {
  const Op op = inst.op();
  if (is_one_of(op, Op::Line, Op::NoLine)) {
    if (section_ < Section::Declarations) enter(Section::Declarations, inst);
    return true;
  }
  if (section == Section::Extended) return admit_extended(inst);
  if (graph_ || (op >= Op::GraphARM && op <= Op::GraphEndARM)) return admit_in_graph(inst);
  if (function_ == kNone && (is_variable(op) || is_one_of(op, Op::Undef, Op::PoisonKHR))) {
    enter(Section::Declarations, inst);
    return true;
  }
  switch (op) {
    case Op::Function: open_function(inst); return true;
    case Op::Label:
      if (!std::exchange(is_outside_block_, true)) sink_.report(kInBlock, inst, "OpLabel must be inside a function");
      return false;
    case Op::FunctionParameter:
      if (function_ != kNone && module_.functions.back().blocks.empty()) return true;
      sink_.report(kFunctionShape, inst, "OpFunctionParameter must follow OpFunction or another parameter");
      return false;
    case Op::FunctionEnd:
      if (function_ == kNone) {
        if (!std::exchange(is_outside_block_, false))
          sink_.report(kFunctionShape, inst, "OpFunctionEnd has no matching OpFunction");
        return false;
      }
      end_function(inst);
      return true;
    default: return admit_in_block(inst, section);
  }
}

bool LayoutTracker::admit_extended(Inst inst) {
  const ExtSet set = inst.ext_set();
  if (graph_) return true;
  if (set <= ExtSet::OpenClStd) return admit_in_block(inst, Section::Plain);
  if (is_debug_info(set)) {
    const bool is_code = describes_code(set, inst.ext_op<Word>());
    if (function_ == kNone && section_ < Section::Declarations) enter(Section::Declarations, inst);
    if (is_code && function_ == kNone)
      return !sink_.report(kDebugInfoPlace, inst, "{} describes code, so it must be inside a function", inst)
                  .is_error();
    if (!is_code && section_ > Section::Declarations)
      sink_.report(kDebugInfoPlace, inst, "{} must appear among the declarations, before the first function", inst);
    if (set == ExtSet::ShaderDebugInfo) head_ = Head::Passed;
    return true;
  }
  if ((is_non_semantic(set) || set == ExtSet::Unknown) && function_ == kNone) {
    if (section_ < Section::Declarations) enter(Section::Declarations, inst);
    return true;
  }
  return admit_in_block(inst, Section::Plain);
}

bool LayoutTracker::admit_in_graph(Inst inst) {
  if (inst.op() == Op::GraphARM && function_ == kNone) {
    if (graph_)
      sink_.report(kGraphShape, inst, "a graph begins before the previous one has ended")
          .note(graph_, "the previous graph begins here");
    enter(Section::Graphs, inst);
    module_.graphs.push_back(graph_ = inst);
    return true;
  }
  if (graph_ && inst.op() == Op::GraphEndARM) {
    graph_ = {};
    return true;
  }
  if (graph_ && is_one_of(inst.op(), Op::GraphInputARM, Op::GraphSetOutputARM, Op::CompositeExtract)) return true;
  sink_.report(kGraphShape, inst, "{} cannot appear {}", inst,
               graph_               ? "in a graph"
               : function_ != kNone ? "in a function"
                                    : "outside a graph");
  return false;
}

bool LayoutTracker::report_outside_block(Inst inst) {
  if (function_ != kNone) module_.functions.back().is_well_formed = false;
  if (!std::exchange(is_outside_block_, true))
    sink_.report(kInBlock, inst, "{} must be inside {}", inst, function_ == kNone ? "a function" : "a block")
        .help("a block runs from an OpLabel to the first branch, return or other termination instruction");
  return false;
}

/// Returns whether the variable or OpPhi can still be checked.
bool LayoutTracker::report_misplaced_head(Inst inst) {
  if (inst.op() != Op::Phi)
    sink_.report(kVariablesFirst, inst, "{} must be among the first instructions of the function's first block", inst);
  else if (block_ != entry_block_)
    sink_.report(kPhisFirst, inst, "OpPhi must come before the block's other instructions");
  else
    return !sink_.report(kPhisFirst, inst, "OpPhi cannot appear in a function's first block").is_error();
  return true;
}

void LayoutTracker::open_function(Inst inst) {
  if (function_ != kNone) {
    sink_.report(kFunctionShape, inst, "a function begins before the previous one has ended")
        .note(module_.functions.back(), "this function has no OpFunctionEnd");
    module_.functions.back().is_well_formed = false;
    close_function(inst.at());
  }
  enter(Section::Functions, inst);
  const auto empty_at_end = [](const auto& table) { return Range{table.size(), table.size()}; };
  function_ = module_.functions.size();
  entry_block_ = module_.blocks.size();
  module_.functions.push_back({inst, function_, 0, empty_at_end(module_.blocks), empty_at_end(module_.calls),
                               empty_at_end(module_.uses), empty_at_end(module_.cross_block_uses)});
  usual_ = Section::None;
  is_outside_block_ = false;
}

void LayoutTracker::end_function(Inst inst) {
  if (block_is_open_) report_unterminated(inst);
  if (const Function& function = module_.functions.back();
      function.blocks.empty() && has_function_body_ && function.is_well_formed)
    sink_.report(kDeclarationsFirst, inst, "function {} has no body, so it must come before those that have one",
                 function.inst.result());
  close_function(inst.at() + 1);
}

void LayoutTracker::close_function(Word end) {
  Function& function = module_.functions.back();
  function.end = end;
  function.calls.end = module_.calls.size();
  function.uses.end = module_.uses.size();
  function.cross_block_uses.end = module_.cross_block_uses.size();
  // Parameters count as defined in the first block. If there is no block, keep them apart from the next function's.
  if (function.blocks.empty()) module_.blocks.push_back({});
  function_ = block_ = entry_block_ = kNone;
  block_is_open_ = is_outside_block_ = false;
}

void LayoutTracker::report_unterminated(Inst next) {
  const Inst label = module_.inst_at(module_.blocks.back().label);
  module_.functions.back().is_well_formed = false;
  if (module_.blocks.back().merge != 0) return;  // reported as a merge without its branch
  sink_.report(kTerminator, next, "block {} has no termination instruction before this {}", label.result(), next)
      .note(label, "the block begins here");
}

void LayoutTracker::report_lone_merge(Inst next) {
  module_.functions.back().is_well_formed = false;
  sink_.report(kMergeThenBranch, pending_merge_,
               "{} is followed by {}, but must be followed by OpBranchConditional or {}", pending_merge_, next,
               pending_merge_.op() == Op::LoopMerge ? Op::Branch : Op::Switch);
}

void LayoutTracker::finish() {
  if (function_ != kNone) {
    sink_.report(kFunctionShape, module_.functions.back(), "the module ends inside this function");
    module_.functions.back().is_well_formed = false;
    close_function(static_cast<Word>(module_.words.size()));
  }
  if (graph_) sink_.report(kGraphShape, graph_, "the module ends inside this graph");
  if (memory_model_) return;
  Inst expected = module_.first_inst();
  while (expected && section_of(expected.op()) < Section::MemoryModel) expected = expected.next();
  sink_.report(kOneMemoryModel, expected, "the module has no OpMemoryModel{}",
               expected ? "; expected one before this instruction" : "");
}

extern constexpr RuleList kLayoutRules{&kOrder,          &kOneMemoryModel, &kDeclarationsFirst, &kFunctionShape,
                                       &kInBlock,        &kTerminator,     &kGraphShape,        &kDebugInfoPlace,
                                       &kVariablesFirst, &kPhisFirst,      &kMergeThenBranch};

}  // namespace irvet::spirv
