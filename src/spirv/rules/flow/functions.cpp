// Functions, their parameters and calls.
#include "spirv/check/topic.h"
#include "spirv/rules/memory/pointers.h"
#include "spirv/rules/memory/type_compatibility.h"

namespace irvet::spirv {
namespace {

constexpr Rule kFunctionType{
    "spirv.function.type",
    "A function must have an OpTypeFunction whose return type matches the function's result type", "SPIR-V OpFunction"};
constexpr Rule kParameter{"spirv.function.parameter", "Each parameter must match a parameter of the function's type",
                          "SPIR-V OpFunctionParameter"};
constexpr Rule kMissingParameter{"spirv.function.missing-parameter",
                                 "A function must have all the parameters that its type declares", "SPIR-V OpFunction",
                                 RuleTier::SpecOnly};
constexpr Rule kCallResult{"spirv.call.result-type",
                           "The result type of a call must be the return type of the called function",
                           "SPIR-V OpFunctionCall"};
constexpr Rule kArguments{"spirv.call.arguments",
                          "A call's arguments must match the function's parameters in number and type",
                          "SPIR-V 2.16.1"};
constexpr Rule kPointerStorage{"spirv.call.pointer-storage",
                               "A logical pointer argument must be in a storage class that can be passed to functions",
                               "SPIR-V 2.16.1"};
constexpr Rule kPointerObject{
    "spirv.call.pointer-object",
    "A logical pointer argument must be a whole variable or parameter, unless variable pointers are allowed",
    "SPIR-V 2.16.1"};
constexpr Rule kRecursion{
    "spirv.call.recursion", "In Vulkan, the call graph of an entry point must not contain recursion",
    "Vulkan, Standalone SPIR-V Validation", RuleTier::Reference, "VUID-StandaloneSpirv-None-04634"};
constexpr Rule kKernelRecursion{"spirv.opencl.recursion",
                                "In OpenCL, the call graph of a kernel must not contain recursion",
                                "OpenCL SPIR-V Environment, Validation Rules", RuleTier::SpecOnly};

void check_parameters(Checker& checker, Inst function, const Type& signature) {
  Word count = 0;
  Inst next = function.next();
  for (; is_one_of(next.op(), Op::FunctionParameter, Op::Line, Op::NoLine) || is_ext_inst(next.op());
       next = next.next()) {
    if (next.op() != Op::FunctionParameter) continue;
    if (count == signature.count)
      checker
          .report_independent(kParameter, next, "{} is parameter {} of {}, whose type has only {}", next.result(),
                              count + 1, function.result(), signature.count)
          .note(signature, "the function's type is declared here");
    else if (count < signature.count && !next.is_faulty() && next.type() != signature.member(count))
      checker
          .report_independent(kParameter, next.result_type(), "parameter {} is {}, but the function's type declares {}",
                              next.result(), next.type(), signature.member(count))
          .note(signature, "the function's type is declared here");
    ++count;
  }
  if (count < signature.count && checker.function() && checker.function()->is_well_formed)
    checker
        .report_independent(kMissingParameter, function, "{} has {}, but its type has {}", function.result(),
                            Counted{count, "parameter"}, signature.count)
        .note(signature, "the function's type is declared here");
}

void check_function(Checker& checker, Inst inst) {
  const Type& signature = inst[1].as_type();
  if (!signature.is(TypeKind::Function)) {
    checker.report(kFunctionType, inst[1], "the type of {} is {}, not an OpTypeFunction", inst.result(), signature);
    return;
  }
  if (inst.type() != signature.element())
    checker
        .report(kFunctionType, inst.result_type(), "{} returns {}, but its type declares {}", inst.result(),
                inst.type(), signature.element())
        .note(signature, "the function's type is declared here");
  check_parameters(checker, inst, signature);
}

void check_pointer_argument(Checker& checker, Operand argument) {
  using enum StorageClass;
  constexpr StorageSet kPassable{UniformConstant,      Function, Private, Workgroup, AtomicCounter, TileImageEXT,
                                 ShaderRecordBufferKHR};
  const StorageClass storage = argument.type().storage;
  if (allows_variable_pointers(checker.module, storage)) return;
  if (!kPassable.contains(storage)) {
    const Finding finding =
        checker.report(kPointerStorage, argument, "{} points into {}, so it cannot be an argument", argument, storage);
    storage == StorageBuffer ? help_variable_pointers(finding, storage)
                             : finding.help("pass the value, or a copy of it in a Function variable");
  } else if (storage != UniformConstant && !is_variable(argument.op()) && argument.op() != Op::FunctionParameter) {
    checker
        .report(kPointerObject, argument, "argument {} comes from {}, but must be a whole variable or parameter",
                argument, argument.op())
        .note(argument.def(), "defined here")
        .help("pass a copy in a Function variable{}", storage == Workgroup ? ", or declare VariablePointers" : "");
  }
}

bool fits_before_legalization(Checker& checker, const Type& given, const Type& expected) {
  return checker.options().before_hlsl_legalization && given.is(TypeKind::Pointer) && expected.is(TypeKind::Pointer) &&
         have_same_shape(checker, given, expected);
}

void check_call(Checker& checker, Inst inst) {
  const Inst callee = inst[0].def();
  const Type& signature = callee[1].as_type();
  if (!signature.is(TypeKind::Function)) return;
  if (inst.type() != callee.type() && callee.type() == signature.element())
    checker
        .report(kCallResult, inst.result_type(), "the call's type is {}, but {} returns {}", inst.type(), inst[0],
                callee.type())
        .note(callee, "the function is defined here");
  if (inst.size() - 1 != signature.count) {
    checker
        .report(kArguments, inst, "the call has {}, but {} takes {}", Counted{inst.size() - 1, "argument"}, inst[0],
                signature.count)
        .note(callee, "the function is defined here");
    return;
  }
  for (Word i = 0; i < signature.count; ++i) {
    const Operand argument = inst[i + 1];
    const Type& given = argument.type();
    if (const Type& expected = signature.member(i);
        given != expected && !fits_before_legalization(checker, given, expected))
      checker.report(kArguments, argument, "argument {} is {}, but {} expects {}", i + 1, given, inst[0], expected)
          .note(callee, "the function is defined here");
    if (is_logical_pointer(checker.module, given) && !relaxes_pointers(checker))
      check_pointer_argument(checker, argument);
  }
}

/// From each entry point, follows the calls that lead to recursion until one closes a cycle. Reports each cycle once.
void check_recursion(Checker& checker) {
  if (!checker.vulkan() && !checker.opencl()) return;
  const Rule& rule = checker.vulkan() ? kRecursion : kKernelRecursion;
  const Module& module = checker.module;
  std::vector<const EntryPoint*> walked_from;
  for (const EntryPoint& entry : module.entry_points) {
    if (!entry.function->reaches_recursion) continue;
    walked_from.resize(module.functions.size());
    const Function* function = entry.function;
    const Call* last = nullptr;
    while (!walked_from[function->index]) {
      walked_from[function->index] = &entry;
      for (const Call& call : function->calls.of(module.calls))
        if (call.callee != kNone && module.functions[call.callee].reaches_recursion) last = &call;
      if (last) function = &module.functions[last->callee];
    }
    if (last && walked_from[function->index] == &entry)
      checker.report(rule, module.inst_at(last->at), "this call of {} is recursive", function->inst.result())
          .note(*entry.function, "the cycle is reached from this function")
          .note(entry, "the function is the {}", entry);
  }
}

constexpr InstructionCheck kFunctionChecks[] = {
    {{Op::Function}, check_function},

    {{Op::FunctionCall}, check_call},
};

}  // namespace

extern constexpr Topic kFunctionTopic{
    .rules = {&kFunctionType, &kParameter, &kMissingParameter, &kCallResult, &kArguments, &kPointerStorage,
              &kPointerObject, &kRecursion, &kKernelRecursion},
    .instructions = kFunctionChecks,
    .whole_module = check_recursion};

}  // namespace irvet::spirv
