// Descriptor heaps: what is taken from each.
#include "spirv/rules/memory/pointers.h"
#include "spirv/rules/memory/variable.h"
#include "spirv/rules/topic.h"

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
                     "A descriptor is loaded from a variable with a binding, or from the heap of its kind",
                     "Vulkan, Standalone SPIR-V Validation",
                     Standing::Reference,
                     {},
                     heap_vuids};
constexpr Rule kBufferPointer{
    "spirv.heap.buffer-pointer",
    "OpBufferPointerEXT takes an entry of the resource heap, and points into Uniform or StorageBuffer",
    "SPV_EXT_descriptor_heap"};

constexpr Rule kBufferType{"spirv.heap.buffer-type", "A buffer descriptor stands for Uniform or StorageBuffer memory",
                           "SPV_EXT_descriptor_heap"};
constexpr Rule kSizeOf{"spirv.heap.size-of",
                       "OpConstantSizeOfEXT is the size of a descriptor type, as a 32- or 64-bit integer",
                       "SPV_EXT_descriptor_heap"};

constexpr const Rule* kRules[] = {&kLoad, &kBufferPointer, &kBufferType, &kSizeOf};

constexpr StorageSet kBufferClasses{StorageClass::Uniform, StorageClass::StorageBuffer};

void check_load(Checker& checker, Inst inst) {
  if (!checker.vulkan() || inst[0].type().storage != StorageClass::UniformConstant) return;
  for (const HeapOfType& row : kHeaps) {
    if (!inst.type().is(row.kind)) continue;
    // A variable with neither a binding nor a heap is reported where it is declared.
    if (const Inst origin = origin_of(checker, inst[0]); is_heap(origin) && !is_builtin_variable(origin, row.heap))
      checker
          .report({kLoad, row.vuid}, inst[0], "{} is loaded from {}, which is not the {}", inst.type(), origin.result(),
                  row.heap)
          .note(origin, "it is declared here");
  }
}

void check_buffer_pointer(Checker& checker, Inst inst) {
  expect(checker, kBufferPointer, inst, inst.result_type(), pointers.in(kBufferClasses));
  if (const Inst origin = origin_of(checker, inst[0]); !is_builtin_variable(origin, BuiltIn::ResourceHeapEXT))
    checker.report(kBufferPointer, inst[0], "{} does not point into the ResourceHeapEXT built-in", inst[0])
        .note(origin, "it stems from here");
}

void check_buffer_type(Checker& checker, Inst inst) {
  if (!kBufferClasses.contains(inst[0].as<StorageClass>()))
    checker.report(kBufferType, inst[0], "a buffer cannot be in {}, only in {}", inst[0], kBufferClasses);
}

void check_size_of(Checker& checker, Inst inst) {
  expect(checker, kSizeOf, inst, inst.result_type(), ints.of_width(32, 64));
  if (!is_one_of(inst[0].op(), Op::TypeBufferEXT, Op::TypeImage, Op::TypeSampler, Op::TypeAccelerationStructureKHR,
                 Op::TypeTensorARM))
    checker.report(kSizeOf, inst[0], "{} is no buffer, image, sampler, acceleration structure or tensor",
                   inst[0].as_type());
}

constexpr InstructionCheck kChecks[] = {
    {{Op::Load}, check_load},
    {{Op::BufferPointerEXT}, check_buffer_pointer},
    {{Op::TypeBufferEXT}, check_buffer_type},
    {{Op::ConstantSizeOfEXT}, check_size_of},
};

}  // namespace

extern constexpr Topic kHeapTopic{
    .rules = kRules,
    .applies = [](const Checker& checker) { return checker.has(Capability::DescriptorHeapEXT); },
    .instructions = kChecks,
};

}  // namespace irvet::spirv
