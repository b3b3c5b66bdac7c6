// Access chains, and the length of a runtime array.
#include "spirv/check/topic.h"
#include "spirv/rules/memory/pointers.h"
#include "spirv/rules/memory/variable.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr std::string_view kBaseVuids[] = {"VUID-StandaloneSpirv-Base-07650", "VUID-StandaloneSpirv-Base-07651",
                                           "VUID-StandaloneSpirv-Base-07652"};

constexpr Rule kChainResultType{
    "spirv.chain.result-type",
    "An access chain yields a pointer to the type that its indexes reach, in its base's storage class",
    "SPIR-V OpAccessChain"};
constexpr Rule kChainOperandType{"spirv.chain.operand-type",
                                 "An access chain has a pointer as its base, and integers as indexes",
                                 "SPIR-V OpAccessChain"};
constexpr Rule kDepth{"spirv.chain.depth", "Each index of an access chain selects from a composite",
                      "SPIR-V OpAccessChain"};
constexpr Rule kMember{"spirv.chain.member", "An index into a struct is a constant that names one of its members",
                       "SPIR-V OpAccessChain"};
constexpr Rule kNegative{"spirv.chain.negative-index", "No constant index of a logical pointer is negative",
                         "SPIR-V 2.16.1"};
constexpr Rule kIndexLimit{"spirv.limit.chain-indexes",
                           "An access chain has at most 255 indexes, or --max-access-chain-indexes", "SPIR-V 2.17"};
constexpr Rule kChainBlockArray{
    "spirv.chain.block-array",
    "An array of blocks is indexed as just that, and no pointer steps from one block to the next",
    "SPIR-V OpPtrAccessChain; SPV_KHR_untyped_pointers"};
constexpr Rule kChainStride{"spirv.chain.stride",
                            "A pointer that steps through memory with an explicit layout has an ArrayStride",
                            "SPIR-V OpPtrAccessChain"};
constexpr Rule kElementStride{"spirv.chain.element-stride",
                              "A pointer to an array's element has no ArrayStride but that of the array",
                              "SPIR-V OpAccessChain", RuleTier::SpecOnly};
constexpr Rule kBaseStorage{"spirv.chain.base-storage",
                            "A pointer steps only through PhysicalStorageBuffer, or memory that has variable pointers",
                            "Vulkan, Standalone SPIR-V Validation",
                            RuleTier::Reference,
                            {},
                            [] { return std::vector<std::string>(std::begin(kBaseVuids), std::end(kBaseVuids)); }};
constexpr Rule kRaw{"spirv.chain.raw",
                    "A raw access chain points to a scalar or vector in a buffer, with a constant stride and one kind "
                    "of robustness that fits",
                    "SPV_NV_raw_access_chains"};
constexpr Rule kRawBase{"spirv.chain.raw-base", "A raw access chain stays in the storage class of its base",
                        "SPV_NV_raw_access_chains", RuleTier::SpecOnly};
constexpr Rule kLength{"spirv.array-length.operands",
                       "An array length is an unsigned integer, of the runtime array that ends a struct",
                       "SPIR-V OpArrayLength"};
constexpr Rule kUniformLength{"spirv.array-length.uniform", "No length is taken of an array in a uniform buffer",
                              "Vulkan, Standalone SPIR-V Validation", RuleTier::Reference,
                              "VUID-StandaloneSpirv-OpArrayLength-11805"};

/// The type that the indexes reach; none after a fault.
const Type& walk_indexes(Checker& checker, Chain chain) {
  const bool is_logical = is_logical_pointer(checker.module, chain.inst.type()) && !relaxes_pointers(checker);
  const Type* type = &chain.base_type();
  for (const Operand index : chain.indexes()) {
    if (!expect(checker, kChainOperandType, chain.inst, index, ints)) return kNoType;
    const Type& selected = indexed_type(*type, index);
    if (!selected && !type->is(TypeKind::Struct))
      checker.report(kDepth, index, "index {} is one too many: the chain has reached {}, which is no composite", index,
                     *type);
    else if (!selected && !index.constant())
      checker.report(kMember, index, "index {} selects a member of {}, so it must come from OpConstant", index, *type);
    else if (!selected)
      checker
          .report(kMember, index, "index {} is {}, but {} has {}", index, *index.signed_constant(), *type,
                  Counted{type->count, "member"})
          .note(*type, "the struct");
    else if (is_logical && index.type().is_signed() && index.signed_constant().value_or(0) < 0)
      checker.report(kNegative, index, "index {} is {}", index, *index.signed_constant());
    if (!selected) return kNoType;
    type = &selected;
  }
  return *type;
}

/// An array of blocks stands for several descriptors, so it cannot be read as anything else, nor anything else as it.
void check_block_array(Checker& checker, Chain chain) {
  const Inst base = chain.base().def();
  const Type& given = chain.base_type();
  const Type& actual = is_variable(base.op()) ? Variable(base).type : base.type().element();
  if (given == actual || (!is_block_array(given) && !is_block_array(actual))) return;
  if (!actual) return;
  checker
      .report(kChainBlockArray, chain.inst[0], "{} is indexed as {}, but only an array of blocks' own type fits it",
              chain.base(), given)
      .note(base, "{} is defined here", chain.base());
}

