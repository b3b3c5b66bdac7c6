// Decorations that qualify how memory or a parameter is accessed.
#include "spirv/check/topic.h"
#include "spirv/rules/decorations/decoration_target.h"

namespace irvet::spirv {
namespace {

constexpr Rule kAccess{"spirv.decoration.access",
                       "NonWritable and NonReadable must decorate a storage image, a tensor or a buffer block",
                       "SPIR-V 3.2.19"};
constexpr Rule kMemoryModel{"spirv.decoration.memory-model",
                            "Coherent and Volatile must not be used with the Vulkan memory model", "SPIR-V 3.2.19"};
constexpr Rule kParameterAttribute{
    "spirv.decoration.parameter-attribute",
    "Memory attributes must decorate pointer parameters, and Zext must not be combined with Sext", "SPIR-V 3.2.18",
    RuleTier::SpecOnly};

bool points_to_resource(const Module& module, const DecorationTarget& target) {
  const StorageClass storage = target.inst.type().storage;
  const bool is_buffer = is_one_of(storage, StorageClass::Uniform, StorageClass::StorageBuffer);
  if (target.inst.type().is(TypeKind::UntypedPointer)) return is_buffer || storage == StorageClass::UniformConstant;
  const Type& type = target.type().without_array();
  if (type.is(TypeKind::Image)) return type.declaration()[5].word() == 2;
  if (type.is(TypeKind::Tensor)) return storage == StorageClass::UniformConstant;
  const Decorations decorations = module.decorations(type.id());
  return is_buffer && (decorations.has(Decoration::Block) ||
                       (storage == StorageClass::Uniform && decorations.has(Decoration::BufferBlock)));
}

}  // namespace

void check_access_qualifier(Checker& checker, const DecorationTarget& target, const Decorated& decoration) {
  if (target.is_member() || target.inst.op() == Op::RawAccessChainNV) return;
  const StorageClass storage = target.inst.type().storage;
  const bool is_read_only = decoration.kind == Decoration::NonWritable;
  if (target.inst.op() == Op::BufferPointerEXT) {
    if (is_read_only && storage == StorageClass::Uniform)
      report_decoration(checker, kAccess, target, decoration, "{} points to a uniform buffer, so it cannot be {}",
                        target, decoration.kind);
    return;
  }
  const bool is_private_memory = is_read_only && is_variable(target.inst.op()) &&
                                 is_one_of(storage, StorageClass::Private, StorageClass::Function);
  if ((is_private_memory && checker.since({1, 4})) || points_to_resource(checker.module, target)) return;
  const Finding finding = report_decoration(checker, kAccess, target, decoration,
                                            "{} requires a storage image, a tensor or a buffer block, but {} is {}",
                                            decoration.kind, target, target.inst.type());
  if (is_private_memory) finding.help("SPIR-V 1.4 and later allow it on Private and Function variables");
}

void check_coherence(Checker& checker, const DecorationTarget& target, const Decorated& decoration) {
  if (checker.module.memory_model != MemoryModel::Vulkan) return;
  report_decoration(checker, kMemoryModel, target, decoration, "{} cannot be {} under the Vulkan memory model", target,
                    decoration.kind)
      .help("put {} on each access instead", decoration.kind == Decoration::Volatile
                                                 ? "the Volatile operand"
                                                 : "MakePointerAvailable or MakePointerVisible");
}

void check_parameter_attribute(Checker& checker, const DecorationTarget& target, const Decorated& decoration) {
  using enum FunctionParameterAttribute;
  const auto attribute = decoration.parameter().as<FunctionParameterAttribute>();
  // A function's result may be NoAlias, as that of an allocator is in LLVM.
  const bool needs_pointer = is_one_of(attribute, ByVal, Sret, NoAlias, NoCapture, NoWrite, NoReadWrite);
  if (needs_pointer && !target.inst.type().is_pointer() && !target.inst.type().contains(Contains::Opaque))
    report_decoration(checker, kParameterAttribute, target, decoration, "{} requires a pointer, but {} is {}",
                      attribute, target, target.inst.type());

  const Decorations all = target.decorations();
  if (all.find(Decoration::FuncParamAttr) != &decoration) return;  // compare them once, at the first attribute
  const Decorated* extension = nullptr;
  for (const Decorated& other : all) {
    if (other.kind != decoration.kind || !is_one_of(other.parameter().as<FunctionParameterAttribute>(), Zext, Sext))
      continue;
    if (extension && extension->value() != other.value())
      report_decoration(checker, kParameterAttribute, target, other, "{} has both Zext and Sext", target);
    extension = &other;
  }
}

extern constexpr Topic kQualifierTopic{.rules = {&kAccess, &kMemoryModel, &kParameterAttribute}};

}  // namespace irvet::spirv
