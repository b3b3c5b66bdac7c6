// Access chains, and the length of a runtime array.
#include "spirv/check/topic.h"
#include "spirv/module/declarations.h"
#include "spirv/rules/memory/pointers.h"
#include "spirv/rules/memory/variable.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr std::string_view kBaseVuids[] = {"VUID-StandaloneSpirv-Base-07650", "VUID-StandaloneSpirv-Base-07651",
                                           "VUID-StandaloneSpirv-Base-07652"};

constexpr Rule kChainResultType{
    "spirv.chain.result-type",
    "The result of an access chain must point to the type that its indexes select, in the storage class of its "
    "base",
    "SPIR-V OpAccessChain"};
constexpr Rule kChainOperandType{"spirv.chain.operand-type",
                                 "The base of an access chain must be a pointer, and its indexes must be integers",
                                 "SPIR-V OpAccessChain"};
constexpr Rule kDepth{"spirv.chain.depth", "Each index of an access chain must index into a composite",
                      "SPIR-V OpAccessChain"};
constexpr Rule kMember{"spirv.chain.member",
                       "An index into a struct must be a constant that selects one of its members",
                       "SPIR-V OpAccessChain"};
constexpr Rule kNegative{"spirv.chain.negative-index", "A constant index of a logical pointer must not be negative",
                         "SPIR-V 2.16.1"};
constexpr Rule kIndexLimit{"spirv.limit.chain-indexes",
                           "An access chain must have at most 255 indexes, or --max-access-chain-indexes",
                           "SPIR-V 2.17"};
constexpr Rule kChainBlockArray{
    "spirv.chain.block-array",
    "An array of blocks must be indexed as its own type, and a pointer must not be offset from one block to "
    "another",
    "SPIR-V OpPtrAccessChain; SPV_KHR_untyped_pointers"};
constexpr Rule kChainStride{"spirv.chain.stride",
                            "A pointer that is offset within explicitly laid out memory must have an ArrayStride",
                            "SPIR-V OpPtrAccessChain"};
constexpr Rule kElementStride{"spirv.chain.element-stride",
                              "The ArrayStride of a pointer to an array element must match that of the array",
                              "SPIR-V OpAccessChain", RuleTier::SpecOnly};
constexpr Rule kBaseStorage{
    "spirv.chain.base-storage",
    "A pointer may be offset only in PhysicalStorageBuffer, or in a storage class that has variable pointers",
    "Vulkan, Standalone SPIR-V Validation",
    RuleTier::Reference,
    {},
    [] { return std::vector<std::string>(std::begin(kBaseVuids), std::end(kBaseVuids)); }};
constexpr Rule kRaw{
    "spirv.chain.raw",
    "A raw access chain must point to a scalar or vector in a buffer, with a constant stride and at most one "
    "applicable robustness mode",
    "SPV_NV_raw_access_chains"};
constexpr Rule kRawBase{"spirv.chain.raw-base", "A raw access chain must have the storage class of its base",
                        "SPV_NV_raw_access_chains", RuleTier::SpecOnly};
constexpr Rule kLength{
    "spirv.array-length.operands",
    "OpArrayLength must return an unsigned integer, and name the runtime array at the end of a struct",
    "SPIR-V OpArrayLength"};
constexpr Rule kUniformLength{"spirv.array-length.uniform", "OpArrayLength must not be used on a uniform buffer",
                              "Vulkan, Standalone SPIR-V Validation", RuleTier::Reference,
                              "VUID-StandaloneSpirv-OpArrayLength-11805"};

IRVET_COLD IRVET_NOINLINE void report_bad_index(Checker& checker, Operand index, const Type& type) {
  if (!type.is(TypeKind::Struct))
    checker.report(kDepth, index, "too many indexes: {} indexes into {}, which is not a composite", index, type);
  else if (!index.constant())
    checker.report(kMember, index, "index {} selects a member of {}, so it must be an OpConstant", index, type);
  else
    checker
        .report(kMember, index, "index {} is {}, but {} has {}", index, *index.signed_constant(), type,
                Counted{type.count, "member"})
        .note(type, "the struct is declared here");
}

