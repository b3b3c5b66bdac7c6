// The declarations of arrays, structs, function and buffer types and forward pointers, and the uniqueness of all other
// types.
#include <algorithm>
#include <bitset>
#include <span>
#include <vector>

#include "spirv/check/topic.h"
#include "spirv/module/declarations.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr std::string_view kVulkan = "Vulkan, SPIR-V Environment";
constexpr std::string_view kHeapVuid = "VUID-StandaloneSpirv-DescriptorHeapEXT-11482";
constexpr std::string_view kOpaqueVuid = "VUID-StandaloneSpirv-None-04667";
std::vector<std::string> heap_vuids() { return {std::string(kHeapVuid)}; }

constexpr Rule kUnique{"spirv.type.duplicate", "Only array, struct and pointer types may be declared more than once",
                       "SPIR-V 2.8"};
constexpr Rule kNoVoid{"spirv.type.void", "Elements, members and parameters must not be void", "SPIR-V 3.3.6"};
constexpr Rule kArrayLength{"spirv.type.array-length",
                            "The length of an array must be an integer constant of at least 1", "SPIR-V OpTypeArray"};
constexpr Rule kRuntimeArray{
    "spirv.type.runtime-array",
    "In Vulkan, a runtime array must not be an array element, and in a struct must be the last member of a block",
    kVulkan, RuleTier::Reference, "VUID-StandaloneSpirv-OpTypeRuntimeArray-04680"};
constexpr Rule kOpaqueMember{"spirv.type.opaque-member",
                             "In Vulkan, a struct must not contain an image or sampler, except in a descriptor heap",
                             kVulkan,
                             RuleTier::Reference,
                             kOpaqueVuid,
                             heap_vuids};
constexpr Rule kHandleMember{"spirv.type.handle-member",
                             "In Vulkan, a struct must not contain a ray query, a hit object or, outside a descriptor "
                             "heap, an acceleration structure or a tensor",
                             kVulkan,
                             RuleTier::SpecOnly,
                             kOpaqueVuid,
                             heap_vuids};
constexpr Rule kFunctionTypeUse{"spirv.type.function-type-use",
                                "A function type must be used only as the type of a function", "SPIR-V OpTypeFunction"};
constexpr Rule kForwardPointer{
    "spirv.type.forward-pointer",
    "OpTypeForwardPointer must declare, only once, a later pointer to a struct in the same storage class",
    "SPIR-V OpTypeForwardPointer"};
constexpr Rule kForwardStorage{"spirv.type.forward-pointer-storage-class",
                               "In Vulkan, a forward pointer must be in PhysicalStorageBuffer", kVulkan,
                               RuleTier::Reference, "VUID-StandaloneSpirv-OpTypeForwardPointer-04711"};
constexpr Rule kBufferStorage{"spirv.type.buffer-storage-class", "A buffer type must be in Uniform or StorageBuffer",
                              "SPV_EXT_descriptor_heap"};
constexpr Rule kMemberLimit{"spirv.limit.struct-members",
                            "A struct must have at most 16,383 members, or --max-struct-members", "SPIR-V 2.17"};
constexpr Rule kDepthLimit{"spirv.limit.struct-depth", "Structs must nest at most 255 deep, or --max-struct-depth",
                           "SPIR-V 2.17"};
constexpr Rule kParameterLimit{"spirv.limit.function-parameters",
                               "A function must have at most 255 parameters, or --max-function-args", "SPIR-V 2.17"};

void reject_void(Checker& checker, Operand part, std::string_view noun) {
  if (part.as_type().is(TypeKind::Void)) checker.report(kNoVoid, part, "{} cannot be void", noun);
}

void check_array(Checker& checker, Inst inst) {
  reject_void(checker, inst[0], "the elements of an array");
  if (inst[0].as_type().is(TypeKind::RuntimeArray) && checker.vulkan())
    checker.report(kRuntimeArray, inst[0], "in Vulkan, the elements of an array cannot be runtime arrays");
  const Operand length = inst[1];
  if (!length.exists() || !expect(checker, kArrayLength, inst, length, ints.constant())) return;
  const std::optional<std::int64_t> value = length.signed_constant();
  if (value && (*value == 0 || (*value < 0 && length.type().is_signed())))
    note_definition(
        checker.report(kArrayLength, length, "the length of an array must be at least 1, but is {}", *value), length);
}

void check_runtime_member(Checker& checker, Inst inst, Operand member) {
  const Decorations decorations = checker.module.decorations(inst.id());
  if (member.at() != inst[inst.size() - 1].at())
    checker.report(kRuntimeArray, member, "{} is a runtime array, so in Vulkan it must be the last member",
                   MemberOf{inst.result().as_type(), member.at() - inst[0].at()});
  else if (!decorations.has(Decoration::Block) && !decorations.has(Decoration::BufferBlock))
    checker.report(kRuntimeArray, member, "in Vulkan, a struct that ends in a runtime array must be a block")
        .help("decorate {} with Block", inst.result());
}

