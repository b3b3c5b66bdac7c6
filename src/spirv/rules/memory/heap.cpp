// Descriptor heaps: how they are declared and laid out, and what is loaded from each.
#include "spirv/rules/memory/heap.h"
#include "spirv/check/topic.h"
#include "spirv/rules/memory/pointers.h"
#include "spirv/rules/memory/variable.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

struct HeapOfType {
  TypeKind kind;
  BuiltIn heap;
  std::string_view vuid;
};

constexpr HeapOfType kHeaps[] = {
    {TypeKind::Sampler, BuiltIn::SamplerHeapEXT, "VUID-StandaloneSpirv-Result-11336"},
    {TypeKind::Image, BuiltIn::ResourceHeapEXT, "VUID-StandaloneSpirv-Result-11337"},
    {TypeKind::AccelerationStructure, BuiltIn::ResourceHeapEXT, "VUID-StandaloneSpirv-Result-11339"},
};

std::vector<std::string> heap_vuids() {
  std::vector<std::string> vuids;
  for (const HeapOfType& row : kHeaps) vuids.emplace_back(row.vuid);
  return vuids;
}

constexpr Rule kLoad{"spirv.heap.load",
                     "A descriptor must be loaded from a variable with a binding, or from the heap for its kind",
                     "Vulkan, Standalone SPIR-V Validation",
                     RuleTier::Reference,
                     {},
                     heap_vuids};
constexpr Rule kBufferPointer{
    "spirv.heap.buffer-pointer",
    "OpBufferPointerEXT must take an entry of the resource heap, and return a Uniform or StorageBuffer pointer",
    "SPV_EXT_descriptor_heap"};

constexpr std::string_view kSamplerHeapVuid = "VUID-SamplerHeapEXT-SamplerHeapEXT-11239";
constexpr Rule kVariable{"spirv.heap.variable",
                         "A descriptor heap must be a variable in UniformConstant",
                         "Vulkan, Built-In Variables",
                         RuleTier::Reference,
                         "VUID-ResourceHeapEXT-ResourceHeapEXT-11241",
                         [] { return std::vector{std::string(kSamplerHeapVuid)}; }};
constexpr Rule kLayoutById{
    "spirv.heap.layout-by-id",
    "ArrayStrideIdEXT and OffsetIdEXT must decorate a type that contains descriptors, and take a 32-bit integer",
    "SPV_EXT_descriptor_heap"};

constexpr StorageSet kBufferClasses{StorageClass::Uniform, StorageClass::StorageBuffer};

void check_heap_load(Checker& checker, Inst inst) {
  if (!checker.vulkan() || inst[0].type().storage != StorageClass::UniformConstant) return;
  for (const HeapOfType& row : kHeaps) {
    if (!inst.type().is(row.kind)) continue;
    // A variable with neither a binding nor a heap is reported where it is declared.
    if (const Inst origin = origin_of(checker, inst[0]); is_heap(origin) && !is_builtin_variable(origin, row.heap))
      checker
          .report({kLoad, row.vuid}, inst[0], "{} is loaded from {}, which is not the {}", inst.type(), origin.result(),
                  row.heap)
          .note(origin, "declared here");
  }
}

void check_buffer_pointer(Checker& checker, Inst inst) {
  expect(checker, kBufferPointer, inst, inst.result_type(), pointers.in(kBufferClasses));
  if (const Inst origin = origin_of(checker, inst[0]); !is_builtin_variable(origin, BuiltIn::ResourceHeapEXT))
    checker.report(kBufferPointer, inst[0], "{} does not point into the ResourceHeapEXT built-in", inst[0])
        .note(origin, "the pointer originates here");
}

void check_layout_by_id(Checker& checker, Operand target, const Decorated& decoration) {
  const Type& type = target.as_type();
  const Operand number = decoration.parameter();
  const bool is_stride = decoration.kind == Decoration::ArrayStrideIdEXT;
  if (is_stride != (decoration.member == kNone)) return;  // reported by the decoration rules
  if (!type.contains(Contains::Opaque) || (is_stride && !type.is_any_array()))
    checker
        .report(kLayoutById, decoration, "{} requires {} of descriptors, but {} is not one", decoration.kind,
                is_stride ? "an array" : "a struct", target)
        .help("use {}", is_stride ? Decoration::ArrayStride : Decoration::Offset);
  else if (!number.type().is_int(32))
    checker.report(kLayoutById, number, "{} is {}, but {} takes a 32-bit integer", number, number.type(),
                   decoration.kind);
  else if (is_stride && number.constant() == 0)
    checker.report(kLayoutById, number, "a stride cannot be 0");
}

void check_heap_variable(Checker& checker, Operand target, const Decorated& decoration) {
  const auto heap = decoration.parameter().as<BuiltIn>();
  if (!is_one_of(heap, BuiltIn::SamplerHeapEXT, BuiltIn::ResourceHeapEXT)) return;
  if (decoration.member != kNone)
    checker.report({kVariable, {}}, decoration, "{} must decorate a variable, not a member", heap)
        .note(target.def(), "the struct is declared here");
  else if (is_variable(target.op()) && target.type().storage != StorageClass::UniformConstant)
    checker.report({kVariable, target.op() == Op::Variable ? RuleTier::SpecOnly : RuleTier::Reference,
                    heap == BuiltIn::SamplerHeapEXT ? kSamplerHeapVuid : kVariable.vuid},
                   target.def(), "{} is the {}, so it must be in UniformConstant, not {}", target, heap,
                   target.type().storage);
}

void check_decorations(Checker& checker) {
  for (const Id id : checker.module.decorated_ids) {
    const Operand target = checker.module.def(id).result();
    if (!target.exists() || target.op() == Op::DecorationGroup) continue;
    for (const Decorated& decoration : checker.module.all_decorations(id)) {
      if (is_one_of(decoration.kind, Decoration::ArrayStrideIdEXT, Decoration::OffsetIdEXT))
        check_layout_by_id(checker, target, decoration);
      if (decoration.kind == Decoration::BuiltIn && checker.vulkan()) check_heap_variable(checker, target, decoration);
    }
  }
}

constexpr InstructionCheck kHeapChecks[] = {
    {{Op::Load}, check_heap_load},
    {{Op::BufferPointerEXT}, check_buffer_pointer},

};

}  // namespace

void check_unbound_load(Checker& checker, Inst inst) {
  using enum StorageClass;
  const StorageClass storage = inst[0].type().storage;
  if (!checker.vulkan() || checker.options().before_hlsl_legalization || checker.has(Capability::BindlessTextureNV) ||
      is_one_of(storage, TileImageEXT, TileAttachmentQCOM) ||
      (inst.type().is(TypeKind::AccelerationStructure) && is_one_of(storage, Function, Private)))
    return;
  for (const HeapOfType& row : kHeaps)
    if (inst.type().is(row.kind))
      checker
          .report({kLoad, RuleTier::Tolerated, row.vuid}, inst[0],
                  "{} is loaded from {} memory, which has no binding and is not a heap", inst.type(), storage)
          .help("load it from its UniformConstant variable, or legalise the module with spirv-opt");
}

extern constexpr Topic kHeapTopic{
    .rules = {&kVariable, &kLayoutById, &kLoad, &kBufferPointer},
    .applies = [](const Checker& checker) { return checker.has(Capability::DescriptorHeapEXT); },
    .instructions = kHeapChecks,
    .whole_module = check_decorations,
};

}  // namespace irvet::spirv
