#include "spirv/read/id_resolver.h"

#include <algorithm>
#include <array>

#include "spirv/grammar/ext_enums.h"

namespace irvet::spirv {

// Those from Label on may be defined later in the module.
enum class Expect : std::uint8_t { Value, Type, Set, ValueOrFunction, Earlier, Label, Function, PhiOperand, Anything };

namespace {

constexpr Rule kInBound{"spirv.id.bound", "A result id is greater than 0 and less than the header's bound",
                        "SPIR-V 2.3", Standing::Essential};
constexpr Rule kDefinedOnce{"spirv.id.redefined", "An id is the result of one instruction only", "SPIR-V 2.16.1",
                            Standing::Essential};
constexpr Rule kDefined{"spirv.id.undefined", "Each id that is used is defined", "SPIR-V 2.16.1", Standing::Essential};
constexpr Rule kForward{"spirv.id.forward-reference",
                        "An id is defined before its use, but for labels, functions, OpPhi and annotations",
                        "SPIR-V 2.4", Standing::Essential};
constexpr Rule kKind{"spirv.id.kind", "An id names the kind of thing that is due: a value, type, label or function",
                     "SPIR-V 2.16.1", Standing::Essential};
constexpr Rule kOwnFunction{"spirv.id.other-function", "What a function defines is used in no other function",
                            "SPIR-V 2.16.1", Standing::Essential};

constexpr const Rule* kRules[] = {&kInBound, &kDefinedOnce, &kDefined, &kForward, &kKind, &kOwnFunction};

/// What the operand words of some opcodes name; the last holds for all further ones, and a literal's is not read.
struct IdOperands {
  std::initializer_list<Op> ops;
  std::initializer_list<Expect> expected;
};

constexpr Expect kValue = Expect::Value, kType = Expect::Type, kLabel = Expect::Label, kFunction = Expect::Function,
                 kEarlier = Expect::Earlier, kAnything = Expect::Anything, kLiteral = Expect::Value;

// clang-format off
constexpr IdOperands kIdOperands[] = {
    {{}, {kValue}},  // every opcode that is not listed
    {{Op::Name, Op::MemberName, Op::Decorate, Op::DecorateId, Op::DecorateString, Op::MemberDecorate,
      Op::MemberDecorateString, Op::MemberDecorateIdEXT, Op::ExecutionMode, Op::ExecutionModeId,
      Op::TypeForwardPointer, Op::GraphEntryPointARM, Op::ConditionalCapabilityINTEL, Op::ConditionalExtensionINTEL},
     {kAnything}},
    {{Op::GroupDecorate, Op::GroupMemberDecorate}, {kEarlier, kAnything}},
    {{Op::Source, Op::Line, Op::SizeOf, Op::AsmINTEL, Op::AliasDomainDeclINTEL, Op::AliasScopeDeclINTEL,
      Op::AliasScopeListDeclINTEL}, {kEarlier}},
    {{Op::EntryPoint}, {kLiteral, kFunction, kAnything}},
    {{Op::ConditionalEntryPointINTEL}, {kAnything, kLiteral, kFunction, kAnything}},
    {{Op::TypeStruct, Op::TypeStructContinuedINTEL, Op::TypeFunction, Op::TypePointer, Op::TypeGraphARM, Op::Function},
     {kType}},
    {{Op::TypeVector, Op::TypeVectorIdEXT, Op::TypeMatrix, Op::TypeImage, Op::TypeSampledImage, Op::TypeArray,
      Op::TypeRuntimeArray, Op::TypeCooperativeMatrixKHR, Op::TypeCooperativeMatrixNV, Op::TypeTensorARM,
      Op::TypeNodePayloadArrayAMDX, Op::TypeVmeImageINTEL, Op::UntypedAccessChainKHR, Op::UntypedInBoundsAccessChainKHR,
      Op::UntypedPtrAccessChainKHR, Op::UntypedInBoundsPtrAccessChainKHR, Op::UntypedArrayLengthKHR,
      Op::UntypedImageTexelPointerEXT, Op::UntypedVariableLengthArrayINTEL, Op::CooperativeMatrixLengthKHR,
      Op::CooperativeMatrixLengthNV, Op::ConstantSizeOfEXT, Op::AbortKHR, Op::IsNodePayloadValidAMDX},
     {kType, kValue}},
    {{Op::UntypedVariableKHR}, {kLiteral, kType, kValue}},
    {{Op::ExtInst, Op::ExtInstWithForwardRefsKHR}, {Expect::Set, kValue}},
    {{Op::Branch, Op::SelectionMerge, Op::LoopMerge}, {kLabel}},
    {{Op::BranchConditional, Op::Switch}, {kValue, kLabel}},
    {{Op::Phi}, {Expect::PhiOperand}},
    {{Op::FunctionCall, Op::ConstantFunctionPointerINTEL, Op::TaskSequenceCreateALTERA, Op::GetKernelWorkGroupSize,
      Op::GetKernelPreferredWorkGroupSizeMultiple, Op::GetKernelMaxNumSubgroups}, {kFunction, kValue}},
    {{Op::GetKernelNDrangeSubGroupCount, Op::GetKernelNDrangeMaxSubGroupSize, Op::GetKernelLocalSizeForSubgroupCount,
      Op::CooperativeMatrixPerElementOpEXT}, {kValue, kFunction, kValue}},
    {{Op::CooperativeMatrixReduceEXT}, {kValue, kLiteral, kFunction}},
    {{Op::EnqueueKernel}, {kValue, kValue, kValue, kValue, kValue, kValue, kFunction, kValue}},
    {{Op::CooperativeMatrixLoadTensorNV}, {kValue, kValue, kValue, Expect::ValueOrFunction}},
};
// clang-format on

constexpr Word kRowLength = 8;

/// kIdOperands, laid out so that a look-up takes no search.
struct ExpectTable {
  std::array<std::uint8_t, kOpcodeLimit> row_of_opcode{};
  std::array<std::array<Expect, kRowLength>, std::size(kIdOperands)> rows{};

