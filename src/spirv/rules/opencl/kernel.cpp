// Kernels in the OpenCL environment: their arguments and built-in variables.
#include <algorithm>

#include "spirv/check/topic.h"
#include "spirv/rules/opencl/size_type.h"

namespace irvet::spirv {
namespace {

constexpr Rule kArgument{"spirv.opencl.kernel-argument", "A kernel argument must have a type that the host can pass",
                         "OpenCL SPIR-V Environment, Kernel Arguments", RuleTier::SpecOnly};
constexpr Rule kBuiltInStorage{"spirv.opencl.built-in-storage-class",
                               "In OpenCL, a built-in variable must be in the Input storage class",
                               "OpenCL SPIR-V Environment, Built-in Variables", RuleTier::SpecOnly};
constexpr Rule kBuiltInType{"spirv.opencl.built-in-type",
                            "In OpenCL, a built-in variable must have the type of its built-in: a 32-bit integer, a "
                            "size_t or a vector of three size_t",
                            "OpenCL SPIR-V Environment, Built-in Variables", RuleTier::SpecOnly};

constexpr StorageSet kHostClasses{StorageClass::CrossWorkgroup, StorageClass::Workgroup, StorageClass::UniformConstant,
                                  StorageClass::DeviceOnlyALTERA, StorageClass::HostOnlyALTERA};

bool is_by_value(const Module& module, Inst parameter) {
  const Decorations decorations = module.decorations(parameter.id());
  return std::any_of(decorations.begin(), decorations.end(), [](const Decorated& decorated) {
    return decorated.kind == Decoration::FuncParamAttr &&
           decorated.parameter().as<FunctionParameterAttribute>() == FunctionParameterAttribute::ByVal;
  });
}

/// Why the host cannot pass `parameter`; empty if it can.
std::string_view why_not_passable(const Checker& checker, Inst parameter) {
  const Type& type = parameter.type();
  if (type.is_pointer()) {
    // A kernel that another enqueues gets its captures through a Generic pointer.
    const bool is_block = type.storage == StorageClass::Generic && checker.has(Capability::DeviceEnqueue);
    const bool is_copy = type.storage == StorageClass::Function && is_by_value(checker.module, parameter);
    return kHostClasses.contains(type.storage) || is_block || is_copy
               ? ""
               : "a pointer must point into CrossWorkgroup, Workgroup or UniformConstant";
  }
  if (type.contains(TypeKind::Bool)) return "a Boolean has no defined size";
  if (type.is(TypeKind::Struct))
    return type.contains(Contains::Opaque) ? "a struct must contain only numbers and pointers" : "";
  const bool is_from_extension = !info_of(type.op()).extensions.empty() || info_of(type.op()).first_version == kNever;
  const bool is_object =
      is_from_extension || is_one_of(type.op(), Op::TypeSampler, Op::TypeImage, Op::TypePipe, Op::TypeQueue);
  return is_object || pattern::numbers.or_vector().matches(type) ? "" : "the host cannot pass this type";
}

void check_parameter(Checker& checker, Inst inst) {
  const Function* function = checker.function();
  if (!function || !function->is_entry_point) return;
  if (const std::string_view reason = why_not_passable(checker, inst); !reason.empty())
    checker
        .report(kArgument, inst.result_type(), "the kernel argument {} is {}, but {}", inst.result(), inst.type(),
                reason)
        .note(*function, "in the kernel {}", function->inst.result());
}

TypePattern type_of(BuiltIn built_in, const Module& module) {
  using enum BuiltIn;
  if (is_one_of(built_in, GlobalSize, GlobalInvocationId, WorkgroupSize, EnqueuedWorkgroupSize, LocalInvocationId,
                NumWorkgroups, WorkgroupId, GlobalOffset))
    return size_type(module).vector(3);
  if (is_one_of(built_in, GlobalLinearId, LocalInvocationIndex)) return size_type(module);
  if (is_one_of(built_in, WorkDim, SubgroupSize, SubgroupMaxSize, NumSubgroups, NumEnqueuedSubgroups, SubgroupId,
                SubgroupLocalInvocationId))
    return pattern::int32;
  return pattern::anything;
}

void check_built_ins(Checker& checker) {
  for (const Inst variable : checker.module.global_variables) {
    const Decorated* decorated = checker.module.decorations(variable.id()).find(Decoration::BuiltIn);
    if (!decorated || variable.is_faulty()) continue;
    const auto built_in = decorated->parameter().as<BuiltIn>();
    // LLVM's translator has used these two.
    const auto storage = variable[0].as<StorageClass>();
    const bool is_common = is_one_of(storage, StorageClass::UniformConstant, StorageClass::CrossWorkgroup);
    if (storage != StorageClass::Input)
      checker
          .report({kBuiltInStorage, is_common ? RuleTier::Tolerated : RuleTier::SpecOnly}, variable[0],
                  "the built-in {} is in {}, but must be in Input", built_in, variable[0])
          .note(*decorated, "decorated here");
    const Type& type = variable.op() == Op::Variable ? variable.type().element() : variable[1].as_type();
    if (const TypePattern wanted = type_of(built_in, checker.module); type && !wanted.matches(type))
      checker
          .report(kBuiltInType, variable.result_type(), "the built-in {} is {}, but with {} addressing must be {}",
                  built_in, type, checker.module.addressing_model, wanted)
          .note(*decorated, "decorated here");
  }
}

constexpr InstructionCheck kKernelChecks[] = {{{Op::FunctionParameter}, check_parameter}};

}  // namespace

extern constexpr Topic kOpenClKernelTopic{
    .rules = {&kArgument, &kBuiltInStorage, &kBuiltInType},
    .applies = [](const Checker& checker) { return checker.opencl(); },
    .instructions = kKernelChecks,
    .whole_module = check_built_ins,
};

}  // namespace irvet::spirv
