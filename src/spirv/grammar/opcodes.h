// Families of opcodes.
#pragma once

#include "spirv/grammar/grammar.h"

namespace irvet::spirv {

/// Whether `value` is one of `candidates`.
template <typename T, typename... Candidates>
constexpr bool is_one_of(T value, Candidates... candidates) {
  return ((value == candidates) || ...);
}

inline bool declares_type(Op op) { return info_of(op).declares_type; }

constexpr bool is_spec_constant(Op op) {
  return is_one_of(op, Op::SpecConstantTrue, Op::SpecConstantFalse, Op::SpecConstant, Op::SpecConstantComposite,
                   Op::SpecConstantOp, Op::SpecConstantCompositeReplicateEXT, Op::SpecConstantDataKHR,
                   Op::SpecConstantStringAMDX, Op::SpecConstantTargetINTEL, Op::SpecConstantArchitectureINTEL,
                   Op::SpecConstantCapabilitiesINTEL);
}

/// Specialisation constants are constants too.
constexpr bool is_constant(Op op) {
  if (op > Op::SpecConstantOp && op < Op::ConstantPipeStorage) return false;  // rules out most opcodes at once
  return is_spec_constant(op) ||
         is_one_of(op, Op::ConstantTrue, Op::ConstantFalse, Op::Constant, Op::ConstantComposite, Op::ConstantSampler,
                   Op::ConstantNull, Op::ConstantCompositeReplicateEXT, Op::ConstantPipeStorage, Op::ConstantSizeOfEXT,
                   Op::ConstantDataKHR, Op::ConstantStringAMDX, Op::ConstantFunctionPointerINTEL);
}

constexpr bool is_variable(Op op) { return is_one_of(op, Op::Variable, Op::UntypedVariableKHR); }

constexpr bool is_ext_inst(Op op) { return is_one_of(op, Op::ExtInst, Op::ExtInstWithForwardRefsKHR); }

constexpr bool is_typed_access_chain(Op op) {
  return is_one_of(op, Op::AccessChain, Op::InBoundsAccessChain, Op::PtrAccessChain, Op::InBoundsPtrAccessChain);
}

constexpr bool is_untyped_access_chain(Op op) {
  return is_one_of(op, Op::UntypedAccessChainKHR, Op::UntypedInBoundsAccessChainKHR, Op::UntypedPtrAccessChainKHR,
                   Op::UntypedInBoundsPtrAccessChainKHR);
}

/// Whether the reader looks for repeats of such an instruction in code; see read/forms.h.
inline bool has_form(Op op) {
  using enum InstructionClass;
  return is_one_of(info_of(op).instruction_class, Arithmetic, Bit, Composite, Conversion, RelationalAndLogical) ||
         is_one_of(op, Op::Variable, Op::Load, Op::Store, Op::ExtInst, Op::Image) || is_typed_access_chain(op) ||
         (op >= Op::SampledImage && op <= Op::ImageDrefGather);
}

constexpr bool is_branch(Op op) { return is_one_of(op, Op::Branch, Op::BranchConditional, Op::Switch); }

constexpr bool is_terminator(Op op) {
  return is_branch(op) || is_one_of(op, Op::Return, Op::ReturnValue, Op::Kill, Op::Unreachable, Op::TerminateInvocation,
                                    Op::TerminateRayKHR, Op::IgnoreIntersectionKHR, Op::EmitMeshTasksEXT, Op::AbortKHR);
}

}  // namespace irvet::spirv