IRVET_COLD IRVET_NOINLINE void check_negative_index(Checker& checker, Inst chain, Operand index) {
  if (is_logical_pointer(checker.module, chain.type()) && !relaxes_pointers(checker))
    checker.report(kNegative, index, "index {} is {}, but must not be negative", index, *index.signed_constant());
}

/// The type that the indexes select; none after an error.
const Type& walk_indexes(Checker& checker, Inst inst, const Type& base_type, Operands indexes) {
  const Type* type = &base_type;
  for (const Operand index : indexes) {
    const Type& index_type = index.type();
    const Type& selected = indexed_type(*type, index);
    if (!ints.matches(index_type) && !report_mismatch(checker, kChainOperandType, inst, index, ints)) return kNoType;
    if (!selected) {
      report_bad_index(checker, index, *type);
      return kNoType;
    }
    if (index_type.is_signed() && index.is_constant() &&
        index.constant().value_or(0) >> ((index_type.width - 1) % 64) != 0)
      check_negative_index(checker, inst, index);
    type = &selected;
  }
  return *type;
}

/// An array of blocks represents several descriptors, so it cannot be reinterpreted to or from another type.
IRVET_NOINLINE void check_block_array(Checker& checker, Chain chain) {
  checker.look_beyond_form();
  const Inst base = chain.base().def();
  const Type& given = chain.base_type();
  const Type& actual = is_variable(base.op()) ? Variable(base).type : base.type().element();
  if (given == actual || (!is_block_array(given) && !is_block_array(actual))) return;
  if (!actual) return;
  checker
      .report(kChainBlockArray, chain.inst[0],
              "{} is indexed as {}, but an array of blocks must be indexed as its own type", chain.base(), given)
      .note(base, "{} is defined here", chain.base());
}

IRVET_NOINLINE void check_element(Checker& checker, Chain chain) {
  const Operand element = chain.element();
  if (!expect(checker, kChainOperandType, chain.inst, element, ints)) return;
  if (element.constant().value_or(0) != 0 && is_any_block(chain.base_type()))
    checker.report(kChainBlockArray, element, "the element is {}, but must be 0 for a pointer to a block",
                   *element.signed_constant());
  if (!is_one_of(chain.inst.op(), Op::PtrAccessChain, Op::UntypedPtrAccessChainKHR)) return;

  using enum StorageClass;
  const Type& base = chain.base().type();
  const bool is_laid_out = is_one_of(base.storage, Uniform, StorageBuffer, PhysicalStorageBuffer, PushConstant) ||
                           (base.storage == Workgroup && checker.has(Capability::WorkgroupMemoryExplicitLayoutKHR));
  if (is_laid_out && checker.has(Capability::Shader) && !is_decorated(base, Decoration::ArrayStride) &&
      !is_decorated(base, Decoration::ArrayStrideIdEXT))
    checker.report(kChainStride, chain.inst, "{} offsets {}, whose type has no ArrayStride", chain.inst, chain.base())
        .note(base, "decorate this type");
  if (checker.vulkan() && base.storage != PhysicalStorageBuffer &&
      !allows_variable_pointers(checker.module, base.storage))
    help_variable_pointers(checker.report({kBaseStorage, kBaseVuids[base.storage == Workgroup       ? 1
                                                                    : base.storage == StorageBuffer ? 2
                                                                                                    : 0]},
                                          chain.inst, "{} cannot offset a pointer into {}", chain.inst, base.storage),
                           base.storage);
}

