// Where logical pointers may come from and go, and the instructions that compare or describe pointers.
#include "spirv/rules/memory/pointers.h"

#include <algorithm>

#include "spirv/check/topic.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr Rule kPointerResultType{"spirv.pointer.result-type",
                                  "An instruction that compares or queries pointers must have the expected result type",
                                  "SPIR-V 3.3.8"};
constexpr Rule kPointerOperandType{"spirv.pointer.operand-type",
                                   "A pointer operand must be a pointer of the expected type", "SPIR-V 3.3.8"};
constexpr Rule kLogicalUse{"spirv.pointer.logical-use",
                           "A logical pointer must not be converted, inserted into a composite or extracted from one",
                           "SPIR-V 2.16.1"};
constexpr Rule kVariablePointer{
    "spirv.pointer.variable",
    "A logical pointer may be selected, computed, loaded or returned only in a storage class that has variable "
    "pointers",
    "SPIR-V 2.16.1"};
constexpr Rule kSource{
    "spirv.pointer.source",
    "Under logical addressing, memory must be accessed through a pointer that is derived from a variable",
    "SPIR-V 2.16.1"};
constexpr Rule kComparison{
    "spirv.pointer.comparison",
    "Pointers may be compared only in a storage class that has variable or physical pointers, and never in "
    "PhysicalStorageBuffer",
    "SPIR-V 2.16.1"};
constexpr Rule kLifetimeSize{"spirv.pointer.lifetime-size",
                             "A lifetime with a nonzero size requires the Addresses capability",
                             "SPIR-V OpLifetimeStart"};
constexpr Rule kQueryType{
    "spirv.pointer.query-type",
    "OpGenericPtrMemSemantics, OpSizeOf and OpUntypedPrefetchKHR take a pointer, and their other operands and "
    "results must be integers",
    "SPIR-V 3.3.8", RuleTier::SpecOnly};

void forbid_logical_pointers(Checker& checker, Inst inst) {
  const Module& module = checker.module;
  if (relaxes_pointers(checker)) return;
  for (const Operand operand : inst.operands())
    if (is_id_use(operand.kind()) && is_logical_pointer(module, operand.type())) {
      checker.report(kLogicalUse, operand, "{} cannot take {}, a logical pointer", inst, operand)
          .help("pointers into {} have no address under the {} addressing model", operand.type().storage,
                module.addressing_model);
      return;
    }
  if (is_logical_pointer(module, inst.type()))
    checker.report(kLogicalUse, inst.result_type(), "{} cannot produce {}, a logical pointer", inst, inst.type());
}

/// For instructions that can take a pointer only if their result contains one.
void forbid_contained_logical_pointers(Checker& checker, Inst inst) {
  if (inst.type().contains(Contains::LogicalPointer)) forbid_logical_pointers(checker, inst);
}

/// Even the flags that relax pointers do not lift this.
void check_choice(Checker& checker, Inst inst) {
  if (!inst.type().is_pointer()) return;
  if (checker.module.addressing_model == AddressingModel::Logical &&
      !checker.has(Capability::VariablePointersStorageBuffer))
    help_variable_pointers(checker.report(kVariablePointer, inst.result_type(),
                                          "{} selects a pointer, but the module has no variable pointers", inst),
                           inst.type().storage);
  else
    check_variable_pointer_result(checker, inst);
}

void check_comparison(Checker& checker, Inst inst) {
  const Type& first = inst[0].type();
  const Type& second = inst[1].type();
  const bool is_untyped = first.is(TypeKind::UntypedPointer) || second.is(TypeKind::UntypedPointer);
  if (is_untyped && inst.op() != Op::PtrDiff ? first.storage != second.storage : first != second)
    checker.report(kPointerOperandType, inst[1], "{} compares a {} with a {}", inst, first, second);
  else if (first.storage == StorageClass::PhysicalStorageBuffer)
    checker.report(kComparison, inst, "{} cannot compare pointers into PhysicalStorageBuffer", inst)
        .help("convert them with OpConvertPtrToU, and compare the integers");
  else if (has_logical_pointers(checker.module) && !allows_variable_pointers(checker.module, first.storage))
    help_variable_pointers(
        checker.report(kComparison, inst, "{} compares logical pointers into {}", inst, first.storage), first.storage);
}

void check_lifetime(Checker& checker, Inst inst) {
  if (inst[1].word() != 0 && !checker.has(Capability::Addresses))
    checker.report(kLifetimeSize, inst[1], "the size is {}, but must be 0 without the Addresses capability", inst[1]);
}