void check_opaque_member(Checker& checker, Operand member) {
  const Type& type = member.as_type().is(TypeKind::Pointer) ? member.as_type().element() : member.as_type();
  // A nested struct is checked at its own declaration.
  if (!type.contains(Contains::Opaque) || type.contains(TypeKind::Struct) || checker.options().before_hlsl_legalization)
    return;
  const bool has_heaps = checker.has(Capability::DescriptorHeapEXT);
  const bool has_handles = checker.has(Capability::BindlessTextureNV);
  const bool contains_image = type.contains(TypeKind::SampledImage) ||
                              (!has_heaps && (type.contains(TypeKind::Image) || type.contains(TypeKind::Sampler)));
  const bool contains_other = type.contains(TypeKind::RayQuery) || type.contains(TypeKind::HitObject) ||
                              (!has_heaps && (type.contains(TypeKind::AccelerationStructure) ||
                                              (type.contains(TypeKind::Tensor) && !checker.has(Capability::GraphARM))));
  if ((contains_image && !has_handles) || contains_other)
    checker
        .report({contains_image ? kOpaqueMember : kHandleMember, has_heaps ? kHeapVuid : kOpaqueVuid}, member,
                "in Vulkan, a struct cannot contain the opaque type {}", type)
        .help("declare it as a separate variable; for HLSL that is not legalised yet, pass --before-hlsl-legalization");
}

/// The nesting depth of each struct; an array ends the count.
struct StructDepths {
  void compute(Checker& checker) {
    by_index.assign(checker.module.types.size() + 1, 0);
    for (const Type& type : checker.module.types) {
      if (!type.is(TypeKind::Struct)) continue;
      Word deepest = 0;
      for (Word i = 0; i < type.count; ++i) deepest = std::max(deepest, by_index[type.member(i).index]);
      by_index[type.index] = deepest + 1;
    }
  }
  std::vector<Word> by_index;
};

void check_struct(Checker& checker, Inst inst) {
  const Type& type = inst.result().as_type();
  const SpirvLimits& limits = checker.options().limits;
  if (type.count > limits.max_struct_members)
    checker
        .report(kMemberLimit, inst, "the struct has {} members, which exceeds the limit of {}", type.count,
                limits.max_struct_members)
        .help("raise --max-struct-members if the consumer supports more");
  // The structs that contain this one are too deep for the same reason.
  if (const Word limit = limits.max_struct_depth;
      type.index > limit && checker.analysis<StructDepths>().by_index[type.index] - 1 == limit)
    checker.report(kDepthLimit, inst, "structs nest {} deep here, which exceeds the limit of {}", limit + 1, limit)
        .help("raise --max-struct-depth if the consumer supports more");
  for (const Operand member : inst.operands()) {
    reject_void(checker, member, "a member of a struct");
    if (!checker.vulkan()) continue;
    if (member.as_type().is(TypeKind::RuntimeArray)) check_runtime_member(checker, inst, member);
    check_opaque_member(checker, member);
  }
}

/// OpFunction may use one too, but that use is not recorded.
bool may_use_function_type(const Checker& checker, Inst user) {
  return is_one_of(info_of(user.op()).instruction_class, InstructionClass::Debug, InstructionClass::Annotation) ||
         is_non_semantic(user.ext_set()) || user.op() == Op::AsmINTEL ||
         (user.op() == Op::TypePointer && checker.has(Capability::FunctionPointersINTEL));
}

void check_function_type(Checker& checker, Inst inst) {
  for (const Operand parameter : inst.operands(1)) reject_void(checker, parameter, "a parameter");
  if (const Word limit = checker.options().limits.max_function_args; inst.size() - 1 > limit)
    checker
        .report(kParameterLimit, inst, "the function type has {} parameters, which exceeds the limit of {}",
                inst.size() - 1, limit)
        .help("raise --max-function-args if the consumer supports more");
  checker.module.for_each_use(inst.id(), [&](const Use& use) {
    if (const Inst user = checker.module.inst_at(use.inst_at); !may_use_function_type(checker, user))
      checker
          .report_independent(kFunctionTypeUse, checker.module.operand_at(use.at),
                              "{} is a function type, which {} cannot use here", inst.result(), user)
          .note(inst, "the function type is declared here");
  });
}

void check_buffer(Checker& checker, Inst inst) {
  if (!is_one_of(inst[0].as<StorageClass>(), StorageClass::Uniform, StorageClass::StorageBuffer))
    checker.report(kBufferStorage, inst[0], "a buffer must be in Uniform or StorageBuffer, not in {}", inst[0]);
}

/// The declarations that must differ from each other, each with a digest of its opcode and operands.
struct UniqueDeclarations {
  struct Entry {
    Word digest;
    Word at;
  };
  FlatVector<Entry> entries;

  void compute(Checker& /*checker*/) { entries.clear(); }
  void add(Inst inst) {
    auto digest = static_cast<Word>(inst.op());
    for (const Operand operand : inst.operands()) digest = digest * 0x9E3779B1 + operand.word();
    entries.push_back({digest, inst.at()});
  }
};