  constexpr ExpectTable() {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const auto& [ops, expected] = kIdOperands[row];
      for (const Op op : ops) row_of_opcode[static_cast<Word>(op)] = static_cast<std::uint8_t>(row);
      for (std::size_t i = 0; i < kRowLength; ++i) rows[row][i] = expected.begin()[std::min(i, expected.size() - 1)];
    }
  }
};
constexpr ExpectTable kExpectTable;

/// The older debug-info sets let a composite name its members, and a function's description name the function.
bool may_refer_forward(Inst inst, Word index) {
  const auto op = inst.ext_op<DebugInfoOp>();
  const Word first_member = inst.ext_set() == ExtSet::OpenClDebugInfo ? 9 : 8;
  return (op == DebugInfoOp::DebugFunction && index == 9) ||
         (op == DebugInfoOp::DebugTypeComposite && index >= first_member);
}

/// The cases that a table row cannot tell.
Expect refine(Expect expect, Inst inst, Word index) {
  if (is_ext_inst(inst.op()) && index >= 2) {
    const ExtSet set = inst.ext_set();
    if (inst.op() == Op::ExtInstWithForwardRefsKHR) return kAnything;
    if (is_non_semantic(set)) return kEarlier;
    if (is_debug_info(set)) return may_refer_forward(inst, index - 2) ? kAnything : kEarlier;
  }
  if (inst.op() == Op::SpecConstantOp && index > 0) {
    const Expect nested =
        kExpectTable.rows[kExpectTable.row_of_opcode[inst[0].word()]][std::min(index, kRowLength) - 1];
    if (nested == kType) return kType;
  }
  return expect;
}

std::string_view kind_name(const Definition& definition) {
  switch (definition.kind) {
    case IdKind::Value: return "a value";
    case IdKind::Type: return "a type";
    case IdKind::Label: return "a label";
    case IdKind::Function: return "a function";
    default: return describe(definition.op);
  }
}

}  // namespace

bool IdResolver::check_uses(Inst inst, Word function, Word block) {
  const auto& row = kExpectTable.rows[kExpectTable.row_of_opcode[static_cast<Word>(inst.op())]];
  const Word end = inst.at() + inst.word_count();
  const Word first = end - inst.size();
  bool sound = true;
  if (const Operand type = inst.result_type(); type.exists()) {
    const Definition& definition = type.definition();
    if (definition.kind != IdKind::Type || definition.at == 0 || definition.is_tracked) [[unlikely]]
      sound = check_unusual_use(inst, type, kType, function, block);
  }
  for (Word at = first; at < end; ++at) {
    const Operand use = module_.operand_at(at);
    if (!is_id_use(use.kind())) continue;
    const Definition& definition = use.definition();
    const Expect expect = row[std::min(at - first, kRowLength - 1)];
    const bool is_near = !definition.is_local || (definition.home == block && block != kNone);
    if (expect == kValue && definition.kind == IdKind::Value && is_near && !definition.is_tracked &&
        inst.op() != Op::SpecConstantOp)
      continue;
    sound &= check_unusual_use(inst, use, refine(expect, inst, at - first), function, block);
  }
  return sound;
}

