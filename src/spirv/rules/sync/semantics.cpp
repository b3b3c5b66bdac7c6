// Memory semantics operands.
#include "spirv/rules/sync/semantics.h"

#include <bit>

#include "spirv/check/topic.h"
#include "spirv/check/vulkan_rule.h"
#include "spirv/rules/sync/scope.h"

namespace irvet::spirv {
namespace {

using enum MemorySemantics;

constexpr Rule kSemanticsType{"spirv.semantics.type", "Memory semantics are a 32-bit integer scalar", "SPIR-V 3.2.24"};
constexpr Rule kSemanticsConstant{"spirv.semantics.constant", "In a shader, memory semantics come from OpConstant",
                                  "SPIR-V 2.16.2"};
constexpr Rule kBits{"spirv.semantics.bits", "Constant memory semantics have only bits that are defined",
                     "SPIR-V 3.2.24", RuleTier::SpecOnly};
constexpr Rule kSemanticsCapability{"spirv.semantics.capability",
                                    "Each bit of memory semantics has the capability that it needs", "SPIR-V 3.2.24"};
constexpr Rule kInvocation =
    vulkan_rule("spirv.semantics.invocation", "With the Invocation scope, the memory order is relaxed",
                "VUID-StandaloneSpirv-None-04641");
constexpr Rule kOneOrder{"spirv.semantics.one-order", "Memory semantics name at most one memory order", "SPIR-V 3.2.24",
                         RuleTier::Reference, "VUID-StandaloneSpirv-MemorySemantics-10865"};
constexpr Rule kSequential =
    vulkan_rule("spirv.semantics.sequential", "Vulkan and its memory model have no SequentiallyConsistent order",
                "VUID-StandaloneSpirv-MemorySemantics-10866");
constexpr Rule kStoreOrder = vulkan_rule("spirv.semantics.store-order", "An atomic store does not acquire",
                                         "VUID-StandaloneSpirv-MemorySemantics-10867");
constexpr Rule kLoadOrder = vulkan_rule("spirv.semantics.load-order", "An atomic load does not release",
                                        "VUID-StandaloneSpirv-MemorySemantics-10868");
constexpr Rule kBarrierOrder = vulkan_rule("spirv.semantics.barrier-order", "OpMemoryBarrier is not relaxed",
                                           "VUID-StandaloneSpirv-MemorySemantics-10869");
constexpr Rule kNeedsStorage =
    vulkan_rule("spirv.semantics.storage-class", "A memory order comes with a storage class that it orders",
                "VUID-StandaloneSpirv-MemorySemantics-10870");
constexpr Rule kNeedsOrder =
    vulkan_rule("spirv.semantics.order", "A storage class in memory semantics comes with a memory order",
                "VUID-StandaloneSpirv-MemorySemantics-10871");
constexpr Rule kAvailable =
    vulkan_rule("spirv.semantics.make-available", "MakeAvailable comes with an order that releases",
                "VUID-StandaloneSpirv-MemorySemantics-10872");
constexpr Rule kVisible = vulkan_rule("spirv.semantics.make-visible", "MakeVisible comes with an order that acquires",
                                      "VUID-StandaloneSpirv-MemorySemantics-10873");
constexpr Rule kVolatile =
    vulkan_rule("spirv.semantics.volatile", "A barrier is not Volatile", "VUID-StandaloneSpirv-MemorySemantics-13551");
constexpr Rule kArrive = vulkan_rule("spirv.semantics.arrive-order", "Arriving at a split barrier does not acquire",
                                     "VUID-StandaloneSpirv-MemorySemantics-13556");
constexpr Rule kWait = vulkan_rule("spirv.semantics.wait-order", "Waiting at a split barrier does not release",
                                   "VUID-StandaloneSpirv-MemorySemantics-13557");
constexpr Rule kUnequalOrder{"spirv.semantics.unequal-order", "A compare-exchange that fails does not release",
                             "SPIR-V 3.3.18", RuleTier::Reference, "VUID-StandaloneSpirv-UnequalMemorySemantics-10875"};
constexpr Rule kUnequalStrength{"spirv.semantics.unequal-strength",
                                "A compare-exchange has no stronger an order when it fails than when it succeeds",
                                "SPIR-V 3.3.18", RuleTier::Reference,
                                "VUID-StandaloneSpirv-UnequalMemorySemantics-10876"};
constexpr Rule kUnequalStorage =
    vulkan_rule("spirv.semantics.unequal-storage-class",
                "A compare-exchange orders no more storage classes when it fails than when it succeeds",
                "VUID-StandaloneSpirv-UnequalMemorySemantics-10877");
constexpr Rule kUnequalVisible =
    vulkan_rule("spirv.semantics.unequal-make-visible",
                "A compare-exchange has MakeVisible when it fails only if it has when it succeeds",
                "VUID-StandaloneSpirv-UnequalMemorySemantics-10878");
constexpr Rule kUnequalVolatile =
    vulkan_rule("spirv.semantics.unequal-volatile", "Both semantics of a compare-exchange are Volatile, or neither is",
                "VUID-StandaloneSpirv-UnequalMemorySemantics-10879");

template <typename... Bit>
constexpr Word mask(Bit... bits) {
  return (static_cast<Word>(bits) | ...);
}

constexpr Word kOrders = mask(Acquire, Release, AcquireRelease, SequentiallyConsistent);
constexpr Word kSemanticsVulkanStorage = mask(UniformMemory, WorkgroupMemory, ImageMemory, OutputMemory);
constexpr Word kOfVulkanModel = mask(OutputMemory, MakeAvailable, MakeVisible, Volatile);
constexpr Word kDefined = kOrders | kSemanticsVulkanStorage | kOfVulkanModel |
                          mask(SubgroupMemory, CrossWorkgroupMemory, AtomicCounterMemory);

/// A value of memory semantics, and what it is used with.
struct Semantics {
  Word bits;
  Op op;
  std::optional<Scope> scope;
  bool is_unequal = false;
  std::optional<Word> equal;  ///< of Unequal semantics: the instruction's Equal ones, if they are known