void check_forward_pointer(Checker& checker, Inst inst) {
  checker.analysis<UniqueDeclarations>().add(inst);
  const Operand pointer = inst[0];
  const Type& type = pointer.as_type();
  const auto storage = inst[1].as<StorageClass>();
  Finding finding;
  if (pointer.op() != Op::TypePointer)
    finding = checker.report(kForwardPointer, pointer, "{} is defined by {}, but must be defined by OpTypePointer",
                             pointer, pointer.def());
  else if (pointer.definition().at < inst.at())
    finding = checker.report(kForwardPointer, pointer, "{} is forward-declared after its definition", pointer);
  else if (type.storage != storage)
    finding = checker.report(kForwardPointer, inst[1], "{} is forward-declared in {}, but defined in {}", pointer,
                             storage, type.storage);
  else if (!type.element().is(TypeKind::Struct))
    finding = checker.report(kForwardPointer, pointer, "a forward pointer must point to a struct, but {} points to {}",
                             pointer, type.element());
  note_definition(finding, pointer);
  if (checker.vulkan() && storage != StorageClass::PhysicalStorageBuffer && !finding.is_error())
    checker.report(kForwardStorage, inst[1], "in Vulkan, a forward pointer must be in PhysicalStorageBuffer, not in {}",
                   storage);
}

/// Orders declarations by their opcode and operands.
std::strong_ordering compare(const Module& module, UniqueDeclarations::Entry first, UniqueDeclarations::Entry second) {
  if (first.digest != second.digest) return first.digest <=> second.digest;
  const Inst a = module.inst_at(first.at);
  const Inst b = module.inst_at(second.at);
  if (a.op() != b.op()) return a.op() <=> b.op();
  for (Word i = 0; i < a.size() && i < b.size(); ++i)
    if (a[i].word() != b[i].word()) return a[i].word() <=> b[i].word();
  return a.size() <=> b.size();
}

/// Older compilers mark the modules in which they repeat types with an extension that only validators know.
bool waives_uniqueness(const Module& module) {
  for (Inst inst = module.first_inst(); is_one_of(inst.op(), Op::Capability, Op::Extension); inst = inst.next())
    if (inst[0].string() == "SPV_VALIDATOR_ignore_type_decl_unique") return true;
  return false;
}

/// Lets most small modules skip the sort.
bool may_share_a_digest(std::span<const UniqueDeclarations::Entry> entries) {
  constexpr int kBits = 12;
  std::bitset<1 << kBits> seen;
  for (const UniqueDeclarations::Entry& entry : entries) {
    auto bit = seen[entry.digest * 0x9E3779B1 >> (32 - kBits)];
    if (bit) return true;
    bit = true;
  }
  return false;
}

void require_unique_types(Checker& checker) {
  UniqueDeclarations& declarations = checker.analysis<UniqueDeclarations>();
  for (const Type& type : checker.module.types) {
    const bool may_repeat = type.is_pointer() || type.is_any_array() || type.is(TypeKind::Struct) ||
                            type.op() == Op::TypeNodePayloadArrayAMDX;
    if (!may_repeat) declarations.add(type.declaration());
  }
  auto& entries = declarations.entries;
  if (!may_share_a_digest(entries)) return;
  std::sort(entries.begin(), entries.end(), [&](const auto& a, const auto& b) {
    const std::strong_ordering order = compare(checker.module, a, b);
    return order != 0 ? order < 0 : a.at < b.at;
  });
  const auto are_equal = [&](const auto& a, const auto& b) { return compare(checker.module, a, b) == 0; };
  if (std::adjacent_find(entries.begin(), entries.end(), are_equal) == entries.end() ||
      waives_uniqueness(checker.module))
    return;
  for (std::size_t first = 0, i = 1; i < entries.size(); ++i) {
    const Inst inst = checker.module.inst_at(entries[i].at);
    const Inst original = checker.module.inst_at(entries[first].at);
    if (!are_equal(entries[first], entries[i]))
      first = i;
    else if (inst.op() == Op::TypeForwardPointer)
      checker.report(kForwardPointer, inst, "{} is forward-declared more than once", inst[0])
          .note(original, "the first forward declaration is here");
    else
      checker.report(kUnique, inst, "the type {} is declared more than once", original.result().as_type())
          .note(original, "the first declaration is here")
          .help("use {} instead of {}", original.result(), inst.result());
  }
}

constexpr InstructionCheck kCompoundTypeChecks[] = {
    {{Op::TypeArray, Op::TypeRuntimeArray}, check_array},
    {{Op::TypeStruct}, check_struct},
    {{Op::TypeFunction}, check_function_type},
    {{Op::TypeBufferEXT}, check_buffer},
    {{Op::TypeForwardPointer}, check_forward_pointer},
};

}  // namespace

extern constexpr Topic kCompoundTypeTopic{
    .rules = {&kUnique, &kNoVoid, &kArrayLength, &kRuntimeArray, &kOpaqueMember, &kHandleMember, &kFunctionTypeUse,
              &kForwardPointer, &kForwardStorage, &kBufferStorage, &kMemberLimit, &kDepthLimit, &kParameterLimit},
    .instructions = kCompoundTypeChecks,
    .whole_module = require_unique_types,
};

}  // namespace irvet::spirv