IRVET_NOINLINE void check_element_stride(Checker& checker, Chain chain) {
  const Decorated* own = checker.module.decorations(chain.inst.type().id()).find(Decoration::ArrayStride);
  const Type* parent = &kNoType;
  const Type* type = &chain.base_type();
  for (const Operand index : chain.indexes()) parent = std::exchange(type, &indexed_type(*type, index));
  if (!own || !parent->is_any_array()) return;
  const Decorated* expected = checker.module.decorations(parent->id()).find(Decoration::ArrayStride);
  if (!expected || expected->value() != own->value())
    checker
        .report(kElementStride, chain.inst.result_type(),
                "the result's type has stride {}, but the array that it points into has {}", own->value(),
                expected ? std::to_string(expected->value()) : "none")
        .note(*own, "the pointer's stride is given here")
        .note(*parent, "the array is declared here");
}

IRVET_COLD IRVET_NOINLINE void report_result_kind(Checker& checker, Inst inst, Op expected) {
  checker.report(kChainResultType, inst.result_type(), "the type of {} must be an {}, not {}", inst, expected,
                 inst.type());
}

IRVET_COLD IRVET_NOINLINE void report_base(Checker& checker, Chain chain) {
  checker.report(kChainOperandType, chain.base(), "the base of {} must be a {}pointer, but {} is {}", chain.inst,
                 chain.is_untyped() ? "" : "typed ", chain.base(), chain.base().type());
}

IRVET_COLD IRVET_NOINLINE Finding report_storage(Checker& checker, Chain chain) {
  return checker.report(kChainResultType, chain.inst.result_type(),
                        "the result points into {}, but the base {} points into {}", chain.inst.type().storage,
                        chain.base(), chain.base().type().storage);
}

IRVET_COLD IRVET_NOINLINE void report_index_count(Checker& checker, Chain chain) {
  checker
      .report(kIndexLimit, chain.inst, "{} has {} indexes, over the limit of {}", chain.inst, chain.indexes().size(),
              checker.options().limits.max_access_chain_indexes)
      .help("raise --max-access-chain-indexes");
}

IRVET_COLD IRVET_NOINLINE void report_selected(Checker& checker, Inst inst, const Type& selected) {
  checker
      .report(kChainResultType, inst.result_type(), "the result points to {}, but the indexes select {}",
              inst.type().element(), selected)
      .note(selected, "the selected type is declared here");
}

/// Compiled for each form of chain, so that the usual one does not test for the others.
template <bool kIsUntyped, bool kHasElement>
IRVET_FLATTEN void check_chain(Checker& checker, Inst inst) {
  const Chain chain(inst);
  const Definition& result_type = checker.module.operand_at(inst.at() + 1).definition();
  const Type& result = *result_type.type;
  const Type& base = inst.required(kIsUntyped).type();
  const Type& base_type = kIsUntyped ? inst[0].as_type() : base.element();
  const Operands indexes = inst.operands(1 + kIsUntyped + kHasElement);
  if (const Op expected = kIsUntyped ? Op::TypeUntypedPointerKHR : Op::TypePointer; result.op() != expected)
    return report_result_kind(checker, inst, expected);
  if (kIsUntyped && base_type.is_pointer()) {
    checker.report(kChainOperandType, inst[0], "the base type is {}, but cannot be a pointer", base_type);
    return;
  }
  if (kIsUntyped ? !base.is_pointer() : !base.is(TypeKind::Pointer)) return report_base(checker, chain);
  if (result.storage != base.storage && report_storage(checker, chain).is_error()) return;
  if (indexes.size() > checker.options().limits.max_access_chain_indexes) report_index_count(checker, chain);
  const Type& selected = walk_indexes(checker, inst, base_type, indexes);
  if (kIsUntyped)
    check_block_array(checker, chain);
  else if (selected != result.element() && selected)
    report_selected(checker, inst, selected);
  if (kHasElement) check_element(checker, chain);
  if (!kIsUntyped && result_type.links != 0) check_element_stride(checker, chain);
}