  bool has(MemorySemantics bit) const { return has_flag(bits, bit); }
  bool is_relaxed() const { return (bits & kOrders) == 0; }
  bool acquires() const { return has(Acquire) || has(AcquireRelease); }
  bool releases() const { return has(Release) || has(AcquireRelease); }
  Word beyond_equal() const { return equal ? bits & ~*equal : 0; }
};

bool is_stronger_than_equal(Semantics s) {
  return has_flag(s.beyond_equal(), SequentiallyConsistent) || (s.equal && s.has(Acquire) && (*s.equal & kOrders) == 0);
}

bool is_acquiring_store(Semantics s) { return s.acquires() && is_one_of(s.op, Op::AtomicStore, Op::AtomicFlagClear); }

bool is_volatile_barrier(Semantics s) {
  return s.has(Volatile) && info_of(s.op).instruction_class != InstructionClass::Atomic;
}

enum class Model : std::uint8_t { Any, Vulkan };  ///< Vulkan: that environment, or its memory model in any

struct Demand {
  const Rule& rule;
  Model model;
  bool (*is_broken)(Semantics);
  std::string_view objection;
};

// One wrong bit often breaks several rows; the first tells it best.
// clang-format off
constexpr Demand kDemands[] = {
    {kInvocation, Model::Vulkan, [](Semantics s) { return s.scope == Scope::Invocation && !s.is_relaxed(); },
     "with the Invocation scope the order must be Relaxed"},
    {kOneOrder, Model::Any, [](Semantics s) { return std::popcount(s.bits & kOrders) > 1; },
     "may name only one memory order; AcquireRelease does the work of two"},
    {kSequential, Model::Vulkan, [](Semantics s) { return s.has(SequentiallyConsistent); },
     "the strongest order that Vulkan has is AcquireRelease"},
    {kStoreOrder, Model::Any, is_acquiring_store,
     "a store reads nothing, so it cannot acquire"},
    {kLoadOrder, Model::Any, [](Semantics s) { return s.releases() && s.op == Op::AtomicLoad; },
     "a load writes nothing, so it cannot release"},
    {kBarrierOrder, Model::Vulkan, [](Semantics s) { return s.is_relaxed() && s.op == Op::MemoryBarrier; },
     "a memory barrier needs Acquire, Release or AcquireRelease"},
    {kNeedsStorage, Model::Vulkan, [](Semantics s) { return !s.is_relaxed() && (s.bits & kSemanticsVulkanStorage) == 0; },
     "an order needs UniformMemory, WorkgroupMemory, ImageMemory or OutputMemory to act on"},
    {kNeedsOrder, Model::Vulkan, [](Semantics s) { return s.is_relaxed() && (s.bits & kSemanticsVulkanStorage) != 0; },
     "a storage class needs Acquire, Release or AcquireRelease; for a relaxed access, leave it out"},
    {kAvailable, Model::Any, [](Semantics s) { return s.has(MakeAvailable) && !s.releases(); },
     "MakeAvailable needs Release or AcquireRelease"},
    {kVisible, Model::Any, [](Semantics s) { return s.has(MakeVisible) && !s.acquires(); },
     "MakeVisible needs Acquire or AcquireRelease"},
    {kUnequalOrder, Model::Any, [](Semantics s) { return s.is_unequal && s.releases(); },
     "a comparison that fails writes nothing, so it cannot release"},
    {kUnequalStrength, Model::Any, is_stronger_than_equal,
     "its order must not be stronger than that of Equal"},
    {kUnequalStorage, Model::Vulkan, [](Semantics s) { return (s.beyond_equal() & kSemanticsVulkanStorage) != 0; },
     "may name only the storage classes that Equal names"},
    {kUnequalVisible, Model::Any, [](Semantics s) { return has_flag(s.beyond_equal(), MakeVisible); },
     "may have MakeVisible only if Equal has"},
    {kUnequalVolatile, Model::Any, [](Semantics s) { return s.equal && has_flag(s.bits ^ *s.equal, Volatile); },
     "must be Volatile exactly if Equal is"},
    {kVolatile, Model::Any, is_volatile_barrier,
     "only an atomic instruction can be Volatile"},
    {kArrive, Model::Vulkan, [](Semantics s) { return s.acquires() && s.op == Op::ControlBarrierArriveEXT; },
     "arriving can only release; OpControlBarrierWaitEXT acquires"},
    {kWait, Model::Vulkan, [](Semantics s) { return s.releases() && s.op == Op::ControlBarrierWaitEXT; },
     "waiting can only acquire; OpControlBarrierArriveEXT releases"},
};
// clang-format on

bool lacks_capability(Checker& checker, Operand operand, Word bits, Capability capability) {
  return bits != 0 && !checker.has(capability) &&
         checker
             .report(kSemanticsCapability, operand, "{} has {}, which needs the capability {}", operand.role(),
                     static_cast<MemorySemantics>(bits), capability)
             .is_error();
}

/// Returns the value, if it is known and no error was found in it.
std::optional<Word> check_semantics(Checker& checker, Inst inst, Operand operand, Semantics semantics) {
  if (!operand.type().is_int(32) && !expect(checker, kSemanticsType, inst, operand, pattern::int32))
    return std::nullopt;
  const std::optional<std::uint64_t> value = operand.constant();
  if (!value) {
    require_constant_in_shader(checker, kSemanticsConstant, operand);
    return std::nullopt;
  }
  const Word bits = semantics.bits = static_cast<Word>(*value);
  if (lacks_capability(checker, operand, bits & mask(UniformMemory), Capability::Shader) ||
      lacks_capability(checker, operand, bits & kOfVulkanModel, Capability::VulkanMemoryModel))
    return std::nullopt;

  const bool is_vulkan = checker.vulkan() || checker.module.memory_model == MemoryModel::Vulkan;
  for (const Demand& demand : kDemands)
    if ((is_vulkan || demand.model == Model::Any) && demand.is_broken(semantics) &&
        checker
            .report(demand.rule, operand, "{} is {}, but {}", operand.role(),
                    static_cast<MemorySemantics>(bits & kDefined), demand.objection)
            .note(operand.def(), "{} is defined here", operand)
            .is_error())
      return std::nullopt;
  if ((bits & ~kDefined) != 0)
    checker.report(kBits, operand, "{} has the bits {:#x}, which mean nothing", operand.role(), bits & ~kDefined)
        .note(operand.def(), "{} is defined here", operand);
  return bits;
}

}  // namespace

void check_scope_and_semantics(Checker& checker, Inst inst, Word scope_index) {
  Semantics semantics{.op = inst.op(), .scope = check_memory_scope(checker, inst, inst[scope_index])};
  semantics.equal = check_semantics(checker, inst, inst[scope_index + 1], semantics);
  semantics.is_unequal = true;
  if (const Operand unequal = inst[scope_index + 2]; unequal.kind() == OperandKind::IdMemorySemantics)
    check_semantics(checker, inst, unequal, semantics);
}

extern constexpr Topic kSemanticsTopic{.rules = {&kSemanticsType,
                                                 &kSemanticsConstant,
                                                 &kBits,
                                                 &kSemanticsCapability,
                                                 &kInvocation,
                                                 &kOneOrder,
                                                 &kSequential,
                                                 &kStoreOrder,
                                                 &kLoadOrder,
                                                 &kBarrierOrder,
                                                 &kNeedsStorage,
                                                 &kNeedsOrder,
                                                 &kAvailable,
                                                 &kVisible,
                                                 &kVolatile,
                                                 &kArrive,
                                                 &kWait,
                                                 &kUnequalOrder,
                                                 &kUnequalStrength,
                                                 &kUnequalStorage,
                                                 &kUnequalVisible,
                                                 &kUnequalVolatile}};

}  // namespace irvet::spirv
