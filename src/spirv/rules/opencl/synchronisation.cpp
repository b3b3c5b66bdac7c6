// Scopes, barriers and atomics in the OpenCL environment.
#include "spirv/check/topic.h"
#include "spirv/rules/sync/semantics.h"

namespace irvet::spirv {
namespace {

constexpr std::string_view kSyncSpec = "OpenCL SPIR-V Environment, Validation Rules";

constexpr Rule kExecutionScope{
    "spirv.opencl.execution-scope",
    "In OpenCL, an execution scope must be Workgroup or Subgroup, and Workgroup for an asynchronous copy", kSyncSpec,
    RuleTier::SpecOnly};
constexpr Rule kMemoryScope{
    "spirv.opencl.memory-scope",
    "In OpenCL, a memory scope must be CrossDevice, Device, Workgroup or Subgroup, or Invocation for a barrier",
    kSyncSpec, RuleTier::SpecOnly};
constexpr Rule kLegacy{"spirv.opencl.legacy-ordering",
                       "In OpenCL 1.2, a barrier must be SequentiallyConsistent with Workgroup scope, and an atomic "
                       "Relaxed with Device scope",
                       kSyncSpec, RuleTier::Tolerated};
constexpr Rule kAtomicType{"spirv.opencl.atomic-type",
                           "In OpenCL, an atomic integer must be 32 bits wide, or 64 with Int64Atomics", kSyncSpec,
                           RuleTier::SpecOnly};

std::optional<Scope> constant_scope(Operand operand) {
  const std::optional<std::uint64_t> value = operand.constant();
  return value ? std::optional(static_cast<Scope>(*value)) : std::nullopt;
}

/// The operands of `inst` are counted from its memory scope.
void check_memory(Checker& checker, Inst inst, bool is_atomic) {
  const std::optional<Scope> scope = constant_scope(inst[0]);
  if (scope > (is_atomic ? Scope::Subgroup : Scope::Invocation) &&
      checker
          .report(kMemoryScope, inst[0], "{} is {}, which OpenCL does not support for {}", inst[0].role(), *scope,
                  is_atomic ? "an atomic" : "a barrier")
          .is_error())
    return;
  if (checker.target().api_version != Version{1, 2}) return;
  const Scope legacy_scope = is_atomic ? Scope::Device : Scope::Workgroup;
  const MemorySemantics legacy_order = is_atomic ? MemorySemantics::Relaxed : MemorySemantics::SequentiallyConsistent;
  if (scope && scope != legacy_scope && scope != Scope::Subgroup)  // an extension adds subgroups to any version
    checker.report(kLegacy, inst[0], "{} is {}, but in OpenCL 1.2 must be {}", inst[0].role(), *scope, legacy_scope);
  if (const auto semantics = inst[1].constant(); semantics && memory_order(*semantics) != legacy_order)
    checker.report(kLegacy, inst[1], "the memory order of {} is {}, but in OpenCL 1.2 must be {}", inst,
                   memory_order(*semantics), legacy_order);
}

void check_control_barrier(Checker& checker, Inst inst) {
  if (const auto scope = constant_scope(inst[0]); scope && !is_one_of(*scope, Scope::Workgroup, Scope::Subgroup))
    checker.report(kExecutionScope, inst[0], "{} is {}, but in OpenCL must be Workgroup or Subgroup", inst[0].role(),
                   *scope);
  if (inst.op() == Op::ControlBarrier) check_memory(checker, inst.skipping(1), false);
}

void check_memory_barrier(Checker& checker, Inst inst) { check_memory(checker, inst, false); }

void check_async_copy(Checker& checker, Inst inst) {
  if (constant_scope(inst[0]) == Scope::Subgroup)
    checker.report(kExecutionScope, inst[0], "{} is Subgroup, but in OpenCL must be Workgroup", inst[0].role());
}

void check_atomic(Checker& checker, Inst inst) {
  const Type& type = inst.op() == Op::AtomicStore ? inst[3].type() : inst.type();
  if (type.is(TypeKind::Int) && type.width < 32)
    checker.report(kAtomicType, inst,
                   "{} operates on {}, but OpenCL supports atomics only on 32-bit and 64-bit integers", inst, type);
  check_memory(checker, inst.skipping(1), true);
}

constexpr InstructionCheck kSyncChecks[] = {
    {{Op::ControlBarrier, Op::ControlBarrierArriveEXT, Op::ControlBarrierWaitEXT}, check_control_barrier},
    {{Op::MemoryBarrier}, check_memory_barrier},
    {{Op::GroupAsyncCopy, Op::UntypedGroupAsyncCopyKHR, Op::GroupWaitEvents}, check_async_copy},
    {{Op::AtomicLoad,
      Op::AtomicStore,
      Op::AtomicExchange,
      Op::AtomicCompareExchange,
      Op::AtomicCompareExchangeWeak,
      Op::AtomicIIncrement,
      Op::AtomicIDecrement,
      Op::AtomicIAdd,
      Op::AtomicISub,
      Op::AtomicSMin,
      Op::AtomicUMin,
      Op::AtomicSMax,
      Op::AtomicUMax,
      Op::AtomicAnd,
      Op::AtomicOr,
      Op::AtomicXor,
      Op::AtomicFlagTestAndSet,
      Op::AtomicFlagClear,
      Op::AtomicFAddEXT,
      Op::AtomicFMinEXT,
      Op::AtomicFMaxEXT},
     check_atomic},
};

}  // namespace

extern constexpr Topic kOpenClSynchronisationTopic{
    .rules = {&kExecutionScope, &kMemoryScope, &kLegacy, &kAtomicType},
    .applies = [](const Checker& checker) { return checker.opencl(); },
    .instructions = kSyncChecks,
};

}  // namespace irvet::spirv