void check_raw_chain(Checker& checker, Inst inst) {
  const Type& result = inst.type();
  const Operand robustness = inst[4];
  const bool per_element = has_flag(robustness.word(), RawAccessChainOperands::RobustnessPerElementNV);
  const bool per_component = has_flag(robustness.word(), RawAccessChainOperands::RobustnessPerComponentNV);
  if (!result.is(TypeKind::Pointer) ||
      is_one_of(result.element().kind, TypeKind::Array, TypeKind::Matrix, TypeKind::Struct))
    checker.report(kRaw, inst.result_type(), "the result is {}, but must point to a scalar or vector", result);
  if (inst[1].op() != Op::Constant)
    checker.report(kRaw, inst[1], "stride {} is defined by {}, but must be an OpConstant", inst[1], inst[1].op());
  else if (per_element && inst[1].constant() == 0)
    checker.report(kRaw, inst[1], "the stride cannot be 0 with RobustnessPerElementNV");
  if (per_element && per_component)
    checker.report(kRaw, robustness, "robustness is either per component or per element, not both");
  else if ((per_element || per_component) && result.storage == StorageClass::PhysicalStorageBuffer)
    checker.report(kRaw, robustness, "PhysicalStorageBuffer has no bounds, so it cannot have {}", robustness);
  expect(checker, kRawBase, inst, inst[0], pointers.in({result.storage}));
}

void check_array_length(Checker& checker, Inst inst) {
  const bool is_untyped = inst.op() == Op::UntypedArrayLengthKHR;
  const Operand pointer = inst[is_untyped ? 1 : 0];
  const Operand member = inst[is_untyped ? 2 : 1];
  const Type& structure = is_untyped ? inst[0].as_type() : pointer.type().element();
  expect(checker, kLength, inst, inst.result_type(), uints.of_width(32, 64));
  if (!pointer.type().is(is_untyped ? TypeKind::UntypedPointer : TypeKind::Pointer))
    checker.report(kLength, pointer, "{} is {}, but must be {} pointer", pointer, pointer.type(),
                   is_untyped ? "an untyped" : "a typed");
  else if (!structure.is(TypeKind::Struct) || !structure.member(structure.count - 1).is(TypeKind::RuntimeArray))
    checker.report(kLength, inst[0], "{} is not a struct that ends in a runtime array", structure);
  else if (member.word() != structure.count - 1)
    checker.report(kLength, member, "the index is {}, but must be {}, because the runtime array is {}", member,
                   structure.count - 1, MemberOf{structure, static_cast<Word>(structure.count - 1)});
  else if (checker.vulkan() && pointer.type().storage == StorageClass::Uniform &&
           is_decorated(structure, Decoration::Block))
    checker.report(kUniformLength, pointer, "{} points to a uniform buffer, whose runtime array has no known length",
                   pointer);
}

constexpr TypePattern kBufferPointers =
    pointers.in({StorageClass::StorageBuffer, StorageClass::PhysicalStorageBuffer, StorageClass::Uniform});

constexpr Signature kChainSignatures[] = {
    {{Op::RawAccessChainNV}, kBufferPointers, {anything, ints, int32, int32}, check_raw_chain},
};

constexpr InstructionCheck kChainChecks[] = {
    {{Op::AccessChain, Op::InBoundsAccessChain}, check_chain<false, false>},
    {{Op::PtrAccessChain, Op::InBoundsPtrAccessChain}, check_chain<false, true>},
    {{Op::UntypedAccessChainKHR, Op::UntypedInBoundsAccessChainKHR}, check_chain<true, false>},
    {{Op::UntypedPtrAccessChainKHR, Op::UntypedInBoundsPtrAccessChainKHR}, check_chain<true, true>},
    {{Op::ArrayLength, Op::UntypedArrayLengthKHR}, check_array_length},
};

}  // namespace

extern constexpr Topic kChainTopic{
    .rules = {&kChainResultType, &kChainOperandType, &kDepth, &kMember, &kNegative, &kIndexLimit, &kChainBlockArray,
              &kChainStride, &kElementStride, &kBaseStorage, &kRaw, &kRawBase, &kLength, &kUniformLength},
    .looks_at_forms = true,
    .signatures = kChainSignatures,
    .signature_rules = {&kChainResultType, &kChainOperandType},
    .instructions = kChainChecks,
};

}  // namespace irvet::spirv
