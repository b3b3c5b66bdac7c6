#include "spirv/read/id_resolver.h"

#include <algorithm>
#include <array>

#include "spirv/grammar/ext_enums.h"

namespace irvet::spirv {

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
    {{Op::ExtInst}, {Expect::Set, kValue}},
    {{Op::ExtInstWithForwardRefsKHR}, {Expect::Set, kAnything}},
    {{Op::SpecConstantOp}, {kLiteral, kValue}},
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
using ExpectRow = std::array<Expect, kRowLength>;

constexpr ExpectRow row_of(std::initializer_list<Expect> expected) {
  ExpectRow row{};
  for (std::size_t i = 0; i < kRowLength; ++i) row[i] = expected.begin()[std::min(i, expected.size() - 1)];
  return row;
}

/// kIdOperands, laid out so that a look-up takes no search.
struct ExpectTable {
  std::array<std::uint8_t, kOpcodeLimit> row_of_opcode{};
  std::array<ExpectRow, std::size(kIdOperands)> rows{};

  constexpr ExpectTable() {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const auto& [ops, expected] = kIdOperands[row];
      for (const Op op : ops) row_of_opcode[static_cast<Word>(op)] = static_cast<std::uint8_t>(row);
      rows[row] = row_of(expected);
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

/// The table's row, or another where an operand says what the instruction is.
const ExpectRow& expected_of(Inst inst, Word row) {
  static constexpr ExpectRow kNonSemantic = row_of({Expect::Set, kEarlier});
  static constexpr ExpectRow kDebugInfo = row_of({Expect::Set, Expect::DebugOperand});
  static constexpr ExpectRow kOperationOnType = row_of({kLiteral, kType, kValue});
  if (inst.op() == Op::ExtInst && inst.ext_set() > ExtSet::OpenClStd) {
    if (is_non_semantic(inst.ext_set())) return kNonSemantic;
    if (is_debug_info(inst.ext_set())) return kDebugInfo;
  }
  if (inst.op() == Op::SpecConstantOp && inst[0].word() < kOpcodeLimit &&
      kExpectTable.rows[kExpectTable.row_of_opcode[inst[0].word()]][0] == kType)
    return kOperationOnType;
  return kExpectTable.rows[row];
}

constexpr Word kinds(std::initializer_list<IdKind> list) {
  Word bits = 0;
  for (const IdKind kind : list) bits |= Word{1} << static_cast<Word>(kind);
  return bits;
}

constexpr Word kAnyKind = kinds({IdKind::Value, IdKind::Type, IdKind::Label, IdKind::Function, IdKind::Other});

/// By Expect.
constexpr struct {
  Word kinds;
  std::string_view name;
  Op or_opcode = Op::Nop;
} kDue[] = {
    {kinds({IdKind::Value}), "a value", Op::AliasScopeListDeclINTEL},
    {kinds({IdKind::Type}), "a type"},
    {0, "an imported instruction set", Op::ExtInstImport},
    {kAnyKind},
    {kAnyKind},
    {kinds({IdKind::Label}), "a label"},
    {kinds({IdKind::Function}), "a function"},
    {kinds({IdKind::Value, IdKind::Function}), "a value or function"},
    {kinds({IdKind::Value, IdKind::Label}), "a value or a label"},
    {kAnyKind},
};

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

inline bool IdResolver::check_defined_use(Operand use, Expect expect, Word inst_at, Word function) {
  const Definition& definition = use.definition();
  const auto& due = kDue[static_cast<Word>(expect)];
  if ((due.kinds >> static_cast<Word>(definition.kind) & 1) == 0 &&
      (definition.kind != IdKind::Other || definition.op != due.or_opcode))
    return refuse_kind(use, expect);
  if (definition.is_local && function != kNone) {
    const Function& user = module_.functions[function];
    if (definition.at < user.inst.at() || (user.end != 0 && definition.at >= user.end))
      return refuse_scope(use, function);
  }
  if (definition.is_tracked) module_.uses.push_back({use.at(), inst_at, function});
  return true;
}

/// What most operands are: a global, or a value of this block or of the function's first, which dominates all.
inline bool IdResolver::check_value_use(Inst inst, Word at) {
  const Definition& definition = module_.ids[module_.words[at]];
  const Word home = definition.home;
  if (definition.kind != IdKind::Value || (home != layout_.block() && home != kNone && home != layout_.entry_block()))
    return check_any_use(inst, at, kValue);
  if (definition.is_tracked) module_.uses.push_back({at, inst.at(), layout_.function()});
  return true;
}

bool IdResolver::check_uses(Inst inst) {
  const Word head = head_words(inst.op());
  const Word first = inst.at() + head;
  const Word end = inst.at() + inst.word_count();
  const OperandKind* kind_at = module_.kinds.data();
  const auto is_id = [&](Word at) {
    return kind_at[at] >= OperandKind::IdMemorySemantics && kind_at[at] <= OperandKind::IdRef;
  };
  bool sound = true;
  if (head == 3) {
    const Definition& type = module_.ids[module_.words[inst.at() + 1]];
    if (type.kind != IdKind::Type || type.at == 0 || type.is_tracked) [[unlikely]]
      sound = check_any_use(inst, inst.at() + 1, kType);
  }
  const Word row = kExpectTable.row_of_opcode[static_cast<Word>(inst.op())];
  if (row == 0) {
    for (Word at = first; at < end; ++at)
      if (is_id(at) && !check_value_use(inst, at)) sound = false;
    return sound;
  }
  const ExpectRow& expected = expected_of(inst, row);
  for (Word at = first; at < end; ++at)
    if (is_id(at) && !check_any_use(inst, at, expected[std::min(at - first, kRowLength - 1)])) sound = false;
  return sound;
}

bool IdResolver::check_any_use(Inst inst, Word at, Expect expect) {
  const Operand use = module_.operand_at(at);
  const Definition& definition = use.definition();
  if (definition.at == 0) {
    const bool is_allowed =
        expect >= kLabel || (definition.kind == IdKind::Type && declares_type(inst.op())) ||
        (expect == Expect::DebugOperand && may_refer_forward(inst, at - inst.ext_operands()[0].at()));
    forward_uses_.push_back({at, inst.at(), layout_.function(), expect, is_allowed});
    has_wrong_forward_use_ |= !is_allowed;
    return is_allowed;
  }
  if (!check_defined_use(use, expect, inst.at(), layout_.function())) return false;
  const Word home = definition.home;
  const bool is_near = home == layout_.block() || home == layout_.entry_block() || home == kNone;
  if (definition.kind == IdKind::Value && !is_near && layout_.block() != kNone && expect != Expect::PhiOperand)
    module_.cross_block_uses.push_back({at, layout_.block()});
  return true;
}

bool IdResolver::refuse_kind(Operand use, Expect expect) {
  if (use.definition().kind != IdKind::Poison)
    sink_
        .report(kKind, use, "{} must be {}, but {} is {}", use.role(), kDue[static_cast<Word>(expect)].name, use,
                kind_name(use.definition()))
        .note(use.def(), "{} is defined here", use);
  return false;
}

bool IdResolver::refuse_scope(Operand use, Word function) {
  const Definition& definition = use.definition();
  const Function& user = module_.functions[function];
  const Function* owner = module_.function_at(definition.at);
  sink_.report(kOwnFunction, use, "{} belongs to another function than {}", use, user.inst.result())
      .note(use.def(), "it is defined here")
      .note(owner ? owner->inst : Inst(), "in this function")
      .note(user, "and used in this one");
  return false;
}

bool IdResolver::refuse_result(Operand result) {
  if (result.id() == 0 || result.id() >= module_.bound) {
    sink_.report(kInBound, result, "result id {} is not between 1 and the header's bound of {}, less one", result.id(),
                 module_.bound);
    return result.id() != 0 && result.definition().at == 0;
  }

  sink_.report(kDefinedOnce, result, "{} is defined a second time", result).note(result.def(), "the first definition");
  module_.ids.edit(result.id()).kind = IdKind::Poison;  // later uses could mean either
  return false;
}

inline bool IdResolver::settle(const ForwardUse& forward) {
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
  return check_defined_use(use, forward.expect, forward.inst_at, forward.function);
}

void IdResolver::finish() {
  // An undefined id is reported once, and better at a use in code than at its name or decoration.
  if (has_wrong_forward_use_)
    std::stable_partition(forward_uses_.begin(), forward_uses_.end(),
                          [](const ForwardUse& use) { return !use.is_allowed; });
  for (const ForwardUse& forward : forward_uses_)
    if (!settle(forward)) module_.kinds[forward.inst_at] = OperandKind::FaultyOpcode;
  for (auto i = static_cast<Word>(module_.uses.size()); i-- > 0;) {
    Use& use = module_.uses[i];
    use.next = std::exchange(module_.ids.edit(module_.words[use.at]).first_use, i);
  }
}

bool uses_only_values(Op op) { return kExpectTable.row_of_opcode[static_cast<Word>(op)] == 0; }

RuleList id_rules() { return kRules; }

}  // namespace irvet::spirv