bool IdResolver::check_unusual_use(Inst inst, Operand use, Expect expect, Word function, Word block) {
  const Definition& definition = use.definition();
  if (definition.at == 0) {
    const bool is_forward_pointer = definition.kind == IdKind::Type && declares_type(inst.op());
    const bool is_allowed = expect >= kLabel || expect == Expect::ValueOrFunction || is_forward_pointer;
    forward_uses_.push_back({use.at(), inst.at(), function, expect, is_allowed});
    return is_allowed;
  }
  if (!check_kind(use, expect) || !check_scope(use, function)) return false;
  if (definition.is_tracked) module_.uses.push_back({use.at(), inst.at(), function});
  const bool needs_dominance = definition.kind == IdKind::Value && definition.is_local && block != kNone &&
                               definition.home != block && definition.home != kNone &&
                               definition.home != module_.functions[function].blocks.begin;
  if (needs_dominance && expect != Expect::PhiOperand) module_.cross_block_uses.push_back({use.at(), block});
  return true;
}

bool IdResolver::check_kind(Operand use, Expect expect) {
  const Definition& definition = use.definition();
  const IdKind kind = definition.kind;
  if (kind == IdKind::Poison) return false;
  const auto demand = [&](bool holds, std::string_view due) {
    if (!holds)
      sink_.report(kKind, use, "{} must be {}, but {} is {}", use.role(), due, use, kind_name(definition))
          .note(use.def(), "{} is defined here", use);
    return holds;
  };
  switch (expect) {
    case Expect::Value: return demand(kind == IdKind::Value || definition.op == Op::AliasScopeListDeclINTEL, "a value");
    case Expect::Type: return demand(kind == IdKind::Type, "a type");
    case Expect::Set: return demand(definition.op == Op::ExtInstImport, "an imported instruction set");
    case Expect::Label: return demand(kind == IdKind::Label, "a label");
    case Expect::Function: return demand(kind == IdKind::Function, "a function");
    case Expect::ValueOrFunction:
      return demand(is_one_of(kind, IdKind::Value, IdKind::Function), "a value or function");
    case Expect::PhiOperand: return demand(is_one_of(kind, IdKind::Value, IdKind::Label), "a value or a label");
    default: return true;
  }
}

bool IdResolver::check_scope(Operand use, Word function) {
  const Definition& definition = use.definition();
  if (!definition.is_local || function == kNone) return true;
  const Function& user = module_.functions[function];
  if (definition.at > user.inst.at() && (user.end == 0 || definition.at < user.end)) return true;
  const Function* owner = module_.function_at(definition.at);
  sink_.report(kOwnFunction, use, "{} belongs to another function than {}", use, user.inst.result())
      .note(use.def(), "it is defined here")
      .note(owner ? owner->inst : Inst(), "in this function")
      .note(user, "and used in this one");
  return false;
}

bool IdResolver::check_result(Operand result) {
  if (result.id() == 0 || result.id() >= module_.bound) [[unlikely]] {
    sink_.report(kInBound, result, "result id {} is not between 1 and the header's bound of {}, less one", result.id(),
                 module_.bound);
    return result.id() != 0 && result.definition().at == 0;
  }
  if (result.definition().at == 0) return true;
  sink_.report(kDefinedOnce, result, "{} is defined a second time", result).note(result.def(), "the first definition");
  module_.ids.edit(result.id()).kind = IdKind::Poison;  // later uses could mean either
  return false;
}

bool IdResolver::settle(const ForwardUse& forward) {
  const Operand use = module_.operand_at(forward.at);
  const Definition& definition = use.definition();
  // A definition that uses itself, directly or not, is poisoned by the very use that is still to be reported.
  if (definition.kind == IdKind::Poison && (definition.at == 0 || forward.is_allowed)) return false;
  if (definition.at == 0) {
    sink_.report(kDefined, use, "{} is not defined", use);
    if (use.id() != 0) module_.ids.edit(use.id()).kind = IdKind::Poison;
    return false;
  }
  if (!forward.is_allowed || (forward.expect == Expect::ValueOrFunction && definition.kind != IdKind::Function)) {
    sink_.report(kForward, use, "{} is used before its definition", use).note(use.def(), "it is defined here");
    return false;
  }
  if (!check_kind(use, forward.expect) || !check_scope(use, forward.function)) return false;
  if (definition.is_tracked) module_.uses.push_back({forward.at, forward.inst_at, forward.function});
  return true;
}

void IdResolver::finish() {
  // An undefined id is reported once, and better at a use in code than at its name or decoration.
  for (const bool is_allowed : {false, true})
    for (const ForwardUse& forward : forward_uses_)
      if (forward.is_allowed == is_allowed && !settle(forward))
        module_.kinds[forward.inst_at] = OperandKind::FaultyOpcode;
  for (auto i = static_cast<Word>(module_.uses.size()); i-- > 0;) {
    Use& use = module_.uses[i];
    use.next = std::exchange(module_.ids.edit(module_.words[use.at]).first_use, i);
  }
}

RuleList id_rules() { return kRules; }

}  // namespace irvet::spirv
