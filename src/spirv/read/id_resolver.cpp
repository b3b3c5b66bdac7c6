#include "spirv/read/id_resolver.h"

#include <algorithm>
#include <array>

#include "spirv/grammar/ext_enums.h"

namespace irvet::spirv {

namespace {

constexpr Rule kInBound{"spirv.id.bound", "A result id must be greater than 0 and less than the header's bound",
                        "SPIR-V 2.3", RuleTier::Essential};
constexpr Rule kDefinedOnce{"spirv.id.redefined", "An id must be defined by only one instruction", "SPIR-V 2.16.1",
                            RuleTier::Essential};
constexpr Rule kDefined{"spirv.id.undefined", "Every id that is used must be defined", "SPIR-V 2.16.1",
                        RuleTier::Essential};
constexpr Rule kForward{"spirv.id.forward-reference",
                        "An id must be defined before its use, except for labels, functions, OpPhi and annotations",
                        "SPIR-V 2.4", RuleTier::Essential};
constexpr Rule kKind{"spirv.id.kind",
                     "Each id operand must refer to the expected kind: a value, type, label or function",
                     "SPIR-V 2.16.1", RuleTier::Essential};
constexpr Rule kOwnFunction{"spirv.id.other-function",
                            "An id that is defined in one function must not be used in another", "SPIR-V 2.16.1",
                            RuleTier::Essential};

/// What each operand of some opcodes must refer to.
struct IdOperands {
  std::initializer_list<Op> ops;
  std::initializer_list<Expect> expected;
};

constexpr Expect kValue = Expect::Value, kType = Expect::Type, kLabel = Expect::Label, kFunction = Expect::Function,
                 kEarlier = Expect::Earlier, kAnything = Expect::Anything, kLiteral = Expect::Value;

// clang-format off
constexpr IdOperands kIdOperands[] = {
    {{}, {kValue}},  // every opcode that is not listed
    {{Op::Name, Op::Decorate}, {Expect::Target, kAnything}},
    {{Op::MemberName, Op::DecorateId, Op::DecorateString, Op::MemberDecorate,
      Op::MemberDecorateString, Op::MemberDecorateIdEXT, Op::ExecutionMode, Op::ExecutionModeId,
      Op::TypeForwardPointer, Op::GraphEntryPointARM, Op::ConditionalCapabilityINTEL, Op::ConditionalExtensionINTEL},
     {kAnything}},
    {{Op::GroupDecorate, Op::GroupMemberDecorate}, {kEarlier, kAnything}},
    {{Op::Source, Op::Line, Op::SizeOf, Op::AsmINTEL, Op::AliasDomainDeclINTEL, Op::AliasScopeDeclINTEL,
      Op::AliasScopeListDeclINTEL}, {kEarlier}},
    {{Op::EntryPoint}, {kLiteral, kFunction, kAnything}},
    {{Op::ConditionalEntryPointINTEL}, {kAnything, kLiteral, kFunction, kAnything}},
    {{Op::TypeStruct, Op::TypeStructContinuedINTEL, Op::TypeFunction, Op::TypePointer, Op::TypeGraphARM}, {kType}},
    {{Op::Function}, {Expect::FunctionType}},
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

constexpr ExpectRow row_of(std::initializer_list<Expect> expected) {
  ExpectRow row{};
  for (std::size_t i = 0; i < row.size(); ++i) row[i] = expected.begin()[std::min(i, expected.size() - 1)];
  return row;
}

/// By opcode: its row of kIdOperands.
constexpr auto kIdRows = [] {
  std::array<std::uint8_t, kOpcodeLimit> rows{};
  for (std::size_t row = 0; row < std::size(kIdOperands); ++row)
    for (const Op op : kIdOperands[row].ops) rows[static_cast<Word>(op)] = static_cast<std::uint8_t>(row);
  return rows;
}();

/// The older debug-info sets let a composite name its members, and a function's description name the function.
bool may_refer_forward(Inst inst, Word index) {
  const auto op = inst.ext_op<DebugInfoOp>();
  const Word first_member = inst.ext_set() == ExtSet::OpenClDebugInfo ? 9 : 8;
  return (op == DebugInfoOp::DebugFunction && index == 9) ||
         (op == DebugInfoOp::DebugTypeComposite && index >= first_member);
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
} kExpectedKinds[] = {
    {kinds({IdKind::Value}), "a value", Op::AliasScopeListDeclINTEL},
    {kinds({IdKind::Type}), "a type"},
    {kinds({IdKind::Type}), "a type"},
    {0, "an imported instruction set", Op::ExtInstImport},
    {kAnyKind},
    {kAnyKind},
    {kinds({IdKind::Label}), "a label"},
    {kinds({IdKind::Function}), "a function"},
    {kinds({IdKind::Value, IdKind::Function}), "a value or function"},
    {kinds({IdKind::Value, IdKind::Label}), "a value or a label"},
    {kAnyKind},
    {kAnyKind},
};

bool is_expected(const Definition& definition, Expect expect) {
  return (kExpectedKinds[static_cast<Word>(expect)].kinds >> static_cast<Word>(definition.kind) & 1) != 0;
}

bool is_recorded(const Definition& definition, Expect expect) {
  return definition.is_tracked && !is_one_of(expect, Expect::FunctionType, Expect::Target);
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

bool IdResolver::check_defined_use(Operand use, Expect expect, Word inst_at, Word function) {
  const Definition& definition = use.definition();
  if (!is_expected(definition, expect) &&
      (definition.kind != IdKind::Other || definition.op != kExpectedKinds[static_cast<Word>(expect)].or_opcode))
    return report_wrong_kind(use, expect);
  if (definition.is_local && function != kNone) {
    const Function& user = module_.functions[function];
    if (definition.at < user.inst.at() || (user.end != 0 && definition.at >= user.end))
      return report_other_function(use, function);
  }
  if (is_recorded(definition, expect)) module_.uses.push_back({use.at(), inst_at, function});
  return true;
}

IRVET_NOINLINE bool IdResolver::check_any_use(Inst inst, Word at, Expect expect) {
  const Operand use = module_.operand_at(at);
  const Definition& definition = use.definition();
  if (definition.at == 0) {
    const bool is_allowed =
        expect >= kLabel || (definition.kind == IdKind::Type && declares_type(inst.op())) ||
        (expect == Expect::DebugOperand && may_refer_forward(inst, at - inst.ext_operands()[0].at()));
    forward_uses_.push_back({at, static_cast<std::uint16_t>(at - inst.at()), expect, is_allowed});
    has_wrong_forward_use_ |= !is_allowed;
    return is_allowed;
  }
  if (!check_defined_use(use, expect, inst.at(), layout_.function())) return false;
  if (definition.kind == IdKind::Value && layout_.is_far(definition) && layout_.block() != kNone &&
      expect != Expect::PhiOperand)
    module_.cross_block_uses.push_back({at, layout_.block()});
  return true;
}

bool IdResolver::report_wrong_kind(Operand use, Expect expect) {
  if (use.definition().kind != IdKind::Poison)
    sink_
        .report(kKind, use, "{} must be {}, but {} is {}", use.role(), kExpectedKinds[static_cast<Word>(expect)].name,
                use, kind_name(use.definition()))
        .note(use.def(), "{} is defined here", use);
  return false;
}

bool IdResolver::report_other_function(Operand use, Word function) {
  const Definition& definition = use.definition();
  const Function& user = module_.functions[function];
  const Function* owner = module_.function_at(definition.at);
  sink_.report(kOwnFunction, use, "{} is used in function {}, but defined in another function", use, user.inst.result())
      .note(use.def(), "it is defined here")
      .note(owner ? owner->inst : Inst(), "in this function")
      .note(user, "it is used in this function");
  return false;
}

bool IdResolver::check_any_result(Operand result) {
  if (result.id() == 0 || result.id() >= module_.bound) {
    sink_.report(kInBound, result, "result id {} must be greater than 0 and less than the header's bound of {}",
                 result.id(), module_.bound);
    return result.id() != 0 && result.definition().at == 0;
  }
  if (result.definition().at == 0) return true;
  sink_.report(kDefinedOnce, result, "{} is defined more than once", result)
      .note(result.def(), "the first definition is here");
  // Later uses could mean either definition. A label stays poison, which leaves the control flow of its function
  // unknown.
  const IdKind kind = std::exchange(module_.ids.edit(result.id()).kind, IdKind::Poison);
  if (!is_one_of(kind, IdKind::Poison, IdKind::Label)) redefined_.push_back({result.id(), kind});
  return false;
}

IRVET_NOINLINE bool IdResolver::resolve(const ForwardUse& forward, Word function) {
  const Operand use = module_.operand_at(forward.at);
  const Definition& definition = use.definition();
  if (definition.at == 0 || !forward.is_allowed ||
      (forward.expect == Expect::ValueOrFunction && definition.kind != IdKind::Function))
    return report_forward_use(forward);
  return check_defined_use(use, forward.expect, forward.at - forward.words_before, function);
}

bool IdResolver::report_forward_use(const ForwardUse& forward) {
  const Operand use = module_.operand_at(forward.at);
  const Definition& definition = use.definition();
  // A definition that uses itself, directly or not, is poisoned by the very use that is still to be reported.
  if (definition.kind == IdKind::Poison && (definition.at == 0 || forward.is_allowed)) return false;
  if (definition.at != 0) {
    sink_.report(kForward, use, "{} is used before its definition", use).note(use.def(), "it is defined here");
  } else {
    sink_.report(kDefined, use, "{} is not defined", use);
    if (use.id() != 0) module_.ids.edit(use.id()).kind = IdKind::Poison;
  }
  return false;
}

void IdResolver::finish() {
  // An undefined id is reported once, preferably at a use in code rather than at its name or decoration.
  if (has_wrong_forward_use_)
    std::stable_partition(forward_uses_.begin(), forward_uses_.end(),
                          [](const ForwardUse& use) { return !use.is_allowed; });
  const Word code_at = module_.functions.empty() ? kNone : module_.functions.front().inst.at();
  Range code;  // the function of the last use, or what comes before the first function
  Word function = kNone;
  for (const ForwardUse& forward : forward_uses_) {
    const Definition& definition = module_.ids.peek(module_.words[forward.at]);
    if (forward.expect == Expect::Target && forward.at < code_at && definition.at != 0 &&
        definition.kind != IdKind::Poison)
      continue;
    if (forward.at - code.begin >= code.size()) [[unlikely]] {
      const Function* user = module_.function_at(forward.at);
      code = user ? Range{user->inst.at(), user->end} : Range{0, code_at};
      function = user ? user->index : kNone;
    }
    const bool is_trivially_valid =
        is_expected(definition, forward.expect) && definition.at != 0 && forward.is_allowed && !definition.is_tracked &&
        forward.expect != Expect::ValueOrFunction &&
        (function == kNone || definition.at - code.begin < code.size() || !definition.is_local);
    if (!is_trivially_valid && !resolve(forward, function)) module_.mark_faulty(forward.at - forward.words_before);
  }
  release_if_large(forward_uses_);
  // The instructions that are still valid refer to the first definition.
  for (const auto& [id, kind] : redefined_) module_.ids.edit(id).kind = kind;
  for (auto i = module_.uses.size(); i-- > 0;) {
    Use& use = module_.uses[i];
    use.next = std::exchange(module_.edit_links(module_.words[use.at]).first_use, i);
  }
}

ExpectRow expected_by(Op op) { return row_of(kIdOperands[kIdRows[static_cast<Word>(op)]].expected); }

const ExpectRow& expected_by(Inst inst, const ExpectRow& usual) {
  static constexpr ExpectRow kNonSemantic = row_of({Expect::Set, kEarlier});
  static constexpr ExpectRow kDebugInfo = row_of({Expect::Set, Expect::DebugOperand});
  static constexpr ExpectRow kOperationOnType = row_of({kLiteral, kType, kValue});
  if (inst.op() == Op::SpecConstantOp)
    return inst[0].word() < kOpcodeLimit && expected_by(inst[0].as<Op>())[0] == kType ? kOperationOnType : usual;
  return is_non_semantic(inst.ext_set()) ? kNonSemantic : is_debug_info(inst.ext_set()) ? kDebugInfo : usual;
}

extern constexpr RuleList kIdRules{&kInBound, &kDefinedOnce, &kDefined, &kForward, &kKind, &kOwnFunction};

}  // namespace irvet::spirv
