// Memory semantics operands.
#include "spirv/rules/sync/semantics.h"

#include <bit>

#include "spirv/check/topic.h"
#include "spirv/check/vulkan_rule.h"
#include "spirv/rules/sync/scope.h"

namespace irvet::spirv {
namespace {

using enum MemorySemantics;

constexpr Rule kSemanticsType{"spirv.semantics.type", "Memory semantics must be a 32-bit integer scalar",
                              "SPIR-V 3.2.24"};
constexpr Rule kSemanticsConstant{"spirv.semantics.constant", "In a shader, memory semantics must come from OpConstant",
                                  "SPIR-V 2.16.2"};
constexpr Rule kBits{"spirv.semantics.bits", "Constant memory semantics must not set undefined bits", "SPIR-V 3.2.24",
                     RuleTier::SpecOnly};
constexpr Rule kSemanticsCapability{"spirv.semantics.capability",
                                    "The capability that each memory semantics bit requires must be declared",
                                    "SPIR-V 3.2.24"};
constexpr Rule kInvocation =
    vulkan_rule("spirv.semantics.invocation", "With the Invocation scope, the memory order must be relaxed",
                "VUID-StandaloneSpirv-None-04641");
constexpr Rule kOneOrder{"spirv.semantics.one-order", "Memory semantics must specify at most one memory order",
                         "SPIR-V 3.2.24", RuleTier::Reference, "VUID-StandaloneSpirv-MemorySemantics-10865"};
constexpr Rule kSequential = vulkan_rule(
    "spirv.semantics.sequential", "SequentiallyConsistent is not allowed in Vulkan or with the Vulkan memory model",
    "VUID-StandaloneSpirv-MemorySemantics-10866");
constexpr Rule kStoreOrder =
    vulkan_rule("spirv.semantics.store-order", "An atomic store must not have acquire semantics",
                "VUID-StandaloneSpirv-MemorySemantics-10867");
constexpr Rule kLoadOrder = vulkan_rule("spirv.semantics.load-order", "An atomic load must not have release semantics",
                                        "VUID-StandaloneSpirv-MemorySemantics-10868");
constexpr Rule kBarrierOrder =
    vulkan_rule("spirv.semantics.barrier-order", "OpMemoryBarrier must not have a relaxed memory order",
                "VUID-StandaloneSpirv-MemorySemantics-10869");
constexpr Rule kNeedsStorage =
    vulkan_rule("spirv.semantics.storage-class", "Memory semantics with a memory order must include a storage class",
                "VUID-StandaloneSpirv-MemorySemantics-10870");
constexpr Rule kNeedsOrder =
    vulkan_rule("spirv.semantics.order", "Memory semantics with a storage class must include a memory order",
                "VUID-StandaloneSpirv-MemorySemantics-10871");
constexpr Rule kAvailable = vulkan_rule("spirv.semantics.make-available", "MakeAvailable requires release semantics",
                                        "VUID-StandaloneSpirv-MemorySemantics-10872");
constexpr Rule kVisible = vulkan_rule("spirv.semantics.make-visible", "MakeVisible requires acquire semantics",
                                      "VUID-StandaloneSpirv-MemorySemantics-10873");
constexpr Rule kVolatile = vulkan_rule("spirv.semantics.volatile", "A barrier must not be Volatile",
                                       "VUID-StandaloneSpirv-MemorySemantics-13551");
constexpr Rule kArrive =
    vulkan_rule("spirv.semantics.arrive-order", "OpControlBarrierArriveEXT must not have acquire semantics",
                "VUID-StandaloneSpirv-MemorySemantics-13556");
constexpr Rule kWait =
    vulkan_rule("spirv.semantics.wait-order", "OpControlBarrierWaitEXT must not have release semantics",
                "VUID-StandaloneSpirv-MemorySemantics-13557");
constexpr Rule kUnequalOrder{"spirv.semantics.unequal-order",
                             "The Unequal semantics of a compare-exchange must not include release", "SPIR-V 3.3.18",
                             RuleTier::Reference, "VUID-StandaloneSpirv-UnequalMemorySemantics-10875"};
constexpr Rule kUnequalStrength{
    "spirv.semantics.unequal-strength",
    "The Unequal memory order of a compare-exchange must not be stronger than the Equal one", "SPIR-V 3.3.18",
    RuleTier::Reference, "VUID-StandaloneSpirv-UnequalMemorySemantics-10876"};
constexpr Rule kUnequalStorage =
    vulkan_rule("spirv.semantics.unequal-storage-class",
                "The Unequal semantics of a compare-exchange must include only storage classes that Equal includes",
                "VUID-StandaloneSpirv-UnequalMemorySemantics-10877");
constexpr Rule kUnequalVisible =
    vulkan_rule("spirv.semantics.unequal-make-visible",
                "The Unequal semantics of a compare-exchange may include MakeVisible only if Equal does",
                "VUID-StandaloneSpirv-UnequalMemorySemantics-10878");
constexpr Rule kUnequalVolatile =
    vulkan_rule("spirv.semantics.unequal-volatile",
                "Either both or neither of the semantics of a compare-exchange must be Volatile",
                "VUID-StandaloneSpirv-UnequalMemorySemantics-10879");

template <typename... Bit>
constexpr Word mask(Bit... bits) {
  return (static_cast<Word>(bits) | ...);
}

constexpr Word kOrders = mask(Acquire, Release, AcquireRelease, SequentiallyConsistent);
constexpr Word kSemanticsVulkanStorage = mask(UniformMemory, WorkgroupMemory, ImageMemory, OutputMemory);
constexpr Word kVulkanModelBits = mask(OutputMemory, MakeAvailable, MakeVisible, Volatile);
constexpr Word kDefined = kOrders | kSemanticsVulkanStorage | kVulkanModelBits |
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
  Word bits_not_in_equal() const { return equal ? bits & ~*equal : 0; }
};

bool is_stronger_than_equal(Semantics s) {
  return has_flag(s.bits_not_in_equal(), SequentiallyConsistent) ||
         (s.equal && s.has(Acquire) && (*s.equal & kOrders) == 0);
}

bool is_acquiring_store(Semantics s) { return s.acquires() && is_one_of(s.op, Op::AtomicStore, Op::AtomicFlagClear); }

bool is_volatile_barrier(Semantics s) {
  return s.has(Volatile) && info_of(s.op).instruction_class != InstructionClass::Atomic;
}

enum class Model : std::uint8_t { Any, Vulkan };  ///< Vulkan: that environment, or its memory model in any

struct Constraint {
  const Rule& rule;
  Model model;
  bool (*is_violated)(Semantics);
  std::string_view explanation;
};

// One wrong bit often breaks several rows; the first gives the clearest message.
// clang-format off
constexpr Constraint kConstraints[] = {
    {kInvocation, Model::Vulkan, [](Semantics s) { return s.scope == Scope::Invocation && !s.is_relaxed(); },
     "with the Invocation scope the order must be Relaxed"},
    {kOneOrder, Model::Any, [](Semantics s) { return std::popcount(s.bits & kOrders) > 1; },
     "only one memory order is allowed; use AcquireRelease to combine Acquire and Release"},
    {kSequential, Model::Vulkan, [](Semantics s) { return s.has(SequentiallyConsistent); },
     "the strongest order that Vulkan allows is AcquireRelease"},
    {kStoreOrder, Model::Any, is_acquiring_store,
     "a store cannot have acquire semantics"},
    {kLoadOrder, Model::Any, [](Semantics s) { return s.releases() && s.op == Op::AtomicLoad; },
     "a load cannot have release semantics"},
    {kBarrierOrder, Model::Vulkan, [](Semantics s) { return s.is_relaxed() && s.op == Op::MemoryBarrier; },
     "a memory barrier needs Acquire, Release or AcquireRelease"},
    {kNeedsStorage, Model::Vulkan, [](Semantics s) { return !s.is_relaxed() && (s.bits & kSemanticsVulkanStorage) == 0; },
     "a memory order also needs UniformMemory, WorkgroupMemory, ImageMemory or OutputMemory"},
    {kNeedsOrder, Model::Vulkan, [](Semantics s) { return s.is_relaxed() && (s.bits & kSemanticsVulkanStorage) != 0; },
     "a storage class needs Acquire, Release or AcquireRelease; for a relaxed access, leave it out"},
    {kAvailable, Model::Any, [](Semantics s) { return s.has(MakeAvailable) && !s.releases(); },
     "MakeAvailable needs Release or AcquireRelease"},
    {kVisible, Model::Any, [](Semantics s) { return s.has(MakeVisible) && !s.acquires(); },
     "MakeVisible needs Acquire or AcquireRelease"},
    {kUnequalOrder, Model::Any, [](Semantics s) { return s.is_unequal && s.releases(); },
     "a failed comparison does not write, so it cannot have release semantics"},
    {kUnequalStrength, Model::Any, is_stronger_than_equal,
     "its order must not be stronger than that of Equal"},
    {kUnequalStorage, Model::Vulkan, [](Semantics s) { return (s.bits_not_in_equal() & kSemanticsVulkanStorage) != 0; },
     "may include only the storage classes that Equal includes"},
    {kUnequalVisible, Model::Any, [](Semantics s) { return has_flag(s.bits_not_in_equal(), MakeVisible); },
     "may have MakeVisible only if Equal does"},
    {kUnequalVolatile, Model::Any, [](Semantics s) { return s.equal && has_flag(s.bits ^ *s.equal, Volatile); },
     "must be Volatile if and only if Equal is"},
    {kVolatile, Model::Any, is_volatile_barrier,
     "only an atomic instruction can be Volatile"},
    {kArrive, Model::Vulkan, [](Semantics s) { return s.acquires() && s.op == Op::ControlBarrierArriveEXT; },
     "arriving can only release; acquire in OpControlBarrierWaitEXT instead"},
    {kWait, Model::Vulkan, [](Semantics s) { return s.releases() && s.op == Op::ControlBarrierWaitEXT; },
     "waiting can only acquire; release in OpControlBarrierArriveEXT instead"},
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
      lacks_capability(checker, operand, bits & kVulkanModelBits, Capability::VulkanMemoryModel))
    return std::nullopt;

  const bool is_vulkan = checker.vulkan() || checker.module.memory_model == MemoryModel::Vulkan;
  for (const Constraint& constraint : kConstraints)
    if ((is_vulkan || constraint.model == Model::Any) && constraint.is_violated(semantics) &&
        checker
            .report(constraint.rule, operand, "{} is {}, but {}", operand.role(),
                    static_cast<MemorySemantics>(bits & kDefined), constraint.explanation)
            .note(operand.def(), "{} is defined here", operand)
            .is_error())
      return std::nullopt;
  if ((bits & ~kDefined) != 0)
    checker.report(kBits, operand, "{} has the undefined bits {:#x}", operand.role(), bits & ~kDefined)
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