void check_element(Checker& checker, Chain chain) {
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
    checker
        .report(kChainStride, chain.inst, "{} steps from {}, whose type has no ArrayStride", chain.inst, chain.base())
        .note(base, "decorate this type");
  if (checker.vulkan() && base.storage != PhysicalStorageBuffer &&
      !allows_variable_pointers(checker.module, base.storage))
    help_variable_pointers(checker.report({kBaseStorage, kBaseVuids[base.storage == Workgroup       ? 1
                                                                    : base.storage == StorageBuffer ? 2
                                                                                                    : 0]},
                                          chain.inst, "{} cannot step through {}", chain.inst, base.storage),
                           base.storage);
}

void check_element_stride(Checker& checker, Chain chain) {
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
        .note(*own, "the pointer's stride")
        .note(*parent, "the array");
}

/// Returns false if the chain's pointers make no sense.
bool check_pointers(Checker& checker, Chain chain) {
  const Inst inst = chain.inst;
  const Type& result = inst.type();
  const Type& base = chain.base().type();
  const Op expected = chain.is_untyped() ? Op::TypeUntypedPointerKHR : Op::TypePointer;
  if (result.op() != expected)
    checker.report(kChainResultType, inst.result_type(), "the type of {} must be an {}, not {}", inst, expected,
                   result);
  else if (chain.is_untyped() && chain.base_type().is_pointer())
    checker.report(kChainOperandType, inst[0], "the base type is {}, but cannot be a pointer", chain.base_type());
  else if (chain.is_untyped() ? !base.is_pointer() : !base.is(TypeKind::Pointer))
    checker.report(kChainOperandType, chain.base(), "the base of {} must be a {}pointer, but {} is {}", inst,
                   chain.is_untyped() ? "" : "typed ", chain.base(), base);
  else
    return result.storage == base.storage ||
           !checker
                .report(kChainResultType, inst.result_type(), "the result points into {}, but the base {} into {}",
                        result.storage, chain.base(), base.storage)
                .is_error();
  return false;
}

void check_chain(Checker& checker, Inst inst) {
  const Chain chain(inst);
  if (!check_pointers(checker, chain)) return;
  if (const Word limit = checker.options().limits.max_access_chain_indexes; chain.indexes().size() > limit)
    checker.report(kIndexLimit, inst, "{} has {} indexes, over the limit of {}", inst, chain.indexes().size(), limit)
        .help("raise --max-access-chain-indexes");
  const Type& reached = walk_indexes(checker, chain);
  if (chain.is_untyped())
    check_block_array(checker, chain);
  else if (reached && reached != inst.type().element())
    checker
        .report(kChainResultType, inst.result_type(), "the result points to {}, but the indexes reach {}",
                inst.type().element(), reached)
        .note(reached, "the type that they reach");
  if (chain.has_element()) check_element(checker, chain);
  if (!chain.is_untyped() && inst.result_type().definition().links != 0) check_element_stride(checker, chain);
}

/// The usual chain has 32-bit indexes that are beyond doubt, and a result type without a stride.
bool is_plain_chain(const Checker& checker, Glance inst) {
  const Word* words = checker.module.words.data();
  const Type& result = inst.result_type();
  const Type& base = inst.type(3);
  if (!result.is(TypeKind::Pointer) || !base.is(TypeKind::Pointer) || result.storage != base.storage ||
      inst.definition(1).links != 0 || inst.size() - 4 > checker.options().limits.max_access_chain_indexes)
    return false;
  const Type* type = &base.element();
  for (Word i = 4; i < inst.size(); ++i) {
    const Definition& index = inst.definition(i);
    if (!index.type->is_int(32)) return false;
    const bool is_constant = index.op == Op::Constant;
    const Word value = is_constant ? words[index.at + 3] : 0;
    if (value >> 31 != 0) return false;
    if (type->is(TypeKind::Struct) && is_constant && value < type->count)
      type = inst.ids[words[type->at + 2 + value]].type;
    else if (type->is_any_array() || is_one_of(type->kind, TypeKind::Vector, TypeKind::Matrix))
      type = &type->element();
    else
      return false;
  }
  return *type == result.element();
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
    checker.report(kRaw, inst[1], "the stride {} comes from {}, not OpConstant", inst[1], inst[1].op());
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
    checker.report(kLength, inst[0], "{} is no struct that ends in a runtime array", structure);
  else if (member.word() != structure.count - 1)
    checker.report(kLength, member, "the runtime array of {} is member {}, not {}", structure, structure.count - 1,
                   member);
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
    {{Op::AccessChain, Op::InBoundsAccessChain}, check_chain, is_plain_chain},
    {{Op::PtrAccessChain, Op::InBoundsPtrAccessChain, Op::UntypedAccessChainKHR, Op::UntypedInBoundsAccessChainKHR,
      Op::UntypedPtrAccessChainKHR, Op::UntypedInBoundsPtrAccessChainKHR},
     check_chain},
    {{Op::ArrayLength, Op::UntypedArrayLengthKHR}, check_array_length},
};

}  // namespace

extern constexpr Topic kChainTopic{
    .rules = {&kChainResultType, &kChainOperandType, &kDepth, &kMember, &kNegative, &kIndexLimit, &kChainBlockArray,
              &kChainStride, &kElementStride, &kBaseStorage, &kRaw, &kRawBase, &kLength, &kUniformLength},
    .signatures = kChainSignatures,
    .signature_rules = {&kChainResultType, &kChainOperandType},
    .instructions = kChainChecks,
};

}  // namespace irvet::spirv
