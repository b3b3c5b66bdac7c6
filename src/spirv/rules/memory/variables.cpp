// Variables: their declarations, and what each storage class may contain.
#include <algorithm>
#include <tuple>

#include "spirv/check/topic.h"
#include "spirv/rules/memory/pointers.h"
#include "spirv/rules/memory/type_contents.h"
#include "spirv/rules/memory/variable.h"

namespace irvet::spirv {
namespace {

using enum StorageClass;

constexpr std::string_view kBoolVuid = "VUID-StandaloneSpirv-Input-07290";
constexpr std::string_view kInitializerVuid = "VUID-StandaloneSpirv-OpVariable-04651";
constexpr std::string_view kDataTypeVuid = "VUID-StandaloneSpirv-OpUntypedVariableKHR-11167";
constexpr std::string_view kHeapDataTypeVuid = "VUID-StandaloneSpirv-OpUntypedVariableKHR-11347";

constexpr Rule kVariableResultType{
    "spirv.variable.result-type",
    "A variable's type must be a pointer to its storage class, untyped only if the variable is",
    "SPIR-V OpVariable; SPV_KHR_untyped_pointers"};
constexpr Rule kStorageClass{
    "spirv.variable.storage-class",
    "A variable must be in Function if and only if it is declared in a function, and never in Generic or "
    "PhysicalStorageBuffer",
    "SPIR-V 2.4, 2.16.1 and OpVariable"};
constexpr Rule kDataType{"spirv.variable.data-type",
                         "An untyped variable must have a data type where its size must be known",
                         "SPV_KHR_untyped_pointers",
                         RuleTier::Reference,
                         {},
                         [] { return std::vector{std::string(kDataTypeVuid), std::string(kHeapDataTypeVuid)}; }};
constexpr Rule kInitializer{"spirv.variable.initializer",
                            "An initializer must be a constant or a global variable, and have the variable's data type",
                            "SPIR-V OpVariable"};
constexpr Rule kInitializerStorage{"spirv.variable.initializer-storage",
                                   "A variable may have an initializer only in a storage class that allows one",
                                   "SPIR-V 3.2.6", RuleTier::Reference, kInitializerVuid};
constexpr Rule kPushInitializer{"spirv.variable.push-constant-initializer",
                                "A push constant must not have an initializer", "SPIR-V 3.2.6", RuleTier::SpecOnly};
constexpr Rule kWorkgroupInitializer{
    "spirv.variable.workgroup-initializer", "The initializer of a Workgroup variable must be OpConstantNull",
    "Vulkan, Standalone SPIR-V Validation", RuleTier::Reference, "VUID-StandaloneSpirv-OpVariable-04734"};
constexpr Rule kVariableBool{
    "spirv.variable.bool",
    "A variable that is visible outside the shader must not contain a Boolean, unless it is a built-in",
    "SPIR-V OpTypeBool",
    RuleTier::Reference,
    {},
    [] { return std::vector{std::string(kBoolVuid)}; }};
constexpr Rule kContainedPointer{
    "spirv.variable.logical-pointer",
    "A logical pointer in a variable must be a variable pointer, and the variable must be in Function or Private",
    "SPIR-V 2.16.1"};
constexpr Rule kVariableSmallType{
    "spirv.variable.small-type",
    "A variable with scalars narrower than 32 bits requires a capability that allows them in its storage class",
    "SPIR-V 2.16.1 and 3.2.30; SPV_EXT_ocp_microscaling_types"};
constexpr Rule kCooperative{"spirv.variable.cooperative",
                            "Variables with cooperative matrices or vectors must be in Function or Private",
                            "SPV_KHR_cooperative_matrix; SPV_NV_cooperative_vector"};
constexpr Rule kRuntimeArray{"spirv.variable.runtime-array",
                             "A runtime array in a variable must be the end of a buffer, or an array of descriptors",
                             "Vulkan, Standalone SPIR-V Validation", RuleTier::Reference,
                             "VUID-StandaloneSpirv-OpTypeRuntimeArray-04680"};
constexpr Rule kLongVector{
    "spirv.variable.long-vector",
    "Vectors of more than four components are allowed only in buffers and in Function, Private and Workgroup",
    "Vulkan, Standalone SPIR-V Validation", RuleTier::Reference, "VUID-StandaloneSpirv-Type-12297"};
constexpr Rule kSpecSizedVector{"spirv.variable.spec-sized-vector",
                                "Explicitly laid out memory, and the structs of an interface, must not contain a "
                                "vector whose size is a specialisation constant",
                                "Vulkan, Standalone SPIR-V Validation", RuleTier::Reference,
                                "VUID-StandaloneSpirv-Function-12294"};
constexpr Rule kSpecSizedArray{
    "spirv.variable.spec-sized-array",
    "Outside the shader's own memory, only a variable's outermost array may be sized by a specialisation constant",
    "Vulkan, Standalone SPIR-V Validation", RuleTier::Tolerated, "VUID-StandaloneSpirv-Function-04681"};
constexpr Rule kNoLayout{
    "spirv.variable.layout-decoration",
    "A variable's type may have layout decorations only in a storage class with an explicit layout",
    "Vulkan, Shader Interfaces", RuleTier::Reference, "VUID-StandaloneSpirv-None-10684"};
constexpr Rule kGlobalLimit{"spirv.limit.global-variables",
                            "A module must have at most 65,535 global variables, or --max-global-variables",
                            "SPIR-V 2.17"};
constexpr Rule kLocalLimit{"spirv.limit.local-variables",
                           "A module must have at most 524,287 local variables, or --max-local-variables",
                           "SPIR-V 2.17"};

constexpr StorageSet kOwnMemory{Function, Private};
constexpr StorageSet kInterface{Input, Output};
constexpr StorageSet kBuffers{Uniform, StorageBuffer, PhysicalStorageBuffer, PushConstant, ShaderRecordBufferKHR};
constexpr StorageSet kWithoutBool = kBuffers | StorageSet{AtomicCounter, Image, TileImageEXT, TileAttachmentQCOM};
constexpr StorageSet kWithoutInitializer{Input, TaskPayloadWorkgroupEXT, HitObjectAttributeNV, HitObjectAttributeEXT};
constexpr StorageSet kWithVulkanInitializer{Output, Private, Function, Workgroup};

IRVET_COLD IRVET_NOINLINE Finding report_pointer_type(Checker& checker, Inst inst, Op expected) {
  return checker.report(kVariableResultType, inst.result_type(), "the type of {} must be an {}, not {}", inst, expected,
                        inst.type());
}

IRVET_COLD IRVET_NOINLINE Finding report_storage_class(Checker& checker, Operand storage) {
  return checker.report(kStorageClass, storage, "a variable cannot be declared in {}", storage);
}

IRVET_COLD IRVET_NOINLINE Finding report_scope(Checker& checker, Inst inst, bool is_local) {
  return checker
      .report(kStorageClass, inst[0], "{} is in {}, but is declared {} a function", inst.result(), inst[0],
              is_local ? "inside" : "outside")
      .help("{}", is_local ? "move it before the functions, or use Function" : "use Private");
}

IRVET_COLD IRVET_NOINLINE Finding report_pointer_storage(Checker& checker, Inst inst) {
  return checker
      .report(kVariableResultType, inst[0], "{} is in {}, but its type points into {}", inst.result(), inst[0],
              inst.type().storage)
      .note(inst.type(), "its type is declared here");
}

/// Returns false after an error, when it is unclear what the variable is.
bool check_declaration(Checker& checker, Inst inst) {
  const Type& pointer = inst.required_type();
  const auto storage = inst.required(0).as<StorageClass>();
  const Op expected = inst.op() == Op::Variable ? Op::TypePointer : Op::TypeUntypedPointerKHR;
  const bool is_local = inst.result().definition().is_local;
  if (pointer.op() != expected) return !report_pointer_type(checker, inst, expected).is_error();
  if (is_one_of(storage, Generic, PhysicalStorageBuffer)) return !report_storage_class(checker, inst[0]).is_error();
  if (is_local != (storage == Function)) return !report_scope(checker, inst, is_local).is_error();
  return pointer.storage == storage || !report_pointer_storage(checker, inst).is_error();
}

IRVET_NOINLINE void require_data_type(Checker& checker, const Variable& variable) {
  const bool is_constant = variable.storage == UniformConstant;
  if (is_one_of(variable.storage, Function, Private, Workgroup) ||
      (checker.vulkan() && !(is_constant && is_heap(variable.inst))))
    checker.report({kDataType, is_constant ? kHeapDataTypeVuid : kDataTypeVuid}, variable.inst,
                   "untyped variable {} is in {}{}, so it must have a data type", variable.name(), variable.storage,
                   is_constant ? " and is not a descriptor heap" : "");
}

IRVET_NOINLINE void check_initializer(Checker& checker, const Variable& variable) {
  const Operand value = variable.initializer();
  if (!value.is_constant()) checker.look_beyond_form();
  const auto reject = [&](const Rule& rule) {
    return checker.report(rule, value, "a variable in {} cannot have an initializer", variable.storage);
  };
  if (!value.is_constant() && !(is_variable(value.op()) && !value.definition().is_local))
    checker
        .report(kInitializer, value, "initializer {} is defined by {}, but must be a constant or a global variable",
                value, value.op())
        .help("store it with OpStore");
  else if (value.type() != variable.type)
    checker.report(kInitializer, value, "initializer {} is {}, but the data type of {} is {}", value, value.type(),
                   variable.name(), variable.type);
  if (checker.vulkan() && !kWithVulkanInitializer.contains(variable.storage))
    reject(kInitializerStorage).help("Vulkan allows initializers only in {}", kWithVulkanInitializer);
  else if (kWithoutInitializer.contains(variable.storage))
    reject(kInitializerStorage);
  else if (variable.storage == PushConstant)
    reject(kPushInitializer);
  else if (checker.vulkan() && variable.storage == Workgroup && value.op() != Op::ConstantNull)
    checker.report(kWorkgroupInitializer, value, "initializer {} of a Workgroup variable is an {}, not OpConstantNull",
                   value, value.op());
}

IRVET_COLD IRVET_NOINLINE Finding report_contents(Checker& checker, Citation cited, const Variable& variable,
                                                  std::string_view what) {
  return checker
      .report(cited, variable.inst, "{} contains {}, which is not allowed in {}", variable.name(), what,
              variable.storage)
      .note(variable.type, "its data type is declared here");
}

IRVET_NOINLINE void check_bool(Checker& checker, const Variable& variable) {
  if (kWithoutBool.contains(variable.storage))
    report_contents(checker, kVariableBool, variable, "a Boolean").help("store it as a 32-bit integer");
  else if (kInterface.contains(variable.storage) && !variable.decorations().has(Decoration::BuiltIn) &&
           !contents_of(checker, variable.type).builtin)
    report_contents(checker, {kVariableBool, kBoolVuid}, variable, "a Boolean that is not a built-in")
        .help("pass it as a 32-bit integer");
}

IRVET_NOINLINE void check_contained_pointer(Checker& checker, const Variable& variable) {
  if (!has_logical_pointers(checker.module) || relaxes_pointers(checker)) return;
  const TypeContents& contents = contents_of(checker, variable.type);
  if (const Type* pointer = contents.fixed_pointer)
    help_variable_pointers(checker.report(kContainedPointer, variable.inst, "{} contains a logical pointer into {}",
                                          variable.name(), pointer->storage),
                           pointer->storage)
        .note(*pointer, "the pointer's type is declared here");
  else if (!kOwnMemory.contains(variable.storage))
    report_contents(checker, kContainedPointer, variable, "a logical pointer")
        .help("declare the variable in {}", kOwnMemory);
}

IRVET_NOINLINE void check_small_types(Checker& checker, const Variable& variable) {
  // What a variable's pointer points to is judged by that pointer's storage class.
  const Type& type = variable.type.is_pointer() ? variable.type.element() : variable.type;
  const StorageClass storage = variable.type.is_pointer() ? variable.type.storage : variable.storage;
  if (storage_only_width(checker.module, type) == 0) return;
  for (const auto& [scalar, arithmetic, width] :
       {std::tuple{Contains::Int8, Capability::Int8, 8U}, std::tuple{Contains::Int16, Capability::Int16, 16U},
        std::tuple{Contains::Float16, Capability::Float16, 16U}}) {
    if (!type.contains(scalar) || checker.has(arithmetic)) continue;
    const bool is_buffer_block = storage == Uniform && is_decorated(type.without_array(), Decoration::BufferBlock);
    const std::optional<Capability> expected =
        small_storage_capability(is_buffer_block ? StorageBuffer : storage, width);
    if (expected && checker.has(*expected)) continue;
    const Finding finding = checker.report(kVariableSmallType, variable.inst,
                                           "{} contains {}-bit scalars, but no declared capability allows them in {}",
                                           variable.name(), width, storage);
    expected ? finding.help("declare {} or {}", *expected, arithmetic) : finding.help("declare {}", arithmetic);
  }
}

IRVET_NOINLINE void check_runtime_array(Checker& checker, const Variable& variable) {
  const Type& type = variable.type;
  if (type.is(TypeKind::RuntimeArray)) {
    if (!is_one_of(variable.storage, StorageBuffer, Uniform, UniformConstant))
      report_contents(checker, kRuntimeArray, variable, "a runtime array");
    else if (!checker.has(Capability::RuntimeDescriptorArray))
      checker
          .report(kRuntimeArray, variable.inst, "{} is a runtime array of descriptors, which requires a capability",
                  variable.name())
          .help("declare the capability RuntimeDescriptorArray");
  } else if (!is_one_of(variable.storage, StorageBuffer, Uniform, NodePayloadAMDX)) {
    report_contents(checker, kRuntimeArray, variable, "a runtime array");
  } else if (variable.storage == StorageBuffer && is_decorated(type, Decoration::BufferBlock)) {
    checker.report(kRuntimeArray, variable.inst, "{} contains a runtime array in StorageBuffer, but not in a Block",
                   variable.name());
  }
}

bool has_explicit_layout(const Variable& variable) {
  return kBuffers.contains(variable.storage) ||
         (variable.storage == Workgroup && is_decorated(variable.type, Decoration::Block));
}

IRVET_NOINLINE void check_vectors(Checker& checker, const Variable& variable) {
  if (!checker.has(Capability::LongVectorEXT)) {
    if (variable.type.contains(Contains::VectorId))
      report_contents(checker, kCooperative, variable, "a cooperative vector");
    return;
  }
  const TypeContents& contents = contents_of(checker, variable.type);
  if (contents.long_vector && !kBuffers.contains(variable.storage) && variable.storage != Workgroup)
    report_contents(checker, kLongVector, variable, "a vector of more than four components");
  // An input or output may be such a vector, or an array of them for its vertices.
  const bool is_nested_in_interface =
      kInterface.contains(variable.storage) && !variable.type.without_array().is(TypeKind::Vector);
  if (contents.spec_sized_vector && (has_explicit_layout(variable) || is_nested_in_interface))
    report_contents(checker, {kSpecSizedVector, is_nested_in_interface ? RuleTier::SpecOnly : RuleTier::Reference},
                    variable, "a vector whose size can be specialised");
}

IRVET_NOINLINE void check_spec_sized_array(Checker& checker, const Variable& variable) {
  if (variable.storage == Workgroup && !has_explicit_layout(variable)) return;
  // An input or output may have one more level, for its vertices.
  const Type& outer = variable.type.without_array();
  const Type& inner = kInterface.contains(variable.storage) ? outer.without_array() : outer;
  if (inner.contains(Contains::SpecSizedArray))
    report_contents(checker, kSpecSizedArray, variable, "an inner array whose length can be specialised")
        .help("the layout does not follow the specialised length; use a constant, or a runtime array");
}

bool forbids_layout(const Checker& checker, const Variable& variable) {
  if (kOwnMemory.contains(variable.storage)) return checker.since({1, 5});
  if (variable.storage == Workgroup)
    return !has_explicit_layout(variable) || !checker.has(Capability::WorkgroupMemoryExplicitLayoutKHR);
  return variable.storage == UniformConstant && !variable.decorations().has(Decoration::BuiltIn);
}

IRVET_NOINLINE void check_no_layout(Checker& checker, const Variable& variable) {
  if (const TypeContents& contents = contents_of(checker, variable.type); contents.layout)
    checker
        .report(kNoLayout, variable.inst, "{} is in {}, which has no explicit layout, but {} is decorated with {}",
                variable.name(), variable.storage, *contents.laid_out, contents.layout->kind)
        .note(*contents.layout, "the decoration is here")
        .note(*contents.laid_out, "the type is declared here")
        .help("declare a second type without layout decorations, and convert with OpCopyLogical");
}

void check_for_vulkan(Checker& checker, const Variable& variable) {
  const Type& type = variable.type;
  if (type.contains(TypeKind::RuntimeArray)) check_runtime_array(checker, variable);
  if (!kOwnMemory.contains(variable.storage)) {
    if (type.contains(TypeKind::Vector)) check_vectors(checker, variable);
    if (type.contains(Contains::SpecSizedArray)) check_spec_sized_array(checker, variable);
  }
  if ((type.is(TypeKind::Struct) || type.is_any_array()) && forbids_layout(checker, variable))
    check_no_layout(checker, variable);
}

struct LocalCount {
  void compute(Checker& /*checker*/) { all = typed = 0; }
  std::uint64_t all = 0;
  std::uint64_t typed = 0;  // the reference counts only these
};

void count_local_variable(Checker& checker, Inst inst) {
  const std::uint64_t limit = checker.options().limits.max_local_variables;
  if (!checker.function()) return;
  LocalCount& count = checker.analysis<LocalCount>();
  const Citation beyond{kLocalLimit, RuleTier::SpecOnly};
  const bool is_all_over = ++count.all == limit + 1;
  const bool is_typed_over = inst.op() == Op::Variable && ++count.typed == limit + 1;
  if (checker.wants(beyond) ? is_all_over : is_typed_over)
    checker
        .report_independent(is_typed_over ? kLocalLimit : beyond, inst, "the module has more than {}",
                            Counted{limit, "local variable"})
        .help("raise --max-local-variables");
}

/// The rules on what a variable outside Function and Private may contain.
IRVET_NOINLINE void check_shared_contents(Checker& checker, const Variable& variable) {
  const Type& type = variable.type;
  if (type.contains(TypeKind::Bool)) check_bool(checker, variable);
  if (type.contains(TypeKind::CooperativeMatrix))
    report_contents(checker, kCooperative, variable, "a cooperative matrix");
  if (type.contains(Contains::EncodedFloat) && contents_of(checker, type).sub_byte_float)
    report_contents(checker, kVariableSmallType, variable, "a float narrower than 8 bits");
}

IRVET_FLATTEN void check_variable(Checker& checker, Inst inst) {
  const Variable variable(inst);
  if (!check_declaration(checker, inst)) return;
  const Type& type = variable.type;
  if (!type && variable.is_untyped()) return require_data_type(checker, variable);
  if (inst.size() > (variable.is_untyped() ? 2 : 1)) check_initializer(checker, variable);
  if (type.contains(Contains::LogicalPointer)) check_contained_pointer(checker, variable);
  if (type.is_pointer() || storage_only_width(checker.module, type) != 0) check_small_types(checker, variable);
  if (!kOwnMemory.contains(variable.storage)) check_shared_contents(checker, variable);
  if (checker.vulkan()) check_for_vulkan(checker, variable);
}

void check_global_count(Checker& checker) {
  const std::span<const Inst> globals = checker.module.global_variables;
  const Word limit = checker.options().limits.max_global_variables;
  if (globals.size() <= limit) return;
  const auto typed = std::count_if(globals.begin(), globals.end(), [](Inst inst) { return inst.op() == Op::Variable; });
  checker
      .report({kGlobalLimit, static_cast<Word>(typed) > limit ? RuleTier::Reference : RuleTier::SpecOnly},
              globals[limit], "the module has {}, over the limit of {}", Counted{globals.size(), "global variable"},
              limit)
      .help("raise --max-global-variables");
}

constexpr InstructionCheck kVariableChecks[] = {
    {{Op::Variable, Op::UntypedVariableKHR}, check_variable},
};

constexpr InstructionCheck kLocalLimitChecks[] = {{{Op::Variable, Op::UntypedVariableKHR}, count_local_variable}};

}  // namespace

extern constexpr Topic kVariableTopic{
    .rules = {&kVariableResultType, &kStorageClass, &kDataType, &kInitializer, &kInitializerStorage, &kPushInitializer,
              &kWorkgroupInitializer, &kVariableBool, &kContainedPointer, &kVariableSmallType, &kCooperative,
              &kRuntimeArray, &kLongVector, &kSpecSizedVector, &kSpecSizedArray, &kNoLayout, &kGlobalLimit},
    .looks_at_forms = true,
    .instructions = kVariableChecks,
    .whole_module = check_global_count};

extern constexpr Topic kLocalLimitTopic{
    .rules = {&kLocalLimit},
    .applies =
        [](const Checker& checker) { return checker.module.bound > checker.options().limits.max_local_variables; },
    .instructions = kLocalLimitChecks,
};

}  // namespace irvet::spirv
