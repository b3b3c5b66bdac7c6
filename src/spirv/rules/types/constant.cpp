// Constants, specialisation constants, and the literals of numbers narrower than their words.
#include <algorithm>

#include "spirv/check/topic.h"
#include "spirv/rules/types/sizes.h"
#include "spirv/rules/values/constituents.h"

namespace irvet::spirv {

// Their rules apply to the operation of an OpSpecConstantOp too.
extern const Topic kArithmeticTopic, kBitwiseTopic, kLogicalTopic, kConversionTopic, kCompositeTopic,
    kCooperativeMatrixTopic, kChainTopic, kPointerTopic;

namespace {

using namespace pattern;

constexpr std::string_view kConstantSpec = "SPIR-V 3.3.7";
constexpr Rule kResultType{"spirv.constant.result-type", "A constant's type must suit its opcode", kConstantSpec};
constexpr Rule kCount{"spirv.constant.count",
                      "A composite constant must have one constituent for each part of its type", kConstantSpec};
constexpr Rule kConstituentType{"spirv.constant.constituent-type",
                                "Each constituent of a constant must have the type of the corresponding part",
                                kConstantSpec};
constexpr Rule kConstantOperand{
    "spirv.constant.operand",
    "The constituents of a constant must be constants or undefined, and may be specialisation constants only if "
    "it is one too",
    kConstantSpec};
constexpr Rule kNull{"spirv.constant.null", "The type of OpConstantNull must have a null value",
                     "SPIR-V OpConstantNull"};
constexpr Rule kHighBits{
    "spirv.constant.high-bits",
    "The unused high bits of a literal number must be 0, or the sign extension of a signed integer", "SPIR-V 2.2.1"};
constexpr Rule kOperation{"spirv.constant.operation",
                          "The opcode of OpSpecConstantOp must be one that the module's capabilities and version allow",
                          "SPIR-V OpSpecConstantOp"};
constexpr Rule kOperationOperand{
    "spirv.constant.operation-operand",
    "The operands of OpSpecConstantOp must be constants or undefined, except for a variable that is the base of "
    "an access chain",
    "SPIR-V OpSpecConstantOp", RuleTier::SpecOnly};
constexpr Rule kData{"spirv.constant.data",
                     "Constant data must have as many words as its tightly packed array of integers",
                     "SPV_KHR_constant_data"};
constexpr Rule kSizeOf{"spirv.constant.size-of", "The operand of OpConstantSizeOfEXT must be a descriptor type",
                       "SPV_EXT_descriptor_heap"};
constexpr Rule kSamplerParameter{"spirv.constant.sampler-parameter", "The Param of OpConstantSampler must be 0 or 1",
                                 "SPIR-V OpConstantSampler", RuleTier::SpecOnly};

/// `last` is the last word of a literal of this type.
void check_high_bits(Checker& checker, Operand last, const Type& type) {
  const Word unused = (32 - type.width % 32) % 32;
  const Word shifted = last.word() << unused;
  const Word expected =
      type.is_signed() ? static_cast<Word>(static_cast<std::int32_t>(shifted) >> unused) : shifted >> unused;
  if (last.word() != expected)
    checker.report(kHighBits, last, "the word {:#010x} encodes a literal of type {}, so its high {} bits must {}",
                   last.word(), type, unused, type.is_signed() ? "be sign-extended" : "be 0");
}

void check_number(Checker& checker, Inst inst) {
  if (inst.type().width % 32 == 0) return;
  checker.look_beyond_form();
  check_high_bits(checker, inst[inst.size() - 1], inst.type());
}

void check_case_literals(Checker& checker, Inst inst) {
  const Type& type = inst[0].type();
  if (type.width % 32 == 0) return;
  const Word words = type.width / 32 + 1;
  for (Word last = 1 + words; last < inst.size(); last += words + 1) check_high_bits(checker, inst[last], type);
}

bool is_constant_or_undefined(Op op) {
  return is_constant(op) || is_one_of(op, Op::Undef, Op::PoisonKHR, Op::GraphConstantARM);
}

void check_composite(Checker& checker, Inst inst) {
  const bool may_specialise = is_spec_constant(inst.op());
  for (const Operand part : inst.operands()) {
    if (part.op() == Op::Constant) continue;
    if (!is_constant_or_undefined(part.op()))
      note_definition(checker.report(kConstantOperand, part, "{} is defined by {}, but must be a constant or undefined",
                                     part.role(), part.def()),
                      part);
    else if (part.is_spec_constant() && !may_specialise)
      note_definition(
          checker.report(kConstantOperand, part, "{} cannot contain the specialisation constant {}", inst, part), part)
          .help("use {}",
                inst.op() == Op::ConstantComposite ? Op::SpecConstantComposite : Op::SpecConstantCompositeReplicateEXT);
  }
  check_constituents(checker, inst, {kResultType, kCount, kConstituentType});
}

void check_null(Checker& checker, Inst inst) {
  const Type& type = inst.type();
  if (!type.contains(Contains::NoNullValue)) return;
  const Finding finding = checker.report(kNull, inst.result_type(), "the type {} has no null value", type);
  if (type.contains(Contains::PhysicalPointer))
    finding.help("make a null PhysicalStorageBuffer pointer in a function, with OpConvertUToPtr of 0");
}

void check_sampler(Checker& checker, Inst inst) {
  if (inst[1].word() > 1)
    checker.report(kSamplerParameter, inst[1], "{} is {}, but must be 0 or 1", inst[1].role(), inst[1]);
}

void check_data(Checker& checker, Inst inst) {
  const Type& type = inst.type();
  const std::uint64_t bits = bits_of(type.count, type.element());
  if (const Decorated* stride = checker.module.decorations(type.id()).find(Decoration::ArrayStride))
    checker.report(kData, inst.result_type(), "constant data is packed, so its type cannot have an ArrayStride")
        .note(*stride, "the decoration is here");
  if (inst.size() == 0 || (type.count != 0 && inst.size() != (bits + 31) / 32))
    checker.report(kData, inst, "{} has {} of data, which is not the size of {}", inst, Counted{inst.size(), "word"},
                   type);
}

void check_size_of(Checker& checker, Inst inst) {
  if (!is_one_of(inst[0].op(), Op::TypeBufferEXT, Op::TypeImage, Op::TypeSampler, Op::TypeAccelerationStructureKHR,
                 Op::TypeTensorARM))
    checker.report(kSizeOf, inst[0], "{} is {}, but must be a buffer, image, sampler, acceleration structure or tensor",
                   inst[0].role(), inst[0].as_type());
}

void check_function_pointer(Checker& checker, Inst inst) {
  const Type& signature = inst[0].def()[1].as_type();
  if (inst.type().is(TypeKind::Pointer) && signature && inst.type().element() != signature)
    checker
        .report(kResultType, inst.result_type(), "the result type of {} is {}, but must point to the type of {}", inst,
                inst.type(), inst[0])
        .note(signature, "the function's type is declared here");
}

/// The opcodes of OpSpecConstantOp, by the capability that they need there.
struct Operations {
  std::initializer_list<Op> ops;
  std::optional<Capability> capability;
};

// clang-format off
constexpr Operations kOperations[] = {
    {{Op::IAdd, Op::ISub, Op::IMul, Op::UDiv, Op::SDiv, Op::UMod, Op::SRem, Op::SMod, Op::SNegate, Op::Not,
      Op::SConvert, Op::UConvert, Op::FConvert, Op::ShiftRightLogical, Op::ShiftRightArithmetic, Op::ShiftLeftLogical,
      Op::BitwiseOr, Op::BitwiseXor, Op::BitwiseAnd, Op::VectorShuffle, Op::CompositeExtract, Op::CompositeInsert,
      Op::LogicalOr, Op::LogicalAnd, Op::LogicalNot, Op::LogicalEqual, Op::LogicalNotEqual, Op::Select, Op::IEqual,
      Op::INotEqual, Op::ULessThan, Op::SLessThan, Op::UGreaterThan, Op::SGreaterThan, Op::ULessThanEqual,
      Op::SLessThanEqual, Op::UGreaterThanEqual, Op::SGreaterThanEqual, Op::CooperativeMatrixLengthKHR,
      Op::CooperativeMatrixLengthNV}, std::nullopt},
    {{Op::QuantizeToF16}, Capability::Shader},
    {{Op::ConvertFToS, Op::ConvertSToF, Op::ConvertFToU, Op::ConvertUToF, Op::ConvertPtrToU, Op::ConvertUToPtr,
      Op::GenericCastToPtr, Op::PtrCastToGeneric, Op::Bitcast, Op::FNegate, Op::FAdd, Op::FSub, Op::FMul, Op::FDiv,
      Op::FRem, Op::FMod, Op::AccessChain, Op::InBoundsAccessChain, Op::PtrAccessChain, Op::InBoundsPtrAccessChain,
      Op::UntypedAccessChainKHR, Op::UntypedInBoundsAccessChainKHR, Op::UntypedPtrAccessChainKHR,
      Op::UntypedInBoundsPtrAccessChainKHR}, Capability::Kernel},
};
// clang-format on

bool lists(std::initializer_list<Op> ops, Op op) { return std::find(ops.begin(), ops.end(), op) != ops.end(); }

/// Returns false after an error.
bool check_operation_is_allowed(Checker& checker, Operand opcode) {
  const Op op = opcode.as<Op>();
  if (op == Op::UConvert && !checker.since({1, 4}) && !checker.has(Capability::Kernel, Extension::AMD_gpu_shader_int16))
    return !checker.report(kOperation, opcode, "before SPIR-V 1.4, OpSpecConstantOp allows OpUConvert only in a kernel")
                .is_error();
  for (const auto& [ops, capability] : kOperations)
    if (lists(ops, op))
      return !capability || checker.has(*capability) ||
             !checker
                  .report(kOperation, opcode, "OpSpecConstantOp allows {} only with the {} capability", op, *capability)
                  .is_error();
  return !checker.report(kOperation, opcode, "OpSpecConstantOp does not allow {}", op).is_error();
}

/// Runs the rules of `topic` on the operation of an OpSpecConstantOp. Only its result type is where a trigger expects
/// it.
void check_as_instruction(Checker& checker, const Topic& topic, Inst operation) {
  const Module& module = checker.module;
  for (const Signature& signature : topic.signatures)
    if (lists(signature.ops, operation.op())) check_signature(checker, operation, signature, topic.signature_rules);
  for (const InstructionCheck& row : topic.instructions)
    if (lists(row.ops, operation.op()) &&
        (row.trigger.position > 1 || row.trigger.holds(module.ids, &module.words[operation.at()])))
      row.check(checker, operation);
}

void check_operation(Checker& checker, Inst inst) {
  if (!check_operation_is_allowed(checker, inst[0])) return;
  const Inst operation(checker.module, inst.at(), inst[0].as<Op>(), 4);
  for (const Topic* topic : {&kArithmeticTopic, &kBitwiseTopic, &kLogicalTopic, &kConversionTopic, &kCompositeTopic,
                             &kCooperativeMatrixTopic})
    check_as_instruction(checker, *topic, operation);
  checker.beyond_reference_if(true, [&] {
    for (const Topic* topic : {&kChainTopic, &kPointerTopic}) check_as_instruction(checker, *topic, operation);
  });
  // Kernels cast and convert the addresses of their variables too.
  for (const Operand operand : operation.operands())
    if (is_id_use(operand.kind()) && operand.type() && !is_constant_or_undefined(operand.op()) &&
        !(is_variable(operand.op()) && checker.has(Capability::Kernel)))
      note_definition(
          checker.report(kOperationOperand, operand, "{} is defined by {}, but must be a constant or undefined",
                         operand.role(), operand.def()),
          operand);
}

constexpr Signature kSignatures[] = {
    {{Op::ConstantTrue, Op::ConstantFalse, Op::SpecConstantTrue, Op::SpecConstantFalse}, bools, {}},
    {{Op::ConstantSizeOfEXT}, ints.of_width(32, 64), {}, check_size_of},
    {{Op::ConstantFunctionPointerINTEL}, pointers, {}, check_function_pointer},
    {{Op::ConstantSampler}, declared_by(Op::TypeSampler), {}, check_sampler},
    {{Op::ConstantDataKHR, Op::SpecConstantDataKHR}, array_of(ints), {}, check_data},
};

constexpr InstructionCheck kConstantChecks[] = {
    {{Op::Constant, Op::SpecConstant}, check_number},
    {{Op::Switch}, check_case_literals},
    {{Op::ConstantComposite, Op::SpecConstantComposite, Op::ConstantCompositeReplicateEXT,
      Op::SpecConstantCompositeReplicateEXT},
     check_composite},
    {{Op::ConstantNull}, check_null},
    {{Op::SpecConstantOp}, check_operation},
};

}  // namespace

extern constexpr Topic kConstantTopic{
    .rules = {&kResultType, &kCount, &kConstituentType, &kConstantOperand, &kNull, &kHighBits, &kOperation,
              &kOperationOperand, &kData, &kSizeOf, &kSamplerParameter},
    .looks_at_forms = true,
    .signatures = kSignatures,
    .signature_rules = {&kResultType, &kConstituentType},
    .instructions = kConstantChecks,
};

}  // namespace irvet::spirv