void check_pointer_query(Checker& checker, Inst inst) {
  const bool wants_generic = inst.op() == Op::GenericPtrMemSemantics;
  expect(checker, kQueryType, inst, inst.result_type(), int32);
  if (inst[0].as_type().is_pointer()) return;  // OpSizeOf is also given the type of the pointer
  expect(checker, kQueryType, inst, inst[0], wants_generic ? pointers.in({StorageClass::Generic}) : pointers);
  for (const Operand operand : inst.operands(1)) expect(checker, kQueryType, inst, operand, ints);
}

constexpr Trigger kPointerResult = when::type_contains(1, {TypeKind::Pointer, TypeKind::UntypedPointer});

constexpr Signature kPointerSignatures[] = {
    {{Op::PtrEqual, Op::PtrNotEqual}, bools, {pointers, pointers}, check_comparison},
    {{Op::PtrDiff}, ints, {pointers, pointers}, check_comparison},
    {{Op::LifetimeStart, Op::LifetimeStop}, anything, {pointers.in({StorageClass::Function})}, check_lifetime},
};

constexpr InstructionCheck kPointerChecks[] = {
    {{Op::GenericPtrMemSemantics, Op::SizeOf, Op::UntypedPrefetchKHR}, check_pointer_query},
};

// Every other instruction either may take a logical pointer, or rejects every pointer through its signature.
constexpr InstructionCheck kLogicalPointerChecks[] = {
    {{Op::Select, Op::Phi}, check_choice, kPointerResult},
    {{Op::ConstantNull, Op::Function, Op::FunctionCall, Op::PtrAccessChain, Op::UntypedPtrAccessChainKHR},
     check_variable_pointer_result,
     kPointerResult},
    {{Op::CompositeConstruct, Op::CompositeExtract, Op::CompositeInsert, Op::CompositeConstructReplicateEXT,
      Op::ConstantComposite, Op::SpecConstantComposite},
     forbid_contained_logical_pointers,
     kPointerResult},
    {{Op::Bitcast, Op::ConvertPtrToU, Op::ConvertUToPtr, Op::PtrCastToGeneric, Op::GenericCastToPtr,
      Op::GenericCastToPtrExplicit, Op::InBoundsPtrAccessChain, Op::UntypedInBoundsPtrAccessChainKHR, Op::LifetimeStart,
      Op::LifetimeStop, Op::GenericPtrMemSemantics, Op::SizeOf},
     forbid_logical_pointers},
};

}  // namespace

Finding help_variable_pointers(Finding finding, StorageClass storage) {
  if (const std::optional<Capability> capability = variable_pointer_capability(storage))
    return finding.help("declare the capability {}", *capability);
  return finding.help("only StorageBuffer and Workgroup can have variable pointers");
}

void check_variable_pointer_result(Checker& checker, Inst inst) {
  const Type& type = inst.type();
  if (!is_logical_pointer(checker.module, type) || allows_variable_pointers(checker.module, type.storage) ||
      relaxes_pointers(checker))
    return;
  help_variable_pointers(
      checker.report(kVariablePointer, inst.result_type(),
                     "{} produces a variable pointer into {}, which the module does not enable", inst, type.storage),
      type.storage);
}

void report_non_pointer(Checker& checker, Operand pointer) {
  checker.report(kPointerOperandType, pointer, "{} must be a pointer, but {} is {}", pointer.role(), pointer,
                 pointer.type());
}

void check_pointer_source(Checker& checker, Operand pointer) {
  const Op op = pointer.op();
  if (returns_variable_pointer(op) && checker.has(Capability::VariablePointersStorageBuffer)) return;
  const bool is_reported_at_source = is_logical_pointer(checker.module, pointer.type()) && !relaxes_pointers(checker) &&
                                     !is_one_of(op, Op::Undef, Op::PoisonKHR, Op::SpecConstantOp) && !is_ext_inst(op);
  if (!is_reported_at_source)
    checker
        .report(kSource, pointer, "{} is defined by {}, which does not produce a logical pointer to memory", pointer,
                op)
        .note(pointer.def(), "{} is defined here", pointer);
}

extern constexpr Topic kPointerTopic{
    .rules = {&kPointerResultType, &kPointerOperandType, &kVariablePointer, &kSource, &kComparison, &kLifetimeSize,
              &kQueryType},
    .signatures = kPointerSignatures,
    .signature_rules = {&kPointerResultType, &kPointerOperandType},
    .instructions = kPointerChecks,
};

extern constexpr Topic kLogicalPointerTopic{
    .rules = {&kLogicalUse},
    .applies = [](const Checker& checker) { return has_logical_pointers(checker.module); },
    .looks_at_forms = true,
    .instructions = kLogicalPointerChecks,
};

}  // namespace irvet::spirv
