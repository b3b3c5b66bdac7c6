// Physical pointers into row-major matrices. No address describes a column of one, so such a pointer cannot be passed
// on.
#include "spirv/check/access_check.h"
#include "spirv/check/topic.h"
#include "spirv/rules/memory/pointers.h"

namespace irvet::spirv {
namespace {

constexpr Rule kRowMajor{
    "spirv.pointer.row-major",
    "A physical pointer to or into a RowMajor matrix must only be indexed, loaded from or stored to",
    "SPIR-V 2.16.1; Vulkan, Standalone SPIR-V Validation", RuleTier::SpecOnly,
    "VUID-StandaloneSpirv-PhysicalStorageBuffer64-04709"};

struct RowMajorPointers {
  void compute(Checker& checker) {
    decoration_of.assign(checker.module.ids.slot_count(), nullptr);
    passed_on.clear();
  }
  const Decorated*& of(Operand pointer) { return decoration_of[pointer.module().ids.slot_of(pointer.id())]; }

  std::vector<const Decorated*> decoration_of;  ///< by slot: the RowMajor that a pointer was indexed through
  std::vector<Operand> passed_on;               ///< checked at the end, as OpPhi may precede its operands
};

bool is_physical(const Type& type) { return type.storage == StorageClass::PhysicalStorageBuffer; }

void note_derived(Checker& checker, Inst inst) {
  if (!is_physical(inst.type())) return;
  RowMajorPointers& pointers = checker.analysis<RowMajorPointers>();
  const Chain chain(inst);
  const Decorated* row_major = pointers.of(chain.base());
  const Type* type = &chain.base_type();
  for (const Operand index : chain.indexes()) {
    const Type& selected = indexed_type(*type, index);
    if (type->is(TypeKind::Struct) && selected.contains(TypeKind::Matrix) && !selected.contains(TypeKind::Struct))
      row_major = checker.module.member_decorations(type->id(), static_cast<Word>(*index.constant()))
                      .find(Decoration::RowMajor);
    type = &selected;
  }
  pointers.of(inst.result()) = row_major;
}

void note_passed_on(Checker& checker, Inst inst) {
  for (const Operand operand : inst.operands(inst.op() == Op::Store ? 1 : 0))
    if (is_id_use(operand.kind()) && is_physical(operand.type()))
      checker.analysis<RowMajorPointers>().passed_on.push_back(operand);
}

void note_other_access(Checker& checker, Inst /*inst*/, const PointerAccess& access) {
  if (access.storage() == StorageClass::PhysicalStorageBuffer)
    checker.analysis<RowMajorPointers>().passed_on.push_back(access.pointer);
}

void check_passed_on(Checker& checker) {
  RowMajorPointers& pointers = checker.analysis<RowMajorPointers>();
  for (const Operand pointer : pointers.passed_on)
    if (const Decorated* row_major = pointers.of(pointer))
      checker
          .report(kRowMajor, pointer, "{} points into a RowMajor matrix, so it can only be used by OpLoad and OpStore",
                  pointer)
          .note(pointer.def(), "defined here")
          .note(*row_major, "the matrix is decorated RowMajor here");
}

constexpr InstructionCheck kChecks[] = {
    {{Op::AccessChain, Op::InBoundsAccessChain, Op::PtrAccessChain, Op::UntypedAccessChainKHR,
      Op::UntypedInBoundsAccessChainKHR, Op::UntypedPtrAccessChainKHR, Op::CopyObject},
     note_derived},
    {{Op::ConvertPtrToU, Op::Bitcast, Op::Select, Op::Phi, Op::Store, Op::FunctionCall, Op::ReturnValue,
      Op::CompositeConstruct, Op::CompositeInsert},
     note_passed_on},
};

}  // namespace

extern constexpr Topic kRowMajorTopic{
    .rules = {&kRowMajor},
    .applies =
        [](const Checker& checker) {
          return checker.module.addressing_model == AddressingModel::PhysicalStorageBuffer64 &&
                 checker.module.uses_enumerant(Decoration::RowMajor);
        },
    .instructions = kChecks,
    .accesses = {.check = on_access<note_other_access>.check, .skips_loads_and_stores = true},
    .whole_module = check_passed_on,
};

}  // namespace irvet::spirv
